// Opens a track by its path or its name, and saves it.
#include "io/track_file.h"

#include "io/text.h"
#include "platform/files.h"

#include <assert.h>

// ---- Track file

bool track_description_from_text(Text *text, double scale, TrackDescription *description,
                                 Error *error) {
    *description = (TrackDescription){0};
    text_copy(description->name, sizeof description->name, path_stem(text->name).text);
    description->palette = track_palette_for(description->name);
    bool is_read = false;
    if (path_has_extension(text->name, TRACK_EXTENSION) || track_format_recognises(text)) {
        is_read = track_format_read(text, description, error);
        track_description_scale(description, scale);
    } else {
        is_read = circuit_format_read(text, scale, description, error);
    }
    text_free(text);
    if (!is_read) {
        track_description_free(description);
    }
    return is_read;
}

bool track_description_read(const char *path, double scale, TrackDescription *description,
                            Error *error) {
    Text text;
    return text_load(&text, path, error) &&
           track_description_from_text(&text, scale, description, error);
}

// Frees the description.
static Track *build_for_racing(TrackDescription *description, const char *file, Error *error) {
    Track *track = track_build(description, file, error);
    track_description_free(description);
    if (track != NULL && !track_check_raceable(track, file, error)) {
        track_free(track);
        return NULL;
    }
    return track;
}

Track *track_load(const char *name, double scale, Error *error) {
    TrackEntry entry;
    TrackDescription description;
    if (!track_catalogue_find(name, &entry, error) ||
        !track_description_read(entry.path, scale, &description, error)) {
        return NULL;
    }
    return build_for_racing(&description, entry.path, error);
}

Track *track_load_text(const char *text, size_t size, const char *file, Error *error) {
    Text lines;
    TrackDescription description;
    if (!text_from_bytes(&lines, file, text, size, error) ||
        !track_description_from_text(&lines, 1, &description, error)) {
        return NULL;
    }
    return build_for_racing(&description, file, error);
}

char *track_description_to_text(const TrackDescription *description) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert(file != NULL);
    track_format_write(file, description);
    fclose(file);
    return text;
}

bool track_description_save(const TrackDescription *description, const char *path, Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    track_format_write(saving.file, description);
    return save_finish(&saving, error);
}

// ---- Catalogue

#define BUILT_IN_FOLDER "models/tracks"

static const FileKind TRACK_FILES = {"track", "tracks", TRACK_EXTENSION};

static TrackEntry entry_for(Path path) {
    TrackEntry entry = {0};
    text_copy(entry.name, sizeof entry.name, path_stem(path.text).text);
    memcpy(entry.path, path.text, sizeof entry.path);
    Path built_in = data_path(BUILT_IN_FOLDER "/");
    entry.built_in = strncmp(path.text, built_in.text, strlen(built_in.text)) == 0;
    return entry;
}

static void add_folder(TrackCatalogue *catalogue, Path folder) {
    NameList names = {0};
    folder_list(&names, folder.text, TRACK_EXTENSION);
    for (int i = 0; i < names.count; i++) {
        ARRAY_PUSH(catalogue,
                   entry_for(path_format("%s/%s" TRACK_EXTENSION, folder.text, names.items[i])));
    }
    name_list_free(&names);
}

TrackCatalogue track_catalogue(void) {
    TrackCatalogue catalogue = {0};
    add_folder(&catalogue, data_path(BUILT_IN_FOLDER));
    add_folder(&catalogue, user_path(USER_DATA, TRACK_FILES.folder));
    return catalogue;
}

Path track_catalogue_built_in_path(const char *name) {
    return data_path(path_format(BUILT_IN_FOLDER "/%s" TRACK_EXTENSION, name).text);
}

Path track_catalogue_user_path(const char *name) {
    return user_path(USER_DATA,
                     path_format("%s/%s" TRACK_EXTENSION, TRACK_FILES.folder, name).text);
}

static bool find_default(TrackEntry *entry, Error *error) {
    TrackCatalogue catalogue = {0};
    Path folder = data_path(BUILT_IN_FOLDER);
    add_folder(&catalogue, folder);
    bool is_found = catalogue.count > 0;
    if (is_found) {
        *entry = catalogue.items[0];
    }
    ARRAY_FREE(&catalogue);
    return is_found || error_at(error, folder.text, 0, "the built-in tracks are missing");
}

bool track_catalogue_find(const char *name, TrackEntry *entry, Error *error) {
    if (name == NULL) {
        return find_default(entry, error);
    }
    Path path;
    if (!file_find(&path, name, TRACK_FILES, error)) {
        return false;
    }
    *entry = entry_for(path);
    return true;
}

#include "io/track/catalogue.h"

#include "io/text/text.h"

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

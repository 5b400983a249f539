#include "io/track/track_file.h"

#include "io/text/save.h"
#include "io/track/catalogue.h"
#include "io/track/circuit_format.h"
#include "io/track/own_format.h"

#include <assert.h>

bool track_description_from_text(Text *text, double scale, TrackDescription *description,
                                 Error *error) {
    *description = (TrackDescription){0};
    text_copy(description->name, sizeof description->name, path_stem(text->name).text);
    description->palette = track_palette_for(description->name);
    bool is_read = false;
    if (path_has_extension(text->name, TRACK_EXTENSION) || own_format_recognises(text)) {
        is_read = own_format_read(text, description, error);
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
    own_format_write(file, description);
    fclose(file);
    return text;
}

bool track_description_save(const TrackDescription *description, const char *path, Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    own_format_write(saving.file, description);
    return save_finish(&saving, error);
}

#include "editor/model/draft.h"

#include "editor/model/tracing.h"
#include "editor/model/track_document.h"
#include "io/track/catalogue.h"
#include "io/track/track_file.h"
#include "workbench/recovery.h"

#include <ctype.h>
#include <limits.h>

enum { NO_VERSION = -1 };

static void replace_description(Draft *draft, const TrackDescription *description) {
    track_description_free(&draft->description);
    draft->description = track_description_copy(description);
}

static void free_built(Draft *draft) {
    speed_profile_free(&draft->profile);
    racing_line_free(&draft->line);
    track_free(draft->track);
    track_description_free(&draft->last_built);
}

static bool build(Draft *draft, const char *file, Error *error) {
    Track *track = track_build(&draft->description, file, error);
    if (track == NULL) {
        return false;
    }
    // In a message, a line number would name a place in the file as it once was.
    for (int route = 0; route < track->description.route_count; route++) {
        for (int i = 0; i < track->description.routes[route].count; i++) {
            track->description.routes[route].items[i].line = 0;
        }
    }
    free_built(draft);
    draft->last_built = track_description_copy(&draft->description);
    draft->track = track;
    draft->line = racing_line_build(track, RACING_LINE_MARGIN);
    draft->profile = speed_profile_build(track, &draft->line, speed_limits_typical());
    draft->builds++;
    return true;
}

static bool read_and_build(Draft *draft, const char *name, Error *error) {
    TrackEntry entry;
    Text text;
    if (!track_catalogue_find(name, &entry, error) ||
        !document_load(&draft->original, entry.path, error) ||
        !document_text(&draft->original, entry.path, &text, error) ||
        !track_description_from_text(&text, 1, &draft->description, error) ||
        !build(draft, entry.path, error)) {
        return false;
    }
    if (draft->description.shape == TRACK_SURVEYED) {
        document_free(&draft->original);
        track_description_free(&draft->description);
        draft->description = tracing_of(draft->track);
        return build(draft, entry.path, error);
    }
    if (!entry.built_in) {
        draft->path = path_format("%s", entry.path);
        draft->saved = document_copy(&draft->original);
    }
    return true;
}

static bool build_oval(Draft *draft, Error *error) {
    draft->description = track_description_oval();
    return build(draft, "oval", error);
}

static bool finish_opening(Draft *draft, bool opened) {
    if (!opened) {
        draft_free(draft);
        return false;
    }
    draft_commit(draft);
    draft->saved_number = draft->last_number;
    return true;
}

bool draft_open(Draft *draft, const char *name, Error *error) {
    *draft = (Draft){.current = NO_VERSION, .is_changing = true};
    return finish_opening(draft, name == NULL ? build_oval(draft, error)
                                              : read_and_build(draft, name, error));
}

bool draft_recover(Draft *draft, const char *autosave_path, Error *error) {
    Path origin = autosave_origin(autosave_path);
    *draft = (Draft){.current = NO_VERSION, .is_changing = true, .path = origin};
    // A track with no name or palette takes them from its own file's name.
    const char *file = origin.text[0] != '\0' ? origin.text : autosave_path;
    Text text;
    if (!finish_opening(draft,
                        document_load(&draft->original, autosave_path, error) &&
                            document_text(&draft->original, file, &text, error) &&
                            track_description_from_text(&text, 1, &draft->description, error) &&
                            build(draft, file, error))) {
        return false;
    }
    draft->saved_number = NO_VERSION;
    Error ignored; // A file that has gone has nothing to lose.
    if (autosave_is_older_than(autosave_path, origin.text) ||
        !document_load(&draft->saved, origin.text, &ignored)) {
        draft->saved = document_copy(&draft->original);
    }
    return true;
}

static void drop_versions_after(Draft *draft, int last_kept) {
    while (draft->history.count > last_kept + 1) {
        track_description_free(&draft->history.items[--draft->history.count].description);
    }
}

void draft_free(Draft *draft) {
    drop_versions_after(draft, NO_VERSION);
    ARRAY_FREE(&draft->history);
    track_description_free(&draft->description);
    document_free(&draft->original);
    document_free(&draft->saved);
    free_built(draft);
    *draft = (Draft){0};
}

bool draft_rebuild(Draft *draft, Error *error) {
    if (!build(draft, draft->description.name, error)) {
        replace_description(draft, &draft->last_built);
        return false;
    }
    draft->is_changing = true;
    return true;
}

void draft_commit(Draft *draft) {
    if (!draft->is_changing) {
        return;
    }
    drop_versions_after(draft, draft->current);
    if (draft->history.count == DRAFT_HISTORY_LIMIT) {
        track_description_free(&draft->history.items[0].description);
        draft->history.count--;
        COPY_ITEMS(draft->history.items, draft->history.items + 1, draft->history.count);
    }
    DraftVersion version = {track_description_copy(&draft->description), ++draft->last_number};
    ARRAY_PUSH(&draft->history, version);
    draft->current = draft->history.count - 1;
    draft->is_changing = false;
}

static bool step_through_history(Draft *draft, int step) {
    draft_commit(draft);
    int wanted = draft->current + step;
    if (wanted < 0 || wanted >= draft->history.count) {
        return false;
    }
    draft->current = wanted;
    replace_description(draft, &draft->history.items[wanted].description);
    Error ignored; // Only what has been built enters the history.
    return build(draft, draft->description.name, &ignored);
}

bool draft_undo(Draft *draft) {
    return step_through_history(draft, -1);
}

bool draft_redo(Draft *draft) {
    return step_through_history(draft, 1);
}

bool draft_is_unsaved(const Draft *draft) {
    return draft->is_changing || draft->history.items[draft->current].number != draft->saved_number;
}

// Keeps letters and digits, with the bytes of accented ones; anything between becomes one hyphen.
static void name_from_title(char name[NAME_SIZE], const char *title) {
    int length = 0;
    for (const char *at = title; *at != '\0' && length < NAME_SIZE - 1; at++) {
        unsigned char byte = (unsigned char)*at;
        if (isalnum(byte) || byte > SCHAR_MAX) {
            name[length++] = (char)tolower(byte);
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    if (length > 0 && name[length - 1] == '-') {
        length--;
    }
    name[length] = '\0';
}

bool draft_path_for(const char *title, Path *path, Error *error) {
    char name[NAME_SIZE];
    name_from_title(name, title);
    if (name[0] == '\0') {
        return error_set(error, "A name needs a letter or a digit.");
    }
    if (path_exists(track_catalogue_built_in_path(name).text)) {
        return error_set(error, "\"%s\" is a built-in track. Give yours another name.", name);
    }
    *path = track_catalogue_user_path(name);
    return path->text[0] != '\0' ||
           error_set(error, "There is no home folder to save in: set HOME.");
}

// Always from the original, so that undoing an edit brings back its lines, even after a save.
bool draft_compose(const Draft *draft, const char *path, Document *document, Error *error) {
    if (draft->original.lines.count > 0) {
        return track_document_update(document, &draft->original, &draft->description, path, error);
    }
    char *text = track_description_to_text(&draft->description);
    *document = document_from_bytes(text, strlen(text));
    free(text);
    return true;
}

bool draft_save(Draft *draft, const char *path, Error *error) {
    draft_commit(draft);
    Document document = {0};
    if (!folders_make_for(path, error) || !draft_compose(draft, path, &document, error) ||
        !document_save(&document, path, error)) {
        document_free(&document);
        return false;
    }
    document_free(&draft->saved);
    draft->saved = document;
    draft->saved_number = draft->history.items[draft->current].number;
    draft->path = path_format("%s", path);
    return true;
}

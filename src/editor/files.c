// What the shared dialogs need to open, save and recover a track, and the list of tracks to open.
#include "editor/state.h"
#include "io/track/catalogue.h"
#include "io/track/track_file.h"

static WorkState state_of(void *owner) {
    const Draft *draft = &((Editor *)owner)->draft;
    return (WorkState){.is_unsaved = draft_is_unsaved(draft),
                       .path = draft->path.text[0] != '\0' ? draft->path.text : NULL,
                       .saved = &draft->saved,
                       .suggested_name = path_format("%s", draft->description.name)};
}

// The old draft stays if the new one does not open.
static bool open_draft(Editor *editor, bool (*open)(Draft *, const char *, Error *),
                       const char *name) {
    Draft draft;
    Error error;
    if (!open(&draft, name, &error)) {
        ui_toast(editor->stage->ui, "%s", error.message);
        return false;
    }
    draft_free(&editor->draft);
    editor->draft = draft;
    editor->preview.is_stale = true;
    editor->selection = (Part){0};
    editor->lap_time_before = 0;
    editor_choose_tool(editor, TOOL_SELECT);
    map_frame(&editor->map, draft.track->bounds);
    return true;
}

// An empty path is a new oval.
static void open_track(void *owner, const char *path) {
    open_draft(owner, draft_open, path[0] != '\0' ? path : NULL);
}

static bool recover(void *owner, const char *autosave_path) {
    return open_draft(owner, draft_recover, autosave_path);
}

static Path name_of(void *owner, const char *autosave_path) {
    (void)owner;
    Path origin = autosave_origin(autosave_path);
    if (origin.text[0] != '\0') {
        return path_format("%s", path_base_name(origin.text));
    }
    TrackDescription description;
    Error ignored; // Recovering it will give the cause.
    if (!track_description_read(autosave_path, 1, &description, &ignored)) {
        return path_stem(autosave_path);
    }
    Path name = path_format("%s", description.name);
    track_description_free(&description);
    return name;
}

// The text is that of the track's own file, if it has one, since that is where it is recovered to.
static bool compose(void *owner, const char *autosave_path, Document *text, Error *error) {
    const Draft *draft = &((Editor *)owner)->draft;
    return draft_compose(draft, draft->path.text[0] != '\0' ? draft->path.text : autosave_path,
                         text, error);
}

static bool path_for(void *owner, const char *name, Path *path, Error *error) {
    (void)owner;
    return draft_path_for(name, path, error);
}

static bool save(void *owner, const char *path, const char *name, Error *error) {
    Editor *editor = owner;
    if (name != NULL && strcmp(name, editor->draft.description.name) != 0) {
        text_copy(editor->draft.description.name, NAME_SIZE, name);
        editor_changed(editor);
    }
    if (!draft_save(&editor->draft, path, error)) {
        return false;
    }
    bool is_raceable = track_check_raceable(editor->draft.track, path, error);
    ui_toast(editor->stage->ui, "Saved as %s%s", path,
             is_raceable ? "" : ". It cannot be raced until the marked places are mended.");
    return true;
}

const WorkbenchClass EDITOR_CLASS = {
    .unsaved_message = "This track has changes that are not saved.",
    .save = {"Name your track", "It will appear in the menu under this name.", NAME_SIZE, path_for,
             save},
    .state = state_of,
    .compose = compose,
    .open = open_track,
    .recover = recover,
    .name_of = name_of,
};

// ---- The list of tracks

void editor_ask_what_to_open(Editor *editor) {
    name_list_free(&editor->track_paths);
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count; i++) {
        ARRAY_PUSH(&editor->track_paths, memory_copy_text(catalogue.items[i].path));
    }
    ARRAY_FREE(&catalogue);
    editor->shows_tracks = true;
}

static void offer_track(Editor *editor, const char *label, const char *path) {
    if (ui_button(editor->stage->ui, label)) {
        editor->shows_tracks = false;
        workbench_open(&editor->workbench, path);
    }
}

void editor_show_tracks(Editor *editor) {
    Ui *ui = editor->stage->ui;
    Canvas *canvas = editor->stage->canvas;
    Rect bounds = canvas_bounds(canvas);
    Rect area = rect_around(rect_centre(bounds), 420, bounds.height - 100);
    canvas_rect(canvas, bounds, colour_with_alpha(THEME_INK, 0.85F));
    canvas_text_in(canvas, rect_cut_top(&area, 60), (TextStyle){TEXT_HEADING, FONT_DISPLAY},
                   "Start from");
    ui_menu_begin(ui, area, "Start from");
    offer_track(editor, "A new oval", "");
    for (int i = 0; i < editor->track_paths.count; i++) {
        offer_track(editor, path_stem(editor->track_paths.items[i]).text,
                    editor->track_paths.items[i]);
    }
    if (ui_button(ui, "Cancel") || input_pressed(&editor->stage->input, KEY_ESCAPE)) {
        editor->shows_tracks = false;
    }
    ui_panel_end(ui);
}

// Opening, saving and leaving, and the questions that they raise.
#include "editor/state.h"
#include "io/text/text.h"
#include "io/track/catalogue.h"

// The old draft stays if the new one does not open.
static bool open_draft(Editor *editor, const char *name) {
    Draft draft;
    Error error;
    if (!draft_open(&draft, name, &error)) {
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

static void finish_errand(Editor *editor) {
    if (editor->errand == ERRAND_OPEN) {
        open_draft(editor, editor->wanted_track.text[0] != '\0' ? editor->wanted_track.text : NULL);
    } else if (editor->errand == ERRAND_LEAVE) {
        editor->is_abandoned = true;
        stage_close(editor->stage);
    } else if (editor->errand == ERRAND_QUIT) {
        editor->is_abandoned = true;
        stage_quit(editor->stage);
    }
    editor->errand = ERRAND_NONE;
    editor->prompt = PROMPT_NONE;
}

static void cancel(Editor *editor) {
    editor->errand = ERRAND_NONE;
    editor->prompt = PROMPT_NONE;
}

void editor_start_errand(Editor *editor, Errand errand) {
    editor->errand = errand;
    editor->grip = (Grip){0};
    if (draft_is_unsaved(&editor->draft)) {
        editor->prompt = PROMPT_UNSAVED;
    } else {
        finish_errand(editor);
    }
}

static void save_to(Editor *editor, Path path) {
    Error error;
    if (!draft_save(&editor->draft, path.text, &error)) {
        ui_toast(editor->stage->ui, "Not saved: %s", error.message);
        cancel(editor);
        return;
    }
    bool is_raceable = track_check_raceable(editor->draft.track, path.text, &error);
    ui_toast(editor->stage->ui, "Saved as %s%s", path.text,
             is_raceable ? "" : ". It cannot be raced until the marked places are mended.");
    finish_errand(editor);
}

void editor_ask_for_name(Editor *editor) {
    text_copy(editor->title, sizeof editor->title, editor->draft.description.name);
    editor->objection = (Error){0};
    editor->prompt = PROMPT_NAME;
}

void editor_save(Editor *editor) {
    if (editor->draft.path.text[0] == '\0') {
        editor_ask_for_name(editor);
    } else {
        save_to(editor, editor->draft.path);
    }
}

static void save_under_title(Editor *editor, bool may_replace) {
    Path path;
    if (!draft_path_for(editor->title, &path, &editor->objection)) {
        return;
    }
    if (!may_replace && path_exists(path.text) && strcmp(path.text, editor->draft.path.text) != 0) {
        editor->prompt = PROMPT_REPLACE;
        return;
    }
    text_copy(editor->draft.description.name, NAME_SIZE, text_trim(editor->title));
    editor_changed(editor);
    save_to(editor, path);
}

static void show_name_prompt(Editor *editor) {
    enum { SAVE, CANCEL };
    const char *objection = editor->objection.message;
    const char *advice = "It will appear in the menu under this name.";
    Dialog dialog = {.title = "Name your track",
                     .message = objection[0] != '\0' ? objection : advice,
                     .buttons = {[SAVE] = "Save", [CANCEL] = "Cancel"},
                     .text = editor->title,
                     .text_size = sizeof editor->title};
    int answer = ui_dialog(editor->stage->ui, dialog);
    if (answer == SAVE) {
        save_under_title(editor, false);
    } else if (answer == CANCEL) {
        cancel(editor);
    }
}

static void show_replace_prompt(Editor *editor) {
    enum { RENAME, REPLACE, CANCEL };
    Dialog dialog = {.title = "Replace it?",
                     .message = "You already have a track of that name.",
                     .buttons = {[RENAME] = "Rename", [REPLACE] = "Replace", [CANCEL] = "Cancel"}};
    int answer = ui_dialog(editor->stage->ui, dialog);
    if (answer == RENAME) {
        editor->prompt = PROMPT_NAME;
    } else if (answer == REPLACE) {
        save_under_title(editor, true);
    } else if (answer == CANCEL) {
        cancel(editor);
    }
}

static void show_unsaved_prompt(Editor *editor) {
    enum { SAVE, DISCARD, CANCEL };
    Dialog dialog = {.title = "Save your changes?",
                     .message = "This track has changes that are not saved.",
                     .buttons = {[SAVE] = "Save", [DISCARD] = "Discard", [CANCEL] = "Cancel"}};
    int answer = ui_dialog(editor->stage->ui, dialog);
    if (answer == SAVE) {
        editor_save(editor);
    } else if (answer == DISCARD) {
        finish_errand(editor);
    } else if (answer == CANCEL) {
        cancel(editor);
    }
}

static void show_recover_prompt(Editor *editor) {
    Autosave *autosave = &editor->autosave;
    if (autosave_show_offer(autosave, editor->stage->ui,
                            path_stem(autosave_orphan(autosave)).text)) {
        if (open_draft(editor, autosave_orphan(autosave))) {
            draft_detach(&editor->draft);
            autosave_adopt_orphan(autosave);
        } else {
            autosave_keep_orphan(autosave);
        }
    }
    if (autosave_orphan(autosave) == NULL) {
        editor->prompt = PROMPT_NONE;
    }
}

void editor_ask_what_to_open(Editor *editor) {
    name_list_free(&editor->track_paths);
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count; i++) {
        ARRAY_PUSH(&editor->track_paths, memory_copy_text(catalogue.items[i].path));
    }
    ARRAY_FREE(&catalogue);
    editor->prompt = PROMPT_OPEN;
}

static void offer_track(Editor *editor, const char *label, const char *path) {
    if (ui_button(editor->stage->ui, label)) {
        editor->wanted_track = path_format("%s", path);
        editor_start_errand(editor, ERRAND_OPEN);
    }
}

static void show_open_prompt(Editor *editor) {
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
        cancel(editor);
    }
    ui_panel_end(ui);
}

void editor_show_prompt(Editor *editor) {
    static void (*const SHOW[])(Editor *) = {[PROMPT_RECOVER] = show_recover_prompt,
                                             [PROMPT_OPEN] = show_open_prompt,
                                             [PROMPT_UNSAVED] = show_unsaved_prompt,
                                             [PROMPT_NAME] = show_name_prompt,
                                             [PROMPT_REPLACE] = show_replace_prompt};
    if (editor->prompt != PROMPT_NONE) {
        SHOW[editor->prompt](editor);
    }
}

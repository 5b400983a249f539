// The tools, and the commands that concern the whole file.
#include "editor/state.h"

static const char *const TOOL_NAMES[TOOL_COUNT] = {
    "1   Select",  "2   Add point", "3   Boost pad",  "4   Bumper",   "5   Crate",
    "6   Pick-up", "7   Landmark",  "8   Start line", "9   Short cut"};

static const char *const TOOL_HINTS[TOOL_COUNT] = {
    "Drag a point, its edges or a prop. Drag the background to pan; the wheel zooms.",
    "Click on the road to add a point, or beside it to pull the road there.",
    "Click on the road to lay a boost pad.",
    "Click on the road to place a bumper.",
    "Click on the road to place a crate.",
    "Click on the road to place a pick-up.",
    "Click beside the road for a landmark, or on it for a ring.",
    "Click where the lap should start.",
    "Click where the short cut leaves the road, and then where it rejoins.",
};

// The list is also the map's legend.
static void show_tools(Editor *editor) {
    const float icon_inset = 34; // From the right of a row.
    Ui *ui = editor->stage->ui;
    Rect top = ui_space(ui, 0);
    int chosen = (int)editor->tool;
    if (ui_list(ui, &chosen, TOOL_NAMES, TOOL_COUNT)) {
        editor_choose_tool(editor, (Tool)chosen);
    }
    float bottom = ui_space(ui, 0).y;
    for (FeatureKind kind = 0; kind < FEATURE_KIND_COUNT; kind++) {
        float share = ((float)TOOL_PAD + (float)kind + 0.5F) / TOOL_COUNT;
        Vec2 at = {rect_right(top) - icon_inset, lerp(top.y, bottom, share)};
        editor_draw_feature_icon(editor->stage->canvas, kind, at, (Vec2){1, 0});
    }
}

static void show_commands(Editor *editor) {
    Ui *ui = editor->stage->ui;
    if (ui_button_with_value(ui, "Test drive", "T")) {
        editor_test_drive(editor);
    }
    editor->preview_is_large ^=
        ui_button_with_value(ui, editor->preview_is_large ? "Map" : "Large view", "V");
    if (ui_button_with_value(ui, "Whole track", "F")) {
        map_frame(&editor->map, editor->draft.track->bounds);
    }
    if (ui_button_with_value(ui, "Undo", "Ctrl+Z")) {
        editor_step_history(editor, false);
    }
    if (ui_button_with_value(ui, "Redo", "Ctrl+Y")) {
        editor_step_history(editor, true);
    }
    editor->shows_keys ^= ui_button_with_value(ui, "All keys", "H");
}

static void show_file_commands(Editor *editor) {
    Ui *ui = editor->stage->ui;
    if (ui_button_with_value(ui, "Save", "Ctrl+S")) {
        workbench_save(&editor->workbench);
    }
    if (ui_button_with_value(ui, "Save as…", "")) {
        workbench_save_as(&editor->workbench);
    }
    if (ui_button_with_value(ui, "Open…", "Ctrl+O")) {
        editor_ask_what_to_open(editor);
    }
    if (ui_button_with_value(ui, "Leave", "Esc")) {
        workbench_close(&editor->workbench);
    }
}

void editor_show_toolbox(Editor *editor) {
    Ui *ui = editor->stage->ui;
    ui_panel_begin(ui, editor->layout.toolbox, "Track editor");
    show_tools(editor);
    ui_heading(ui, "Try it");
    show_commands(editor);
    ui_heading(ui, "File");
    show_file_commands(editor);
    ui_panel_end(ui);
}

void editor_show_hint(const Editor *editor) {
    const char *hint = editor->preview_is_large
                           ? "Comma and full stop step along the road. V returns to the map."
                           : TOOL_HINTS[editor->tool];
    canvas_text_in(editor->stage->canvas, editor->layout.hints,
                   (TextStyle){TEXT_SMALL - 1, .align = ALIGN_CENTRE, .colour = THEME_DIM}, hint);
}

// The editor's toolbox and inspector.
#include "level/track/track_features.h"
#include "workbench/editor/editor_state.h"

// ---- Toolbox
// The tools, and the commands that concern the whole file.

static const char *const TOOL_NAMES[TOOL_COUNT] = {
    "1   Select",  "2   Add point", "3   Boost pad",  "4   Bumper",    "5   Crate",
    "6   Pick-up", "7   Landmark",  "8   Start line", "9   Short cut", "0   Recharge"};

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
    "Click on the road to lay a recharge strip, away from the racing line.",
};

// The list is also the map's legend.
static void show_tools(Editor *editor) {
    const float icon_inset = 34; // From the right of a row.
    Ui *ui = editor->screens->ui;
    Rect top = ui_space(ui, 0);
    int chosen = (int)editor->tool;
    if (ui_list(ui, &chosen, TOOL_NAMES, TOOL_COUNT)) {
        editor_choose_tool(editor, (Tool)chosen);
    }
    float bottom = ui_space(ui, 0).y;
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        float t = ((float)tool + 0.5F) / TOOL_COUNT;
        Vec2 at = {rect_right(top) - icon_inset, lerp(top.y, bottom, t)};
        if (tool_places_feature(tool)) {
            editor_draw_feature_icon(editor->screens->canvas, tool_feature(tool), at, (Vec2){1, 0});
        }
    }
}

static void show_commands(Editor *editor) {
    Ui *ui = editor->screens->ui;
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
    Ui *ui = editor->screens->ui;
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
    Ui *ui = editor->screens->ui;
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
    canvas_text_in(editor->screens->canvas, editor->layout.hints,
                   (TextStyle){TEXT_SMALL - 1, .align = ALIGN_CENTRE, .colour = THEME_DIM}, hint);
}

// ---- Inspector
// The numbers of whatever is selected, or of the whole track.

enum { DEFECTS_LISTED = 3 };

static const NumberRange ANYWHERE = {-MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE, "m", 1};

static bool inspect_point(Editor *editor) {
    Ui *ui = editor->screens->ui;
    TrackPoint *point = editor_selected_point(editor);
    NumberRange side = {0, TRACK_MAX_SIDE_WIDTH, "m", 0.5F};
    NumberRange bank = {-TRACK_MAX_BANK, TRACK_MAX_BANK, "°", 1};
    bool changed = ui_number(ui, "Height", &point->position.y, ANYWHERE);
    changed |= ui_number(ui, "Left width", &point->left_width, side);
    changed |= ui_number(ui, "Right width", &point->right_width, side);
    changed |= ui_slider(ui, "Banking", &point->bank_degrees, bank);
    changed |= ui_number(ui, "x", &point->position.x, ANYWHERE);
    changed |= ui_number(ui, "z", &point->position.z, ANYWHERE);
    ui_heading(ui, "As far as the next point");
    changed |= ui_choice(ui, "Kind", (int *)&point->span, TRACK_SPAN_NAMES, SPAN_KIND_COUNT);
    changed |= ui_slider(ui, "Grip", &point->grip,
                         (NumberRange){TRACK_MIN_GRIP, TRACK_MAX_GRIP, NULL, 0.05F});
    if (point->span == SPAN_JUMP || point->span == SPAN_GAP) {
        ui_label(ui,
                 "This point is the lip: raise it a few metres above the points on either side.");
    }
    return changed;
}

static bool inspect_feature(Editor *editor) {
    Ui *ui = editor->screens->ui;
    FeatureDescription *feature =
        &editor->draft.description.features.items[editor->selection.index];
    bool changed = ui_choice(ui, "Kind", (int *)&feature->kind, FEATURE_NAMES, FEATURE_KIND_COUNT);
    return ui_number(ui, "Right of centre", &feature->anchor.offset, ANYWHERE) || changed;
}

static bool inspect_landmark(Editor *editor) {
    Ui *ui = editor->screens->ui;
    LandmarkDescription *landmark =
        &editor->draft.description.landmarks.items[editor->selection.index];
    bool changed =
        ui_choice(ui, "Kind", (int *)&landmark->kind, LANDMARK_NAMES, LANDMARK_KIND_COUNT);
    changed |= ui_slider(ui, "Size", &landmark->size, (NumberRange){5, 150, "m", 1});
    changed |= ui_number(ui, "Height", &landmark->height, ANYWHERE);
    return ui_number(ui, "Right of centre", &landmark->anchor.offset, ANYWHERE) || changed;
}

static bool choose_palette(Ui *ui, TrackPalette *palette) {
    static const char *const NAMES[TRACK_PALETTE_COUNT + 1] = {
        "cyan", "ember", "orchid", "jade", "gold", "frost", "scarlet", "lime", "its own"};
    int chosen = TRACK_PALETTE_COUNT;
    for (int i = 0; i < TRACK_PALETTE_COUNT; i++) {
        Colour edge = track_palette(i).edge;
        bool is_same =
            edge.r == palette->edge.r && edge.g == palette->edge.g && edge.b == palette->edge.b;
        if (is_same) {
            chosen = i;
        }
    }
    if (!ui_choice(ui, "Palette", &chosen, NAMES, max_int(chosen + 1, TRACK_PALETTE_COUNT))) {
        return false;
    }
    *palette = track_palette(chosen);
    return true;
}

// Writes down what a race would scatter, so that it can be moved about.
static void scatter_features(Draft *draft) {
    TrackFeatures features = track_features(draft->track, &draft->line, (uint64_t)draft->builds);
    for (int i = 0; i < features.count; i++) {
        edit_add_feature(&draft->description, features.items[i].kind,
                         track_anchor_of_place(draft->track, features.items[i].place));
    }
    ARRAY_FREE(&features);
}

static bool inspect_track(Editor *editor) {
    Ui *ui = editor->screens->ui;
    TrackDescription *description = &editor->draft.description;
    bool changed = ui_text_field(ui, "Name", description->name, sizeof description->name);
    changed |= ui_text_field(ui, "Idea", description->idea, sizeof description->idea);
    changed |= ui_choice(ui, "Setting", (int *)&description->setting, SETTING_NAMES, SETTING_COUNT);
    changed |= choose_palette(ui, &description->palette);
    if (ui_button(ui, "Reverse the direction")) {
        edit_reverse(description);
        changed = true;
    }
    if (description->features.count > 0) {
        bool clears = ui_button(ui, "Clear pads and props");
        if (clears) {
            description->features.count = 0;
        }
        return changed || clears;
    }
    if (ui_button(ui, "Scatter pads and props")) {
        scatter_features(&editor->draft);
        changed = true;
    }
    ui_label(ui, "Until you place some, each race scatters its own.");
    return changed;
}

static void list_defects(Editor *editor) {
    Ui *ui = editor->screens->ui;
    const Track *track = editor->draft.track;
    Error error;
    bool is_raceable = track_check_raceable(track, track->description.name, &error);
    ui_heading(ui, is_raceable ? "Ready to race" : "Mend this before racing");
    for (int route = 1; route < track->route_count; route++) {
        ui_readout(ui, "Short cut saves", "%.2f s",
                   (double)editor->draft.profile.time_saved[route]);
    }
    // Tight bends wait until nothing worse is left.
    for (int i = 0, listed = 0; i < track->defects.count && listed < DEFECTS_LISTED; i++) {
        TrackDefect defect = track->defects.items[i];
        if (is_raceable || defect.kind != DEFECT_TIGHT_BEND) {
            char cause[ERROR_MESSAGE_SIZE];
            track_defect_explain(defect, cause, sizeof cause);
            if (is_raceable) {
                ui_label(ui, "Near point %d, %s.", defect.point + 1, cause);
            } else {
                ui_warning(ui, "Near point %d, %s.", defect.point + 1, cause);
            }
            listed++;
        }
    }
}

void editor_show_inspector(Editor *editor) {
    static const char *const TITLES[] = {"Track", "Point", "Pad or prop", "Landmark"};
    static bool (*const INSPECTORS[])(Editor *) = {inspect_track, inspect_point, inspect_feature,
                                                   inspect_landmark};
    Ui *ui = editor->screens->ui;
    TrackPart part = editor->selection;
    char title[NAME_SIZE];
    snprintf(title, sizeof title, "%s %d", TITLES[part.kind], part.index + 1);
    ui_panel_begin(ui, editor->layout.inspector,
                   part.kind == PART_NONE ? TITLES[PART_NONE] : title);
    if (INSPECTORS[part.kind](editor)) {
        editor_changed(editor);
    }
    if (part.kind != PART_NONE && ui_button_with_value(ui, "Delete", "Del")) {
        editor_delete_selection(editor);
    }
    list_defects(editor);
    ui_panel_end(ui);
}

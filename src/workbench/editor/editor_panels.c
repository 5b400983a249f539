// The editor's toolbox and inspector.
#include "level/track/track_features.h"
#include "workbench/editor/editor_state.h"

// ---- Toolbox
// The tools, and the commands that concern the whole file.

const ToolInfo TOOLS[TOOL_COUNT] = {
    {'1', "1   Select",
     "Drag a point, its edges or a prop. Drag the background to pan; the wheel zooms."},
    {'2', "2   Add point",
     "Click on the road to add a point, or beside it to pull the road there."},
    {'3', "3   Boost pad", "Click on the road to lay a boost pad."},
    {'4', "4   Bumper", "Click on the road to place a bumper."},
    {'5', "5   Crate", "Click on the road to place a crate."},
    {'6', "6   Pick-up", "Click on the road to place a pick-up."},
    {'7', "7   Landmark", "Click beside the road for a landmark, or on it for a ring."},
    {'8', "8   Start line", "Click where the lap should start."},
    {'9', "9   Short cut", "Click where the short cut leaves the road, and then where it rejoins."},
    {'0', "0   Recharge", "Click on the road to lay a recharge strip, away from the racing line."},
    {'m', "M  Sweeper",
     "Click near an edge. The hazard swings from there to the other side and back."},
    {'l', "L   Loop", "Click on the road where the loop should stand."},
    {'c', "C   Corkscrew", "Click where the road should be upside down."},
    {'w', "W  Wall ride", "Click in a bend, to stand the road on its edge there."},
    {'u', "U   Half-pipe", "Click where the road's edges should curl up."},
    {'s', "S   Squeeze", "Click where the road should narrow to 12 m."},
    {'o', "O   Open edges", "Click where the road should have no walls."},
};

// The list is also the map's legend.
static void show_tools(Editor *editor, Tool first, Tool end) {
    const float icon_inset = 34; // From the right of a row.
    Ui *ui = editor->screens->ui;
    Rect top = ui_space(ui, 0);
    for (Tool tool = first; tool < end; tool++) {
        if (ui_button_with_value(ui, TOOLS[tool].label, tool == editor->tool ? "●" : "")) {
            editor_choose_tool(editor, tool);
        }
    }
    float bottom = ui_space(ui, 0).y;
    for (Tool tool = first; tool < end; tool++) {
        float t = ((float)(tool - first) + 0.5F) / (float)(end - first);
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
    ui_columns(ui, 2);
    if (ui_button(ui, "Undo")) {
        editor_step_history(editor, false);
    }
    if (ui_button(ui, "Redo")) {
        editor_step_history(editor, true);
    }
    ui_columns(ui, 2);
    if (ui_button(ui, "Save")) {
        workbench_save(&editor->workbench);
    }
    if (ui_button(ui, "Save as")) {
        workbench_save_as(&editor->workbench);
    }
    ui_columns(ui, 2);
    if (ui_button(ui, "Open")) {
        editor_ask_what_to_open(editor);
    }
    if (ui_button(ui, "Leave")) {
        workbench_close(&editor->workbench);
    }
}

void editor_show_toolbox(Editor *editor) {
    Ui *ui = editor->screens->ui;
    ui_panel_begin(ui, editor->layout.toolbox, "Track editor");
    show_tools(editor, TOOL_SELECT, TOOL_FIRST_PIECE);
    ui_heading(ui, "Ready-made road");
    show_tools(editor, TOOL_FIRST_PIECE, TOOL_COUNT);
    show_commands(editor);
    ui_panel_end(ui);
}

void editor_show_view_bar(Editor *editor) {
    Ui *ui = editor->screens->ui;
    ui_toolbar_begin(ui, editor->layout.view_bar, "Views");
    ui_columns(ui, 4);
    if (ui_button(ui, editor->is_3d ? "Plan (Space)" : "3D (Space)")) {
        editor_switch_view(editor);
    }
    editor->preview_is_large ^=
        ui_button(ui, editor->preview_is_large ? "Map (V)" : "Race view (V)");
    if (ui_button(ui, "Fit all (F)")) {
        editor_frame_track(editor);
    }
    editor->shows_keys ^= ui_button(ui, "All keys (H)");
    ui_panel_end(ui);
}

static const char *hint_for(const Editor *editor) {
    if (editor->preview_is_large) {
        return "Comma and full stop step along the road. V returns to the map.";
    }
    if (!editor->is_3d || editor->tool != TOOL_SELECT) {
        return TOOLS[editor->tool].hint;
    }
    return editor->selection.kind == PART_POINT
               ? "Drag the arrow to lift, the knob to roll and a square to widen. Z zooms in."
               : "Click a point to shape it. Drag to orbit, right-drag to pan; the wheel zooms.";
}

void editor_show_hint(const Editor *editor) {
    canvas_text_in(editor->screens->canvas, editor->layout.hints,
                   (TextStyle){TEXT_SMALL - 1, .align = ALIGN_CENTRE, .colour = THEME_DIM},
                   hint_for(editor));
}

// ---- Inspector
// The numbers of whatever is selected, or of the whole track.

enum { DEFECTS_LISTED = 3 };

static const NumberRange ANYWHERE = {-MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE, "m", 1};

// A point that gives no direction of its own is rolled from the world's up.
static bool inspect_up(Editor *editor, TrackPoint *point) {
    Ui *ui = editor->screens->ui;
    bool has_up = point_has_up(point);
    if (ui_toggle(ui, "Own up direction", &has_up)) {
        point->up = has_up ? VEC3_UP : VEC3_ZERO;
        return true;
    }
    return has_up && ui_vector(ui, "Up", &point->up, (NumberRange){-1, 1, NULL, 0.1F});
}

static bool inspect_point(Editor *editor) {
    Ui *ui = editor->screens->ui;
    TrackPoint *point = editor_selected_point(editor);
    NumberRange side = {0, TRACK_MAX_SIDE_WIDTH, "m", 0.5F};
    NumberRange bank = {-TRACK_MAX_ROLL, TRACK_MAX_ROLL, "°", 1};
    bool changed = ui_number(ui, "Height", &point->position.y, ANYWHERE);
    changed |= ui_number(ui, "Left width", &point->left_width, side);
    changed |= ui_number(ui, "Right width", &point->right_width, side);
    changed |= ui_number(ui, "Roll (banking)", &point->bank_degrees, bank);
    changed |=
        ui_slider(ui, "Half-pipe", &point->pipe_degrees, (NumberRange){0, TRACK_MAX_PIPE, "°", 5});
    changed |= inspect_up(editor, point);
    changed |= ui_number(ui, "x", &point->position.x, ANYWHERE);
    changed |= ui_number(ui, "z", &point->position.z, ANYWHERE);
    ui_heading(ui, "As far as the next point");
    changed |= ui_choice(ui, "Kind", (int *)&point->span, TRACK_SPAN_NAMES, SPAN_KIND_COUNT);
    changed |= ui_choice(ui, "Walls", (int *)&point->walls, TRACK_WALLS_NAMES, WALLS_KIND_COUNT);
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

static void offer_deletion(Editor *editor) {
    Ui *ui = editor->screens->ui;
    TrackPart part = editor->selection;
    bool is_stunt = part.kind == PART_POINT && point_is_stunt(editor_selected_point(editor));
    ui_columns(ui, is_stunt ? 2 : 1);
    bool deletes = ui_button_with_value(ui, "Delete", "Del");
    if (is_stunt && ui_button(ui, "Delete stunt")) {
        edit_remove_stunt(&editor->draft.description, part.route, part.index);
        editor->selection = (TrackPart){0};
        editor_changed(editor);
    } else if (deletes) {
        editor_delete_selection(editor);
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
    if (editor->selection.kind != PART_NONE) {
        offer_deletion(editor);
    }
    list_defects(editor);
    ui_panel_end(ui);
}

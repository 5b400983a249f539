// The editor's keys.
#include "workbench/editor/editor_state.h"

#define ZOOM_PER_PRESS 1.3F
#define NUDGE 3.0F       // Canvas units that an arrow moves the selection.
#define PAN_STEP 40.0F   // Canvas units that an arrow moves the map, with nothing selected.
#define ORBIT_STEP 0.13F // rad
#define SHIFT_FACTOR 5.0F

static const KeyHelp KEYS[] = {
    {"1 to 9, 0, M", "Choose a tool"},
    {"L C W U S O", "Choose a ready-made piece of road"},
    {"Enter", "Use the tool just after the selection"},
    {", .", "Select the point before or after"},
    {"N", "Select the next pad, prop or landmark"},
    {"Arrows", "Move the selection, or else the map"},
    {"PgUp PgDn", "Raise or lower the point"},
    {"[ ]", "Narrow or widen it"},
    {"Q E", "Roll it to the left or the right"},
    {"Shift", "Larger steps"},
    {"Delete", "Delete the selection"},
    {"- =", "Zoom; so does the wheel"},
    {"F Z", "Show the whole track, or the selection"},
    {"Space", "Change between the plan and 3D"},
    {"Ctrl+Arrows", "Orbit"},
    {"V", "Enlarge the race view"},
    {"T", "Test drive, and return"},
    {"Ctrl+Z Ctrl+Y", "Undo, redo"},
    {"Ctrl+S Ctrl+O", "Save, open"},
    {"Tab", "Reach the panels"},
    {"Esc", "Deselect, and then leave"},
};

void editor_show_keys(Editor *editor) {
    const float width = 440;
    Rect area = rect_inset(editor->layout.map, 8);
    area = rect_around(rect_centre(area), width, area.height);
    area.height += editor->layout.graphs.height;
    ui_panel_begin(editor->screens->ui, area, "Keys");
    ui_key_help(editor->screens->ui, KEYS, COUNT_OF(KEYS));
    ui_panel_end(editor->screens->ui);
}

// -1 or 1 for either of two keys, more with Shift, and 0 for any other.
static float step_of(const Input *input, Key less, Key more) {
    float step = (float)input_repeats(input, more) - (float)input_repeats(input, less);
    return input->shift ? SHIFT_FACTOR * step : step;
}

static void shape_point(Editor *editor, TrackPoint *point, const Input *input) {
    float rise = step_of(input, KEY_PAGE_DOWN, KEY_PAGE_UP);
    float growth = step_of(input, '[', ']') / 2;
    float lean = step_of(input, 'q', 'e');
    if (rise == 0 && growth == 0 && lean == 0) {
        return;
    }
    point->position.y =
        clamp_float(point->position.y + rise, -MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE);
    point->left_width =
        clamp_float(point->left_width + growth, MIN_SIDE_WIDTH, TRACK_MAX_SIDE_WIDTH);
    point->right_width =
        clamp_float(point->right_width + growth, MIN_SIDE_WIDTH, TRACK_MAX_SIDE_WIDTH);
    point->bank_degrees = clamp_float(point->bank_degrees + lean, -TRACK_MAX_ROLL, TRACK_MAX_ROLL);
    editor_changed(editor);
}

static void move(Editor *editor, const Input *input) {
    Vec2 way = {step_of(input, KEY_LEFT, KEY_RIGHT), step_of(input, KEY_UP, KEY_DOWN)};
    if (vec2_length(way) == 0) {
        return;
    }
    if (editor->selection.kind == PART_NONE) {
        map_pan(&editor->map, vec2_scale(way, -PAN_STEP));
        return;
    }
    const TrackPoint *point = editor_selected_point(editor);
    Vec3 from = editor_position_of(editor, editor->selection);
    if (point != NULL) {
        from = vec3_from_plan(vec3_to_plan(point->position), from.y);
    }
    editor_move_selection(editor, vec2_add_scaled(editor_to_canvas(editor, from), way, NUDGE));
}

// Runs through the main route's points, and on through each short cut's.
static TrackPart next_point(const TrackDescription *description, TrackPart part, int step) {
    if (part.kind != PART_POINT) {
        return (TrackPart){PART_POINT};
    }
    part.index += step;
    if (part.index < 0 || part.index == description->routes[part.route].count) {
        part.route = wrap_int(part.route + step, description->route_count);
        part.index = step > 0 ? 0 : description->routes[part.route].count - 1;
    }
    return part;
}

// Runs through the features, and on through the landmarks.
static TrackPart next_object(const TrackDescription *description, TrackPart part) {
    int features = description->features.count;
    int total = features + description->landmarks.count;
    if (total == 0) {
        return part;
    }
    int next = 0;
    if (part.kind == PART_FEATURE) {
        next = (part.index + 1) % total;
    } else if (part.kind == PART_LANDMARK) {
        next = (features + part.index + 1) % total;
    }
    return next < features ? (TrackPart){PART_FEATURE, next}
                           : (TrackPart){PART_LANDMARK, next - features};
}

static void select_part(Editor *editor, TrackPart part) {
    editor->selection = part;
    map_reveal(&editor->map, quat_rotate(editor->to_view, editor_position_of(editor, part)));
}

// A piece of road goes at the selection, and anything else half way to the next point.
static void use_tool_after_selection(Editor *editor) {
    const Track *track = editor->draft.track;
    TrackAnchor anchor = track_anchor_of_place(track, editor_place_of(editor, editor->selection));
    if (!tool_places_piece(editor->tool)) {
        anchor.t = (anchor.t + 1) / 2;
    }
    TrackPlace place = track_place_of_anchor(track, anchor);
    editor_use_tool(editor, place, editor_to_canvas(editor, track_pose_at(track, place).position));
}

static void back_out(Editor *editor) {
    if (editor->shows_keys || editor->preview_is_large) {
        editor->shows_keys = editor->preview_is_large = false;
    } else if (editor->tool != TOOL_SELECT || editor->selection.kind != PART_NONE) {
        editor_choose_tool(editor, TOOL_SELECT);
        editor->selection = (TrackPart){0};
    } else {
        workbench_close(&editor->workbench);
    }
}

static void read_tool_keys(Editor *editor, const Input *input) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        if (input_pressed(input, TOOLS[tool].key)) {
            editor_choose_tool(editor, tool);
        }
    }
}

static void read_view_keys(Editor *editor, const Input *input) {
    Key key = input->stroke.key;
    Vec2 way = {(float)((key == KEY_RIGHT) - (key == KEY_LEFT)),
                (float)((key == KEY_DOWN) - (key == KEY_UP))};
    if (input->ctrl && vec2_length(way) > 0) {
        editor_orbit(editor, vec2_scale(way, ORBIT_STEP));
    } else if (input_repeats(input, '-') || input_repeats(input, '=') ||
               input_repeats(input, '+')) {
        map_zoom(&editor->map, rect_centre(editor->map.area),
                 key == '-' ? 1 / ZOOM_PER_PRESS : ZOOM_PER_PRESS);
    } else if (input_pressed(input, 'f')) {
        editor_frame_track(editor);
    } else if (input_pressed(input, 'z')) {
        editor_frame_selection(editor);
    } else if (input_pressed(input, KEY_SPACE)) {
        editor_switch_view(editor);
    } else if (input_pressed(input, 'v')) {
        editor->preview_is_large = !editor->preview_is_large;
    }
}

static void read_commands(Editor *editor, const Input *input) {
    Key key = input->stroke.key;
    if (input_pressed(input, KEY_ENTER) && editor->tool != TOOL_SELECT) {
        use_tool_after_selection(editor);
    } else if (input_pressed(input, KEY_DELETE) || input_pressed(input, KEY_BACKSPACE)) {
        editor_delete_selection(editor);
    } else if (input_repeats(input, ',') || input_repeats(input, '.')) {
        select_part(editor,
                    next_point(&editor->draft.description, editor->selection, key == ',' ? -1 : 1));
    } else if (input_repeats(input, 'n')) {
        select_part(editor, next_object(&editor->draft.description, editor->selection));
    } else if (input_pressed(input, 'h') || input_pressed(input, KEY_F1)) {
        editor->shows_keys = !editor->shows_keys;
    } else if (input_pressed(input, TEST_DRIVE_KEY)) {
        editor_test_drive(editor);
    } else if (input_pressed(input, KEY_ESCAPE)) {
        back_out(editor);
    }
}

static void read_ctrl_keys(Editor *editor, const Input *input) {
    if (input_pressed_with_ctrl(input, 'z')) {
        editor_step_history(editor, input->shift);
    } else if (input_pressed_with_ctrl(input, 'y')) {
        editor_step_history(editor, true);
    } else if (input_pressed_with_ctrl(input, 's') && input->shift) {
        workbench_save_as(&editor->workbench);
    } else if (input_pressed_with_ctrl(input, 's')) {
        workbench_save(&editor->workbench);
    } else if (input_pressed_with_ctrl(input, 'o')) {
        editor_ask_what_to_open(editor);
    }
}

void editor_read_keys(Editor *editor) {
    const Input *input = &editor->screens->input;
    if (editor->grab.drag != DRAG_NONE || ui_is_typing(editor->screens->ui)) {
        return;
    }
    read_ctrl_keys(editor, input);
    if (ui_wants_keys(editor->screens->ui)) {
        return;
    }
    read_tool_keys(editor, input);
    read_view_keys(editor, input);
    read_commands(editor, input);
    move(editor, input);
    if (editor->selection.kind == PART_POINT) {
        shape_point(editor, editor_selected_point(editor), input);
    }
}

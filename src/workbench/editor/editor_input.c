// The editor's keys and mouse.
#include "workbench/editor/editor_state.h"

// ---- Keys

#define ZOOM_PER_PRESS 1.3F
#define NUDGE 3.0F     // Canvas units that an arrow moves the selection.
#define PAN_STEP 40.0F // Canvas units that an arrow moves the map, with nothing selected.
#define SHIFT_FACTOR 5.0F

static const KeyHelp KEYS[] = {
    {"1 to 9, 0", "Choose a tool"},
    {"Enter", "Use the tool just after the selection"},
    {", .", "Select the point before or after"},
    {"N", "Select the next pad, prop or landmark"},
    {"Arrows", "Move the selection, or else the map"},
    {"PgUp PgDn", "Raise or lower the point"},
    {"[ ]", "Narrow or widen it"},
    {"Q E", "Bank it for a left or a right bend"},
    {"Shift", "Larger steps"},
    {"Delete", "Delete the selection"},
    {"- =", "Zoom; so does the wheel"},
    {"F", "Show the whole track"},
    {"V", "Enlarge the view"},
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
    point->bank_degrees = clamp_float(point->bank_degrees + lean, -TRACK_MAX_BANK, TRACK_MAX_BANK);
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
    Vec3 from = point != NULL ? point->position : editor_position_of(editor, editor->selection);
    editor_move_selection(editor,
                          vec2_add_scaled(vec3_to_plan(from), way, NUDGE / editor->map.zoom));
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
    map_reveal(&editor->map, editor_position_of(editor, part));
}

static void use_tool_after_selection(Editor *editor) {
    const Track *track = editor->draft.track;
    TrackAnchor anchor = track_anchor_of_place(track, editor_place_of(editor, editor->selection));
    anchor.t = (anchor.t + 1) / 2;
    Vec3 middle = track_pose_at(track, track_place_of_anchor(track, anchor)).position;
    editor_use_tool(editor, vec3_to_plan(middle));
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

static void read_commands(Editor *editor, const Input *input) {
    Key key = input->stroke.key;
    if (key >= '0' && key <= '9' && input_pressed(input, key)) {
        editor_choose_tool(editor, key == '0' ? TOOL_STRIP : (Tool)(key - '1'));
    } else if (input_pressed(input, KEY_ENTER) && editor->tool != TOOL_SELECT) {
        use_tool_after_selection(editor);
    } else if (input_pressed(input, KEY_DELETE) || input_pressed(input, KEY_BACKSPACE)) {
        editor_delete_selection(editor);
    } else if (input_repeats(input, ',') || input_repeats(input, '.')) {
        select_part(editor,
                    next_point(&editor->draft.description, editor->selection, key == ',' ? -1 : 1));
    } else if (input_repeats(input, 'n')) {
        select_part(editor, next_object(&editor->draft.description, editor->selection));
    } else if (input_repeats(input, '-') || input_repeats(input, '=') ||
               input_repeats(input, '+')) {
        map_zoom(&editor->map, rect_centre(editor->map.area),
                 key == '-' ? 1 / ZOOM_PER_PRESS : ZOOM_PER_PRESS);
    } else if (input_pressed(input, 'f')) {
        map_frame(&editor->map, editor->draft.track->bounds);
    } else if (input_pressed(input, 'v')) {
        editor->preview_is_large = !editor->preview_is_large;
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
    read_commands(editor, input);
    move(editor, input);
    if (editor->selection.kind == PART_POINT) {
        shape_point(editor, editor_selected_point(editor), input);
    }
}

// ---- Mouse

#define HANDLE_RADIUS 10.0F   // Canvas units within which the mouse takes hold.
#define CLICK_SLACK 3.0F      // Canvas units that a click may wander.
#define EDGE_HANDLE_GAP 16.0F // Canvas units beyond the edge, so that a narrow road has room.
#define ZOOM_PER_NOTCH 1.2F

static Vec2 outward(const Editor *editor, Drag edge) {
    TrackSection section =
        track_section_at(editor->draft.track, editor_place_of(editor, editor->selection));
    return vec2_scale(vec2_unit(vec3_to_plan(section.right)), edge == DRAG_RIGHT_EDGE ? 1 : -1);
}

static float *width_of(const Editor *editor, Drag edge) {
    TrackPoint *point = editor_selected_point(editor);
    return edge == DRAG_RIGHT_EDGE ? &point->right_width : &point->left_width;
}

static Vec2 handle_of(const Editor *editor, TrackPart part) {
    return map_to_canvas(&editor->map, editor_position_of(editor, part));
}

Vec2 editor_edge_handle(const Editor *editor, Drag edge) {
    return vec2_add_scaled(handle_of(editor, editor->selection), outward(editor, edge),
                           *width_of(editor, edge) * editor->map.zoom + EDGE_HANDLE_GAP);
}

static void prefer_nearer(MouseGrab *grab, Drag drag, TrackPart part, Vec2 handle) {
    Vec2 offset = vec2_sub(handle, grab->pressed_at);
    if (vec2_length(offset) < vec2_length(grab->offset)) {
        *grab = (MouseGrab){drag, part, offset, grab->pressed_at};
    }
}

static void try_parts(const Editor *editor, MouseGrab *grab, TrackPartKind kind, int route,
                      int count) {
    for (int i = 0; i < count; i++) {
        TrackPart part = {kind, i, route};
        prefer_nearer(grab, DRAG_PART, part, handle_of(editor, part));
    }
}

// A tool that places things takes hold only of its own sort, so that it can work close to others.
MouseGrab editor_grab_under(const Editor *editor, Vec2 mouse) {
    const TrackDescription *description = &editor->draft.description;
    Tool tool = editor->tool;
    MouseGrab grab = {.offset = {HANDLE_RADIUS, 0}, .pressed_at = mouse};
    if (tool <= TOOL_POINT) {
        for (int route = 0; route < description->route_count; route++) {
            try_parts(editor, &grab, PART_POINT, route, description->routes[route].count);
        }
        for (Drag edge = DRAG_LEFT_EDGE; edge <= DRAG_RIGHT_EDGE; edge++) {
            if (editor->selection.kind == PART_POINT) {
                prefer_nearer(&grab, edge, editor->selection, editor_edge_handle(editor, edge));
            }
        }
    }
    if (tool == TOOL_SELECT) {
        try_parts(editor, &grab, PART_FEATURE, 0, description->features.count);
    }
    if (tool == TOOL_SELECT || tool == TOOL_LANDMARK) {
        try_parts(editor, &grab, PART_LANDMARK, 0, description->landmarks.count);
    }
    return grab;
}

static void press(Editor *editor, Vec2 mouse) {
    editor->grab = editor_grab_under(editor, mouse);
    if (editor->grab.drag != DRAG_NONE) {
        editor->selection = editor->grab.part;
    } else if (editor->tool == TOOL_SELECT) {
        editor->grab.drag = DRAG_MAP;
    } else {
        editor_use_tool(editor, map_to_plan(&editor->map, mouse));
        editor->grab = (MouseGrab){DRAG_PART, editor->selection, .pressed_at = mouse};
    }
}

static void drag_edge(Editor *editor, Vec2 handle) {
    Drag edge = editor->grab.drag;
    float distance =
        vec2_dot(vec2_sub(handle, handle_of(editor, editor->selection)), outward(editor, edge));
    float width = roundf(2 * (distance - EDGE_HANDLE_GAP) / editor->map.zoom) / 2;
    *width_of(editor, edge) = clamp_float(width, MIN_SIDE_WIDTH, TRACK_MAX_SIDE_WIDTH);
    editor_changed(editor);
}

static void drag(Editor *editor, const Mouse *mouse) {
    MouseGrab *grab = &editor->grab;
    grab->has_moved |= vec2_distance(mouse->position, grab->pressed_at) > CLICK_SLACK;
    if (!grab->has_moved || vec2_length(mouse->motion) == 0) {
        return;
    }
    Vec2 handle = vec2_add(mouse->position, grab->offset);
    if (grab->drag == DRAG_MAP) {
        map_pan(&editor->map, mouse->motion);
    } else if (grab->drag == DRAG_PART) {
        editor_move_selection(editor, map_to_plan(&editor->map, handle));
    } else {
        drag_edge(editor, handle);
    }
}

static void look_around(Editor *editor, const Mouse *mouse) {
    map_zoom(&editor->map, mouse->position, powf(ZOOM_PER_NOTCH, mouse->wheel));
    for (MouseButton button = MOUSE_MIDDLE; button <= MOUSE_RIGHT; button++) {
        if (mouse->held[button] && !mouse->pressed[button]) {
            map_pan(&editor->map, mouse->motion);
        }
    }
}

void editor_read_mouse(Editor *editor) {
    const Mouse *mouse = &editor->screens->input.mouse;
    if (editor->grab.drag != DRAG_NONE) {
        drag(editor, mouse);
    } else if (!editor->preview_is_large && rect_contains(editor->map.area, mouse->position) &&
               !ui_wants_mouse(editor->screens->ui)) {
        look_around(editor, mouse);
        if (mouse->pressed[MOUSE_LEFT]) {
            press(editor, mouse->position);
        }
    }
    if (!mouse->held[MOUSE_LEFT]) {
        if (editor->grab.drag == DRAG_MAP && !editor->grab.has_moved) {
            editor->selection = (TrackPart){0};
        }
        editor->grab = (MouseGrab){0};
    }
}

#include "editor/state.h"
#include "level/track/place.h"

#define HANDLE_REACH 10.0F    // Canvas units within which the mouse takes hold.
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

static Vec2 handle_of(const Editor *editor, Part part) {
    return map_to_canvas(&editor->map, editor_position_of(editor, part));
}

Vec2 editor_edge_handle(const Editor *editor, Drag edge) {
    return vec2_add_scaled(handle_of(editor, editor->selection), outward(editor, edge),
                           *width_of(editor, edge) * editor->map.zoom + EDGE_HANDLE_GAP);
}

static void prefer_nearer(Grip *grip, Drag drag, Part part, Vec2 handle) {
    Vec2 slip = vec2_sub(handle, grip->pressed_at);
    if (vec2_length(slip) < vec2_length(grip->slip)) {
        *grip = (Grip){drag, part, slip, grip->pressed_at};
    }
}

static void try_parts(const Editor *editor, Grip *grip, PartKind kind, int route, int count) {
    for (int i = 0; i < count; i++) {
        Part part = {kind, i, route};
        prefer_nearer(grip, DRAG_PART, part, handle_of(editor, part));
    }
}

// A tool that places things takes hold only of its own sort, so that it can work close to others.
Grip editor_grip_under(const Editor *editor, Vec2 mouse) {
    const TrackDescription *description = &editor->draft.description;
    Tool tool = editor->tool;
    Grip grip = {.slip = {HANDLE_REACH, 0}, .pressed_at = mouse};
    if (tool <= TOOL_POINT) {
        for (int route = 0; route < description->route_count; route++) {
            try_parts(editor, &grip, PART_POINT, route, description->routes[route].count);
        }
        for (Drag edge = DRAG_LEFT_EDGE; edge <= DRAG_RIGHT_EDGE; edge++) {
            if (editor->selection.kind == PART_POINT) {
                prefer_nearer(&grip, edge, editor->selection, editor_edge_handle(editor, edge));
            }
        }
    }
    if (tool == TOOL_SELECT) {
        try_parts(editor, &grip, PART_FEATURE, 0, description->features.count);
    }
    if (tool == TOOL_SELECT || tool == TOOL_LANDMARK) {
        try_parts(editor, &grip, PART_LANDMARK, 0, description->landmarks.count);
    }
    return grip;
}

static void press(Editor *editor, Vec2 mouse) {
    editor->grip = editor_grip_under(editor, mouse);
    if (editor->grip.drag != DRAG_NONE) {
        editor->selection = editor->grip.part;
    } else if (editor->tool == TOOL_SELECT) {
        editor->grip.drag = DRAG_MAP;
    } else {
        editor_use_tool(editor, map_to_plan(&editor->map, mouse));
        editor->grip = (Grip){DRAG_PART, editor->selection, .pressed_at = mouse};
    }
}

static void drag_edge(Editor *editor, Vec2 handle) {
    Drag edge = editor->grip.drag;
    float reach =
        vec2_dot(vec2_sub(handle, handle_of(editor, editor->selection)), outward(editor, edge));
    float width = roundf(2 * (reach - EDGE_HANDLE_GAP) / editor->map.zoom) / 2;
    *width_of(editor, edge) = clamp_float(width, LEAST_SIDE_WIDTH, TRACK_WIDEST_SIDE);
    editor_changed(editor);
}

static void drag(Editor *editor, const Mouse *mouse) {
    Grip *grip = &editor->grip;
    grip->has_moved |= vec2_distance(mouse->position, grip->pressed_at) > CLICK_SLACK;
    if (!grip->has_moved || vec2_length(mouse->motion) == 0) {
        return;
    }
    Vec2 handle = vec2_add(mouse->position, grip->slip);
    if (grip->drag == DRAG_MAP) {
        map_pan(&editor->map, mouse->motion);
    } else if (grip->drag == DRAG_PART) {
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
    const Mouse *mouse = &editor->stage->input.mouse;
    if (editor->grip.drag != DRAG_NONE) {
        drag(editor, mouse);
    } else if (!editor->preview_is_large && rect_contains(editor->map.area, mouse->position) &&
               !ui_wants_mouse(editor->stage->ui)) {
        look_around(editor, mouse);
        if (mouse->pressed[MOUSE_LEFT]) {
            press(editor, mouse->position);
        }
    }
    if (!mouse->held[MOUSE_LEFT]) {
        if (editor->grip.drag == DRAG_MAP && !editor->grip.has_moved) {
            editor->selection = (Part){0};
        }
        editor->grip = (Grip){0};
    }
}

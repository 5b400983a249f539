// The mouse, and the handles by which it moves, widens, lifts and rolls a point.
#include "level/track/ribbon.h"
#include "workbench/editor/editor_state.h"

#define HANDLE_RADIUS 10.0F   // Canvas units within which the mouse takes hold.
#define CLICK_SLACK 3.0F      // Canvas units that a click may wander.
#define EDGE_HANDLE_GAP 16.0F // Canvas units beyond the edge, so that a narrow road has room.
#define DIAL_RADIUS 52.0F     // Canvas units.
#define ARROW_LENGTH 78.0F    // Canvas units.
#define MIN_FORESHORTENING 0.25F
#define ROLL_GRAIN 5.0F       // degrees
#define ORBIT_PER_UNIT 0.007F // rad
#define ZOOM_PER_NOTCH 1.2F

// ---- Where the handles are

static Vec2 handle_of(const Editor *editor, TrackPart part) {
    return editor_to_canvas(editor, editor_position_of(editor, part));
}

static TrackSection selected_section(const Editor *editor) {
    return track_section_at(editor->draft.track, editor_place_of(editor, editor->selection));
}

// The way to an edge on the canvas, which is shorter than 1 where the road is foreshortened.
static Vec2 outward(const Editor *editor, Drag edge) {
    return vec2_scale(editor_direction_on_canvas(editor, selected_section(editor).right),
                      edge == DRAG_RIGHT_EDGE ? 1 : -1);
}

static float *width_of(const Editor *editor, Drag edge) {
    TrackPoint *point = editor_selected_point(editor);
    return edge == DRAG_RIGHT_EDGE ? &point->right_width : &point->left_width;
}

// The dial turns as the road is seen to: clockwise for a positive bank, when seen from behind.
static float dial_sense(const Editor *editor) {
    return vec3_dot(selected_section(editor).forward, editor_toward_eye(editor)) <= 0 ? 1 : -1;
}

static Vec2 on_dial(const Editor *editor, float bank_degrees) {
    float angle = dial_sense(editor) * to_radians(bank_degrees);
    return vec2_add_scaled(handle_of(editor, editor->selection),
                           (Vec2){trig_cos(angle), trig_sin(angle)}, DIAL_RADIUS);
}

// An edge that points at the eye cannot be dragged, and a plan cannot show a lift or a roll.
static bool has_handle(const Editor *editor, Drag drag) {
    if (editor->selection.kind != PART_POINT || editor->tool > TOOL_POINT) {
        return false;
    }
    return drag >= DRAG_LIFT ? editor->is_3d
                             : vec2_length(outward(editor, drag)) > MIN_FORESHORTENING;
}

Vec2 editor_handle(const Editor *editor, Drag drag) {
    Vec2 centre = handle_of(editor, editor->selection);
    if (drag == DRAG_LIFT) {
        return (Vec2){centre.x, centre.y - ARROW_LENGTH};
    }
    if (drag == DRAG_ROLL) {
        return on_dial(editor, editor_selected_point(editor)->bank_degrees);
    }
    Vec2 way = outward(editor, drag);
    Vec2 edge = vec2_add_scaled(centre, way, *width_of(editor, drag) * editor->map.zoom);
    return vec2_add_scaled(edge, vec2_unit(way), EDGE_HANDLE_GAP);
}

// ---- Drawing them

static void draw_tag(Canvas *canvas, Vec2 at, Align align, Colour colour, const char *text) {
    TextStyle style = {TEXT_SMALL - 1, FONT_BOLD, ALIGN_CENTRE, colour};
    float width = canvas_text_width(canvas, style, text) + 10;
    at.x += align == ALIGN_CENTRE ? 0 : (align == ALIGN_LEFT ? width : -width) / 2;
    canvas_rect(canvas, rect_around(at, width, 18), THEME_PANEL);
    canvas_text(canvas, at, style, text);
}

static void draw_lift_arrow(const Editor *editor, Vec2 centre) {
    Canvas *canvas = editor->screens->canvas;
    Vec2 tip = editor_handle(editor, DRAG_LIFT);
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "Lift  %g m", (double)editor_selected_point(editor)->position.y);
    canvas_line(canvas, centre, tip, 2.5F, THEME_GOOD);
    canvas_pointer(canvas, tip, (Vec2){0, -HANDLE_RADIUS}, THEME_GOOD);
    draw_tag(canvas, (Vec2){tip.x, tip.y - 22}, ALIGN_CENTRE, THEME_GOOD, text);
}

static void draw_roll_dial(const Editor *editor, Vec2 centre) {
    Canvas *canvas = editor->screens->canvas;
    float bank = editor_selected_point(editor)->bank_degrees;
    Vec2 arc[32];
    for (int i = 0; i < COUNT_OF(arc); i++) {
        arc[i] = on_dial(editor, bank * (float)i / (COUNT_OF(arc) - 1));
    }
    Vec2 knob = editor_handle(editor, DRAG_ROLL);
    canvas_ring(canvas, centre, DIAL_RADIUS, 1.5F, colour_with_alpha(THEME_ACCENT, 0.45F));
    canvas_polyline(canvas, arc, COUNT_OF(arc), 3.5F, THEME_ACCENT);
    canvas_disc(canvas, knob, 8.5F, THEME_INK);
    canvas_disc(canvas, knob, 7, THEME_ACCENT);
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "Roll  %g°", (double)bank);
    float side = knob.x >= centre.x ? 1 : -1;
    draw_tag(canvas, (Vec2){centre.x + side * (DIAL_RADIUS + 12), knob.y},
             side > 0 ? ALIGN_LEFT : ALIGN_RIGHT, THEME_ACCENT, text);
}

void editor_draw_handles(const Editor *editor) {
    Canvas *canvas = editor->screens->canvas;
    Vec2 centre = handle_of(editor, editor->selection);
    if (has_handle(editor, DRAG_LIFT)) {
        draw_roll_dial(editor, centre);
        draw_lift_arrow(editor, centre);
    }
    for (Drag edge = DRAG_LEFT_EDGE; edge <= DRAG_RIGHT_EDGE; edge++) {
        if (has_handle(editor, edge)) {
            Vec2 handle = editor_handle(editor, edge);
            canvas_line(canvas, centre, handle, 1, THEME_GOLD);
            canvas_rect(canvas, rect_around(handle, 8, 8), THEME_GOLD);
        }
    }
    if (editor->selection.kind == PART_POINT) {
        canvas_disc(canvas, centre, HANDLE_RADIUS / 2, THEME_GOLD);
    }
    canvas_ring(canvas, centre, HANDLE_RADIUS, 2, THEME_GOLD);
}

// ---- Taking hold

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
        for (Drag drag = DRAG_LEFT_EDGE; drag <= DRAG_ROLL; drag++) {
            if (has_handle(editor, drag)) {
                prefer_nearer(&grab, drag, editor->selection, editor_handle(editor, drag));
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
        bool may_drag = !tool_places_piece(editor->tool);
        editor_use_tool(editor, editor_place_under(editor, mouse), mouse);
        editor->grab =
            (MouseGrab){may_drag ? DRAG_PART : DRAG_NONE, editor->selection, .pressed_at = mouse};
    }
}

// ---- Dragging

static void drag_edge(Editor *editor, Vec2 handle) {
    Drag edge = editor->grab.drag;
    Vec2 way = outward(editor, edge);
    float distance =
        vec2_dot(vec2_sub(handle, handle_of(editor, editor->selection)), vec2_unit(way));
    float units_per_metre = editor->map.zoom * max_float(vec2_length(way), MIN_FORESHORTENING);
    float width = roundf(2 * (distance - EDGE_HANDLE_GAP) / units_per_metre) / 2;
    *width_of(editor, edge) = clamp_float(width, MIN_SIDE_WIDTH, TRACK_MAX_SIDE_WIDTH);
    editor_changed(editor);
}

static void drag_lift(Editor *editor, Vec2 handle) {
    TrackPoint *point = editor_selected_point(editor);
    float units_per_metre = editor->map.zoom * editor_direction_on_canvas(editor, VEC3_UP).y;
    float tip = editor_to_canvas(editor, point->position).y - ARROW_LENGTH;
    float height = point->position.y + (handle.y - tip) / units_per_metre;
    point->position.y = clamp_float(roundf(2 * height) / 2 + 0, // Never -0.
                                    -MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE);
    editor_changed(editor);
}

// The knob follows the mouse by the shorter way, so a drag can go on past a half turn.
static void drag_roll(Editor *editor, Vec2 handle) {
    TrackPoint *point = editor_selected_point(editor);
    Vec2 centre = handle_of(editor, editor->selection);
    Vec2 from = vec2_sub(editor_handle(editor, DRAG_ROLL), centre);
    Vec2 to = vec2_sub(handle, centre);
    float turn = to_degrees(trig_atan2(vec2_cross(from, to), vec2_dot(from, to)));
    float bank = point->bank_degrees + dial_sense(editor) * turn;
    point->bank_degrees = clamp_float(ROLL_GRAIN * roundf(bank / ROLL_GRAIN) + 0, // Never -0.
                                      -TRACK_MAX_ROLL, TRACK_MAX_ROLL);
    editor_changed(editor);
}

static void drag(Editor *editor, const Mouse *mouse) {
    MouseGrab *grab = &editor->grab;
    grab->has_moved |= vec2_distance(mouse->position, grab->pressed_at) > CLICK_SLACK;
    if (!grab->has_moved || vec2_length(mouse->motion) == 0) {
        return;
    }
    Vec2 handle = vec2_add(mouse->position, grab->offset);
    if (grab->drag == DRAG_MAP && editor->is_3d) {
        editor_orbit(editor, vec2_scale(mouse->motion, ORBIT_PER_UNIT));
    } else if (grab->drag == DRAG_MAP) {
        map_pan(&editor->map, mouse->motion);
    } else if (grab->drag == DRAG_PART) {
        editor_move_selection(editor, handle);
    } else if (grab->drag == DRAG_LIFT) {
        drag_lift(editor, handle);
    } else if (grab->drag == DRAG_ROLL) {
        drag_roll(editor, handle);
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

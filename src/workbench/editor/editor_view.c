// The editor's camera. The plan and the 3D view are one orthographic projection: the world is
// turned to face the viewer, and then drawn as a map is, with y toward the eye.
#include "level/track/track_build.h"
#include "workbench/editor/editor_state.h"

#define MIN_TILT 0.2F       // rad from straight down; with less, a lift could not be seen
#define MAX_TILT 1.4F       // rad; with more, the ground could not be pointed at
#define CLOSE_UP_SIZE 90.0F // m from the selection to the edge of a close-up

// ---- Projection

Vec2 editor_to_canvas(const Editor *editor, Vec3 point) {
    return map_to_canvas(&editor->map, quat_rotate(editor->to_view, point));
}

Vec2 editor_direction_on_canvas(const Editor *editor, Vec3 direction) {
    return vec3_to_plan(quat_rotate(editor->to_view, direction));
}

Vec3 editor_toward_eye(const Editor *editor) {
    return quat_unrotate(editor->to_view, VEC3_UP);
}

// One of the points of the world that show at a place on the canvas.
static Vec3 point_under(const Editor *editor, Vec2 on_canvas) {
    return quat_unrotate(editor->to_view, vec3_from_plan(map_to_plan(&editor->map, on_canvas), 0));
}

Vec3 editor_to_world(const Editor *editor, Vec2 on_canvas, float height) {
    Vec3 point = point_under(editor, on_canvas);
    Vec3 sight = editor_toward_eye(editor);
    return vec3_add_scaled(point, sight, (height - point.y) / sight.y);
}

// ---- Picking

// Metres on the canvas from the line of sight to a segment.
static float miss_distance(const Editor *editor, Vec3 point, Vec3 from, Vec3 to) {
    return plan_distance_to_segment(quat_rotate(editor->to_view, point),
                                    quat_rotate(editor->to_view, from),
                                    quat_rotate(editor->to_view, to));
}

// Of the sections that the line of sight passes through, the one in front; or else the closest.
static TrackPlace section_under(const Editor *editor, Vec3 point) {
    const float depth_weight = 0.002F; // Small, so that it only breaks ties.
    const Track *track = editor->draft.track;
    Vec3 sight = editor_toward_eye(editor);
    TrackPlace best = {0};
    float min_cost = INFINITY;
    for (int route = 0; route < track->route_count; route++) {
        for (int i = 0; i < track->routes[route].sections.count; i++) {
            const TrackSection *section = &track->routes[route].sections.items[i];
            float miss =
                min_float(miss_distance(editor, point, section->centre, section->left_edge),
                          miss_distance(editor, point, section->centre, section->right_edge));
            float cost = max_float(miss, TRACK_SECTION_SPACING / 2) -
                         depth_weight * vec3_dot(section->centre, sight);
            if (route != TRACK_MAIN_ROUTE && (section->flags & SECTION_SHARED) != 0) {
                cost += TRACK_SECTION_SPACING; // So that in a fork the main route wins.
            }
            if (cost < min_cost) {
                min_cost = cost;
                best = track_place_at(track, route, section->along);
            }
        }
    }
    return best;
}

// Newton's method: the line of sight meets the tangent plane, which is then taken again there.
TrackPlace editor_place_under(const Editor *editor, Vec2 on_canvas) {
    const int steps = 3;
    const float min_facing = 0.15F; // A road that is seen edge on has only its centre to offer.
    const Track *track = editor->draft.track;
    Vec3 point = point_under(editor, on_canvas);
    Vec3 sight = editor_toward_eye(editor);
    TrackPlace place = section_under(editor, point);
    for (int step = 0; step < steps && place.edge_room >= 0; step++) {
        Transform surface = track_pose_at(track, place);
        Vec3 normal = quat_rotate(surface.rotation, VEC3_UP);
        float facing = vec3_dot(sight, normal);
        if (fabsf(facing) < min_facing) {
            break;
        }
        float distance = vec3_dot(vec3_sub(surface.position, point), normal) / facing;
        place = track_follow_route(track, place.route, vec3_add_scaled(point, sight, distance),
                                   place.section);
        place.height = 0;
    }
    return place;
}

// ---- Moving the camera

// The selection, if it is in sight, and otherwise the middle of the picture.
static Vec3 pivot_of(const Editor *editor) {
    Vec3 selected = editor_position_of(editor, editor->selection);
    if (editor->selection.kind != PART_NONE &&
        rect_contains(editor->map.area, editor_to_canvas(editor, selected))) {
        return selected;
    }
    return editor_to_world(editor, rect_centre(editor->map.area),
                           aabb_centre(editor->draft.track->bounds).y);
}

// The pivot stays where it is on the canvas.
static void turn_view(Editor *editor) {
    Vec3 pivot = pivot_of(editor);
    Vec2 before = editor_to_canvas(editor, pivot);
    editor->to_view = editor->is_3d ? quat_mul(quat_from_axis_angle(VEC3_RIGHT, -editor->tilt),
                                               quat_from_axis_angle(VEC3_UP, editor->yaw))
                                    : QUAT_IDENTITY;
    map_pan(&editor->map, vec2_sub(before, editor_to_canvas(editor, pivot)));
}

void editor_switch_view(Editor *editor) {
    editor->is_3d = !editor->is_3d;
    editor->preview_is_large = false;
    turn_view(editor);
}

void editor_orbit(Editor *editor, Vec2 angles) {
    editor->is_3d = true;
    editor->yaw = wrap_float(editor->yaw + angles.x, 2 * PI);
    editor->tilt = clamp_float(editor->tilt - angles.y, MIN_TILT, MAX_TILT);
    turn_view(editor);
}

void editor_frame_track(Editor *editor) {
    const Track *track = editor->draft.track;
    Aabb seen = AABB_EMPTY;
    for (int route = 0; route < track->route_count; route++) {
        for (int i = 0; i < track->routes[route].sections.count; i++) {
            const TrackSection *section = &track->routes[route].sections.items[i];
            seen = aabb_include(seen, quat_rotate(editor->to_view, section->left_edge));
            seen = aabb_include(seen, quat_rotate(editor->to_view, section->right_edge));
        }
    }
    map_frame(&editor->map, seen);
}

void editor_frame_selection(Editor *editor) {
    Vec3 middle = quat_rotate(editor->to_view, editor_position_of(editor, editor->selection));
    map_frame(&editor->map, aabb_grow((Aabb){middle, middle}, CLOSE_UP_SIZE));
}

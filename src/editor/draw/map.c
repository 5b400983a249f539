#include "editor/draw/map.h"

#define LEAST_ZOOM 0.01F
#define MOST_ZOOM 20.0F
#define BORDER 44.0F // Canvas units.

Vec2 map_to_canvas(const Map *map, Vec3 point) {
    Vec2 from_centre = vec2_sub(vec3_to_plan(point), map->centre);
    return vec2_add_scaled(rect_centre(map->area), from_centre, map->zoom);
}

Vec2 map_to_plan(const Map *map, Vec2 on_canvas) {
    return vec2_add_scaled(map->centre, vec2_sub(on_canvas, rect_centre(map->area)), 1 / map->zoom);
}

void map_frame(Map *map, Aabb box) {
    Rect room = rect_inset(map->area, BORDER);
    Vec3 size = aabb_size(box);
    map->centre = vec3_to_plan(aabb_centre(box));
    map->zoom =
        clamp_float(min_float(room.width / size.x, room.height / size.z), LEAST_ZOOM, MOST_ZOOM);
}

void map_zoom(Map *map, Vec2 pivot, float factor) {
    Vec2 before = map_to_plan(map, pivot);
    map->zoom = clamp_float(map->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    map->centre = vec2_add(map->centre, vec2_sub(before, map_to_plan(map, pivot)));
}

void map_pan(Map *map, Vec2 motion) {
    map->centre = vec2_add_scaled(map->centre, motion, -1 / map->zoom);
}

void map_reveal(Map *map, Vec3 point) {
    if (!rect_contains(rect_inset(map->area, BORDER / 2), map_to_canvas(map, point))) {
        map->centre = vec3_to_plan(point);
    }
}

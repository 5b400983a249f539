#include "view/hud/track_map.h"

enum { MOST_MAP_POINTS = 512 };

#define KEPT_TURN 0.2F       // rad that the road must turn before another point is kept,
#define KEPT_SWERVE 0.004F   // or the share of the map by which it must swerve;
#define CLOSEST_POINTS 0.01F // but no two are closer than this share.

static Vec2 to_square(const TrackMap *map, Vec3 point) {
    return vec2_scale(vec2_sub(vec3_to_plan(point), map->centre), 1 / map->span);
}

static Vec2Array trace_route(const TrackMap *map, const TrackRoute *route) {
    Vec2Array points = {0};
    Vec2 heading = {0};
    int last = route_step_count(route);
    for (int i = 0; i <= last; i++) {
        const TrackSection *section = route_section(route, i);
        Vec2 at = to_square(map, section->centre);
        Vec2 forward = vec2_unit(vec3_to_plan(section->forward));
        float step = i > 0 ? vec2_distance(at, ARRAY_LAST(&points)) : 0;
        float turn = vec2_distance(forward, heading);
        bool shows = step > CLOSEST_POINTS && (turn > KEPT_TURN || turn * step > KEPT_SWERVE);
        if (i == 0 || i == last || (shows && points.count < MOST_MAP_POINTS - 1)) {
            ARRAY_PUSH(&points, at);
            heading = forward;
        }
    }
    return points;
}

TrackMap track_map_make(const Track *track) {
    Vec3 size = aabb_size(track->bounds);
    const TrackSection *start = route_section(&track->routes[TRACK_MAIN_ROUTE], 0);
    TrackMap map = {.route_count = track->route_count,
                    .centre = vec3_to_plan(aabb_centre(track->bounds)),
                    .span = max_float(size.x, size.z),
                    .forward = vec2_unit(vec3_to_plan(start->forward))};
    for (int route = 0; route < track->route_count; route++) {
        map.routes[route] = trace_route(&map, &track->routes[route]);
    }
    return map;
}

void track_map_free(TrackMap *map) {
    for (int route = 0; route < map->route_count; route++) {
        ARRAY_FREE(&map->routes[route]);
    }
}

static Vec2 to_area(Rect area, Vec2 point) {
    return vec2_add_scaled(rect_centre(area), point, area.width);
}

Vec2 track_map_place(const TrackMap *map, Rect area, Vec3 point) {
    return to_area(area, to_square(map, point));
}

static void draw_route(const Vec2Array *route, Canvas *canvas, Rect area, float thickness,
                       Colour colour) {
    Vec2 points[MOST_MAP_POINTS];
    for (int i = 0; i < route->count; i++) {
        points[i] = to_area(area, route->items[i]);
    }
    canvas_polyline(canvas, points, route->count, thickness, colour);
}

void track_map_draw(const TrackMap *map, Canvas *canvas, Rect area, float thickness) {
    const Vec2Array *main_route = &map->routes[TRACK_MAIN_ROUTE];
    draw_route(main_route, canvas, area, 2.6F * thickness, colour_with_alpha(THEME_INK, 0.7F));
    for (int route = TRACK_MAIN_ROUTE + 1; route < map->route_count; route++) {
        draw_route(&map->routes[route], canvas, area, thickness / 2, THEME_GOLD);
    }
    draw_route(main_route, canvas, area, thickness, THEME_TEXT);

    Vec2 start = to_area(area, main_route->items[0]);
    Vec2 across = vec2_scale(vec2_perpendicular(map->forward), 2.2F * thickness);
    canvas_line(canvas, vec2_sub(start, across), vec2_add(start, across), thickness, THEME_HOT);
}

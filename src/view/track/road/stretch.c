#include "view/track/road/stretch.h"

#define GENTLE_RADIUS 300.0F // m; a wider bend needs no warning,
#define SHARP_RADIUS 70.0F   // m; and one this tight gets the strongest.
#define FLYING_ROOM 7.0F     // m above a road that is kept clear

enum { SECTIONS_BEHIND = 5, SECTIONS_AHEAD = 36 }; // That bend_ahead looks at.

float bend_ahead(const TrackRoute *route, int section) {
    float strongest = 0;
    for (int step = -SECTIONS_BEHIND; step <= SECTIONS_AHEAD; step++) {
        // A surveyed road's curvature is noisy from one section to the next.
        float curvature = (route_section(route, section + step - 2)->curvature +
                           route_section(route, section + step)->curvature +
                           route_section(route, section + step + 2)->curvature) /
                          3;
        float sharpness = ramp(fabsf(curvature), 1 / GENTLE_RADIUS, 1 / SHARP_RADIUS);
        float nearness = 1 - square((float)step / (step < 0 ? SECTIONS_BEHIND : SECTIONS_AHEAD));
        if (sharpness * nearness > fabsf(strongest)) {
            strongest = sign_of(curvature) * sharpness * nearness;
        }
    }
    return strongest;
}

RouteNotes route_notes(const Track *track, int route) {
    const TrackRoute *road = &track->routes[route];
    RouteNotes notes = {0};
    ARRAY_RESIZE(&notes, road->sections.count);
    for (int i = 0; i < road->sections.count; i++) {
        notes.items[i] = (SectionNotes){.bend = bend_ahead(road, i)};
    }
    for (int i = 0; i < track->walls.count; i++) {
        const TrackWall *wall = &track->walls.items[i];
        if (wall->route == route) {
            notes.items[wall->section].walls[wall->on_right] = wall;
        }
    }
    return notes;
}

static bool span_is_true(const TrackRoute *route, int first, int last, float tolerance) {
    const TrackSection *from = route_section(route, first);
    const TrackSection *to = route_section(route, last);
    for (int i = first + 1; i < last; i++) {
        const TrackSection *section = route_section(route, i);
        float share = (float)(i - first) / (float)(last - first);
        Vec3 left = vec3_sub(section->left_edge, vec3_lerp(from->left_edge, to->left_edge, share));
        Vec3 right =
            vec3_sub(section->right_edge, vec3_lerp(from->right_edge, to->right_edge, share));
        if (section->flags != from->flags || section->grip != from->grip ||
            max_float(vec3_length(left), vec3_length(right)) > tolerance) {
            return false;
        }
    }
    return true;
}

int span_end(const TrackRoute *route, int first, int limit, float tolerance) {
    int last = first + 1;
    while (last < limit && span_is_true(route, first, last + 1, tolerance)) {
        last++;
    }
    return last;
}

static float distance_to_road(const TrackSection *section, Vec3 point) {
    Vec3 from_centre = vec3_sub(point, section->centre);
    float across = clamp_float(vec3_dot(from_centre, section->right), -section->left_width,
                               section->right_width);
    float above = clamp_float(vec3_dot(from_centre, section->up), 0, FLYING_ROOM);
    return vec3_distance(from_centre,
                         vec3_add_scaled(vec3_scale(section->right, across), section->up, above));
}

bool track_has_room(const Track *track, Vec3 centre, float radius) {
    const float widest_half_road = 40; // m
    float reach = radius + widest_half_road;
    for (int number = 0; number < track->route_count; number++) {
        const TrackRoute *route = &track->routes[number];
        for (int i = route_next_within(route, centre, reach, 0); i < route->sections.count;
             i = route_next_within(route, centre, reach, i + 1)) {
            if (distance_to_road(&route->sections.items[i], centre) < radius) {
                return false;
            }
        }
    }
    return true;
}

// Converts between points in the world and track coordinates: distance along, and offset across.
#include "level/track/track_build.h"

// Positive where a point is past the plane that holds the vertical and a section's edges. On
// ordinary road, where drivers ask most often, the same triple product needs only the plan.
static inline float distance_past(const TrackSection *section, Vec3 point) {
    if (section->magnetism == 0) {
        return vec2_cross(plan_between(section->centre, point), vec3_to_plan(section->right));
    }
    Vec3 ahead = vec3_cross(section_vertical(section), section->right);
    return vec3_dot(vec3_sub(point, section->centre), ahead);
}

// The section at the far end of a stretch. The start line also ends the lap.
static inline TrackSection end_of_stretch(const TrackRoute *route, int index) {
    bool ends_lap = route->closed && index == route->sections.count - 1;
    return ends_lap ? route_blend(route, index, 1) : *route_section(route, index + 1);
}

static TrackPlace place_on_centre(int route, int index, float t, const TrackSection *from,
                                  const TrackSection *to) {
    return (TrackPlace){.route = route,
                        .section = index,
                        .t = t,
                        .along = lerp(from->along, to->along, t),
                        .lap_distance = lerp(from->lap_distance, to->lap_distance, t),
                        .edge_room = min_float(lerp(from->left_width, to->left_width, t),
                                               lerp(from->right_width, to->right_width, t))};
}

// The section whose stretch holds the point: the point is past it, but not past the next.
static int walk_to(const TrackRoute *route, Vec3 point, int index) {
    int steps = route_step_count(route);
    int first = route->closed ? index - steps / 2 : 0;
    int last = route->closed ? index + steps / 2 : steps - 1;
    index = clamp_int(index, first, last);
    while (index < last && distance_past(route_section(route, index + 1), point) >= 0) {
        index++;
    }
    while (index > first && distance_past(route_section(route, index), point) < 0) {
        index--;
    }
    return route_index(route, index);
}

TrackPlace track_follow_route(const Track *track, int route, Vec3 point, int section) {
    const TrackRoute *road = &track->routes[route];
    int index = walk_to(road, point, section);
    float past = distance_past(route_section(road, index), point);
    float short_of_next = -distance_past(route_section(road, index + 1), point);
    float t = ramp(past, 0, max_float(past + short_of_next, SHORTEST_DIRECTION));

    TrackSection across = route_blend(road, index, t);
    TrackPlace place = place_on_centre(route, index, t, &across, &across);
    Vec2 located = section_locate(&across, point);
    place.offset = located.x;
    place.height = located.y;
    place.edge_room =
        min_float(across.right_width - place.offset, across.left_width + place.offset);
    return place;
}

static float along_of(const TrackSection *section) {
    return section->along;
}

static float lap_distance_of(const TrackSection *section) {
    return section->lap_distance;
}

static float knot_of(const TrackSection *section) {
    return section->knot;
}

typedef float SectionMeasure(const TrackSection *section);

// Sections are almost evenly spaced, so a guess by proportion, corrected once, is nearly always
// right.
static inline int guess_section(const TrackRoute *road, SectionMeasure *measure, float value) {
    const TrackSection *sections = road->sections.items;
    int last = route_step_count(road) - 1, guess = 0;
    float span = max_float(measure(&sections[last]) - measure(&sections[0]), SHORTEST_DIRECTION);
    for (int round = 0; round < 2; round++) {
        float ahead = (value - measure(&sections[guess])) * ((float)last / span);
        guess = (int)min_float(max_float((float)guess + ahead, 0), (float)last);
    }
    return guess;
}

// The place where a measure that grows along the route has this value, by binary search.
static inline __attribute__((always_inline)) TrackPlace
place_where(const Track *track, int route, SectionMeasure *measure, float value) {
    const TrackRoute *road = &track->routes[route];
    int low = 0;
    int high = route_step_count(road) - 1;
    int guess = guess_section(road, measure, value);
    if (measure(&road->sections.items[guess]) <= value &&
        (guess == high || measure(&road->sections.items[guess + 1]) > value)) {
        low = high = guess;
    }
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (measure(&road->sections.items[middle]) <= value) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const TrackSection *start = &road->sections.items[low];
    TrackSection end = end_of_stretch(road, low);
    float span = max_float(measure(&end) - measure(start), SHORTEST_DIRECTION);
    return place_on_centre(route, low, ramp(value - measure(start), 0, span), start, &end);
}

TrackPlace track_locate_on_route(const Track *track, int route, Vec3 point, float lap_distance) {
    TrackPlace near = place_where(track, route, lap_distance_of, lap_distance);
    return track_follow_route(track, route, point, near.section);
}

static bool is_in_fork(const Track *track, TrackPlace place) {
    return (route_section(&track->routes[place.route], place.section)->flags & SECTION_SHARED) != 0;
}

static bool is_at_end_of_short_cut(const Track *track, TrackPlace place) {
    const TrackRoute *route = &track->routes[place.route];
    return !route->closed && ((place.section == 0 && place.t <= 0) ||
                              (place.section == route_step_count(route) - 1 && place.t >= 1));
}

// In a fork, a point that has left its own road may be on the other.
static TrackPlace change_route(const Track *track, Vec3 point, TrackPlace place) {
    TrackPlace best = place;
    for (int route = 0; route < track->route_count; route++) {
        TrackPlace other = track_locate_on_route(track, route, point, place.lap_distance);
        if (other.edge_room > best.edge_room && is_in_fork(track, other) &&
            !is_at_end_of_short_cut(track, other)) {
            best = other;
        }
    }
    return best;
}

static TrackPlace settle_route(const Track *track, Vec3 point, TrackPlace place) {
    if (is_at_end_of_short_cut(track, place)) {
        return track_locate_on_route(track, TRACK_MAIN_ROUTE, point, place.lap_distance);
    }
    if (place.edge_room < 0 && is_in_fork(track, place)) {
        return change_route(track, point, place);
    }
    return place;
}

TrackPlace track_locate(const Track *track, Vec3 point, TrackPlace previous) {
    TrackPlace place = track_follow_route(track, previous.route, point, previous.section);
    return settle_route(track, point, place);
}

TrackPlace track_search_route(const Track *track, int route, Vec3 point) {
    const TrackRoute *road = &track->routes[route];
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < road->sections.count; i++) {
        const TrackSection *section = &road->sections.items[i];
        float offset = clamp_float(section_locate(section, point).x, -section->left_width,
                                   section->right_width);
        Vec3 on_road = section_point(section, offset).position;
        float distance_squared = vec3_length_squared(vec3_sub(point, on_road));
        if (distance_squared < least) {
            least = distance_squared;
            nearest = i;
        }
    }
    return track_follow_route(track, route, point, nearest);
}

static float distance_from_road(TrackPlace place) {
    return fabsf(place.height) + max_float(-place.edge_room, 0);
}

TrackPlace track_locate_anywhere(const Track *track, Vec3 point) {
    const float tie = 0.5F; // m; where the two roads of a fork overlap, the main route wins
    TrackPlace best = track_search_route(track, TRACK_MAIN_ROUTE, point);
    for (int route = 1; route < track->route_count; route++) {
        TrackPlace place = track_search_route(track, route, point);
        if (!is_at_end_of_short_cut(track, place) &&
            distance_from_road(place) + tie < distance_from_road(best)) {
            best = place;
        }
    }
    return settle_route(track, point, best);
}

TrackPlace track_place_at(const Track *track, int route, float along) {
    const TrackRoute *road = &track->routes[route];
    if (road->closed) {
        bool is_within_lap = along >= 0 && along < road->length;
        return place_where(track, route, along_of,
                           is_within_lap ? along : wrap_float(along, road->length));
    }
    if (along >= 0 && along <= road->length) {
        return place_where(track, route, along_of, along);
    }
    float on_main = along < 0 ? road->leaves_at + along : road->rejoins_at + along - road->length;
    return track_place_at(track, TRACK_MAIN_ROUTE, on_main);
}

bool track_is_unbroken(const Track *track, TrackPlace place, float distance) {
    const float probe_spacing = 2; // m, less than a section
    for (int i = -1; (float)i * probe_spacing < distance; i++) {
        TrackPlace probe =
            track_place_at(track, place.route, place.along + (float)i * probe_spacing);
        if ((route_section(&track->routes[probe.route], probe.section)->flags & SECTION_GAP) != 0) {
            return false;
        }
    }
    return true;
}

TrackSection track_section_at(const Track *track, TrackPlace place) {
    return route_blend(&track->routes[place.route], place.section, place.t);
}

Transform track_pose_at(const Track *track, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    SectionPoint point = section_point(&section, place.offset);
    Vec3 forward = section_is_stunt(&section) ? route_surface(&track->routes[place.route],
                                                              place.section, place.t, place.offset)
                                                    .forward
                                              : section.forward;
    return (Transform){vec3_add_scaled(point.position, point.up, place.height),
                       quat_facing(forward, point.up)};
}

TrackPlace track_place_beside(const Track *track, TrackPlace place, float offset) {
    TrackSection section = track_section_at(track, place);
    place.offset = offset;
    place.edge_room = min_float(section.right_width - offset, section.left_width + offset);
    return place;
}

TrackPlace track_place_of_anchor(const Track *track, TrackAnchor anchor) {
    float knot = (float)anchor.point + anchor.t;
    return track_place_beside(track, place_where(track, anchor.route, knot_of, knot),
                              anchor.offset);
}

TrackAnchor track_anchor_of_place(const Track *track, TrackPlace place) {
    const TrackRoute *route = &track->routes[place.route];
    float knot = track_section_at(track, place).knot;
    int point = min_int((int)knot, route->point_count - (route->closed ? 1 : 2));
    return (TrackAnchor){place.route, point, min_float(knot - (float)point, 1), place.offset};
}

float track_distance_between(const Track *track, float from, float to) {
    float half_lap = track->length / 2;
    return wrap_float(to - from + half_lap, track->length) - half_lap;
}

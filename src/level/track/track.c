// Building a track from its description, and measuring it.
#include "level/track/track.h"

#include "level/track/track_build.h"

// ---- Building

enum { MIN_LAP_POINTS = 3, MIN_SHORT_CUT_POINTS = 2 };

// Refuses before any work is done that grows with the route's length.
static bool check_route(const TrackPoints *points, bool is_lap, const char *file, Error *error) {
    int fewest = is_lap ? MIN_LAP_POINTS : MIN_SHORT_CUT_POINTS;
    if (points->count < fewest) {
        return error_at(error, file, 0, "a %s needs at least %d different points, and this has %d",
                        is_lap ? "circuit" : "short cut", fewest, points->count);
    }
    double length = 0;
    float longest_step = 0;
    int line_of_longest = 0;
    for (int i = 1; i < points->count + (is_lap ? 1 : 0); i++) {
        const TrackPoint *point = &points->items[i % points->count];
        float step = point_distance(&points->items[i - 1], point);
        length += (double)step;
        // A stray point makes two long steps, and the first of them names it.
        if (step > 2 * longest_step) {
            longest_step = step;
            line_of_longest = point->line;
        }
    }
    if (!(length <= (double)TRACK_MAX_LAP)) {
        return error_at(error, file, line_of_longest,
                        "the road is %.0f km long, and the limit is %g km: this point is %.0f m "
                        "from the one before; mend it, or shrink the track with --scale",
                        length / 1000, (double)TRACK_MAX_LAP / 1000, (double)longest_step);
    }
    if (is_lap && length < (double)TRACK_MIN_LAP) {
        return error_at(error, file, 0,
                        "the lap is %.3g m long, and the least is %g m: positions are in metres; "
                        "enlarge a model with --scale",
                        length, (double)TRACK_MIN_LAP);
    }
    return true;
}

static bool check_widths(const TrackPoints *points, const char *file, Error *error) {
    for (int i = 0; i < points->count; i++) {
        float widest = max_float(points->items[i].left_width, points->items[i].right_width);
        if (widest > TRACK_MAX_SIDE_WIDTH) {
            return error_at(error, file, points->items[i].line,
                            "an edge is %g m from the centre, and the limit is %g m: widths are in "
                            "metres; convert other units with --scale",
                            (double)widest, (double)TRACK_MAX_SIDE_WIDTH);
        }
    }
    return true;
}

static bool is_flat(const TrackPoints *points) {
    for (int i = 1; i < points->count; i++) {
        if (points->items[i].position.y != points->items[0].position.y) {
            return false;
        }
    }
    return true;
}

static bool build_main_route(Track *track, const char *file, Error *error) {
    const TrackPoints *points = &track->description.routes[TRACK_MAIN_ROUTE];
    TrackRoute *route = &track->routes[TRACK_MAIN_ROUTE];
    *route = (TrackRoute){.closed = true, .point_count = points->count};
    track->route_count = 1;
    bool is_surveyed = track->description.shape == TRACK_SURVEYED;
    if (is_surveyed) {
        route_survey(route, points);
    } else {
        route_draw(route, points, NULL);
    }

    Crossings crossings = route_find_crossings(route);
    track->crossings = crossings.count;
    if (crossings.count <= TRACK_MAX_CROSSINGS && is_surveyed && is_flat(points)) {
        route_raise_bridges(route, &crossings);
    }
    ARRAY_FREE(&crossings);
    if (track->crossings > TRACK_MAX_CROSSINGS) {
        return error_at(
            error, file, 0,
            "the road crosses itself more than %d times: give one lap, in driving order",
            TRACK_MAX_CROSSINGS);
    }

    route_trim(route);
    route_frame(route, points);
    track->length = route->length;
    return track->length >= TRACK_MIN_LAP ||
           error_at(error, file, 0,
                    "with its corners rounded the lap is %.0f m long, and the least is %g m",
                    (double)track->length, (double)TRACK_MIN_LAP);
}

static bool has_stunts(const Track *track) {
    unsigned flags = 0;
    for (int route = 0; route < track->route_count; route++) {
        for (int i = 0; i < track->routes[route].sections.count; i++) {
            flags |= track->routes[route].sections.items[i].flags;
        }
    }
    return (flags & SECTION_STUNT) != 0;
}

Track *track_build(const TrackDescription *description, const char *file, Error *error) {
    for (int route = 0; route < max_int(description->route_count, 1); route++) {
        const TrackPoints *points = &description->routes[route];
        if (!check_widths(points, file, error) ||
            !check_route(points, route == TRACK_MAIN_ROUTE, file, error)) {
            return NULL;
        }
    }
    Track *track = NEW(Track, 1);
    track->description = track_description_copy(description);
    if (!build_main_route(track, file, error)) {
        track_free(track);
        return NULL;
    }
    while (track->route_count < description->route_count) {
        track_add_short_cut(track);
    }
    track->has_stunts = has_stunts(track);
    track_inspect_overlaps(track);
    track_inspect_shape(track);
    track_make_road(track);
    track_make_walls(track);
    track_place_checkpoints(track);
    track_place_features(track);
    track_place_grid(track);
    track_place_landmarks(track);
    return track;
}

void track_free(Track *track) {
    if (track == NULL) {
        return;
    }
    track_description_free(&track->description);
    for (int route = 0; route < TRACK_MAX_ROUTES; route++) {
        ARRAY_FREE(&track->routes[route].sections);
    }
    triangle_list_free(&track->road_mesh);
    triangle_list_free(&track->wall_mesh);
    ARRAY_FREE(&track->walls);
    ARRAY_FREE(&track->checkpoints);
    ARRAY_FREE(&track->features);
    ARRAY_FREE(&track->landmarks);
    ARRAY_FREE(&track->defects);
    free(track);
}

// ---- Along a route

TrackSection route_blend(const TrackRoute *route, int index, float t) {
    const TrackSection *from = route_section(route, index);
    TrackSection to = *route_section(route, index + 1);
    if (route->closed && route_index(route, index + 1) == 0) {
        to.along = to.lap_distance = route->length;
        to.knot = (float)route->point_count;
    }
    return (TrackSection){
        .centre = vec3_lerp(from->centre, to.centre, t),
        .forward = vec3_unit(vec3_lerp(from->forward, to.forward, t)),
        .right = vec3_unit(vec3_lerp(from->right, to.right, t)),
        .up = vec3_unit(vec3_lerp(from->up, to.up, t)),
        .left_edge = vec3_lerp(from->left_edge, to.left_edge, t),
        .right_edge = vec3_lerp(from->right_edge, to.right_edge, t),
        .left_width = lerp(from->left_width, to.left_width, t),
        .right_width = lerp(from->right_width, to.right_width, t),
        .along = lerp(from->along, to.along, t),
        .lap_distance = lerp(from->lap_distance, to.lap_distance, t),
        .curvature = lerp(from->curvature, to.curvature, t),
        .bank = lerp(from->bank, to.bank, t),
        .curl = lerp(from->curl, to.curl, t),
        .magnetism = lerp(from->magnetism, to.magnetism, t),
        .grip = from->grip,
        .wall_height = lerp(from->wall_height, to.wall_height, t),
        .knot = lerp(from->knot, to.knot, t),
        .flags = from->flags,
    };
}

// From d metres out of reach, the road needs at least d metres to come back: those sections are
// passed over unseen, so a search takes a few dozen steps however long the route is.
int route_next_within(const TrackRoute *route, Vec3 point, float reach, int index) {
    while (index < route->sections.count) {
        float beyond = plan_distance(point, route->sections.items[index].centre) - reach;
        if (beyond <= 0) {
            return index;
        }
        index += 1 + (int)(min_float(beyond, TRACK_MAX_LAP) / TRACK_SECTION_SPACING);
    }
    return route->sections.count;
}

// ---- Measurements

static void measure_step(TrackFacts *facts, float length, float width) {
    facts->length += (double)length;
    facts->min_width = min_float(facts->min_width, width);
    facts->max_width = max_float(facts->max_width, width);
}

TrackFacts track_facts(const Track *track) {
    const TrackRoute *route = &track->routes[TRACK_MAIN_ROUTE];
    const TrackPoints *points = &track->description.routes[TRACK_MAIN_ROUTE];
    bool is_surveyed = track->description.shape == TRACK_SURVEYED;
    TrackFacts facts = {.min_width = INFINITY};
    for (int i = 0; is_surveyed && i < points->count; i++) {
        const TrackPoint *point = &points->items[i];
        measure_step(&facts, point_distance(point, &points->items[(i + 1) % points->count]),
                     point->left_width + point->right_width);
    }
    Aabb centres = AABB_EMPTY;
    float sharpest = SHORTEST_DIRECTION;
    for (int i = 0; i < route->sections.count; i++) {
        const TrackSection *section = route_section(route, i);
        if (!is_surveyed) {
            measure_step(&facts, route_step_length(route, i),
                         section_is_stunt(section)
                             ? section_width(section)
                             : plan_distance(section->left_edge, section->right_edge));
        }
        centres = aabb_include(centres, section->centre);
        sharpest = max_float(sharpest, fabsf(section->curvature));
    }
    facts.tightest_radius = 1 / sharpest;
    facts.height_range = aabb_size(centres).y;
    return facts;
}

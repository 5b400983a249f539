#include "level/track/track.h"

#include "level/track/plan.h"
#include "level/track/stages/stages.h"

enum { FEWEST_LAP_POINTS = 3, FEWEST_SHORT_CUT_POINTS = 2 };

// Refuses before any work is done that grows with the route's length.
static bool check_route(const TrackPoints *points, bool is_lap, const char *file, Error *error) {
    int fewest = is_lap ? FEWEST_LAP_POINTS : FEWEST_SHORT_CUT_POINTS;
    if (points->count < fewest) {
        return error_at(error, file, 0, "a %s needs at least %d different points, and this has %d",
                        is_lap ? "circuit" : "short cut", fewest, points->count);
    }
    double length = 0;
    float longest_step = 0;
    int line_of_longest = 0;
    for (int i = 1; i < points->count + (is_lap ? 1 : 0); i++) {
        const TrackPoint *point = &points->items[i % points->count];
        float step = plan_distance(points->items[i - 1].position, point->position);
        length += (double)step;
        // A stray point makes two long steps, and the first of them names it.
        if (step > 2 * longest_step) {
            longest_step = step;
            line_of_longest = point->line;
        }
    }
    if (!(length <= (double)TRACK_LONGEST_LAP)) {
        return error_at(error, file, line_of_longest,
                        "the road is %.0f km long, and the limit is %g km: this point is %.0f m "
                        "from the one before; mend it, or shrink the track with --scale",
                        length / 1000, (double)TRACK_LONGEST_LAP / 1000, (double)longest_step);
    }
    if (is_lap && length < (double)TRACK_SHORTEST_LAP) {
        return error_at(error, file, 0,
                        "the lap is %.3g m long, and the least is %g m: positions are in metres; "
                        "enlarge a model with --scale",
                        length, (double)TRACK_SHORTEST_LAP);
    }
    return true;
}

static bool check_widths(const TrackPoints *points, const char *file, Error *error) {
    for (int i = 0; i < points->count; i++) {
        float widest = max_float(points->items[i].left_width, points->items[i].right_width);
        if (widest > TRACK_WIDEST_SIDE) {
            return error_at(error, file, points->items[i].line,
                            "an edge is %g m from the centre, and the limit is %g m: widths are in "
                            "metres; convert other units with --scale",
                            (double)widest, (double)TRACK_WIDEST_SIDE);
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
    if (crossings.count <= TRACK_MOST_CROSSINGS && is_surveyed && is_flat(points)) {
        route_raise_bridges(route, &crossings);
    }
    ARRAY_FREE(&crossings);
    if (track->crossings > TRACK_MOST_CROSSINGS) {
        return error_at(
            error, file, 0,
            "the road crosses itself more than %d times: give one lap, in driving order",
            TRACK_MOST_CROSSINGS);
    }

    route_trim(route);
    route_frame(route, points);
    track->length = route->length;
    return track->length >= TRACK_SHORTEST_LAP ||
           error_at(error, file, 0,
                    "with its corners rounded the lap is %.0f m long, and the least is %g m",
                    (double)track->length, (double)TRACK_SHORTEST_LAP);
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
    track_inspect_overlaps(track);
    track_inspect_shape(track);
    track_make_road(track);
    track_make_walls(track);
    track_place_grid(track);
    track_place_checkpoints(track);
    track_place_features(track);
    track_place_landmarks(track);
    return track;
}

void track_free(Track *track) {
    if (track == NULL) {
        return;
    }
    track_description_free(&track->description);
    for (int route = 0; route < TRACK_MOST_ROUTES; route++) {
        ARRAY_FREE(&track->routes[route].sections);
    }
    triangle_list_free(&track->road_mesh);
    triangle_list_free(&track->wall_mesh);
    ARRAY_FREE(&track->walls);
    ARRAY_FREE(&track->checkpoints);
    ARRAY_FREE(&track->features);
    ARRAY_FREE(&track->landmarks);
    ARRAY_FREE(&track->flaws);
    free(track);
}

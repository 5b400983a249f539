#include "level/track/facts.h"

#include "level/track/plan.h"

static void measure_step(TrackFacts *facts, Vec3 from, Vec3 to, float width) {
    facts->length += (double)plan_distance(from, to);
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
        measure_step(&facts, point->position, points->items[(i + 1) % points->count].position,
                     point->left_width + point->right_width);
    }
    Aabb centres = AABB_EMPTY;
    float sharpest = SHORTEST_DIRECTION;
    for (int i = 0; i < route->sections.count; i++) {
        const TrackSection *section = route_section(route, i);
        if (!is_surveyed) {
            measure_step(&facts, section->centre, route_section(route, i + 1)->centre,
                         plan_distance(section->left_edge, section->right_edge));
        }
        centres = aabb_include(centres, section->centre);
        sharpest = max_float(sharpest, fabsf(section->curvature));
    }
    facts.tightest_radius = 1 / sharpest;
    facts.height_range = aabb_size(centres).y;
    return facts;
}

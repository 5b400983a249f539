#include "nav/search/search.h"

static Visit *visit_of(AtlasSearch *search, int station) {
    Visit *visit = &search->visits.items[station];
    if (visit->round != search->round) {
        *visit = (Visit){search->round, NO_STATION, INFINITY, .estimate = -1};
    }
    return visit;
}

// The way from a landmark to the spot ends with one of the stations that the spot can see, so the
// least of those ways is the true distance. After an edit, that station may be hidden.
Bracket atlas_bracket(const NavMesh *mesh, Probe *probe, Spot spot) {
    Bracket bracket = {0};
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        bracket.high.from[k] = INFINITY;
    }
    probe_look(probe, spot, NULL);
    for (int i = 0; i < probe->vertices.count; i++) {
        Side vertex = probe->vertices.items[i];
        if (station_at(vertex) == NO_STATION) {
            continue;
        }
        float last_leg = (float)point_distance(side_from(vertex), spot.point);
        const float *there = mesh->atlas->distances[station_at(vertex)].from;
#pragma omp simd
        for (int k = 0; k < LANDMARK_COUNT; k++) {
            bracket.low.from[k] = max_float(bracket.low.from[k], there[k] - last_leg);
            bracket.high.from[k] = min_float(bracket.high.from[k], there[k] + last_leg);
        }
    }
    bracket.low = atlas_is_current(mesh) ? bracket.high : bracket.low;
    return bracket;
}

float atlas_bound(const Atlas *atlas, int station, const Bracket *place) {
    const float *here = atlas->distances[station].from;
    float most = 0;
#pragma omp simd reduction(max : most)
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        most =
            max_float(max_float(here[k] - place->high.from[k], place->low.from[k] - here[k]), most);
    }
    return most;
}

static float estimate_from(const NavQuery *query, int station) {
    const Atlas *atlas = query->mesh->atlas;
    double straight =
        point_distance(atlas->stations.items[station].point, query->journey.goal.point);
    return max_float((float)straight, atlas_bound(atlas, station, &query->atlas.goal));
}

static Spot spot_of(const NavQuery *query, int station) {
    return station == NO_STATION ? query->journey.start
                                 : spot_at(query->mesh->atlas->walls.items[station]);
}

static inline void relax(NavQuery *query, int parent, int station, double cost) {
    Visit *visit = visit_of(&query->atlas, station);
    if (cost >= visit->cost) {
        return;
    }
    visit->estimate = visit->estimate < 0 ? estimate_from(query, station) : visit->estimate;
    visit->cost = cost;
    visit->parent = parent;
    heap_push(&query->open, cost + (double)visit->estimate, station);
    if (query->trace != NULL) {
        search_trace(query, NAV_TRACE_OPEN, spot_of(query, parent), spot_of(query, station));
    }
}

static void start_round(AtlasSearch *search, int station_count) {
    if (search->visits.count != station_count || search->round == UINT32_MAX) {
        ARRAY_RESIZE(&search->visits, station_count);
        memset(search->visits.items, 0, (size_t)station_count * sizeof(Visit));
        search->round = 0;
    }
    search->round++;
    search->last = NO_STATION;
    search->best_cost = INFINITY;
}

static void attach_goal(NavQuery *query) {
    query->atlas.goal = atlas_bracket(query->mesh, &query->probe, query->journey.goal);
    for (int i = 0; i < query->probe.vertices.count; i++) {
        int station = station_at(query->probe.vertices.items[i]);
        if (station != NO_STATION) {
            visit_of(&query->atlas, station)->sees_goal = true;
        }
    }
}

static void begin(NavQuery *query) {
    const Atlas *atlas = query->mesh->atlas;
    Spot start = query->journey.start;
    start_round(&query->atlas, atlas->count);
    attach_goal(query);
    probe_look(&query->probe, start, NULL);
    for (int i = 0; i < query->probe.vertices.count; i++) {
        Side vertex = query->probe.vertices.items[i];
        int station = station_at(vertex);
        if (station != NO_STATION &&
            station_is_grazed(&atlas->stations.items[station], start.point)) {
            relax(query, NO_STATION, station, point_distance(start.point, side_from(vertex)));
        }
    }
}

// A taut path turns toward the walls that it grazes, so hops that turn away are passed over.
static void expand(NavQuery *query, int station, Visit visit) {
    const Atlas *atlas = query->mesh->atlas;
    const Station *stations = atlas->stations.items;
    const Station *here = &stations[station];
    Point from =
        visit.parent == NO_STATION ? query->journey.start.point : stations[visit.parent].point;
    int64_t walls =
        orientation(from, here->point, here->ahead) + orientation(from, here->point, here->behind);
    int wall_side = (walls > 0) - (walls < 0);
    for (int i = here->first_hop; i < stations[station + 1].first_hop; i++) {
        Hop hop = atlas->hops.items[i];
        if (wall_side * orientation(from, here->point, stations[hop.station].point) >= 0) {
            relax(query, station, hop.station, visit.cost + (double)hop.length);
        }
    }
}

static NavStatus retrace(NavQuery *query) {
    const AtlasSearch *search = &query->atlas;
    if (search->last == NO_STATION) {
        return NAV_NO_PATH;
    }
    search_prepend(query, spot_position(query->journey.goal), false);
    for (int i = search->last; i != NO_STATION; i = search->visits.items[i].parent) {
        search_prepend(query, side_position(query->mesh->atlas->walls.items[i]), false);
    }
    search_prepend(query, spot_position(query->journey.start), false);
    return NAV_FOUND;
}

static NavStatus step(NavQuery *query) {
    AtlasSearch *search = &query->atlas;
    if (query->open.count == 0 || query->open.items[0].key >= search->best_cost) {
        return retrace(query);
    }
    HeapEntry best = heap_pop(&query->open);
    Visit visit = search->visits.items[best.item];
    if (best.key > visit.cost + (double)visit.estimate) {
        return NAV_SEARCHING; // It has been reached more cheaply since.
    }
    if (query->trace != NULL) {
        search_trace(query, NAV_TRACE_CLOSE, spot_of(query, visit.parent),
                     spot_of(query, best.item));
    }
    if (!visit.sees_goal) {
        expand(query, best.item, visit);
        return NAV_SEARCHING;
    }
    double cost =
        visit.cost + point_distance(spot_of(query, best.item).point, query->journey.goal.point);
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->last = best.item;
    }
    return NAV_SEARCHING;
}

const Method ATLAS_METHOD = {begin, step};

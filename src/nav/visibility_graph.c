#include "nav/path.h"

// ---- Atlas

// Past this many lines of sight the mesh is left unprepared, which is slower but as right.
enum { MAX_SIGHT_LINES = 8 << 20, NO_ISLAND = -1 };

// What is needed only while the atlas is made.
typedef struct Survey {
    Atlas *atlas;
    Probe probe;
    Heap open;
    int island_count;
    // Lines of sight that graze the station they leave. Every leg of a shortest path but the
    // first is one of these, though its last need not graze the station where it ends.
    HopArray sights;
    IntArray first_sight;
    ARRAY(double) reached; // m from the landmarks at hand
    FloatArray remoteness; // m from the nearest landmark so far
} Survey;

typedef void TriangleTask(Survey *survey, Triangle *triangle);

static void for_each_triangle(const NavMesh *mesh, Survey *survey, TriangleTask *task) {
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        Chunk *chunk = mesh->cells[cell].chunk;
        for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
            task(survey, &chunk->triangles.items[i]);
        }
    }
}

static void number_stations(Survey *survey, Triangle *triangle) {
    triangle->island = NO_ISLAND;
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        Corner corner = side_is_wall(side) ? corner_at(side) : (Corner){0};
        triangle->station[side.index] = NO_STATION;
        if (corner.wall.triangle != NULL) {
            triangle->station[side.index] = survey->atlas->count++;
            ARRAY_PUSH(&survey->atlas->stations,
                       (Station){side_from(side), corner.ahead, corner.behind});
            ARRAY_PUSH(&survey->atlas->walls, side);
        }
    }
}

static void share_stations(Survey *survey, Triangle *triangle) {
    (void)survey;
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        Side wall = corner_at(side).wall;
        triangle->station[side.index] = wall.triangle != NULL ? station_at(wall) : NO_STATION;
    }
}

static void number_island(Survey *survey, Triangle *triangle) {
    if (triangle->island != NO_ISLAND) {
        return;
    }
    TriangleRefs *waiting = &survey->probe.triangles;
    triangle->island = survey->island_count++;
    ARRAY_PUSH(waiting, triangle);
    while (waiting->count > 0) {
        const Triangle *reached = waiting->items[--waiting->count];
        for (int k = 0; k < 3; k++) {
            if (reached->across[k] != NULL && reached->across[k]->island == NO_ISLAND) {
                reached->across[k]->island = triangle->island;
                ARRAY_PUSH(waiting, reached->across[k]);
            }
        }
    }
}

static void list_hops(Survey *survey, int from) {
    Atlas *atlas = survey->atlas;
    const Station *here = &atlas->stations.items[from];
    probe_look(&survey->probe, spot_at(atlas->walls.items[from]), NULL);
    marks_clear(&survey->probe.visited);
    for (int i = 0; i < survey->probe.vertices.count; i++) {
        Side vertex = survey->probe.vertices.items[i];
        int to = station_at(vertex);
        if (to == NO_STATION || !station_is_grazed(here, side_from(vertex)) ||
            !marks_visit(&survey->probe.visited, (uint64_t)to)) {
            continue;
        }
        Hop hop = {to, (float)point_distance(here->point, side_from(vertex))};
        ARRAY_PUSH(&survey->sights, hop);
        if (station_is_grazed(&atlas->stations.items[to], here->point)) {
            ARRAY_PUSH(&atlas->hops, hop);
        }
    }
}

static bool connect_stations(Survey *survey) {
    Atlas *atlas = survey->atlas;
    ARRAY_PUSH(&atlas->stations, (Station){0});
    for (int i = 0; i <= atlas->count && survey->sights.count <= MAX_SIGHT_LINES; i++) {
        atlas->stations.items[i].first_hop = atlas->hops.count;
        ARRAY_PUSH(&survey->first_sight, survey->sights.count);
        if (i < atlas->count) {
            list_hops(survey, i);
        }
    }
    return survey->sights.count <= MAX_SIGHT_LINES;
}

static void reach_station(Survey *survey, int station, double distance) {
    if (station != NO_STATION && distance < survey->reached.items[station]) {
        survey->reached.items[station] = distance;
        heap_push(&survey->open, distance, station);
    }
}

// Each island's next landmark is its station that lies furthest from those that it has.
static void plant_landmarks(Survey *survey) {
    const Atlas *atlas = survey->atlas;
    const float *remoteness = survey->remoteness.items;
    int *chosen = NEW(int, survey->island_count); // One more than the station, so 0 is none.
    for (int i = 0; i < atlas->count; i++) {
        int *best = &chosen[atlas->walls.items[i].triangle->island];
        *best = *best == 0 || remoteness[i] > remoteness[*best - 1] ? i + 1 : *best;
        survey->reached.items[i] = INFINITY;
    }
    for (int island = 0; island < survey->island_count; island++) {
        if (chosen[island] == 0) {
            continue;
        }
        Spot landmark = spot_at(atlas->walls.items[chosen[island] - 1]);
        reach_station(survey, chosen[island] - 1, 0);
        probe_look(&survey->probe, landmark, NULL);
        for (int i = 0; i < survey->probe.vertices.count; i++) {
            Side vertex = survey->probe.vertices.items[i];
            reach_station(survey, station_at(vertex),
                          point_distance(landmark.point, side_from(vertex)));
        }
    }
    free(chosen);
}

static void spread_distances(Survey *survey) {
    while (survey->open.count > 0) {
        HeapEntry best = heap_pop(&survey->open);
        if (best.key > survey->reached.items[best.item]) {
            continue;
        }
        const int *first = &survey->first_sight.items[best.item];
        for (int i = first[0]; i < first[1]; i++) {
            Hop hop = survey->sights.items[i];
            reach_station(survey, hop.station, best.key + (double)hop.length);
        }
    }
}

static void measure_landmarks(Survey *survey) {
    Atlas *atlas = survey->atlas;
    atlas->distances = NEW(Distances, atlas->count);
    ARRAY_RESIZE(&survey->reached, atlas->count);
    for (int i = 0; i < atlas->count; i++) {
        ARRAY_PUSH(&survey->remoteness, INFINITY);
    }
    for (int landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
        plant_landmarks(survey);
        spread_distances(survey);
        for (int i = 0; i < atlas->count; i++) {
            float distance = (float)survey->reached.items[i];
            atlas->distances[i].from[landmark] = distance;
            survey->remoteness.items[i] = min_float(survey->remoteness.items[i], distance);
        }
    }
}

static void adopt(NavMesh *mesh, Atlas *atlas) {
    mesh->atlas = atlas;
    atlas->revision = mesh->revision;
    mesh->may_have_opened = mesh->queue.count > 0 || mesh_is_streamed(mesh);
    for (int i = 0; i < mesh->shapes.count; i++) {
        mesh->shapes.items[i].is_in_atlas = true;
    }
}

void nav_mesh_prepare(NavMesh *mesh) {
    if (atlas_is_current(mesh)) {
        return;
    }
    atlas_destroy(mesh->atlas);
    mesh->atlas = NULL;
    mesh->revision++; // So that a search under way starts again.
    Survey survey = {NEW(Atlas, 1)};
    for_each_triangle(mesh, &survey, number_stations);
    for_each_triangle(mesh, &survey, share_stations);
    for_each_triangle(mesh, &survey, number_island);
    if (connect_stations(&survey)) {
        measure_landmarks(&survey);
        adopt(mesh, survey.atlas);
    } else {
        atlas_destroy(survey.atlas);
    }
    probe_free(&survey.probe);
    ARRAY_FREE(&survey.open);
    ARRAY_FREE(&survey.sights);
    ARRAY_FREE(&survey.first_sight);
    ARRAY_FREE(&survey.reached);
    ARRAY_FREE(&survey.remoteness);
}

size_t atlas_bytes(const Atlas *atlas) {
    return (size_t)atlas->stations.capacity * (sizeof(Station) + sizeof(Side)) +
           (size_t)atlas->count * sizeof(Distances) + (size_t)atlas->hops.capacity * sizeof(Hop);
}

void atlas_destroy(Atlas *atlas) {
    if (atlas != NULL) {
        ARRAY_FREE(&atlas->stations);
        ARRAY_FREE(&atlas->walls);
        ARRAY_FREE(&atlas->hops);
        free(atlas->distances);
        free(atlas);
    }
}

// ---- Atlas search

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

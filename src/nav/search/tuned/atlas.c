#include "nav/search/search.h"

// Past this many lines of sight the mesh is left unprepared, which is slower but as right.
enum { MOST_SIGHT_LINES = 8 << 20, NO_ISLAND = -1 };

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
    for (int i = 0; i <= atlas->count && survey->sights.count <= MOST_SIGHT_LINES; i++) {
        atlas->stations.items[i].first_hop = atlas->hops.count;
        ARRAY_PUSH(&survey->first_sight, survey->sights.count);
        if (i < atlas->count) {
            list_hops(survey, i);
        }
    }
    return survey->sights.count <= MOST_SIGHT_LINES;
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

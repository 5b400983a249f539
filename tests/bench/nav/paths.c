// Every published query of every map, beside Detour on the same free space. Our time includes
// finding each end's triangle; Detour is handed its polygons.
#include "bench/bench.h"
#include "bench/nav/detour.h"
#include "io/nav_files.h"
#include "io/nav_maps.h"
#include "nav/nav_debug.h"
#include "nav/nav_query.h"
#include "platform/files.h"

enum { ROUNDS = 3, UNPREPARED_SAMPLE = 10 }; // One query in so many is timed unprepared.

typedef struct Trial {
    NavWorld world;
    NavQuery *query;
    PathQueries queries;
    FloatArray shortest; // As published; -1 where there is no path.
    DetourPaths *detour;
    ARRAY(PeerEnd) ends; // Two for each query.
} Trial;

typedef struct Totals {
    int maps;
    double log_ours, log_peer, log_edited, log_unprepared, min_speedup, max_seconds, max_megabytes;
} Totals;

// The true length is the last number of each row after the first.
static bool load_queries(Trial *trial, const char *map, Error *error) {
    Path table = path_beside(map, path_format("%s.euclid.tsv", path_stem(map).text).text);
    Text text;
    if (!text_load(&text, path_exists(table.text) ? table.text : path_format("%s.scen", map).text,
                   error)) {
        return false;
    }
    bool is_read = path_queries_read(&trial->queries, &text, error);
    for (int i = 1; i < text.lines.count; i++) {
        char *words[16];
        int count = text_split_words(text.lines.items[i], words, COUNT_OF(words));
        if (count > 0 && count <= COUNT_OF(words)) {
            ARRAY_PUSH(&trial->shortest, strtof(words[count - 1], NULL));
        }
    }
    text_free(&text);
    return is_read && (trial->shortest.count == trial->queries.count ||
                       error_at(error, map, 0, "not every query has a published length"));
}

// Chunks' borders would give Detour needless polygons, so its mesh is cut as little as can be.
static NavMesh *uncut_mesh(const NavWorld *world, const char *map, Error *error) {
    if (world->grid.width > 0) {
        return grid_map_mesh(&world->grid, max_int(world->grid.width, world->grid.height));
    }
    Text text;
    NavMesh *mesh =
        text_load(&text, map, error) ? polygon_map_read(&text, MAX_POLYGON_MAP_COUNT, error) : NULL;
    text_free(&text);
    return mesh;
}

// Counts through the chunks in the order in which they were built.
static int number_of(const NavMesh *mesh, const NavTriangle *triangle) {
    int number = 0;
    for (int i = 0; triangle != NULL; i++) {
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        if (mesh->built.items[i] == triangle->cell) {
            return number + (int)(triangle - chunk->triangles.items);
        }
        number += chunk->triangles.count;
    }
    return -1;
}

static void set_up_detour(Trial *trial, const NavMesh *mesh) {
    int count = nav_statistics(mesh).triangles;
    PeerTriangle *triangles = NEW(PeerTriangle, count);
    for (int i = 0; i < mesh->built.count; i++) {
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        for (int k = 0; k < 3 * chunk->triangles.count; k++) {
            TriangleSide side = {&chunk->triangles.items[k / 3], k % 3};
            PeerTriangle *copy = &triangles[number_of(mesh, side.triangle)];
            copy->corners[side.index] = vec3_to_plan(side_position(side));
            copy->neighbours[side.index] = number_of(mesh, side_across(side).triangle);
        }
    }
    trial->detour = detour_paths_create(triangles, count);
    free(triangles);
    for (int i = 0; i < 2 * trial->queries.count; i++) {
        Vec2 end =
            i % 2 == 0 ? trial->queries.items[i / 2].start : trial->queries.items[i / 2].goal;
        NavLocation location = location_find(mesh, vec3_from_plan(end, 0), 0);
        ARRAY_PUSH(&trial->ends, (PeerEnd){end, number_of(mesh, location.triangle)});
    }
}

// Both give the mean in ms; ours is negative if any path is not the shortest.
static double time_ours(const Trial *trial, int stride) {
    bool right = true;
    int asked = 0;
    double start = bench_cpu_ms();
    for (int i = 0; i < trial->queries.count; i += stride, asked++) {
        NavPath path =
            nav_world_path(&trial->world, trial->query, trial->queries.items[i], (NavRequest){0});
        float length = path.status == NAV_FOUND ? path.length : -1;
        right = right && fabsf(length - trial->shortest.items[i]) < 0.001F + 1e-6F * length;
    }
    return right ? (bench_cpu_ms() - start) / asked : -1;
}

static double time_detour(const Trial *trial, float *worst_excess) {
    double start = bench_cpu_ms();
    for (int i = 0; i < trial->queries.count; i++) {
        const PeerEnd *ends = &trial->ends.items[2 * i];
        if (ends[0].triangle >= 0 && ends[1].triangle >= 0) {
            float length = detour_paths_find(trial->detour, ends[0], ends[1]);
            if (trial->shortest.items[i] > 0) {
                *worst_excess = max_float(
                    *worst_excess, length < 0 ? INFINITY : length / trial->shortest.items[i] - 1);
            }
        }
    }
    return (bench_cpu_ms() - start) / trial->queries.count;
}

// A patch of paint rebuilds its chunk and spoils the lines of sight, but changes no length.
static double time_after_an_edit(const Trial *trial) {
    NavShape patch = nav_circle(vec3_from_plan(trial->queries.items[0].start, 0), 1);
    patch.role = NAV_AREA;
    nav_mesh_add(trial->world.mesh, &patch, NULL);
    nav_mesh_update(trial->world.mesh, NAV_NO_LIMIT);
    return time_ours(trial, UNPREPARED_SAMPLE);
}

static void prepare(NavMesh *mesh, Totals *totals) {
    double start = bench_cpu_ms();
    nav_mesh_prepare(mesh);
    totals->max_seconds = fmax(totals->max_seconds, (bench_cpu_ms() - start) / 1000);
    NavStatistics statistics = nav_statistics(mesh);
    totals->max_megabytes =
        fmax(totals->max_megabytes, (double)(statistics.bytes + statistics.prepared_bytes) / 1e6);
}

static bool compare(Bench *bench, const Trial *trial, const char *name, Totals *totals) {
    double unprepared = time_ours(trial, UNPREPARED_SAMPLE);
    prepare(trial->world.mesh, totals);
    double ours[ROUNDS];
    double peer[ROUNDS];
    float worst_excess = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = time_ours(trial, 1);
        peer[round] = time_detour(trial, &worst_excess);
    }
    double ours_ms = bench_median(ours, ROUNDS);
    double peer_ms = bench_median(peer, ROUNDS);
    double edited = time_after_an_edit(trial);
    if (ours_ms < 0 || edited < 0 || unprepared < 0 || isinf(worst_excess)) {
        return error_at(&bench->error, name, 0, "a path is not the shortest, or Detour lost one");
    }
    bench_figure(bench, path_format("%s_ours_us", name).text, 1000 * ours_ms);
    bench_figure(bench, path_format("%s_edited_us", name).text, 1000 * edited);
    bench_figure(bench, path_format("%s_unprepared_us", name).text, 1000 * unprepared);
    bench_figure(bench, path_format("%s_detour_us", name).text, 1000 * peer_ms);
    bench_figure(bench, path_format("%s_detour_worst_excess_share", name).text, worst_excess);
    totals->maps++;
    totals->log_ours += log(ours_ms);
    totals->log_peer += log(peer_ms);
    totals->log_edited += log(edited);
    totals->log_unprepared += log(unprepared);
    totals->min_speedup = fmin(totals->min_speedup, peer_ms / ours_ms);
    return true;
}

static bool run_map(Bench *bench, const char *map, Totals *totals) {
    Trial trial = {0};
    bool done = nav_world_load(&trial.world, map, &bench->error) &&
                load_queries(&trial, map, &bench->error);
    NavMesh *uncut = done ? uncut_mesh(&trial.world, map, &bench->error) : NULL;
    if (uncut != NULL) {
        set_up_detour(&trial, uncut);
        trial.query = nav_query_create(trial.world.mesh);
    }
    done = uncut != NULL &&
           (trial.detour != NULL || error_at(&bench->error, map, 0, "too large for Detour")) &&
           compare(bench, &trial, path_base_name(map), totals);
    nav_mesh_destroy(uncut);
    detour_paths_destroy(trial.detour);
    nav_query_destroy(trial.query);
    nav_world_free(&trial.world);
    ARRAY_FREE(&trial.queries);
    ARRAY_FREE(&trial.shortest);
    ARRAY_FREE(&trial.ends);
    return done;
}

BENCHMARK(paths, "paths") {
    Path folder = path_format("%s/navigation", bench->data_folder);
    const char *const extensions[] = {".map", ".mesh"};
    Totals totals = {.min_speedup = INFINITY};
    bool done = true;
    for (int kind = 0; kind < COUNT_OF(extensions); kind++) {
        NameList names = {0};
        folder_list(&names, folder.text, extensions[kind]);
        for (int i = 0; done && i < names.count; i++) {
            done = run_map(
                bench, path_format("%s/%s%s", folder.text, names.items[i], extensions[kind]).text,
                &totals);
        }
        name_list_free(&names);
    }
    if (!done || totals.maps == 0) {
        return done && error_at(&bench->error, folder.text, 0, "no .map or .mesh is here");
    }
    bench_compare(bench, "Detour", exp(totals.log_ours / totals.maps),
                  exp(totals.log_peer / totals.maps));
    bench_figure(bench, "edited_speedup", exp((totals.log_peer - totals.log_edited) / totals.maps));
    bench_figure(bench, "least_speedup", totals.min_speedup);
    bench_figure(bench, "unprepared_speedup",
                 exp((totals.log_peer - totals.log_unprepared) / totals.maps));
    bench_figure(bench, "longest_precomputation_s", totals.max_seconds);
    bench_figure(bench, "largest_mesh_and_graph_mb", totals.max_megabytes);
    return true;
}

// Every published query of every map, beside Detour on the same free space. Our time includes
// finding each end's triangle; Detour is handed its polygons.
#include "bench/bench.h"
#include "bench/nav/detour_world.h"
#include "io/nav_files.h"
#include "io/nav_maps.h"
#include "nav/nav_debug.h"
#include "platform/files.h"

enum { ROUNDS = 3, SAMPLE_STRIDE = 10, REFERENCE_STRIDE = 50 };

#define LONG_ENOUGH 2000.0 // ms of rounds on one map, after which it needs no more
#define RADIUS 0.25F       // m
#define OBSTACLE_SIZE 4.0F // m

// A query with both ends placed on Detour's mesh.
typedef struct PeerTrip {
    PeerEnd start, goal;
} PeerTrip;

typedef ARRAY(PeerTrip) PeerTrips;

typedef struct Trial {
    NavWorld world;
    NavQuery *query;
    PathQueries queries;
    FloatArray shortest;  // As published; -1 where there is no path.
    const NavMesh *uncut; // The same floor, for Detour.
    bool is_wrong;        // Some answer was.
} Trial;

// What is timed, in ms a query.
enum { PREPARED, EDITED, EDITED_SAMPLE, UNPREPARED, DETOUR, WITH_RADIUS, DETOUR_SHRUNK, COLUMNS };

typedef struct Column {
    const char *name;
    int peer;
} Column;

static const Column COLUMN_OF[COLUMNS] = {
    [PREPARED] = {"ours", DETOUR},
    [EDITED] = {"edited", DETOUR},
    [EDITED_SAMPLE] = {"edited_sample", DETOUR},
    [UNPREPARED] = {"unprepared", DETOUR},
    [DETOUR] = {"detour", DETOUR},
    [WITH_RADIUS] = {"radius", DETOUR_SHRUNK},
    [DETOUR_SHRUNK] = {"detour_shrunk", DETOUR_SHRUNK},
};

typedef struct Totals {
    int maps;
    double log_ms[COLUMNS], min_speedup[COLUMNS];
    double max_seconds, max_megabytes;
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

static bool needs_a_round(int rounds, double start) {
    return rounds == 0 || (rounds < ROUNDS && bench_cpu_ms() - start < LONG_ENOUGH);
}

// ---- Radius 0

// All of these give the mean in ms.
static double time_ours(Trial *trial, int stride) {
    int asked = 0;
    double start = bench_cpu_ms();
    for (int i = 0; i < trial->queries.count; i += stride, asked++) {
        NavPath path =
            nav_world_path(&trial->world, trial->query, trial->queries.items[i], (NavRequest){0});
        float length = path.status == NAV_FOUND ? path.length : -1;
        trial->is_wrong |= !(fabsf(length - trial->shortest.items[i]) < 0.001F + 1e-6F * length);
    }
    return (bench_cpu_ms() - start) / asked;
}

static PeerTrips place_trips(const Trial *trial, const NavMesh *mesh, double reach) {
    PeerTrips trips = {0};
    for (int i = 0; i < trial->queries.count; i++) {
        PathQuery ends = trial->queries.items[i];
        ARRAY_PUSH(&trips, (PeerTrip){detour_end_on(mesh, ends.start, reach),
                                      detour_end_on(mesh, ends.goal, reach)});
    }
    return trips;
}

// Each length is -1 if there is no path.
static double time_detour(DetourPaths *detour, const PeerTrips *trips, float *lengths) {
    double start = bench_cpu_ms();
    for (int i = 0; i < trips->count; i++) {
        PeerTrip trip = trips->items[i];
        bool is_placed = trip.start.triangle >= 0 && trip.goal.triangle >= 0;
        lengths[i] = is_placed ? detour_paths_find(detour, trip.start, trip.goal) : -1;
    }
    return (bench_cpu_ms() - start) / trips->count;
}

static void prepare(NavMesh *mesh, Totals *totals) {
    double start = bench_cpu_ms();
    nav_mesh_prepare(mesh);
    totals->max_seconds = fmax(totals->max_seconds, (bench_cpu_ms() - start) / 1000);
    NavStatistics statistics = nav_statistics(mesh);
    totals->max_megabytes =
        fmax(totals->max_megabytes, (double)(statistics.bytes + statistics.prepared_bytes) / 1e6);
}

// It stands on the middle bend of the longest published path, which must then go another way.
static NavShape obstacle_in_the_way(const Trial *trial) {
    int longest = 0;
    for (int i = 1; i < trial->shortest.count; i++) {
        longest = trial->shortest.items[i] > trial->shortest.items[longest] ? i : longest;
    }
    NavPath path =
        nav_world_path(&trial->world, trial->query, trial->queries.items[longest], (NavRequest){0});
    Vec3 place = path.count > 0 ? path.points[path.count / 2] : (Vec3){0};
    return nav_rectangle(place, (Vec2){OBSTACLE_SIZE, OBSTACLE_SIZE}, 0);
}

// The mesh is prepared and used with an obstacle on it. The queries that follow its removal pay for
// all the repair.
static double time_after_a_removal(Trial *trial, int stride, Totals *totals) {
    NavMesh *mesh = trial->world.mesh;
    NavShape obstacle = obstacle_in_the_way(trial);
    HoverHandle handle;
    nav_mesh_add(mesh, &obstacle, &handle);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    prepare(mesh, totals);
    for (int i = 0; i < trial->queries.count; i += SAMPLE_STRIDE) {
        nav_world_path(&trial->world, trial->query, trial->queries.items[i], (NavRequest){0});
    }
    nav_mesh_remove(mesh, handle);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return time_ours(trial, stride);
}

// Returns Detour's worst excess over the shortest length, as a fraction; infinite if it lost a
// path.
static float compare_points(Trial *trial, DetourPaths *detour, double *ms, Totals *totals) {
    ms[UNPREPARED] = time_ours(trial, 1);
    ms[EDITED] = time_after_a_removal(trial, 1, totals);
    ms[EDITED_SAMPLE] = time_after_a_removal(trial, SAMPLE_STRIDE, totals);
    prepare(trial->world.mesh, totals);
    PeerTrips trips = place_trips(trial, trial->uncut, 0);
    float *lengths = NEW(float, trips.count);
    double ours[ROUNDS];
    double peer[ROUNDS];
    int rounds = 0;
    for (double start = bench_cpu_ms(); needs_a_round(rounds, start); rounds++) {
        ours[rounds] = time_ours(trial, 1);
        peer[rounds] = time_detour(detour, &trips, lengths);
    }
    ms[PREPARED] = bench_median(ours, rounds);
    ms[DETOUR] = bench_median(peer, rounds);
    float worst_excess = 0;
    for (int i = 0; i < trips.count; i++) {
        float shortest = trial->shortest.items[i];
        float excess = lengths[i] < 0 ? INFINITY : lengths[i] / shortest - 1;
        worst_excess = shortest > 0 ? max_float(worst_excess, excess) : worst_excess;
    }
    free(lengths);
    ARRAY_FREE(&trips);
    return worst_excess;
}

// ---- With a radius
// Both start from the nearest points of the shrunk mesh, and take the trips that it connects.

static float disc_length(const Trial *trial, PeerTrip trip, float longest) {
    NavRequest request = {vec3_from_plan(trip.start.point, 0), vec3_from_plan(trip.goal.point, 0),
                          RADIUS, .reach = RADIUS, .longest = longest};
    NavPath path = nav_find_path(trial->query, &request);
    return path.status == NAV_FOUND ? path.cost : INFINITY;
}

static double time_discs(const Trial *trial, const PeerTrips *trips, float *lengths) {
    double start = bench_cpu_ms();
    for (int i = 0; i < trips->count; i++) {
        lengths[i] = disc_length(trial, trips->items[i], 0);
    }
    return (bench_cpu_ms() - start) / trips->count;
}

// No length is published. Ours must be no longer than Detour's, but for its 16-bit vertices, and in
// a sample equal to that of the tangent search, which a limit on the length selects.
static void check_discs(Trial *trial, const PeerTrips *trips, const float *ours,
                        const float *theirs) {
    for (int i = 0; i < trips->count; i++) {
        trial->is_wrong |= ours[i] > 1.001F * theirs[i] + RADIUS;
        if (i % REFERENCE_STRIDE == 0) {
            float reference = disc_length(trial, trips->items[i], ours[i] + 1);
            trial->is_wrong |= !(fabsf(ours[i] - reference) < 0.01F);
        }
    }
}

static void compare_discs(Trial *trial, const NavMesh *shrunk, DetourPaths *detour, double *ms) {
    PeerTrips trips = place_trips(trial, shrunk, 4 * (double)RADIUS);
    float *our_lengths = NEW(float, trips.count);
    float *their_lengths = NEW(float, trips.count);
    time_detour(detour, &trips, their_lengths);
    int count = trips.count;
    trips.count = 0;
    for (int i = 0; i < count; i++) {
        Vec3 start = vec3_from_plan(trips.items[i].start.point, 0);
        NavPlace place;
        if (their_lengths[i] >= 0 && nav_nearest(trial->query, start, RADIUS, RADIUS, &place)) {
            trips.items[trips.count++] = trips.items[i];
        }
    }
    double ours[ROUNDS];
    double peer[ROUNDS];
    int rounds = 0;
    for (double start = bench_cpu_ms(); needs_a_round(rounds, start); rounds++) {
        ours[rounds] = time_discs(trial, &trips, our_lengths);
        peer[rounds] = time_detour(detour, &trips, their_lengths);
    }
    ms[WITH_RADIUS] = bench_median(ours, rounds);
    ms[DETOUR_SHRUNK] = bench_median(peer, rounds);
    check_discs(trial, &trips, our_lengths, their_lengths);
    free(our_lengths);
    free(their_lengths);
    ARRAY_FREE(&trips);
}

// ---- The maps

static void report_map(Bench *bench, const char *name, const double *ms, Totals *totals) {
    for (int i = 0; i < COLUMNS; i++) {
        double speedup = ms[COLUMN_OF[i].peer] / ms[i];
        bench_figure(bench, path_format("%s_%s_us", name, COLUMN_OF[i].name).text, 1000 * ms[i]);
        totals->log_ms[i] += log(ms[i]);
        totals->min_speedup[i] =
            totals->maps == 0 ? speedup : fmin(totals->min_speedup[i], speedup);
    }
    totals->maps++;
}

static bool compare(Bench *bench, Trial *trial, const char *name, Totals *totals) {
    NavMesh *shrunk = mesh_shrunk(trial->uncut, (double)RADIUS);
    DetourPaths *whole = detour_paths_of(trial->uncut);
    DetourPaths *narrow = detour_paths_of(shrunk);
    bool fits = whole != NULL && narrow != NULL;
    if (fits) {
        double ms[COLUMNS];
        float excess = compare_points(trial, whole, ms, totals);
        compare_discs(trial, shrunk, narrow, ms);
        report_map(bench, name, ms, totals);
        bench_figure(bench, path_format("%s_detour_worst_excess_share", name).text, (double)excess);
        trial->is_wrong |= isinf(excess) != 0;
    }
    detour_paths_destroy(whole);
    detour_paths_destroy(narrow);
    nav_mesh_destroy(shrunk);
    if (!fits) {
        return error_at(&bench->error, name, 0, "too large for Detour");
    }
    return !trial->is_wrong ||
           error_at(&bench->error, name, 0, "a path is not the shortest, or Detour lost one");
}

static void report_totals(Bench *bench, const Totals *totals) {
    double ms[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        ms[i] = exp(totals->log_ms[i] / totals->maps);
    }
    bench_compare(bench, "Detour", ms[PREPARED], ms[DETOUR]);
    bench_figure(bench, "least_speedup", totals->min_speedup[PREPARED]);
    for (int i = PREPARED + 1; i < COLUMNS; i++) {
        Column column = COLUMN_OF[i];
        if (column.peer != i) {
            bench_figure(bench, path_format("%s_speedup", column.name).text,
                         ms[column.peer] / ms[i]);
            bench_figure(bench, path_format("least_%s_speedup", column.name).text,
                         totals->min_speedup[i]);
        }
    }
    bench_figure(bench, "longest_precomputation_s", totals->max_seconds);
    bench_figure(bench, "largest_mesh_and_graph_mb", totals->max_megabytes);
}

static bool run_map(Bench *bench, const char *map, Totals *totals) {
    Trial trial = {0};
    bool done = nav_world_load(&trial.world, map, &bench->error) &&
                load_queries(&trial, map, &bench->error);
    NavMesh *uncut = done ? uncut_mesh(&trial.world, map, &bench->error) : NULL;
    if (uncut != NULL) {
        trial.uncut = uncut;
        trial.query = nav_query_create(trial.world.mesh);
    }
    done = uncut != NULL && compare(bench, &trial, path_base_name(map), totals);
    nav_mesh_destroy(uncut);
    nav_query_destroy(trial.query);
    nav_world_free(&trial.world);
    ARRAY_FREE(&trial.queries);
    ARRAY_FREE(&trial.shortest);
    return done;
}

BENCHMARK(paths, "paths") {
    Path folder = path_format("%s/navigation", bench->data_folder);
    const char *const extensions[] = {".map", ".mesh"};
    Totals totals = {0};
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
    report_totals(bench, &totals);
    return true;
}

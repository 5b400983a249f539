// Bakes each level for one agent and answers its trips, in turns with Recast and Detour.
#include "bench/bench.h"
#include "bench/nav/recast_level.h"
#include "io/nav_files.h"

#define RECAST_CELL 0.1F // m
#define RADIUS 0.5F      // m
#define SLOPE_DEGREES 45
#define MIN_AGREEMENT 0.9

static const AgentLimits AGENT = {.height = 2, .climb = 0.9F, .slope = SLOPE_DEGREES * PI / 180};

enum { LEVEL_ROUNDS = 5 };

typedef struct Contender {
    double bake_ms[LEVEL_ROUNDS], whole_ms[LEVEL_ROUNDS];
    float *lengths; // m, by trip; -1 is no path
} Contender;

typedef struct LevelTotals {
    int levels;
    double log_ours, log_peer, log_bake_speedup, min_speedup;
} LevelTotals;

static bool run_ours(Contender *ours, int round, const LevelModel *level, const PathQueries *trips,
                     Error *error) {
    double start = bench_cpu_ms();
    NavWorld world = {.mesh = level_model_bake(level, AGENT, RADIUS, error)};
    if (world.mesh == NULL) {
        return false;
    }
    ours->bake_ms[round] = bench_cpu_ms() - start;
    NavQuery *query = nav_query_create(world.mesh);
    for (int i = 0; i < trips->count; i++) {
        NavPath path =
            nav_world_path(&world, query, trips->items[i], (NavRequest){.radius = RADIUS});
        ours->lengths[i] = path.status == NAV_FOUND ? path.length : -1;
    }
    ours->whole_ms[round] = bench_cpu_ms() - start;
    nav_query_destroy(query);
    nav_world_free(&world);
    return true;
}

static bool run_peer(Contender *peer, int round, const TriangleList *list, const PathQueries *trips,
                     Error *error) {
    RecastInput input = {list->points.items,
                         list->points.count,
                         list->corners.items,
                         list->corners.count / 3,
                         RADIUS,
                         AGENT.height,
                         AGENT.climb,
                         SLOPE_DEGREES,
                         RECAST_CELL};
    double start = bench_cpu_ms();
    RecastLevel *level = recast_level_bake(&input);
    if (level == NULL) {
        return error_set(error, "Recast could not bake a level");
    }
    peer->bake_ms[round] = bench_cpu_ms() - start;
    for (int i = 0; i < trips->count; i++) {
        PathQuery trip = trips->items[i];
        peer->lengths[i] = recast_level_find(level, vec3_from_plan(trip.start, trip.start_height),
                                             vec3_from_plan(trip.goal, trip.goal_height));
    }
    peer->whole_ms[round] = bench_cpu_ms() - start;
    recast_level_destroy(level);
    return true;
}

// Both refuse a trip, or ours is no longer than Detour's, whose polygons cut the arcs at corners.
static double agreement(const Contender *ours, const Contender *peer, int count) {
    int agreed = 0;
    for (int i = 0; i < count; i++) {
        float own = ours->lengths[i];
        float other = peer->lengths[i];
        agreed += other < 0 ? own < 0 : own >= 0 && own <= 1.01F * other + 0.3F;
    }
    return (double)agreed / count;
}

static void report(Bench *bench, const char *name, Contender *ours, Contender *peer,
                   LevelTotals *totals) {
    const char *const labels[] = {"bake_ms", "recast_bake_ms", "ms", "peer_ms"};
    const double times[] = {
        bench_median(ours->bake_ms, LEVEL_ROUNDS), bench_median(peer->bake_ms, LEVEL_ROUNDS),
        bench_median(ours->whole_ms, LEVEL_ROUNDS), bench_median(peer->whole_ms, LEVEL_ROUNDS)};
    for (int i = 0; i < COUNT_OF(labels); i++) {
        bench_figure(bench, path_format("%s_%s", name, labels[i]).text, times[i]);
    }
    totals->levels++;
    totals->log_bake_speedup += log(times[1] / times[0]);
    totals->log_ours += log(times[2]);
    totals->log_peer += log(times[3]);
    totals->min_speedup = fmin(totals->min_speedup, times[3] / times[2]);
}

static bool compare(Bench *bench, const char *name, const LevelModel *level,
                    const PathQueries *trips, LevelTotals *totals) {
    Contender ours = {.lengths = NEW(float, trips->count)};
    Contender peer = {.lengths = NEW(float, trips->count)};
    bool done = true;
    for (int round = 0; done && round < LEVEL_ROUNDS; round++) {
        done = run_ours(&ours, round, level, trips, &bench->error) &&
               run_peer(&peer, round, &level->triangles, trips, &bench->error);
    }
    if (done) {
        double agreed = agreement(&ours, &peer, trips->count);
        report(bench, name, &ours, &peer, totals);
        bench_figure(bench, path_format("%s_agreement_fraction", name).text, agreed);
        done = agreed >= MIN_AGREEMENT ||
               error_at(&bench->error, name, 0, "only %.2f of the trips agree", agreed);
    }
    free(ours.lengths);
    free(peer.lengths);
    return done;
}

static bool run_level(Bench *bench, const char *folder, const char *name, LevelTotals *totals) {
    LevelModel level;
    PathQueries trips = {0};
    bool done =
        level_model_load(&level, path_format("%s/%s.obj", folder, name).text, UP_AXIS_Y, 1,
                         &bench->error) &&
        nav_world_load_queries(&(NavWorld){.has_heights = true}, &trips,
                               path_format("%s/%s.trips.tsv", folder, name).text, &bench->error) &&
        compare(bench, name, &level, &trips, totals);
    triangle_list_free(&level.triangles);
    ARRAY_FREE(&trips);
    return done;
}

BENCHMARK(level, "level") {
    Path folder = path_format("%s/levels", bench->data_folder);
    NameList names = {0};
    folder_list(&names, folder.text, ".obj");
    LevelTotals totals = {.min_speedup = INFINITY};
    bool done = names.count > 0 || error_at(&bench->error, folder.text, 0, "no .obj is here");
    for (int i = 0; done && i < names.count; i++) {
        done = run_level(bench, folder.text, names.items[i], &totals);
    }
    name_list_free(&names);
    if (done) {
        bench_compare(bench, "Recast and Detour", exp(totals.log_ours / totals.levels),
                      exp(totals.log_peer / totals.levels));
        bench_figure(bench, "bake_speedup", exp(totals.log_bake_speedup / totals.levels));
        bench_figure(bench, "least_speedup", totals.min_speedup);
    }
    return done;
}

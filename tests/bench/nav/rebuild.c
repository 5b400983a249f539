// Adds one obstacle to a chunk that holds twenty, and makes it ready for queries.
#include "bench/bench.h"
#include "bench/nav/obstacles.h"

#define DETOUR_CELL_SIZE 0.25F // m

enum { LAYOUTS = 20, STANDING = 20, TRIALS = 20, PROBES = 20 };

typedef struct Tally {
    double ours_ms[LAYOUTS * TRIALS], peer_ms[LAYOUTS * TRIALS];
    int count;
    int agreed; // Random points that both call free, or both blocked.
    bool missed;
} Tally;

static bool is_free(NavQuery *query, Vec2 point) {
    NavPlace place;
    return nav_nearest(query, vec3_from_plan(point, 0), 0, 0, &place);
}

static void try_obstacle(Tally *tally, NavMesh *mesh, DetourTile *tile, Random *random) {
    PeerObstacle obstacle = obstacle_in_chunk(random, (Vec2){0, 0});
    double start = bench_cpu_ms();
    HoverHandle ours = obstacle_add(mesh, obstacle);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    double middle = bench_cpu_ms();
    unsigned theirs = detour_tile_add(tile, obstacle);
    tally->peer_ms[tally->count] = bench_cpu_ms() - middle;
    tally->ours_ms[tally->count++] = middle - start;

    NavQuery *query = nav_query_create(mesh);
    tally->missed = tally->missed || is_free(query, obstacle.centre);
    for (int i = 0; i < PROBES; i++) {
        Vec2 point = obstacle_in_chunk(random, (Vec2){0, 0}).centre;
        tally->agreed += is_free(query, point) == detour_tile_is_free(tile, point);
    }
    nav_query_destroy(query);
    nav_mesh_remove(mesh, ours);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    detour_tile_remove(tile, theirs);
}

BENCHMARK(rebuild, "rebuild") {
    Tally tally = {0};
    Random random = random_seeded(1);
    for (int layout = 0; layout < LAYOUTS; layout++) {
        NavMesh *mesh = floor_of_chunks(nav_default_settings(), 1);
        DetourTile *tile = detour_tile_create(BENCH_CHUNK_SIZE, DETOUR_CELL_SIZE);
        for (int i = 0; i < STANDING; i++) {
            PeerObstacle obstacle = obstacle_in_chunk(&random, (Vec2){0, 0});
            obstacle_add(mesh, obstacle);
            detour_tile_add(tile, obstacle);
        }
        for (int trial = 0; trial < TRIALS; trial++) {
            try_obstacle(&tally, mesh, tile, &random);
        }
        detour_tile_destroy(tile);
        nav_mesh_destroy(mesh);
    }
    double agreement = (double)tally.agreed / (tally.count * PROBES);
    bench_compare(bench, "DetourTileCache", bench_median(tally.ours_ms, tally.count),
                  bench_median(tally.peer_ms, tally.count));
    bench_figure(bench, "agreement_share", agreement);
    // Detour's cells blur each outline, so the two cannot agree everywhere.
    return (!tally.missed && agreement > 0.9) ||
           error_set(&bench->error, "an obstacle does not block, or the two meshes differ");
}

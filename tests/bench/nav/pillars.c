// One path among 250,000 pillars, from building the mesh to the answer.
#include "bench/bench.h"
#include "io/nav_maps.h"

#include <malloc.h>

enum { SIDE = 1000 };

static double heap_megabytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

// The goal lies between the aisles' direction and the diagonal, where the straight line is the
// poorest guide. No path beats that line, and one along an aisle and a diagonal is always open.
BENCHMARK(pillars, "pillars") {
    GridMap map = {SIDE, SIDE, NEW(bool, SIDE *SIDE)};
    for (int i = 0; i < SIDE * SIDE; i++) {
        map.free[i] = i % 2 == 0 || i / SIDE % 2 == 0;
    }
    double heap_before = heap_megabytes();
    double start = bench_cpu_ms();
    NavMesh *mesh = grid_map_mesh(&map, GRID_MAP_CHUNK);
    NavQuery *query = nav_query_create(mesh);
    const Vec2 trip = {SIDE - 2, SIDE / 2.0F};
    NavPath path = nav_find_path(query, &(NavRequest){{1, 0, 0}, {1 + trip.x, 0, trip.y}});
    bench_figure(bench, "cpu_s", (bench_cpu_ms() - start) / 1000);
    bench_figure(bench, "heap_mb", heap_megabytes() - heap_before);
    bool is_right = path.status == NAV_FOUND && path.length > vec2_length(trip) &&
                    path.length < trip.x + (sqrtf(2) - 1) * trip.y;
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
    free(map.free);
    return is_right || error_set(&bench->error, "the path is missing, or of the wrong length");
}

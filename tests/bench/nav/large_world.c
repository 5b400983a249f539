// One agent crosses a world of 126 x 126 chunks from corner to corner, and a small one likewise.
#include "base/memory.h"
#include "bench/bench.h"
#include "bench/nav/obstacles.h"

#include <malloc.h>

#define STRIDE (40.0F / 120) // m a tick
#define RADIUS 1.0F          // m

enum { LARGE = 126, SMALL = 32, OBSTACLES_PER_CHUNK = 4, CHUNKS_PER_TICK = 2, MAX_TICKS = 100000 };

typedef struct Agent {
    NavRequest request; // Its start is where the agent is.
    NavPath ahead;
    int next; // The point of the path that it is making for.
} Agent;

typedef struct Crossing {
    bool arrived;
    int ticks, replans;
    double tick_ms, megabytes;
    long late_allocations; // In the second half of the way.
} Crossing;

static double megabytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static NavMesh *make_world(int chunks) {
    NavSettings settings = nav_default_settings();
    settings.build_range = 3 * BENCH_CHUNK_SIZE;
    settings.most_chunks = 64;
    NavMesh *mesh = floor_of_chunks(settings, chunks);
    Random random = random_seeded(1);
    for (int i = 0; i < chunks * chunks * OBSTACLES_PER_CHUNK; i++) {
        int chunk = i / OBSTACLES_PER_CHUNK;
        int row = chunk / chunks;
        Vec2 corner = vec2_scale((Vec2){(float)(chunk % chunks), (float)row}, BENCH_CHUNK_SIZE);
        obstacle_add(mesh, obstacle_in_chunk(&random, corner));
    }
    return mesh;
}

// Returns whether it had to find a new path.
static bool tick(NavMesh *mesh, NavQuery *query, Agent *agent) {
    Vec3 *position = &agent->request.start;
    nav_mesh_focus(mesh, position, 1);
    nav_mesh_update(mesh, CHUNKS_PER_TICK);
    bool replans =
        agent->next >= agent->ahead.count || !nav_path_is_current(mesh, &agent->ahead, RADIUS);
    if (replans) {
        agent->ahead = nav_find_path(query, &agent->request);
        agent->next = 1;
    }
    for (float left = STRIDE; left > 0 && agent->next < agent->ahead.count;) {
        Vec3 leg = vec3_sub(agent->ahead.points[agent->next], *position);
        *position = vec3_add(*position, vec3_limit(leg, left));
        left -= vec3_length(leg);
        agent->next += left >= 0;
    }
    return replans;
}

static Crossing cross_world(int chunks) {
    double megabytes_before = megabytes_in_use();
    NavMesh *mesh = make_world(chunks);
    NavQuery *query = nav_query_create(mesh);
    float far = (float)chunks * BENCH_CHUNK_SIZE - RADIUS;
    Agent agent = {{{RADIUS, 0, RADIUS}, {far, 0, far}, RADIUS, .reach = RADIUS}};
    Crossing crossing = {0};
    long allocations_halfway = 0;
    double start = bench_cpu_ms();
    for (; !crossing.arrived && crossing.ticks < MAX_TICKS; crossing.ticks++) {
        crossing.replans += tick(mesh, query, &agent);
        crossing.arrived = agent.ahead.status == NAV_FOUND && agent.next >= agent.ahead.count;
        allocations_halfway =
            agent.request.start.x < far / 2 ? memory_allocation_count() : allocations_halfway;
    }
    crossing.tick_ms = (bench_cpu_ms() - start) / crossing.ticks;
    crossing.late_allocations = memory_allocation_count() - allocations_halfway;
    crossing.megabytes = megabytes_in_use() - megabytes_before;
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
    return crossing;
}

BENCHMARK(large_world, "large-world") {
    enum { ROUNDS = 7 };
    Crossing small, large;
    double small_ms[ROUNDS], large_ms[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        small = cross_world(SMALL);
        large = cross_world(LARGE);
        small_ms[round] = small.tick_ms;
        large_ms[round] = large.tick_ms;
    }
    bench_figure(bench, "ours_ms", bench_median(large_ms, ROUNDS));
    bench_figure(bench, "small_world_tick_ms", bench_median(small_ms, ROUNDS));
    bench_figure(bench, "heap_mb", large.megabytes);
    bench_figure(bench, "ticks", large.ticks);
    bench_figure(bench, "replans", large.replans);
    bench_figure(bench, "late_allocations", (double)large.late_allocations);
    return (small.arrived && large.arrived) || error_set(&bench->error, "the agent did not arrive");
}

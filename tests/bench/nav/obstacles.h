// The obstacles of the navigation benchmarks: two thirds turned boxes and one third 12-gons, from
// 1 to 4 m across.
#pragma once

#include "base/random.h"
#include "bench/nav/detour.h"
#include "hover/nav.h"

#define BENCH_CHUNK_SIZE 32.0F // m

// It lies wholly inside the chunk with this lowest corner.
static inline PeerObstacle obstacle_in_chunk(Random *random, Vec2 corner) {
    const float margin = 3; // m; half the longest diagonal
    PeerObstacle obstacle = {.round = random_below(random, 3) == 0};
    obstacle.centre.x = corner.x + random_between(random, margin, BENCH_CHUNK_SIZE - margin);
    obstacle.centre.y = corner.y + random_between(random, margin, BENCH_CHUNK_SIZE - margin);
    obstacle.size.x = random_between(random, 1, 4);
    obstacle.size.y = random_between(random, 1, 4);
    obstacle.angle = random_between(random, 0, PI);
    return obstacle;
}

static inline HoverHandle obstacle_add(NavMesh *mesh, PeerObstacle obstacle) {
    Vec3 centre = vec3_from_plan(obstacle.centre, 0);
    NavShape shape = obstacle.round ? nav_circle(centre, obstacle.size.x / 2)
                                    : nav_rectangle(centre, obstacle.size, obstacle.angle);
    HoverHandle handle;
    nav_mesh_add(mesh, &shape, &handle);
    return handle;
}

// A bare floor from the origin, so many chunks across.
static inline NavMesh *floor_of_chunks(NavSettings settings, int chunks) {
    float size = (float)chunks * BENCH_CHUNK_SIZE;
    settings.min = (Vec2){0, 0};
    settings.max = (Vec2){size, size};
    settings.chunk_size = BENCH_CHUNK_SIZE;
    NavMesh *mesh = nav_mesh_create(&settings);
    NavShape floor = nav_rectangle((Vec3){size / 2, 0, size / 2}, settings.max, 0);
    floor.role = NAV_SHEET;
    nav_mesh_add(mesh, &floor, NULL);
    return mesh;
}

// Copying a navmesh's triangles for Detour, and offsetting its walls.
#include "bench/nav/detour_world.h"

#include "nav/nav_debug.h"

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

DetourPaths *detour_paths_of(const NavMesh *mesh) {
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
    DetourPaths *paths = detour_paths_create(triangles, count);
    free(triangles);
    return paths;
}

PeerEnd detour_end_on(const NavMesh *mesh, Vec2 point, double reach) {
    NavLocation location = location_find(mesh, vec3_from_plan(point, 0), reach);
    return (PeerEnd){vec2d_to_vec2(vec2d_of(location.point)), number_of(mesh, location.triangle)};
}

// ---- Shrinking
// Where the offsets of two walls overlap, the even-odd rule leaves an island that nothing reaches.

static TriangleSide next_wall(TriangleSide wall) {
    TriangleSide side = side_next(wall);
    while (!side_is_wall(side)) {
        side = side_next(side_across(side));
    }
    return side;
}

static void add_point(Vec3Array *points, const NavSettings *settings, Vec2d point) {
    ARRAY_PUSH(points, (Vec3){clamp_float((float)point.x, settings->min.x, settings->max.x), 0,
                              clamp_float((float)point.y, settings->min.y, settings->max.y)});
}

// The mitre lies along the sum of the normals, at r / (1 + their cosine). A sharp one is cut off.
static void offset_vertex(Vec3Array *points, const NavSettings *settings, TriangleSide wall,
                          double radius) {
    TriangleSide next = next_wall(wall);
    Vec2d vertex = vec2d_of(side_to(wall));
    Vec2d first = side_normal(wall);
    Vec2d second = side_normal(next);
    double cosine = vec2d_dot(first, second);
    int64_t turn = orientation(side_from(wall), side_to(wall), side_to(next));
    if (cosine < -0.5 && turn <= 0) {
        add_point(points, settings,
                  vec2d_add_scaled(vertex, vec2d_sub(first, vec2d_perpendicular(first)), radius));
        Vec2d back = vec2d_add_scaled(second, vec2d_perpendicular(second), 1);
        add_point(points, settings, vec2d_add_scaled(vertex, back, radius));
    } else if (turn != 0) {
        add_point(points, settings,
                  vec2d_add_scaled(vertex, vec2d_add_scaled(first, second, 1),
                                   radius / max_double(1 + cosine, 0.01)));
    }
}

NavMesh *mesh_shrunk(const NavMesh *mesh, double radius) {
    VisitedTable traced = {0};
    visited_clear(&traced);
    Vec3Array points = {0};
    IntArray rings = {0};
    for (int i = 0; i < mesh->built.count; i++) {
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        for (int k = 0; k < 3 * chunk->triangles.count; k++) {
            int first = points.count;
            for (TriangleSide wall = {&chunk->triangles.items[k / 3], k % 3};
                 side_is_wall(wall) &&
                 visited_add(&traced, (uintptr_t)wall.triangle + (uint64_t)wall.index);
                 wall = next_wall(wall)) {
                offset_vertex(&points, &mesh->settings, wall, radius);
            }
            if (points.count > first) {
                ARRAY_PUSH(&rings, points.count - first);
            }
        }
    }
    NavShape floor = nav_outline(points.items, points.count);
    floor.role = NAV_SHEET;
    floor.ring_sizes = rings.items;
    floor.ring_count = rings.count;
    NavMesh *shrunk = nav_mesh_create(&mesh->settings);
    nav_mesh_add(shrunk, &floor, NULL);
    nav_mesh_update(shrunk, NAV_NO_LIMIT);
    free(traced.entries);
    ARRAY_FREE(&points);
    ARRAY_FREE(&rings);
    return shrunk;
}

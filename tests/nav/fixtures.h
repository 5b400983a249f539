// Meshes to test on, and what must be true of any mesh.
#pragma once

#include "nav/nav_debug.h"
#include "support/test.h"

// A point of the floor at height 0.
static inline Vec3 at(float x, float z) {
    return (Vec3){x, 0, z};
}

// A square floor from -half to half, not yet updated.
NavMesh *fixture_floor(float half, float chunk_size);
NavMesh *fixture_floor_with(NavSettings settings);

typedef struct Room {
    NavMesh *mesh;
    NavQuery *query;
} Room;

// An empty floor from -20 to 20, in chunks of 8.
Room room_open(void);
Room room_of(NavMesh *mesh);
void room_close(Room room);

// Adds a shape, which must be accepted, and updates the mesh.
HoverHandle fixture_add(NavMesh *mesh, NavShape shape);

// The rectangle between two corners.
NavShape fixture_box(float min_x, float min_z, float max_x, float max_z);
NavShape fixture_area(NavShape shape, int area);

// Every other one lies on a coarse grid, so that many touch, repeat, line up or lie on borders.
NavShape fixture_awkward_shape(Random *random, float half);

// A floor strewn with awkward obstacles.
NavMesh *fixture_clutter(Random *random, float half, int count);

Vec3 fixture_point(Random *random, float half);

// Triangles have area, neighbours agree, and no edge across open floor fails the circle test.
void assert_mesh_valid(const NavMesh *mesh);

// A fingerprint of every triangle, and of which is next to which.
uint64_t mesh_hash(const NavMesh *mesh);

double mesh_floor_area(const NavMesh *mesh);

// The least distance from a path to any wall, by trying them all.
double path_clearance(const NavMesh *mesh, const NavPath *path);

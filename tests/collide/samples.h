// Colliders and poses for the tests.
#pragma once

#include "collide/manifold.h"
#include "support/test.h"

// Destroyed when the test ends.
const Collider *sample_keep(Collider *collider);

const Collider *sample_sphere(float radius);
const Collider *sample_box(float width, float height, float depth);
const Collider *sample_capsule(float radius, float length);
const Collider *sample_cylinder(float radius, float length);

// A solid of random proportions, a metre or two across.
const Collider *sample_of_kind(Random *random, ColliderKind kind);
const Collider *sample_convex(Random *random);
const Collider *sample_solid(Random *random);

// Squares of two triangles each, centred on the origin, at the heights that `height` gives.
typedef float SampleHeight(float x, float z);
const Collider *sample_terrain(int squares_a_side, float square_size, SampleHeight *height);
float sample_flat(float x, float z);
float sample_hills(float x, float z);

Quat sample_rotation(Random *random);
Transform sample_pose(Random *random, float within);

static inline Transform pose_at(float x, float y, float z) {
    return (Transform){{x, y, z}, QUAT_IDENTITY};
}

// How far the collider reaches from the world's origin along a unit direction.
float reach_along(const Placed *placed, Vec3 direction);

// Infinity if there are no points.
float min_separation(const Manifold *manifolds, int count);

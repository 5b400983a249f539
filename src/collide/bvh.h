// A bounding volume hierarchy (BVH) over boxes that never move. Each node has four children, whose
// boxes lie side by side in memory so that one SIMD instruction tests them all. Dammertz, Hanika
// and Keller, "Shallow Bounding Volume Hierarchies for Fast SIMD Ray Tracing of Incoherent Rays",
// 2008.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "hover/collide.h"

enum { BVH_WIDTH = 4 };

typedef struct BvhNode {
    float sides[2][3][BVH_WIDTH]; // m: low or high, then the axis, then the child
    int children[BVH_WIDTH];      // A node's index, or for an item -1 - its index.
} BvhNode;

typedef struct Bvh {
    ARRAY(BvhNode) nodes;
    Aabb bounds;
} Bvh;

typedef void BvhVisitor(void *context, int item);

// On a hit it shortens the ray to that distance, so that whatever lies beyond is passed over.
typedef void BvhRayVisitor(void *context, int item, ColliderRay *ray);

// There must be at least one box.
Bvh bvh_build(const Aabb *boxes, int count);
void bvh_free(Bvh *tree);

void bvh_visit_region(const Bvh *tree, Aabb region, BvhVisitor *visit, void *context);
void bvh_visit_ray(const Bvh *tree, ColliderRay *ray, BvhRayVisitor *visit, void *context);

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

// An empty box is left out. There must be at least one that is not.
Bvh bvh_build(const Aabb *boxes, int count);
void bvh_free(Bvh *tree);

void bvh_visit_region(const Bvh *tree, Aabb region, BvhVisitor *visit, void *context);

// The same, but it stops at the first item that passes a test, and returns whether one did.
typedef bool BvhTest(void *context, int item);
bool bvh_find_in_region(const Bvh *tree, Aabb region, BvhTest *test, void *context);

// Visits, roughly nearest first, the items that a box of half size `extent` touches as its centre
// runs along the ray. The visitor may shorten the ray, and what lies beyond is then passed over.
void bvh_visit_ray(const Bvh *tree, const ColliderRay *ray, Vec3 extent, BvhVisitor *visit,
                   void *context);

// A bounding tree over boxes that never move. Each node has four children, whose boxes lie side by
// side in memory so that one vector instruction tests them all.
#pragma once

#include "base/array.h"
#include "base/maths.h"
#include "hover/collide.h"

enum { BOX_TREE_WIDTH = 4 };

typedef struct BoxTreeNode {
    float sides[2][3][BOX_TREE_WIDTH]; // m: low or high, then the axis, then the child
    int children[BOX_TREE_WIDTH];      // A node's index, or for an item -1 - its index.
} BoxTreeNode;

typedef struct BoxTree {
    ARRAY(BoxTreeNode) nodes;
    Aabb bounds;
} BoxTree;

typedef void BoxTreeVisitor(void *context, int item);

// On a hit it shortens the ray to that distance, so that whatever lies beyond is passed over.
typedef void BoxTreeRayVisitor(void *context, int item, ColliderRay *ray);

// There must be at least one box.
BoxTree box_tree_build(const Aabb *boxes, int count);
void box_tree_free(BoxTree *tree);

void box_tree_visit_region(const BoxTree *tree, Aabb region, BoxTreeVisitor *visit, void *context);
void box_tree_visit_ray(const BoxTree *tree, ColliderRay *ray, BoxTreeRayVisitor *visit,
                        void *context);

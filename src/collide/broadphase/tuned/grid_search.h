// Finds the boxes of a grid that overlap one another, or another grid's, or one box.
#pragma once

#include "collide/broadphase/tuned/grid.h"

// Where one thread puts what it finds, in no set order.
typedef struct GridFinds {
    ProxyPairs *pairs;
    int64_t tests; // Pairs of boxes compared.
} GridFinds;

// One thread's part of the work: number `index` of `count`.
typedef struct GridShare {
    int index, count;
} GridShare;

// The pairs within `moving`, and between it and `resting`, whose boxes overlap.
void grid_find_pairs(const Grid *moving, const Grid *resting, GridShare share, GridFinds *finds);

void grid_query(const Grid *grid, const ProxyQuery *query);

// Footprints with many corners. A manifold has four points, and on those alone a drum would topple
// at 71% of the true slope, and a hexagonal prism would rock. So such a pair is collided again in
// layers, each of which keeps the outermost points along another spoke and across it.
#pragma once

#include "collide/manifold.h"

// Adds to the manifolds of collide_pair the layers that bring in new corners, and returns the new
// count. A must be the smaller. If either is many-sided, there must be room for PAIR_MAX_MANIFOLDS.
int layers_add(const Placed *a, const Placed *b, float margin, Manifold *manifolds, int count);

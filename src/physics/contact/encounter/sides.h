// Keeps a body on its own side of a thin wall.
#pragma once

#include "collide/manifold.h"

// A manifold shows the shortest way out, and for a body that has sunk deep into something thin
// that may be out through the far side. If this one would push A's centre through B, it is turned
// round. A must be convex.
void sides_turn_back(const Placed *a, const Placed *b, Manifold *manifold);

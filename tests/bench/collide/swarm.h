// Boxes that fly about in a room at up to 10 m/s, and turn back at its walls.
#pragma once

#include "base/maths.h"

typedef struct Swarm {
    int count;
    int first_moving; // Those before it stand still.
    Aabb *boxes;
    Vec3 *velocities; // m/s
    Aabb room;        // Holds the centres.
} Swarm;

// Edges of 0.5 to 1.5 m, spread through a cube with 8 m^3 for each.
Swarm swarm_uniform(int count);

// The same boxes in clusters on a flat 2 km field, but 1% are 5 to 50 m across, and box 0 is a
// 10 km ground.
Swarm swarm_mixed(int count);

// Moves on by 1/60 s.
void swarm_step(Swarm *swarm);

void swarm_free(Swarm *swarm);

// The time of impact (TOI): when in a step two moving, turning colliders first meet.
#pragma once

#include "collide/collider.h"

// Over the step, the collider's centre moves in a straight line while it turns about that centre,
// the shorter way round. For something that stands still, `to` equals `from`.
typedef struct Sweep {
    const Collider *collider;
    Transform from, to;
} Sweep;

typedef struct SweepHit {
    float fraction; // Of the step, from 0 to 1.
    Vec3 normal;    // In world axes, from A toward B.
    Vec3 point;     // m, in the world
    int part_a, part_b;
} SweepHit;

Transform sweep_pose_at(const Sweep *sweep, float t);

// Finds the first moment at which A has sunk `depth` metres into B; each piece of A sinks by half
// its inner radius at most. With a depth of 0 that is the first touch. With a depth greater than
// a resting body's, A slides along a floor unhindered and still stops at a wall, near enough for
// collide_pair to see it.
//
// A piece that starts deeper than that is stopped before its centre reaches B's surface.
bool collide_time_of_impact(const Sweep *a, const Sweep *b, float depth, SweepHit *hit);

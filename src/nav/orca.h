// Optimal reciprocal collision avoidance (ORCA), and the linear program that picks a velocity.
#pragma once

#include "base/maths.h"
#include "hover/crowd.h"

// ---- The linear program
// Finds the best velocity among those that a set of discs and half-planes allows.

enum { MAX_HALF_PLANES = CROWD_MOST_WALLS + 2 * CROWD_MOST_NEIGHBOURS };

// Allows the velocities v with  normal . v >= offset.  Where not all can be kept, the violation
// offset - normal . v  is what counts, so a longer normal makes a stiffer constraint.
typedef struct HalfPlane {
    Vec2 normal;
    float offset;
} HalfPlane;

typedef struct VelocityDisc {
    Vec2 centre;  // m/s
    float radius; // m/s
} VelocityDisc;

typedef struct VelocityProgram {
    VelocityDisc reach; // Never given up. It must overlap `speed`.
    VelocityDisc speed;
    HalfPlane planes[MAX_HALF_PLANES];
    int count;
    int hard_count; // The first planes are hard constraints, which are kept at any cost to the
                    // rest.
} VelocityProgram;

// Leaves out a half-plane that forbids nothing within reach.
void velocity_program_add(VelocityProgram *program, HalfPlane plane);

// The allowed velocity nearest to the target or, if none is allowed, the one whose worst violation
// is least.
Vec2 velocity_program_solve(const VelocityProgram *program, Vec2 target);

// ---- The ORCA half-planes
// Van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance", 2011.

// The velocities of `self` that keep it off `other` for `horizon` seconds, if the other does its
// share. An overlap is undone within `time_step`. The normal is a unit vector.
HalfPlane orca_avoid_disc(const CrowdDisc *self, const CrowdDisc *other, float horizon,
                          float time_step);

// The velocities that keep `self` off a wall for `horizon` seconds.
HalfPlane orca_avoid_wall(const CrowdDisc *self, CrowdWall wall, float horizon);

Vec2 orca_nearest_on_wall(CrowdWall wall, Vec2 place);

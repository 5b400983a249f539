// The half-planes of optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha).
#pragma once

#include "nav/crowd/velocity_program.h"

// The velocities of `self` that keep it off `other` for `horizon` seconds, if the other does its
// share. An overlap is undone within `time_step`. The normal is a unit vector.
HalfPlane orca_avoid_disc(const CrowdDisc *self, const CrowdDisc *other, float horizon,
                          float time_step);

// The velocities from which `self` can brake to a stop without touching `other`, whatever the other
// does within the same rule.
HalfPlane orca_keep_braking_room(const CrowdDisc *self, const CrowdDisc *other, float time_step);

// The velocities that keep `self` off a wall for `horizon` seconds.
HalfPlane orca_avoid_wall(const CrowdDisc *self, CrowdWall wall, float horizon);

Vec2 orca_nearest_on_wall(CrowdWall wall, Vec2 place);

// Moving about among walls: wandering, and keeping to the middle.
#pragma once

#include "base/debug_lines.h"
#include "base/random.h"
#include "hover/nav.h"

enum { NO_WAYPOINT = -1 };

typedef struct Waypoints {
    const Vec3 *places; // m
    int count;
    float nearest, farthest; // m: how far off the next one may be.
} Waypoints;

// A waypoint, drawn at random, to which a body of this radius can go in a straight line. Its cost
// is bounded, so it may give NO_WAYPOINT where few are in sight: ask again later.
int roaming_pick_waypoint(NavQuery *query, Waypoints waypoints, Vec3 position, float radius,
                          Random *random);

// Moves a point sideways to halfway between the walls on either side of a unit heading. A wall
// further off than `reach` counts as that far, so in the open the point stays where it is.
Vec3 roaming_keep_to_middle(NavQuery *query, Vec3 point, Vec3 heading, float reach);

// The two feelers of roaming_keep_to_middle.
void roaming_debug_feelers(NavQuery *query, Vec3 point, Vec3 heading, float reach,
                           DebugLines *lines);

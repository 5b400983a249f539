// The steering behaviours that need a navmesh: wandering, and keeping to the middle between walls.
// Those that need none are in hover/ai.h.
#pragma once

#include "base/debug_lines.h"
#include "base/random.h"
#include "hover/nav.h"

enum { NO_WAYPOINT = -1 };

typedef struct Waypoints {
    const Vec3 *places; // m
    int count;
    float min_distance, max_distance; // m: how far off the next one may be.
} Waypoints;

// A waypoint, drawn at random, to which a body of this radius can go in a straight line. Its cost
// is bounded, so it may give NO_WAYPOINT where few are in sight: ask again later.
int steering_pick_waypoint(NavQuery *query, Waypoints waypoints, Vec3 position, float radius,
                           Random *random);

// Moves a point sideways to halfway between the walls on either side of a unit heading. A wall
// further off than `length` counts as that far, so in the open the point stays where it is.
Vec3 steering_keep_to_middle(NavQuery *query, Vec3 point, Vec3 heading, float length);

// The two feelers of steering_keep_to_middle.
void steering_debug_feelers(NavQuery *query, Vec3 point, Vec3 heading, float length,
                            DebugLines *lines);

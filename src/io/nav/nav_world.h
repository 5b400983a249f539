// Somewhere to find paths: a .map, a .mesh or a scene's floor.
#pragma once

#include "io/nav/grid_map.h"
#include "io/nav/queries.h"

typedef struct NavWorld {
    NavMesh *mesh; // Ready for queries.
    GridMap grid;  // Empty unless it came from one.
} NavWorld;

// Takes a path, or a scene's name. On failure there is nothing to free.
bool nav_world_load(NavWorld *world, const char *name, Error *error);
void nav_world_free(NavWorld *world);

// Finds a path by the world's own rules. `request` gives all but the ends.
NavPath nav_world_path(const NavWorld *world, NavQuery *query, PathQuery ends, NavRequest request);

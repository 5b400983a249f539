// Keeps a navmesh in step with a scene's static bodies. The mesh depends on nothing else, so a
// snapshot leaves it out.
#pragma once

#include "game/scene/footprint.h"
#include "game/scene/world.h"
#include "hover/nav.h"

typedef struct Obstacle {
    bool stands;
    Transform pose;
    NavHandles shapes;
} Obstacle;

struct Navigation {
    NavMesh *mesh;
    NavQuery *query;
    ARRAY(Obstacle) obstacles; // By body.
    uint64_t old_revision;     // Of the mesh before its last change.

    // The scene's route, as it was last asked for and found.
    SceneRoute route;
    Vec3Array route_points;
    float route_length; // m; not a number where there is no path
};

Navigation *navigation_create(SceneWorld *world, Error *error);

// Accepts NULL.
void navigation_destroy(Navigation *navigation);

// Rebuilds the chunks under any static body that has come, gone or moved.
void navigation_refresh(SceneWorld *world);

NavRequest navigation_request(SceneRoute route);

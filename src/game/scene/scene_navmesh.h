// A scene's navmesh: its ground, and the floors and obstacles that its static bodies make.
#pragma once

#include "base/error.h"
#include "game/scene/scene_world.h"
#include "hover/nav.h"
#include "level/scene.h"

// ---- Baking
// What a scene's floor and its static bodies are to a navmesh.

typedef ARRAY(HoverHandle) NavHandles;

// The ground alone, not yet updated.
NavMesh *scene_floor_create(const Scene *scene, Error *error);

// Adds nothing for a shape that lies under the ground.
NavError scene_floor_add_body(NavMesh *mesh, const Scene *scene, const SceneShape *shape,
                              Transform pose, NavHandles *added);

// ---- Following the static bodies
// Keeps a navmesh in step with a scene's static bodies. The mesh depends on nothing else, so a
// snapshot leaves it out.

typedef struct Obstacle {
    bool stands;
    int resizing; // As its LiveBody has it.
    Transform pose;
    NavHandles shapes;
} Obstacle;

struct Navigation {
    NavMesh *mesh;
    NavQuery *query;
    ARRAY(Obstacle) obstacles; // By body.
    uint64_t old_revision;     // Of the mesh before its last change.
    bool is_baked;             // Baking waits for a route, or for navigation_use.

    // The scene's route, as it was last asked for and found.
    SceneRoute route;
    Vec3Array route_points;
    float route_length; // m; not a number where there is no path
};

Navigation *navigation_create(SceneWorld *world, Error *error);

// Accepts NULL.
void navigation_destroy(Navigation *navigation);

// Rebuilds the chunks under any static body that has come, gone or moved.
void navigation_refresh(const SceneWorld *world);

// The world's navigation, with its mesh baked if it was not yet.
const Navigation *navigation_use(const SceneWorld *world);

NavRequest navigation_request(SceneRoute route);

// The point on the floor there, or else on the ground under it.
Vec3 navigation_place_at(const SceneWorld *world, Vec3 point);

// What a scene's floor and its static bodies are to a navmesh.
#pragma once

#include "base/error.h"
#include "hover/nav.h"
#include "level/scene/scene.h"

typedef ARRAY(HoverHandle) NavHandles;

// The floor alone, not yet updated.
NavMesh *scene_floor_create(const Scene *scene, Error *error);

// Adds nothing for a shape that does not rise above the floor.
NavError scene_footprint_add(NavMesh *mesh, const Scene *scene, const SceneShape *shape,
                             Transform pose, NavHandles *added);

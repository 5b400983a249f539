// The shadow map: how far the sun can see. Whatever lies farther from it than that is in shadow.
#pragma once

#include "render/camera.h"
#include "render/scene.h"

enum { SHADOW_MAP_SIDE = 2048 }; // pixels

// The sun's own projection, fitted round the part of the world just in front of the camera.
mat4s shadow_matrix(const Camera *camera, const Environment *environment);

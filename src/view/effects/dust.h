// Motes that hang in space and streak past the camera: what makes speed felt on an open road.
#pragma once

#include "render/renderer.h"

// `velocity` is the viewer's, in m/s. They show from about 50 m/s, and are bright under boost.
void dust_draw(Renderer *renderer, Vec3 velocity);

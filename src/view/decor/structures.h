// The big things that hang in space round a level. Their walls take an instance's tint and their
// lights its accent; draw them with SURFACE_WINDOWS.
#pragma once

#include "level/track/description.h"
#include "render/mesh/mesh.h"

#define STRUCTURE_RADIUS 50.0F // m; each landmark's mesh fits in a ball of this radius.
#define SPIRE_RADIUS 34.0F     // m; a spire fits in an upright cylinder of this radius,
#define SPIRE_HEIGHT 150.0F    // m; and reaches at most this far above and below its origin.

// The seed varies rocks and crystals.
Mesh *structure_landmark(LandmarkKind kind, uint64_t seed);

// A floating tower block.
Mesh *structure_spire(uint64_t seed);

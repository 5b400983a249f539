// What stands round any level: its sky and light, its signs and its big structures.
#pragma once

#include "level/track/track_description.h"
#include "render/mesh.h"
#include "render/mesh_builder.h"
#include "render/renderer.h"

// ---- Backdrop
// The sky and the light that go with a palette.

// The largest planet hangs a little to one side of `forward`, the first way that a player faces.
SkyDescription backdrop_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward);

// Light and fog to match that sky. The caller bakes the sky, and sets it in the result.
Environment backdrop_environment(const SkyDescription *sky);

// ---- Lettering
// Slanted neon capitals, for signs.

// One line, centred in the builder's xy plane and facing +z, as large as fits in `room` (m).
// A character that the alphabet lacks leaves a space.
void lettering_add(MeshBuilder *builder, const char *text, Vec2 room);

// False where the text has letters from beyond ASCII, or none at all.
bool lettering_can_spell(const char *text);

// ---- Structures
// The big things that hang in space round a level. Their walls take an instance's tint and their
// lights its accent; draw them with SURFACE_WINDOWS.

#define STRUCTURE_RADIUS 50.0F // m; each landmark's mesh fits in a ball of this radius.
#define SPIRE_RADIUS 34.0F     // m; a spire fits in an upright cylinder of this radius,
#define SPIRE_HEIGHT 150.0F    // m; and reaches at most this far above and below its origin.

// The seed varies rocks and crystals.
Mesh *structure_landmark(LandmarkKind kind, uint64_t seed);

// A floating tower block.
Mesh *structure_spire(uint64_t seed);

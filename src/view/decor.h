// What stands round any level: its sky and light, its signs and its big structures.
#pragma once

#include "level/track/track_description.h"
#include "render/renderer.h"

// ---- The sky and the light that go with a palette

// Turned from `forward` by a bearing to the left, and raised above the horizon; both in radians.
Vec3 backdrop_direction(Vec3 forward, float bearing, float elevation);

// The largest planet hangs a little to one side of `forward`, the first way that a player faces.
SkyDescription backdrop_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward);

// Light and fog to match that sky. The caller bakes the sky, and sets it in the result.
Environment backdrop_environment(const SkyDescription *sky);

// ---- Lettering: a stroke font of slanted neon capitals, for signs

// One line, centred in the builder's xy plane and facing +z, as large as fits in `room` (m).
// A character that the alphabet lacks leaves a space.
void lettering_add(MeshBuilder *builder, const char *text, Vec2 room);

// False where the text has letters from beyond ASCII, or none at all.
bool lettering_can_spell(const char *text);

// ---- The skyline
// The big things that hang in space round a level. Their walls take an instance's tint and their
// lights its accent; draw them with SURFACE_WINDOWS.

#define STRUCTURE_RADIUS 50.0F // m; each landmark's mesh fits in a ball of this radius.
#define SPIRE_RADIUS 34.0F     // m; a spire fits in an upright cylinder of this radius,
#define SPIRE_HEIGHT 150.0F    // m; and reaches at most this far above and below its origin.

enum { SPIRE_KINDS = 4 };

typedef struct Structure {
    const Mesh *mesh;
    Instance instance;
    Vec3 spin; // rad/s, in its own axes
} Structure;

typedef struct Skyline {
    Mesh *landmarks[LANDMARK_KIND_COUNT];
    Mesh *spires[SPIRE_KINDS];
    ARRAY(Structure) structures;
} Skyline;

// The seed varies the meshes. It has nothing placed yet.
Skyline skyline_create(uint64_t seed);
void skyline_draw(const Skyline *skyline, Renderer *renderer, float time);
void skyline_free(Skyline *skyline);

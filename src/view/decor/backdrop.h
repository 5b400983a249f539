// The sky and the light that go with a palette.
#pragma once

#include "level/track/description.h"
#include "render/scene.h"

// The largest planet hangs a little to one side of `forward`, the first way that a player faces.
SkyDescription backdrop_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward);

// Light and fog to match that sky. The caller bakes the sky, and sets it in the result.
Environment backdrop_environment(const SkyDescription *sky);

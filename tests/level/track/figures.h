// Tracks of simple shapes, whose measurements are known from geometry.
#pragma once

#include "level/track/track.h"
#include "support/test.h"

// Each is driven anticlockwise as seen from above, unless it says otherwise. Lengths are in metres.
TrackDescription figure_circle(TrackShape shape, float radius, float width, int point_count);

// A surveyed circuit through the corners, which are in plan.
TrackDescription figure_polygon(const Vec2 *corners, int count, float width);

// A flat figure of eight that crosses itself at the origin, `start` radians before its first point.
TrackDescription figure_eight(TrackShape shape, float start);

// A drawn loop that never crosses itself, with hills, banking and widths from the seed.
TrackDescription figure_random(uint64_t seed);

// A stadium 20 m wide whose first straight runs along +x from the origin, and at x = 400 holds a
// loop that comes down `aside` metres to the left.
TrackDescription figure_loop(float radius, float aside);

// A stadium with a stunt, a jump or an open edge on each straight and in each bend, from the seed.
// Some of them cannot be raced.
TrackDescription figure_stunts(uint64_t seed);

// Builds a description that must build, and frees it.
Track *figure_build(TrackDescription description);

// Loads a built-in track that must load.
Track *figure_load(const char *name);

int figure_defect_count(const Track *track, DefectKind kind);

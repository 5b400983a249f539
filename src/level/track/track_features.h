// The pads, bumpers, crates and pick-ups of one race.
#pragma once

#include "level/track/racing_line.h"

// The room that placing allows each kind, as a radius in metres. A game's objects fit inside it.
#define FEATURE_PAD_RADIUS 2.0F
#define FEATURE_OBSTACLE_RADIUS 1.0F

// Those that the track describes, or else a fair scatter from the seed: bumpers and crates leave
// the racing line, the braking zones, the grid and a wide lane clear. Free with ARRAY_FREE.
TrackFeatures track_features(const Track *track, const RacingLine *line, uint64_t seed);

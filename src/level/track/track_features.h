// The pads, bumpers, crates, pick-ups, sweepers and recharge strips of one race.
#pragma once

#include "level/track/racing_line.h"

// The room that placing allows each kind, as a radius in metres. A game's objects fit inside it.
#define FEATURE_PAD_RADIUS 2.0F
#define FEATURE_OBSTACLE_RADIUS 1.0F

// A recharge strip is a row of flat tiles, so that it follows the road through bends and dips.
enum { STRIP_TILES = 5 };

#define STRIP_WIDTH 3.5F       // m
#define STRIP_TILE_LENGTH 8.0F // m
#define STRIP_LENGTH (STRIP_TILES * STRIP_TILE_LENGTH)

// The middle of one tile, from 0, of a strip.
TrackFeature track_strip_tile(const Track *track, const TrackFeature *strip, int tile);

// What belongs to the road: its sweepers, and the recharge strips that it describes, or else some
// that lie off the racing line. They take no seed, so a driver can learn where they are. Free with
// ARRAY_FREE.
TrackFeatures track_fixtures(const Track *track, const RacingLine *line);

// The fixtures, and the other features that the track describes. If it describes no others, they
// are a fair scatter from the seed: bumpers and crates leave the racing line, the braking zones,
// the grid and a wide lane clear. Free with ARRAY_FREE.
TrackFeatures track_features(const Track *track, const RacingLine *line, uint64_t seed);

// Whether a craft that stood at this slot of the grid would touch the feature.
bool feature_blocks_slot(const TrackFeature *feature, Vec3 slot);

// A track as a navmesh: the road as sheets, its pads as areas, and its jumps as one-way links.
#pragma once

#include "hover/nav.h"
#include "level/track/track.h"

// Indices into a request's weights. Where two overlap, the later one counts.
typedef enum TrackArea {
    TRACK_AREA_ROAD,
    TRACK_AREA_SLIPPERY,
    TRACK_AREA_PAD,
} TrackArea;

// The mesh is ready for queries. It holds no crates or bumpers: the race adds those that it has.
// `features` may be NULL. Release with nav_mesh_destroy.
NavMesh *track_navmesh_build(const Track *track, const TrackFeatures *features);

// Where cameras may be on a track.
#pragma once

#include "level/track/track.h"

#define CAMERA_CLEARANCE 0.7F // m from walls, road and roof: more than the near plane reaches.

// The nearest point to `eye` that is between the walls, above the road and under any roof.
// `craft` is the place of the craft that the camera follows.
Vec3 track_camera_clear(const Track *track, TrackPlace craft, Vec3 eye);

// The fixed camera that watches this place.
Vec3 track_camera_post(const Track *track, TrackPlace craft);

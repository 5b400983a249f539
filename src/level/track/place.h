// From a point in the world to a place on the track, and back.
#pragma once

#include "level/track/track.h"

// Follows a moving point from where it last was. It walks along the road, so it never jumps to the
// road under a bridge or to a neighbouring stretch, and it changes route only through a fork.
TrackPlace track_locate(const Track *track, Vec3 point, TrackPlace previous);

// Searches the whole track for the road nearest to a point, in time linear in its length.
TrackPlace track_locate_anywhere(const Track *track, Vec3 point);

// The point's place on one chosen route, near this lap distance: a driver who means to take a
// short cut asks for it while the two roads still overlap. It stops at a short cut's ends.
TrackPlace track_locate_on_route(const Track *track, int route, Vec3 point, float lap_distance);

// Walks along one route from a section to the point's place on it.
TrackPlace track_follow_route(const Track *track, int route, Vec3 point, int section);

// The point's place beside the nearest section of one route.
TrackPlace track_search_route(const Track *track, int route, Vec3 point);

// The centre of the road `along` metres from the start of a route. The main route wraps; before
// and after a short cut, the place is on the main route.
TrackPlace track_place_at(const Track *track, int route, float along);

// The place at the same distance along the road, `offset` metres to the right of its centre.
TrackPlace track_place_beside(const Track *track, TrackPlace place, float offset);

// The cross-section at a place, blended from the two on either side.
TrackSection track_section_at(const Track *track, TrackPlace place);

// The pose at a place's offset and height, facing along the road and tilted with it.
Transform track_pose_at(const Track *track, TrackPlace place);

// Where an anchor of the track's description lies, and the anchor that would lie at a place.
TrackPlace track_place_of_anchor(const Track *track, TrackAnchor anchor);
TrackAnchor track_anchor_of_place(const Track *track, TrackPlace place);

// Metres from one lap distance to another by the shorter way round; negative is backwards.
float track_distance_between(const Track *track, float from, float to);

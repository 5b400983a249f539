// Changes to a track's description that keep its features and landmarks where they stood.
#pragma once

#include "level/track/track.h"

// The place on the road that is nearest to a spot on the map, whatever its height.
TrackPlace edit_place_under(const Track *track, Vec2 spot);

// Each takes the track that the description was last built into. Those that add return the index.

// Adds a point on the road as it is, so that its shape hardly changes.
int edit_insert_point(TrackDescription *description, const Track *track, TrackPlace place);

// Removing a short cut's end removes the short cut. False where a lap would have too few points.
bool edit_remove_point(TrackDescription *description, int route, int index);

// Makes a place on the main route the start line.
void edit_move_start(TrackDescription *description, const Track *track, TrackPlace place);

// The same road, driven the other way.
void edit_reverse(TrackDescription *description);

// Joins two places on the main route by a narrow road. Returns its route, or -1 past the limit.
int edit_add_short_cut(TrackDescription *description, const Track *track, TrackPlace a,
                       TrackPlace b);

// Both return -1 past the limit.
int edit_add_feature(TrackDescription *description, FeatureKind kind, TrackAnchor anchor);
int edit_add_landmark(TrackDescription *description, LandmarkKind kind, TrackAnchor anchor);

void edit_remove_feature(TrackDescription *description, int index);
void edit_remove_landmark(TrackDescription *description, int index);

// The point that describes the built road at a place.
TrackPoint edit_point_at(const Track *track, TrackPlace place);

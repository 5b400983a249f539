// A track's measurements, for people.
#pragma once

#include "level/track/track.h"

// Of the main route, in plan. A surveyed circuit is measured as its file gives it.
typedef struct TrackFacts {
    double length;              // m
    float min_width, max_width; // m
    float tightest_radius;      // m of the centre line
    float height_range;         // m from the lowest point to the highest
} TrackFacts;

TrackFacts track_facts(const Track *track);

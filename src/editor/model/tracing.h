// A surveyed circuit has a point every few metres: far too many to drag.
#pragma once

#include "level/track/track.h"

#define TRACING_TOLERANCE 0.5F // m

// A drawn track, with few points, whose edges keep close to this track's. Bridges become heights.
TrackDescription tracing_of(const Track *track);

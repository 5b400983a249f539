// The racing line: the path between the edges that bends least. It has one point on each
// cross-section, so a TrackPlace looks it up directly.
#pragma once

#include "level/track/track.h"

#define RACING_LINE_MARGIN 2.0F // m from an edge that suits a craft 2 m wide

typedef struct LinePoint {
    Vec3 position;   // m, on the road's surface
    float offset;    // m to the right of the section's centre
    float curvature; // 1/m in plan; positive turns right
    float step;      // m to the next point
} LinePoint;

typedef ARRAY(LinePoint) LinePoints;

// A short cut's line leaves and rejoins the main route's line without a kink.
typedef struct RacingLine {
    LinePoints routes[TRACK_MOST_ROUTES];
} RacingLine;

// Keeps `margin` metres from both edges, or to the middle where the road is too narrow for that.
RacingLine racing_line_build(const Track *track, float margin);

// The same within a lane, whose sides are shares of the usable width: 0 is as far left as the
// margin allows, and 1 as far right.
RacingLine racing_line_build_between(const Track *track, float margin, float from, float to);

void racing_line_free(RacingLine *line);

// The line where it passes a place, blended from the two points on either side.
LinePoint racing_line_at(const RacingLine *line, TrackPlace place);

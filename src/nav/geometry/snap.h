// Snap rounding (Hobby; Guibas and Marimont): segments that cross, touch and overlap become pieces
// that meet only at their ends, all on whole points.
//
// The unit square round every end and every crossing is "hot", and each segment is bent through
// the centre of each hot square that it enters. That rule looks only at the square itself, so two
// chunks agree about the points on their border without consulting each other.
#pragma once

#include "nav/geometry/keys.h"
#include "nav/geometry/point.h"

// Zeroed, it is ready.
typedef struct Snapper {
    SegmentArray segments; // What is to be snapped; each runs forward (see point_before).
    PointArray points;     // The hot points, in order.
    KeyArray pieces;       // Pairs of indices into `points`, in order.
    IntArray route;        // Filled by snap_route.
    KeyArray order, hot, spare;
} Snapper;

// Fills `points` and `pieces` for what lies in the box. The box's own sides must be among the
// segments. The result does not depend on the segments' order.
void snap_segments(Snapper *snapper, Box box);

// Lists the hot points that a segment passes, in order along it.
void snap_route(Snapper *snapper, Segment segment);

void snapper_reserve(Snapper *snapper, int points);
void snapper_free(Snapper *snapper);

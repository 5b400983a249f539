// Nearest points on line segments.
#pragma once

#include "base/maths.h"

typedef struct Segment {
    Vec3 from, to;
} Segment;

// A segment of no length is a point.
Vec3 segment_nearest_point(Segment segment, Vec3 point);

// The shortest segment that runs from `a` to `b`.
Segment segment_between(Segment a, Segment b);

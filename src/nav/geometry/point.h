// Points of the plan, snapped to whole units so that every decision about them is exact.
// "Left" is the side of a direction toward which +x turns to reach +y.
#pragma once

#include "base/array.h"

// A unit is 0.12 mm. Coordinates stay near or under 2^29, so orientations fit in 64 bits.
enum { UNITS_PER_METRE = 8192 };

__extension__ typedef __int128 Wide;

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Segment {
    Point from, to;
} Segment;

typedef struct Box {
    Point min, max;
} Box;

typedef ARRAY(Point) PointArray;
typedef ARRAY(Segment) SegmentArray;

// (b - a) x (c - a): twice the triangle's area, positive if c lies left of the line from a to b.
static inline int64_t orientation(Point a, Point b, Point c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

// (b - a) . (c - a): positive if c lies ahead of someone at a who faces b.
static inline int64_t alignment(Point a, Point b, Point c) {
    return (int64_t)(b.x - a.x) * (c.x - a.x) + (int64_t)(b.y - a.y) * (c.y - a.y);
}

// Whether d lies strictly inside the circle through a, b and c, which run counter-clockwise.
bool in_circle(Point a, Point b, Point c, Point d);

// Whether each segment has its ends strictly on opposite sides of the other.
bool segments_cross(Segment a, Segment b);

// The nearest whole point to where two segments cross. Halves round up.
Point segments_crossing(Segment a, Segment b);

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

// By x, then by y.
static inline bool point_before(Point a, Point b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

// In metres.
static inline double point_distance(Point a, Point b) {
    return sqrt((double)alignment(a, b, b)) / UNITS_PER_METRE;
}

static inline int32_t to_units(double metres) {
    const int64_t shift = 1 << 30; // A cast rounds down only what is positive.
    return (int32_t)((int64_t)(metres * UNITS_PER_METRE + 0.5 + (double)shift) - shift);
}

static inline double to_metres(int32_t units) {
    return (double)units / UNITS_PER_METRE;
}

static inline Point point_from_world(Vec3 position) {
    return (Point){to_units((double)position.x), to_units((double)position.z)};
}

static inline Vec3 point_to_world(Point point, float height) {
    return (Vec3){(float)to_metres(point.x), height, (float)to_metres(point.y)};
}

static inline Box box_include(Box box, Point point) {
    return (Box){{min_int(box.min.x, point.x), min_int(box.min.y, point.y)},
                 {max_int(box.max.x, point.x), max_int(box.max.y, point.y)}};
}

static inline Box box_of_segment(Segment segment) {
    return box_include((Box){segment.from, segment.from}, segment.to);
}

static inline Box box_grow(Box box, int32_t margin) {
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

// Touching counts.
static inline bool box_overlap(Box a, Box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_contains(Box box, Point point) {
    return box_overlap(box, (Box){point, point});
}

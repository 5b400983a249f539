// Geometry in plan: exact predicates on snapped points, vectors of doubles, and snap rounding.
#pragma once

#include "base/memory.h"

// ---- Point
// Points of the plan, snapped to whole units so that every decision about them is exact.
// "Left" is the side of a direction toward which +x turns to reach +y.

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

// ---- Plan
// Vectors of the plan in metres, as doubles: for lengths and clearances, which need not be exact.

typedef struct Plan {
    double x, y;
} Plan;

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline Plan plan_of(Point point) {
    return (Plan){to_metres(point.x), to_metres(point.y)};
}

static inline Point plan_snap(Plan plan) {
    return (Point){to_units(plan.x), to_units(plan.y)};
}

static inline Vec2 plan_to_vec2(Plan plan) {
    return (Vec2){(float)plan.x, (float)plan.y};
}

static inline Plan plan_sub(Plan a, Plan b) {
    return (Plan){a.x - b.x, a.y - b.y};
}

static inline Plan plan_scale(Plan v, double factor) {
    return (Plan){v.x * factor, v.y * factor};
}

static inline Plan plan_add_scaled(Plan a, Plan b, double factor) {
    return (Plan){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Plan plan_lerp(Plan from, Plan to, double share) {
    return plan_add_scaled(from, plan_sub(to, from), share);
}

static inline double plan_dot(Plan a, Plan b) {
    return a.x * b.x + a.y * b.y;
}

static inline double plan_cross(Plan a, Plan b) {
    return a.x * b.y - a.y * b.x;
}

// v turned a quarter to the left.
static inline Plan plan_left(Plan v) {
    return (Plan){-v.y, v.x};
}

// v turned left by the angle with this cosine and sine.
static inline Plan plan_turn(Plan v, double cosine, double sine) {
    return plan_add_scaled(plan_scale(v, cosine), plan_left(v), sine);
}

static inline double plan_distance_squared(Plan a, Plan b) {
    return plan_dot(plan_sub(a, b), plan_sub(a, b));
}

static inline double plan_distance(Plan a, Plan b) {
    return sqrt(plan_distance_squared(a, b));
}

// The unit vector from one point to another; zero if they are the same.
static inline Plan plan_direction(Plan from, Plan to) {
    double distance = plan_distance(from, to);
    return plan_scale(plan_sub(to, from), distance > 0 ? 1 / distance : 0);
}

static inline Plan plan_nearest_on_segment(Plan point, Plan from, Plan to) {
    Plan along = plan_sub(to, from);
    double ahead = plan_dot(plan_sub(point, from), along);
    double whole = plan_dot(along, along);
    if (ahead <= 0) {
        return from;
    }
    return ahead >= whole ? to : plan_add_scaled(from, along, ahead / whole);
}

static inline double plan_gap_squared(Plan point, Plan from, Plan to) {
    return plan_distance_squared(point, plan_nearest_on_segment(point, from, to));
}

// ---- Keys
// Pairs of numbers packed in a key that sorts by the first, then the second.

typedef ARRAY(uint64_t) KeyArray;

// Both numbers must be 0 or more.
static inline uint64_t key_of(int first, int second) {
    return (uint64_t)first << 32 | (uint64_t)second;
}

static inline int key_first(uint64_t key) {
    return (int)(key >> 32);
}

static inline int key_second(uint64_t key) {
    return (int)(key & UINT32_MAX);
}

// ---- Snap
// Snap rounding (Hobby; Guibas and Marimont): segments that cross, touch and overlap become pieces
// that meet only at their ends, all on whole points.
//
// The unit square round every end and every crossing is "hot", and each segment is bent through
// the centre of each hot square that it enters. That rule looks only at the square itself, so two
// chunks agree about the points on their border without consulting each other.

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

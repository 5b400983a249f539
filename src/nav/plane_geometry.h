// Geometry in the ground plane (world x and z): exact predicates on integer points, vectors of
// doubles, and snap rounding.
#pragma once

#include "base/memory.h"
#include "hover/nav.h"

// ---- Exact predicates
// Points are snapped to whole units so that every decision about them is exact.
// "Left" is the side of a direction toward which +x turns to reach +y.

// A unit is 0.12 mm. Coordinates stay near or under 2^29, so orientations fit in 64 bits.
enum { UNITS_PER_METRE = 8192 };

__extension__ typedef __int128 Wide;

typedef struct Point {
    int32_t x, y;
} Point;

typedef struct Segment2i {
    Point from, to;
} Segment2i;

typedef struct Box2i {
    Point min, max;
} Box2i;

typedef ARRAY(Point) PointArray;
typedef ARRAY(Segment2i) SegmentArray;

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
bool segments_cross(Segment2i a, Segment2i b);

// The nearest whole point to where two segments cross. Halves round up.
Point segments_crossing(Segment2i a, Segment2i b);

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

// False for NaN too.
static inline bool position_in_range(Vec3 position) {
    return fabsf(position.x) <= NAV_RANGE && fabsf(position.y) <= NAV_RANGE &&
           fabsf(position.z) <= NAV_RANGE;
}

static inline Point point_from_world(Vec3 position) {
    return (Point){to_units((double)position.x), to_units((double)position.z)};
}

static inline Vec3 point_to_world(Point point, float height) {
    return (Vec3){(float)to_metres(point.x), height, (float)to_metres(point.y)};
}

static inline Point triangle_centroid(const Point corners[3]) {
    return (Point){(int32_t)(((int64_t)corners[0].x + corners[1].x + corners[2].x) / 3),
                   (int32_t)(((int64_t)corners[0].y + corners[1].y + corners[2].y) / 3)};
}

// Whether its least height, which is twice its area over its longest side, is at most so many
// units.
static inline bool triangle_is_narrower(const Point corners[3], int units) {
    int64_t longest = 0;
    for (int k = 0; k < 3; k++) {
        int64_t squared = alignment(corners[k], corners[(k + 1) % 3], corners[(k + 1) % 3]);
        longest = squared > longest ? squared : longest;
    }
    double area = (double)orientation(corners[0], corners[1], corners[2]);
    return area * area <= units * units * (double)longest;
}

static inline Box2i box_include(Box2i box, Point point) {
    return (Box2i){{min_int(box.min.x, point.x), min_int(box.min.y, point.y)},
                   {max_int(box.max.x, point.x), max_int(box.max.y, point.y)}};
}

static inline Box2i box_of_segment(Segment2i segment) {
    return box_include((Box2i){segment.from, segment.from}, segment.to);
}

static inline Box2i box_grow(Box2i box, int32_t margin) {
    return (Box2i){{box.min.x - margin, box.min.y - margin},
                   {box.max.x + margin, box.max.y + margin}};
}

// Touching counts.
static inline bool box_overlap(Box2i a, Box2i b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline bool box_contains(Box2i box, Point point) {
    return box_overlap(box, (Box2i){point, point});
}

// ---- Vectors of doubles
// These are in metres, for lengths and clearances, which need not be exact.

typedef struct Vec2d {
    double x, y;
} Vec2d;

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline Vec2d vec2d_of(Point point) {
    return (Vec2d){to_metres(point.x), to_metres(point.y)};
}

static inline Point vec2d_snap(Vec2d vec2d) {
    return (Point){to_units(vec2d.x), to_units(vec2d.y)};
}

static inline Vec2 vec2d_to_vec2(Vec2d vec2d) {
    return (Vec2){(float)vec2d.x, (float)vec2d.y};
}

static inline Vec2d vec2d_sub(Vec2d a, Vec2d b) {
    return (Vec2d){a.x - b.x, a.y - b.y};
}

static inline Vec2d vec2d_scale(Vec2d v, double factor) {
    return (Vec2d){v.x * factor, v.y * factor};
}

static inline Vec2d vec2d_add_scaled(Vec2d a, Vec2d b, double factor) {
    return (Vec2d){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Vec2d vec2d_lerp(Vec2d from, Vec2d to, double fraction) {
    return vec2d_add_scaled(from, vec2d_sub(to, from), fraction);
}

static inline double vec2d_dot(Vec2d a, Vec2d b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2d_cross(Vec2d a, Vec2d b) {
    return a.x * b.y - a.y * b.x;
}

// v turned a quarter to the left.
static inline Vec2d vec2d_perpendicular(Vec2d v) {
    return (Vec2d){-v.y, v.x};
}

// v turned left by the angle with this cosine and sine.
static inline Vec2d vec2d_rotate(Vec2d v, double cosine, double sine) {
    return vec2d_add_scaled(vec2d_scale(v, cosine), vec2d_perpendicular(v), sine);
}

static inline double vec2d_distance_squared(Vec2d a, Vec2d b) {
    return vec2d_dot(vec2d_sub(a, b), vec2d_sub(a, b));
}

static inline double vec2d_distance(Vec2d a, Vec2d b) {
    return sqrt(vec2d_distance_squared(a, b));
}

// The unit vector from one point to another; zero if they are the same.
static inline Vec2d vec2d_direction(Vec2d from, Vec2d to) {
    double distance = vec2d_distance(from, to);
    return vec2d_scale(vec2d_sub(to, from), distance > 0 ? 1 / distance : 0);
}

static inline Vec2d vec2d_nearest_on_segment(Vec2d point, Vec2d from, Vec2d to) {
    Vec2d along = vec2d_sub(to, from);
    double ahead = vec2d_dot(vec2d_sub(point, from), along);
    double whole = vec2d_dot(along, along);
    if (ahead <= 0) {
        return from;
    }
    return ahead >= whole ? to : vec2d_add_scaled(from, along, ahead / whole);
}

static inline double distance_squared_to_segment(Vec2d point, Vec2d from, Vec2d to) {
    return vec2d_distance_squared(point, vec2d_nearest_on_segment(point, from, to));
}

// ---- Sort keys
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

// `spare` is working room. Unlike qsort, it allocates nothing once that has grown.
void keys_sort(KeyArray *keys, KeyArray *spare);

// In sorted keys, the index of the first that is no less than this one.
int keys_first_from(const KeyArray *keys, uint64_t key);

// ---- Snap rounding
// Segments that cross, touch and overlap become pieces that meet only at their ends, all on integer
// points (Hobby, "Practical segment intersection with finite precision output", 1999).
//
// The unit square round every end and every crossing is a "hot pixel", and each segment is bent
// through the centre of each one that it enters. That rule looks only at the pixel itself, so two
// chunks agree about the points on their border without consulting each other.

// Zeroed, it is ready.
typedef struct Snapper {
    SegmentArray segments; // What is to be snapped; each runs forward (see point_before).
    PointArray points;     // The hot points, in order.
    KeyArray pieces;       // Pairs of indices into `points`, in order.
    IntArray route;        // Filled by snap_route.
    KeyArray hot;          // The hot points again, from the box's lowest corner,
    int32_t min_x;         // whose x is this.
    KeyArray order, spare;
} Snapper;

// Fills `points` and `pieces` for what lies in the box. The box's own sides must be among the
// segments. The result does not depend on the segments' order.
void snap_segments(Snapper *snapper, Box2i box);

// Lists the hot points that a segment passes, in order along it.
void snap_route(Snapper *snapper, Segment2i segment);

void snapper_reserve(Snapper *snapper, int points);
void snapper_free(Snapper *snapper);

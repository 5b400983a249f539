#include "nav/geometry/point.h"

// Lift each point on to the bowl z = x^2 + y^2 centred on d. The circle becomes a plane, and
//
//     |a - d|^2 (b - d) x (c - d) + |b - d|^2 (c - d) x (a - d) + |c - d|^2 (a - d) x (b - d)
//
// is positive just when d lies under it. Each term needs up to 128 bits.
bool in_circle(Point a, Point b, Point c, Point d) {
    Wide from_a = (Wide)alignment(d, a, a) * orientation(d, b, c);
    Wide from_b = (Wide)alignment(d, b, b) * orientation(d, c, a);
    Wide from_c = (Wide)alignment(d, c, c) * orientation(d, a, b);
    return from_a + from_b + from_c > 0;
}

static bool straddles(Segment segment, Segment line) {
    int64_t from = orientation(line.from, line.to, segment.from);
    int64_t to = orientation(line.from, line.to, segment.to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

bool segments_cross(Segment a, Segment b) {
    return straddles(a, b) && straddles(b, a);
}

// floor(top / bottom + 1/2), for a positive bottom.
static int32_t divide_to_nearest(Wide top, Wide bottom) {
    Wide shifted = 2 * top + bottom;
    Wide quotient = shifted / (2 * bottom);
    return (int32_t)(quotient * 2 * bottom > shifted ? quotient - 1 : quotient);
}

// The crossing divides a in the ratio of its ends' distances from b.
Point segments_crossing(Segment a, Segment b) {
    Wide before = llabs(orientation(b.from, b.to, a.from));
    Wide whole = before + llabs(orientation(b.from, b.to, a.to));
    return (Point){a.from.x + divide_to_nearest(before * (a.to.x - a.from.x), whole),
                   a.from.y + divide_to_nearest(before * (a.to.y - a.from.y), whole)};
}

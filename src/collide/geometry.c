#include "collide/geometry.h"

// t = (p - from) . d / (d . d), kept within 0 to 1, where d = to - from.
Vec3 segment_nearest_point(Segment segment, Vec3 point) {
    Vec3 along = vec3_sub(segment.to, segment.from);
    float length_squared = vec3_length_squared(along);
    if (length_squared == 0) {
        return segment.from;
    }
    float t = vec3_dot(vec3_sub(point, segment.from), along) / length_squared;
    return vec3_add_scaled(segment.from, along, clamp_float(t, 0, 1));
}

// Two lines are nearest at s = ((b.from - a.from) x db) . n / (n . n) along a, with n = da x db.
// Where that is past an end, stepping to the nearest point of b and back again settles it.
Segment segment_between(Segment a, Segment b) {
    Vec3 along_a = vec3_sub(a.to, a.from);
    Vec3 along_b = vec3_sub(b.to, b.from);
    Vec3 across = vec3_cross(along_a, along_b);
    float skew = vec3_length_squared(across);
    Vec3 moment = vec3_cross(vec3_sub(b.from, a.from), along_b);
    float s = skew > 0 ? clamp_float(vec3_dot(moment, across) / skew, 0, 1) : 0;
    Vec3 on_b = segment_nearest_point(b, vec3_add_scaled(a.from, along_a, s));
    return (Segment){segment_nearest_point(a, on_b), on_b};
}

// The geometry under the narrowphase: bases, polytopes, segments, and the distances between them.
#pragma once

#include "base/maths.h"

// ---- Basis
// A rotation as the three axes that it leads to: quicker than a quaternion for many points.

typedef struct Basis {
    Vec3 axes[3];
} Basis;

static inline Basis basis_from_quat(Quat q) {
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, yz = 2 * q.y * q.z, zx = 2 * q.z * q.x;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Basis){{{1 - yy - zz, xy + wz, zx - wy},
                    {xy - wz, 1 - zz - xx, yz + wx},
                    {zx + wy, yz - wx, 1 - xx - yy}}};
}

static inline Vec3 basis_rotate(const Basis *basis, Vec3 v) {
    Vec3 along_x = vec3_scale(basis->axes[0], v.x);
    return vec3_add_scaled(vec3_add_scaled(along_x, basis->axes[1], v.y), basis->axes[2], v.z);
}

static inline Vec3 basis_unrotate(const Basis *basis, Vec3 v) {
    return (Vec3){vec3_dot(basis->axes[0], v), vec3_dot(basis->axes[1], v),
                  vec3_dot(basis->axes[2], v)};
}

// Half the size of the upright box that holds a turned one.
static inline Vec3 basis_half_extents(const Basis *basis, Vec3 half_size) {
    Basis unsigned_axes = {
        {vec3_abs(basis->axes[0]), vec3_abs(basis->axes[1]), vec3_abs(basis->axes[2])}};
    return basis_rotate(&unsigned_axes, half_size);
}

// An upright box that holds `box` once that is turned about the origin.
static inline Aabb aabb_rotate(Aabb box, Quat rotation) {
    Basis basis = basis_from_quat(rotation);
    return aabb_around(basis_rotate(&basis, aabb_centre(box)),
                       basis_half_extents(&basis, vec3_scale(aabb_size(box), 0.5F)));
}

// ---- Rays and boxes

// 1 / direction on each axis, but finite where the direction has no part along one.
static inline Vec3 direction_inverse(Vec3 direction) {
    const float least = SHORTEST_DIRECTION;
    return (Vec3){1 / (fabsf(direction.x) > least ? direction.x : least),
                  1 / (fabsf(direction.y) > least ? direction.y : least),
                  1 / (fabsf(direction.z) > least ? direction.z : least)};
}

// A stretch of a ray, in metres from its origin. It is empty where `enter` exceeds `leave`.
typedef struct RaySpan {
    float enter, leave;
} RaySpan;

// The part of a span that lies from `low` to `high` on one axis, measured from the ray's origin.
static inline RaySpan span_in_slab(RaySpan span, float low, float high, float inverse) {
    return (RaySpan){max_float(span.enter, min_float(low * inverse, high * inverse)),
                     min_float(span.leave, max_float(low * inverse, high * inverse))};
}

// The same for a box, by the slab test.
static inline RaySpan span_in_box(RaySpan span, Vec3 low, Vec3 high, Vec3 inverse) {
    span = span_in_slab(span, low.x, high.x, inverse.x);
    span = span_in_slab(span, low.y, high.y, inverse.y);
    return span_in_slab(span, low.z, high.z, inverse.z);
}

// ---- Polytope
// A view of a convex shape with flat faces. Boxes, hulls and triangles are polytopes, and so are
// the cores of round shapes: a sphere's centre and a capsule's segment, which have no faces.
// A cylinder's is a segment too, with a disc about each end.

// By Euler's formula, V corners make at most 2V - 4 faces and 3V - 6 edges.
enum {
    POLYTOPE_MAX_CORNERS = 64,
    POLYTOPE_MAX_FACES = 2 * POLYTOPE_MAX_CORNERS - 4,
    POLYTOPE_MAX_EDGES = 3 * POLYTOPE_MAX_CORNERS - 6,
};

// The points p with normal . p = offset.
typedef struct Plane {
    Vec3 normal;
    float offset; // m
} Plane;

// A stretch of the polytope's `loops`: the face's corners, anticlockwise from outside.
typedef struct PolytopeFace {
    uint16_t first, count;
} PolytopeFace;

typedef struct PolytopeEdge {
    uint8_t from, to;    // Corners.
    uint8_t left, right; // Faces, as seen from outside.
} PolytopeEdge;

typedef struct Polytope {
    int corner_count, face_count, edge_count;
    const Vec3 *corners;
    const Plane *planes; // One for each face, pointing out.
    const PolytopeFace *faces;
    const uint8_t *loops;
    const PolytopeEdge *edges;
    float disc_radius; // m; 0 for all but a cylinder
    Vec3 disc_normal;  // From its first corner toward its second.
} Polytope;

static inline float plane_height(Plane plane, Vec3 point) {
    return vec3_dot(plane.normal, point) - plane.offset;
}

static inline Vec3 polytope_face_corner(const Polytope *polytope, int face, int place) {
    return polytope->corners[polytope->loops[polytope->faces[face].first + place]];
}

// The index of the point that lies farthest along a direction.
static inline int farthest_point(const Vec3 *points, int count, Vec3 direction) {
    int farthest = 0;
    float farthest_projection = vec3_dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        float projection = vec3_dot(points[i], direction);
        farthest = projection > farthest_projection ? i : farthest;
        farthest_projection = max_float(projection, farthest_projection);
    }
    return farthest;
}

// ---- Nearest points

typedef struct Segment {
    Vec3 from, to;
} Segment;

// A segment of no length is a point.
Vec3 segment_nearest_point(Segment segment, Vec3 point);

// The shortest segment that runs from `a` to `b`.
Segment segment_between(Segment a, Segment b);

typedef struct GjkGap {
    float distance; // m
    Vec3 normal;    // From A toward B.
    Vec3 on_a;      // m, the nearest point of A
} GjkGap;

// The distance between two polytopes, by GJK, which looks only at their corners and discs. False if
// they overlap, or come within a micrometre. A good guess at the direction from A to B saves time.
bool gjk_gap(const Polytope *a, const Polytope *b, Vec3 guess, GjkGap *gap);

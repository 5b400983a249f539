// A capsule is a sphere that may sit anywhere along a segment, its spine.
#include "collide/geometry/segment.h"
#include "collide/pairs/pairs.h"
#include "collide/shapes/shapes.h"

// Capsules within 3 degrees of parallel lie side by side, and touch at both ends of what they
// share.
static const float SIDE_BY_SIDE_SINE = 0.05F;

enum { NEAREST_POINT, LOWER_END, UPPER_END };

// In world axes, measured from `origin`.
static Segment spine_of(const Placed *capsule, Vec3 origin) {
    const Vec3 *ends = ((const Capsule *)capsule->collider)->ends;
    Transform pose = {vec3_sub(capsule->pose.position, origin), capsule->pose.rotation};
    return (Segment){transform_to_world(pose, ends[0]), transform_to_world(pose, ends[1])};
}

static Vec3 direction_of(Segment spine) {
    return vec3_unit(vec3_sub(spine.to, spine.from));
}

static ManifoldPoint touch(const Placed *a, const Placed *b, Segment link, Vec3 normal,
                           uint32_t feature) {
    float radius = a->collider->rounding;
    float separation =
        vec3_dot(vec3_sub(link.to, link.from), normal) - radius - b->collider->rounding;
    return (ManifoldPoint){vec3_add_scaled(link.from, normal, radius + separation / 2), separation,
                           feature};
}

bool collide_sphere_capsule(const Placed *sphere, const Placed *capsule, float margin,
                            Manifold *manifold) {
    Segment spine = spine_of(capsule, sphere->pose.position);
    Segment link = {VEC3_ZERO, segment_nearest_point(spine, VEC3_ZERO)};
    Vec3 normal = vec3_unit_or(link.to, vec3_perpendicular(direction_of(spine)));
    *manifold = (Manifold){normal, 1, {touch(sphere, capsule, link, normal, NEAREST_POINT)}};
    return manifold->points[0].separation <= margin;
}

bool collide_capsules(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    Segment spine_a = spine_of(a, a->pose.position), spine_b = spine_of(b, a->pose.position);
    Segment shortest = segment_between(spine_a, spine_b);
    Vec3 across = vec3_cross(direction_of(spine_a), direction_of(spine_b));
    Vec3 any_way_out = vec3_unit_or(across, vec3_perpendicular(direction_of(spine_a)));
    Vec3 normal = vec3_unit_or(vec3_sub(shortest.to, shortest.from), any_way_out);
    ManifoldPoint nearest = touch(a, b, shortest, normal, NEAREST_POINT);
    if (nearest.separation > margin) {
        return false;
    }
    Patch patch;
    patch_begin(&patch, normal);
    const Vec3 ends[] = {[LOWER_END] = spine_b.from, [UPPER_END] = spine_b.to};
    for (uint32_t end = LOWER_END; end <= UPPER_END; end++) {
        Vec3 on_a = segment_nearest_point(spine_a, ends[end]);
        Segment link = {on_a, segment_nearest_point(spine_b, on_a)};
        ManifoldPoint point = touch(a, b, link, normal, end);
        if (vec3_length(across) < SIDE_BY_SIDE_SINE && point.separation <= margin) {
            patch_add(&patch, point);
        }
    }
    patch_add(&patch, nearest);
    *manifold = (Manifold){normal, patch.count};
    COPY_ITEMS(manifold->points, patch.points, patch.count);
    return true;
}

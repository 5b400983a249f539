#include "physics/contact/encounter/sides.h"

static float depth_of(const Manifold *manifold) {
    float depth = 0;
    for (int i = 0; i < manifold->point_count; i++) {
        depth = max_float(depth, -manifold->points[i].separation);
    }
    return depth;
}

void sides_turn_back(const Placed *a, const Placed *b, Manifold *manifold) {
    float depth = depth_of(manifold);
    if (depth < a->collider->inner_radius / 2) {
        return;
    }
    Quat rotation = a->pose.rotation;
    Vec3 centre = quat_rotate(rotation, a->collider->centre);
    Vec3 pushed = vec3_negate(manifold->normal);
    RayHit hit;
    Ray way_out = {vec3_add(a->pose.position, centre), pushed, depth};
    if (!collider_cast_ray(b->collider, b->pose, way_out, &hit)) {
        return;
    }
    Vec3 tip =
        quat_rotate(rotation, collider_support(a->collider, quat_unrotate(rotation, pushed)));
    float separation = hit.distance - vec3_dot(vec3_sub(tip, centre), pushed);
    manifold->normal = pushed;
    manifold->point_count = 1;
    manifold->points[0] = (ManifoldPoint){vec3_add_scaled(tip, pushed, separation / 2), separation};
}

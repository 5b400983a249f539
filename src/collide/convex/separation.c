#include "collide/convex/separation.h"

#include "collide/convex/axes.h"
#include "collide/shapes/mesh.h"

// Where cores overlap no one point is nearest, so the smaller collider's leading corner stands in.
static Vec3 point_on_a(const ConvexPair *pair, const Axis *axis) {
    if (axis->kind == AXIS_NEAREST_POINTS) {
        return axis->on_a;
    }
    const Polytope *a = &pair->a, *b = &pair->b;
    if (pair->collider_a->outer_radius <= pair->collider_b->outer_radius) {
        return a->corners[farthest_point(a->corners, a->corner_count, axis->normal)];
    }
    Vec3 on_b = b->corners[farthest_point(b->corners, b->corner_count, vec3_negate(axis->normal))];
    return vec3_add_scaled(on_b, axis->normal, -axis->separation - convex_pair_rounding(pair));
}

Separation convex_separation(const Placed *a, const Placed *b) {
    ConvexPair pair;
    convex_pair_begin(&pair, a, b);
    Axis axis = nearest_axis(&pair);
    float to_midway = pair.collider_a->rounding + axis.separation / 2;
    Vec3 midway = vec3_add_scaled(point_on_a(&pair, &axis), axis.normal, to_midway);
    return (Separation){axis.separation, convex_pair_normal(&pair, axis.normal),
                        convex_pair_offset(&pair, midway)};
}

Separation plane_separation(const Placed *a, const Placed *triangle) {
    Vec3 own_normal = ((const Triangle *)triangle->collider)->planes[0].normal;
    Vec3 normal = quat_rotate(triangle->pose.rotation, own_normal);
    Vec3 seen_from_a = quat_unrotate(a->pose.rotation, normal);
    float plane_offset = vec3_dot(normal, vec3_sub(triangle->pose.position, a->pose.position));
    float side = sign_of(plane_offset - vec3_dot(seen_from_a, a->collider->centre));
    Vec3 toward = vec3_scale(seen_from_a, side);
    float reach = vec3_dot(toward, collider_support(a->collider, toward));
    return (Separation){side * plane_offset - reach, vec3_scale(normal, side)};
}

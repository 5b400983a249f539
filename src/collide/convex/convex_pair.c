#include "collide/convex/convex_pair.h"

static bool should_swap(const Collider *first, const Collider *second) {
    static const int RANKS[] = {[COLLIDER_SPHERE] = 0,
                                [COLLIDER_CAPSULE] = 0,
                                [COLLIDER_MESH] = 1,
                                [COLLIDER_BOX] = 2,
                                [COLLIDER_HULL] = 2};
    int lead = RANKS[first->kind] - RANKS[second->kind];
    return lead != 0 ? lead > 0 : first->outer_radius > second->outer_radius;
}

void convex_pair_begin(ConvexPair *pair, const Placed *first, const Placed *second) {
    pair->swapped = should_swap(first->collider, second->collider);
    const Placed *a = pair->swapped ? second : first;
    const Placed *b = pair->swapped ? first : second;
    pair->collider_a = a->collider;
    pair->collider_b = b->collider;
    pair->a = a->collider->type->core(a->collider);
    pair->b = b->collider->type->core(b->collider);
    pair->to_world = b->pose.rotation;

    Transform a_in_b = transform_relative(b->pose, a->pose);
    Basis axes = basis_from_quat(a_in_b.rotation);
    pair->a_origin = a_in_b.position;
    pair->a_axes = axes;
    for (int i = 0; i < pair->a.corner_count; i++) {
        pair->a_corners[i] = vec3_add(a_in_b.position, basis_rotate(&axes, pair->a.corners[i]));
    }
    Vec3 b_in_a = transform_to_local(a->pose, b->pose.position);
    for (int i = 0; i < pair->a.face_count; i++) {
        Plane own = pair->a.planes[i];
        pair->a_planes[i] = (Plane){basis_rotate(&axes, own.normal), -plane_height(own, b_in_a)};
    }
    pair->a.corners = pair->a_corners;
    pair->a.planes = pair->a_planes;
}

Vec3 convex_pair_normal(const ConvexPair *pair, Vec3 normal) {
    return quat_rotate(pair->to_world, pair->swapped ? vec3_negate(normal) : normal);
}

Vec3 convex_pair_offset(const ConvexPair *pair, Vec3 point) {
    return quat_rotate(pair->to_world, pair->swapped ? point : vec3_sub(point, pair->a_origin));
}

bool convex_pair_finish(const ConvexPair *pair, Patch *patch, Manifold *manifold) {
    patch_reduce(patch);
    *manifold = (Manifold){convex_pair_normal(pair, patch->normal), patch->count};
    for (int i = 0; i < patch->count; i++) {
        manifold->points[i] = patch->points[i];
        manifold->points[i].offset = convex_pair_offset(pair, patch->points[i].offset);
    }
    return patch->count > 0;
}

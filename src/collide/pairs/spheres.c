#include "collide/pairs/pairs.h"
#include "collide/shapes/shapes.h"

// The manifold of a sphere A, whose surface is `separation` from B's along the normal.
static Manifold sphere_contact(float radius, Vec3 normal, float separation) {
    ManifoldPoint midway = {vec3_scale(normal, radius + separation / 2), separation};
    return (Manifold){.normal = normal, .point_count = 1, .points = {midway}};
}

// Spheres touch within the sum of their radii: separation = |pb - pa| - (ra + rb).
bool collide_spheres(const Placed *a, const Placed *b, float margin, Manifold *manifold) {
    Vec3 between = vec3_sub(b->pose.position, a->pose.position);
    float radius_a = sphere_radius(a->collider);
    float separation = vec3_length(between) - (radius_a + sphere_radius(b->collider));
    if (separation > margin) {
        return false;
    }
    *manifold = sphere_contact(radius_a, vec3_unit_or(between, VEC3_UP), separation);
    return true;
}

// On each axis, q = clamp(p, -h, h).
Vec3 box_nearest_point(Vec3 half_size, Vec3 point) {
    return (Vec3){clamp_float(point.x, -half_size.x, half_size.x),
                  clamp_float(point.y, -half_size.y, half_size.y),
                  clamp_float(point.z, -half_size.z, half_size.z)};
}

// For a point inside a box: the inward normal of the nearest face, and how far under it that is.
static Vec3 nearest_face_inward(Vec3 half_size, Vec3 point, float *depth) {
    Vec3 depths = vec3_sub(half_size, vec3_abs(point));
    *depth = min_float(depths.x, min_float(depths.y, depths.z));
    if (depths.y == *depth) {
        return (Vec3){0, -sign_of(point.y), 0};
    }
    return depths.x == *depth ? (Vec3){-sign_of(point.x), 0, 0} : (Vec3){0, 0, -sign_of(point.z)};
}

// In the box's frame, clamp the sphere's centre c to the box: separation = |clamp(c) - c| - r.
bool collide_sphere_box(const Placed *sphere, const Placed *box, float margin, Manifold *manifold) {
    Vec3 half_size = box_half_size(box->collider);
    Vec3 centre = transform_to_local(box->pose, sphere->pose.position);
    Vec3 to_box = vec3_sub(box_nearest_point(half_size, centre), centre);
    float radius = sphere_radius(sphere->collider);
    float distance = vec3_length(to_box);
    if (distance - radius > margin) {
        return false;
    }
    float depth = 0;
    Vec3 normal = distance > SHORTEST_DIRECTION ? vec3_unit(to_box)
                                                : nearest_face_inward(half_size, centre, &depth);
    *manifold =
        sphere_contact(radius, quat_rotate(box->pose.rotation, normal), distance - depth - radius);
    return true;
}

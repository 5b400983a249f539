// Overlaps, distances and sphere casts, for colliders of every kind.
#include "collide/manifold.h"
#include "collide/sat.h"
#include "collide/shapes.h"
#include "collide/time_of_impact.h"

typedef struct Nearest {
    Separation separation; // Its offset is from the origin of the whole of A.
    int part_b;
    bool found;
} Nearest;

static void keep_nearest(void *context, const PiecePair *pair) {
    Nearest *nearest = context;
    if (nearest->found && nearest->separation.distance <= 0) {
        return;
    }
    Separation own = convex_separation(&pair->a, &pair->b);
    if (own.distance <= nearest->separation.distance) {
        own.offset = vec3_add(pair->a.pose.position, own.offset);
        *nearest = (Nearest){own, pair->part_b, true};
    }
}

static bool is_finite_pose(Transform pose) {
    return vec3_is_finite(pose.position) && isfinite(quat_dot(pose.rotation, pose.rotation));
}

// The nearest pair of pieces within a distance, or else the first pair that overlaps.
static Nearest find_nearest(Placed a, Placed b, float within) {
    Nearest nearest = {.separation.distance = within};
    if (within >= 0 && is_finite_pose(a.pose) && is_finite_pose(b.pose)) {
        visit_piece_pairs(&a, &b, within, keep_nearest, &nearest);
    }
    return nearest;
}

bool collider_distance(const Collider *a, Transform pose_a, const Collider *b, Transform pose_b,
                       float within, ColliderGap *gap) {
    Nearest nearest = find_nearest((Placed){a, pose_a}, (Placed){b, pose_b}, within);
    if (nearest.found) {
        float distance = max_float(nearest.separation.distance, 0);
        Vec3 midway = vec3_add(pose_a.position, nearest.separation.offset);
        Vec3 half_way = vec3_scale(nearest.separation.normal, distance / 2);
        *gap = (ColliderGap){distance, vec3_sub(midway, half_way), vec3_add(midway, half_way)};
    }
    return nearest.found;
}

bool collider_overlaps(const Collider *a, Transform pose_a, const Collider *b, Transform pose_b) {
    return find_nearest((Placed){a, pose_a}, (Placed){b, pose_b}, 0).found;
}

bool collider_overlaps_sphere(const Collider *collider, Transform pose, Vec3 centre, float radius) {
    Sphere ball = sphere_make(radius);
    return radius >= 0 &&
           collider_overlaps(&ball.base, (Transform){centre, QUAT_IDENTITY}, collider, pose);
}

bool collider_cast_sphere(const Collider *collider, Transform pose, Ray ray, float radius,
                          RayHit *hit) {
    Vec3 end = vec3_add_scaled(ray.origin, ray.direction, ray.length);
    if (!(radius >= 0 && ray.length >= 0) || !isfinite(radius) || !vec3_is_finite(end) ||
        !is_finite_pose(pose)) {
        return false;
    }
    Sphere ball = sphere_make(radius);
    Sweep moving = {&ball.base, {ray.origin, QUAT_IDENTITY}, {end, QUAT_IDENTITY}};
    Nearest touch = find_nearest((Placed){&ball.base, moving.from}, (Placed){collider, pose}, 0);
    SweepHit first = {.normal = touch.separation.normal,
                      .point = vec3_add(ray.origin, touch.separation.offset),
                      .part_b = touch.part_b};
    if (!touch.found && !collide_sweep(&moving, &(Sweep){collider, pose, pose}, 0, &first)) {
        return false;
    }
    *hit = (RayHit){first.share * ray.length, first.point, vec3_negate(first.normal), first.part_b};
    return true;
}

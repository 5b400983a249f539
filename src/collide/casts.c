// Rays and moving shapes against one collider. Each is moved into the collider's frame, and meets
// the pieces of a mesh or a compound nearest first, so that a hit hides all that lie beyond it.
#include "collide/casts.h"

#include "collide/sat.h"
#include "collide/shapes.h"

// ---- Rays

// Most scenery is not turned.
static inline bool is_unturned(Quat rotation) {
    return rotation.x == 0 && rotation.y == 0 && rotation.z == 0;
}

static inline Ray ray_seen_from(Transform frame, Ray ray) {
    if (is_unturned(frame.rotation)) {
        return (Ray){vec3_sub(ray.origin, frame.position), ray.direction, ray.length};
    }
    return (Ray){transform_to_local(frame, ray.origin),
                 quat_unrotate(frame.rotation, ray.direction), ray.length};
}

static bool is_valid_ray(Ray ray) {
    return vec3_is_finite(vec3_add(ray.origin, ray.direction)) && ray.length >= 0;
}

static inline RayHit hit_in_world(Transform frame, Ray ray, const RayHit *local) {
    Vec3 normal =
        is_unturned(frame.rotation) ? local->normal : quat_rotate(frame.rotation, local->normal);
    return (RayHit){local->distance, vec3_add_scaled(ray.origin, ray.direction, local->distance),
                    normal, local->part};
}

bool collider_cast_ray(const Collider *collider, Transform pose, Ray ray, RayHit *hit) {
    Ray local = ray_seen_from(pose, ray);
    RayHit found = {0};
    if (!is_valid_ray(local) || !collider->type->cast_ray(collider, local, &found)) {
        return false;
    }
    *hit = hit_in_world(pose, ray, &found);
    return true;
}

void collider_cast_packet(const Placed *target, const Ray rays[PACKET_RAYS],
                          RayHit hits[PACKET_RAYS]) {
    const Collider *collider = target->collider;
    Ray local[PACKET_RAYS];
    for (int i = 0; i < PACKET_RAYS; i++) {
        local[i] = ray_seen_from(target->pose, rays[i]);
        hits[i] = (RayHit){.distance = INFINITY};
    }
    if (collider->kind == COLLIDER_MESH) {
        mesh_cast_packet(collider, local, hits);
    }
    for (int i = 0; i < PACKET_RAYS; i++) {
        if (collider->kind != COLLIDER_MESH &&
            !collider->type->cast_ray(collider, local[i], &hits[i])) {
            hits[i].distance = INFINITY;
        }
        if (hits[i].distance < INFINITY) {
            hits[i] = hit_in_world(target->pose, rays[i], &hits[i]);
        }
    }
}

typedef struct HitListing {
    const Placed *target;
    Ray ray, local;
    HitVisitor *visit;
    void *context;
} HitListing;

static void list_hit(void *context, const Piece *piece) {
    const HitListing *listing = context;
    RayHit own;
    if (collider_cast_ray(piece->collider, piece->pose, listing->local, &own)) {
        own.part = piece->index;
        RayHit hit = hit_in_world(listing->target->pose, listing->ray, &own);
        listing->visit(listing->context, &hit);
    }
}

void collider_visit_hits(const Placed *target, Ray ray, HitVisitor *visit, void *context) {
    HitListing listing = {target, ray, ray_seen_from(target->pose, ray), visit, context};
    if (is_valid_ray(listing.local)) {
        collider_visit_pieces_along(target->collider, &listing.local, VEC3_ZERO, list_hit,
                                    &listing);
    }
}

// ---- Shapes

enum { MAX_CAST_ADVANCES = 64 };

// A cast aims to leave this gap, so that there is still a direction between the nearest points,
// and it is content with the tolerance.
#define AIMED_GAP 1e-5F      // m
#define CAST_TOLERANCE 5e-5F // m

// All in the target's frame.
typedef struct ShapeCast {
    Placed shape; // Where it starts.
    Ray path;     // Of the middle of its bounds. It ends at the nearest hit so far.
    RayHit hit;
    bool found;
} ShapeCast;

static void keep_if_nearest(ShapeCast *cast, RayHit hit) {
    if (!cast->found || hit_precedes(&hit, &cast->hit)) {
        cast->hit = hit;
        cast->path.length = hit.distance;
        cast->found = true;
    }
}

// How far the shape can go before it reaches the plane that a gap lies along.
static float free_travel(const ShapeCast *cast, Separation gap) {
    float closing = vec3_dot(cast->path.direction, gap.normal);
    return closing > 0 ? max_float(gap.distance - AIMED_GAP, 0) / closing : INFINITY;
}

// The gap between convex shapes is a convex function of the distance gone, so Newton's method
// approaches its first zero from below, and a gap that has stopped closing never closes. Van den
// Bergen, "Ray Casting against General Convex Objects", 2004.
static void cast_at_piece(void *context, const Piece *piece) {
    ShapeCast *cast = context;
    Placed shape = cast->shape, target = {piece->collider, piece->pose};
    float distance = 0;
    bool has_advanced = false;
    if (piece->collider->kind == COLLIDER_MESH) {
        Separation plane = plane_separation(&shape, &target);
        has_advanced = plane.distance > 0;
        distance = has_advanced ? free_travel(cast, plane) : 0;
    }
    for (int i = 1; distance <= cast->path.length; i++, has_advanced = true) {
        shape.pose.position =
            vec3_add_scaled(cast->shape.pose.position, cast->path.direction, distance);
        Separation gap = convex_separation(&shape, &target);
        if (gap.distance <= (has_advanced ? CAST_TOLERANCE : 0) || i == MAX_CAST_ADVANCES) {
            Vec3 point = vec3_add(shape.pose.position, gap.offset);
            keep_if_nearest(cast, (RayHit){distance, point, vec3_negate(gap.normal), piece->index});
            return;
        }
        distance += free_travel(cast, gap);
    }
}

bool collider_cast_shape(const Collider *collider, Transform pose, Ray ray, const Collider *shape,
                         Quat rotation, RayHit *hit) {
    Ray local = ray_seen_from(pose, ray);
    Quat turn = quat_unit(quat_mul(quat_inverse(pose.rotation), rotation));
    if (shape == NULL || !collider_is_convex(shape) || !is_valid_ray(local) ||
        !isfinite(ray.length) || !isfinite(quat_dot(turn, turn))) {
        return false;
    }
    ShapeCast cast = {{shape, {local.origin, turn}}, local};
    Aabb bounds = aabb_grow(shape->type->bounds(shape, turn), CAST_TOLERANCE);
    cast.path.origin = vec3_add(local.origin, aabb_centre(bounds));
    collider_visit_pieces_along(collider, &cast.path, vec3_scale(aabb_size(bounds), 0.5F),
                                cast_at_piece, &cast);
    if (cast.found) {
        *hit = (RayHit){cast.hit.distance, transform_to_world(pose, cast.hit.point),
                        quat_rotate(pose.rotation, cast.hit.normal), cast.hit.part};
    }
    return cast.found;
}

bool collider_cast_sphere(const Collider *collider, Transform pose, Ray ray, float radius,
                          RayHit *hit) {
    SphereCollider ball = sphere_make(radius);
    return radius >= 0 && isfinite(radius) &&
           collider_cast_shape(collider, pose, ray, &ball.base, QUAT_IDENTITY, hit);
}

#include "collide/collider.h"

const char *collider_status_text(ColliderStatus status) {
    static const char *const texts[] = {
        [COLLIDER_OK] = "the collider is sound",
        [COLLIDER_NOT_FINITE] = "a number is NaN or infinite",
        [COLLIDER_TOO_SMALL] = "a size must be at least 0.1 mm",
        [COLLIDER_TOO_LARGE] = "a size or coordinate is over 1,000 km",
        [COLLIDER_FLAT_HULL] = "the hull is flat",
        [COLLIDER_BAD_INDEX] = "a triangle names a vertex that is not there",
        [COLLIDER_EMPTY] = "the shape is empty: it has no part, and no triangle with an area",
        [COLLIDER_TOO_MANY] = "there are over 4,194,304 points or triangles, or over 1,024 parts",
        [COLLIDER_BAD_PART] = "a compound's part must be a sphere, box, capsule or hull",
        [COLLIDER_BAD_DENSITY] = "a part's density is negative",
        [COLLIDER_BAD_ROTATION] = "a part's rotation is not a unit quaternion",
    };
    return (unsigned)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

void collider_destroy(Collider *collider) {
    if (collider != NULL && collider->type->release != NULL) {
        collider->type->release(collider);
    }
    free(collider);
}

ColliderKind collider_kind(const Collider *collider) {
    return collider->kind;
}

ColliderMass collider_mass(const Collider *collider) {
    return collider->type->mass(collider);
}

Aabb collider_bounds(const Collider *collider, Transform pose) {
    Aabb turned = collider->type->bounds(collider, pose.rotation);
    return (Aabb){vec3_add(turned.min, pose.position), vec3_add(turned.max, pose.position)};
}

bool collider_cast_ray(const Collider *collider, Transform pose, Ray ray, RayHit *hit) {
    Ray local = {transform_to_local(pose, ray.origin), quat_unrotate(pose.rotation, ray.direction),
                 ray.length};
    RayHit found = {0};
    if (!vec3_is_finite(vec3_add(local.origin, local.direction)) || !(ray.length >= 0) ||
        !collider->type->cast_ray(collider, local, &found)) {
        return false;
    }
    *hit = (RayHit){found.distance, vec3_add_scaled(ray.origin, ray.direction, found.distance),
                    quat_rotate(pose.rotation, found.normal), found.part};
    return true;
}

Vec3 collider_support(const Collider *collider, Vec3 direction) {
    Vec3 on_core = collider->type->support(collider, direction);
    return vec3_add_scaled(on_core, direction, collider->rounding);
}

void collider_visit_pieces(const Collider *collider, Aabb region, PieceVisitor *visit,
                           void *context) {
    if (collider_is_convex(collider)) {
        visit(context, &(Piece){collider, TRANSFORM_IDENTITY, 0});
    } else {
        collider->type->visit_pieces(collider, region, visit, context);
    }
}

void collider_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    collider->type->draw(collider, pose, colour, lines);
}

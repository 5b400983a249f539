// What can be asked of a collider of any kind.
#include "collide/collider.h"

#include "collide/sat.h"
#include "collide/shapes.h"

// ---- Through the class table

const char *collider_status_text(ColliderStatus status) {
    static const char *const TEXTS[] = {
        [COLLIDER_OK] = "the collider is sound",
        [COLLIDER_NOT_FINITE] = "a number is NaN or infinite",
        [COLLIDER_TOO_SMALL] = "a size must be at least 0.1 mm",
        [COLLIDER_TOO_LARGE] = "a size or coordinate is over 1,000 km",
        [COLLIDER_FLAT_HULL] = "the hull is flat",
        [COLLIDER_BAD_INDEX] = "a triangle names a vertex that is not there",
        [COLLIDER_EMPTY] = "the shape is empty: it has no part, and no triangle with an area",
        [COLLIDER_TOO_MANY] = "there are over 4,194,304 points or triangles, or over 1,024 parts",
        [COLLIDER_BAD_PART] = "a compound's part must be a sphere, box, capsule, cylinder or hull",
        [COLLIDER_BAD_DENSITY] = "a part's density is negative",
        [COLLIDER_BAD_ROTATION] = "a part's rotation is not a unit quaternion",
    };
    return (unsigned)status < COUNT_OF(TEXTS) ? TEXTS[status] : "unknown status";
}

void collider_destroy(Collider *collider) {
    if (collider != NULL && collider->type->release != NULL) {
        collider->type->release(collider);
    }
    if (collider != NULL && collider->materials != NULL) {
        free(collider->materials->numbers);
        ARRAY_FREE(&collider->materials->palette);
        free(collider->materials);
    }
    free(collider);
}

ColliderKind collider_kind(const Collider *collider) {
    return collider->kind;
}

ColliderMass collider_mass(const Collider *collider) {
    return collider->type->mass(collider);
}

float collider_hull_error(const Collider *collider) {
    return collider->hull_error;
}

Aabb collider_bounds(const Collider *collider, Transform pose) {
    Aabb turned = collider->type->bounds(collider, pose.rotation);
    return (Aabb){vec3_add(turned.min, pose.position), vec3_add(turned.max, pose.position)};
}

Vec3 collider_support(const Collider *collider, Vec3 direction) {
    Vec3 on_core = collider->type->support(collider, direction);
    return vec3_add_scaled(on_core, direction, collider->convex_radius);
}

void collider_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    collider->type->draw(collider, pose, colour, lines);
}

// ---- Pieces

typedef struct PieceVisit {
    const Collider *whole;
    PieceVisitor *visit;
    void *context;
} PieceVisit;

void collider_visit_piece(const Collider *collider, int index, PieceVisitor *visit, void *context) {
    if (collider_is_convex(collider)) {
        visit(context, &(Piece){collider, TRANSFORM_IDENTITY, 0});
    } else {
        collider->type->visit_piece(collider, index, visit, context);
    }
}

static void visit_item(void *context, int item) {
    const PieceVisit *visit = context;
    visit->whole->type->visit_piece(visit->whole, item, visit->visit, visit->context);
}

void collider_visit_pieces(const Collider *collider, Aabb region, PieceVisitor *visit,
                           void *context) {
    if (collider_is_convex(collider)) {
        collider_visit_piece(collider, 0, visit, context);
    } else {
        bvh_visit_region(collider->tree, region, visit_item,
                         &(PieceVisit){collider, visit, context});
    }
}

void collider_visit_pieces_along(const Collider *collider, const Ray *ray, Vec3 extent,
                                 PieceVisitor *visit, void *context) {
    if (collider_is_convex(collider)) {
        collider_visit_piece(collider, 0, visit, context);
    } else {
        bvh_visit_ray(collider->tree, ray, extent, visit_item,
                      &(PieceVisit){collider, visit, context});
    }
}

// ---- Distances and overlaps

typedef struct NearestPieces {
    Separation separation; // Its offset is from the origin of the whole of A.
    bool found;
} NearestPieces;

static void keep_nearest(void *context, const PiecePair *pair) {
    NearestPieces *nearest = context;
    if (nearest->found && nearest->separation.distance <= 0) {
        return;
    }
    Separation own = convex_separation(&pair->a, &pair->b);
    if (own.distance <= nearest->separation.distance) {
        own.offset = vec3_add(pair->a.pose.position, own.offset);
        *nearest = (NearestPieces){own, true};
    }
}

static bool is_finite_pose(Transform pose) {
    return vec3_is_finite(pose.position) && isfinite(quat_dot(pose.rotation, pose.rotation));
}

// The nearest pair of pieces within a distance, or else the first pair that overlaps.
static NearestPieces find_nearest(Placed a, Placed b, float within) {
    NearestPieces nearest = {.separation.distance = within};
    if (within >= 0 && is_finite_pose(a.pose) && is_finite_pose(b.pose)) {
        visit_piece_pairs(&a, &b, within, keep_nearest, &nearest);
    }
    return nearest;
}

bool collider_distance(const Collider *a, Transform pose_a, const Collider *b, Transform pose_b,
                       float within, ColliderGap *gap) {
    NearestPieces nearest = find_nearest((Placed){a, pose_a}, (Placed){b, pose_b}, within);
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
    SphereCollider ball = sphere_make(radius);
    return radius >= 0 &&
           collider_overlaps(&ball.base, (Transform){centre, QUAT_IDENTITY}, collider, pose);
}

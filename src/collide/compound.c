// The compound collider: convex parts in a BVH, with their combined mass properties.
#include "collide/bvh.h"
#include "collide/shapes.h"

typedef struct CompoundPart {
    Collider *collider;
    Transform pose;
} CompoundPart;

typedef struct CompoundCollider {
    Collider base;
    CompoundPart *parts;
    int part_count;
    Bvh tree;
    ColliderMass mass;
} CompoundCollider;

// ---- The class

static Aabb compound_bounds(const Collider *collider, Quat rotation) {
    const CompoundCollider *compound = (const CompoundCollider *)collider;
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < compound->part_count; i++) {
        const CompoundPart *part = &compound->parts[i];
        Transform turned = transform_compose((Transform){VEC3_ZERO, rotation}, part->pose);
        bounds = aabb_union(bounds, collider_bounds(part->collider, turned));
    }
    return bounds;
}

static ColliderMass compound_mass(const Collider *collider) {
    return ((const CompoundCollider *)collider)->mass;
}

static void cast_at_part(void *context, int item) {
    PieceCast *cast = context;
    const CompoundPart *part = &((const CompoundCollider *)cast->whole)->parts[item];
    RayHit hit;
    if (collider_cast_ray(part->collider, part->pose, cast->ray, &hit)) {
        hit.part = item;
        piece_cast_offer(cast, &hit);
    }
}

static bool compound_cast_ray(const Collider *collider, Ray ray, RayHit *hit) {
    PieceCast cast = {collider, ray, hit, false};
    bvh_visit_ray(collider->tree, &cast.ray, VEC3_ZERO, cast_at_part, &cast);
    return cast.found && !collider_overlaps_sphere(collider, TRANSFORM_IDENTITY, ray.origin, 0);
}

static Vec3 compound_support(const Collider *collider, Vec3 direction) {
    const CompoundCollider *compound = (const CompoundCollider *)collider;
    Vec3 best = collider->centre;
    for (int i = 0; i < compound->part_count; i++) {
        const CompoundPart *part = &compound->parts[i];
        Vec3 local = vec3_unit(quat_unrotate(part->pose.rotation, direction));
        Vec3 point = transform_to_world(part->pose, collider_support(part->collider, local));
        best = vec3_dot(point, direction) > vec3_dot(best, direction) ? point : best;
    }
    return best;
}

static void compound_draw(const Collider *collider, Transform pose, Colour colour,
                          DebugLines *lines) {
    const CompoundCollider *compound = (const CompoundCollider *)collider;
    for (int i = 0; i < compound->part_count; i++) {
        const CompoundPart *part = &compound->parts[i];
        collider_draw(part->collider, transform_compose(pose, part->pose), colour, lines);
    }
}

static void compound_visit_piece(const Collider *collider, int index, PieceVisitor *visit,
                                 void *context) {
    const CompoundPart *part = &((const CompoundCollider *)collider)->parts[index];
    visit(context, &(Piece){part->collider, part->pose, index});
}

static void compound_release(Collider *collider) {
    CompoundCollider *compound = (CompoundCollider *)collider;
    for (int i = 0; i < compound->part_count; i++) {
        collider_destroy(compound->parts[i].collider);
    }
    free(compound->parts);
    bvh_free(&compound->tree);
}

static const ColliderClass COMPOUND_CLASS = {
    .size = sizeof(CompoundCollider),
    .bounds = compound_bounds,
    .mass = compound_mass,
    .cast_ray = compound_cast_ray,
    .support = compound_support,
    .draw = compound_draw,
    .visit_piece = compound_visit_piece,
    .release = compound_release,
};

// ---- Construction

enum { MAX_PARTS = 1024 };

// How far the squared length of a part's rotation may be from 1.
#define ROTATION_TOLERANCE 0.01F

static ColliderStatus check_part(const ColliderPart *part) {
    if (part->collider == NULL || !collider_is_convex(part->collider)) {
        return COLLIDER_BAD_PART;
    }
    float rotation_size = quat_dot(part->pose.rotation, part->pose.rotation);
    if (!isfinite(part->density) || !isfinite(rotation_size)) {
        return COLLIDER_NOT_FINITE;
    }
    if (part->density < 0) {
        return COLLIDER_BAD_DENSITY;
    }
    if (fabsf(rotation_size - 1) > ROTATION_TOLERANCE) {
        return COLLIDER_BAD_ROTATION;
    }
    return shape_check_points(&part->pose.position, 1);
}

static ColliderStatus check_parts(const ColliderPart *parts, int count) {
    if (parts == NULL || count <= 0) {
        return COLLIDER_EMPTY;
    }
    ColliderStatus found = count > MAX_PARTS ? COLLIDER_TOO_MANY : COLLIDER_OK;
    for (int i = 0; i < count && found == COLLIDER_OK; i++) {
        found = check_part(&parts[i]);
    }
    return found;
}

static double mass_of(const ColliderPart *part) {
    double density = part->density > 0 ? (double)part->density : 1;
    return density * (double)collider_mass(part->collider).volume;
}

static Vec3 centre_of(const CompoundPart *part) {
    return transform_to_world(part->pose, part->collider->centre);
}

// The parallel axis theorem: I += fraction (R I_part R^T + |d|^2 E - d d^T).
static void add_part_inertia(ColliderMass *whole, const CompoundPart *part, float fraction) {
    ColliderMass own = collider_mass(part->collider);
    Basis tensor = {{own.inertia[0], own.inertia[1], own.inertia[2]}};
    Basis inverse = basis_from_quat(quat_inverse(part->pose.rotation));
    for (int row = 0; row < 3; row++) {
        Vec3 turned = basis_unrotate(&inverse, basis_rotate(&tensor, inverse.axes[row]));
        whole->inertia[row] = vec3_add_scaled(whole->inertia[row], turned, fraction);
    }
    shape_add_point_inertia(whole->inertia, vec3_sub(centre_of(part), whole->centre), fraction);
    whole->volume += own.volume;
}

// The centre of mass is the mean of the parts' centres, each weighted by its fraction of the mass.
static ColliderMass combine_masses(const CompoundCollider *compound, const ColliderPart *given) {
    double total = 0;
    for (int i = 0; i < compound->part_count; i++) {
        total += mass_of(&given[i]);
    }
    ColliderMass whole = {0};
    for (int i = 0; i < compound->part_count; i++) {
        float fraction = (float)(mass_of(&given[i]) / total);
        whole.centre = vec3_add_scaled(whole.centre, centre_of(&compound->parts[i]), fraction);
    }
    for (int i = 0; i < compound->part_count; i++) {
        add_part_inertia(&whole, &compound->parts[i], (float)(mass_of(&given[i]) / total));
    }
    return whole;
}

static void measure(CompoundCollider *compound) {
    Collider *base = &compound->base;
    base->centre = compound->mass.centre;
    base->is_many_sided = true;
    base->inner_radius = INFINITY;
    Aabb *boxes = NEW(Aabb, compound->part_count);
    for (int i = 0; i < compound->part_count; i++) {
        const CompoundPart *part = &compound->parts[i];
        float radius = vec3_distance(centre_of(part), base->centre) + part->collider->outer_radius;
        base->outer_radius = max_float(base->outer_radius, radius);
        base->inner_radius = min_float(base->inner_radius, part->collider->inner_radius);
        base->hull_error = max_float(base->hull_error, part->collider->hull_error);
        boxes[i] = collider_bounds(part->collider, part->pose);
    }
    compound->tree = bvh_build(boxes, compound->part_count);
    free(boxes);
}

Collider *collider_create_compound(const ColliderPart *parts, int count, ColliderStatus *status) {
    if (!shape_report(check_parts(parts, count), status)) {
        return NULL;
    }
    CompoundCollider *compound = NEW(CompoundCollider, 1);
    compound->base =
        (Collider){.type = &COMPOUND_CLASS, .tree = &compound->tree, .kind = COLLIDER_COMPOUND};
    compound->parts = NEW(CompoundPart, count);
    compound->part_count = compound->base.part_count = count;
    for (int i = 0; i < count; i++) {
        Transform pose = {parts[i].pose.position, quat_unit(parts[i].pose.rotation)};
        compound->parts[i] = (CompoundPart){shape_clone(parts[i].collider), pose};
    }
    compound->mass = combine_masses(compound, parts);
    measure(compound);
    return &compound->base;
}

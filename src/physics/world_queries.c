// Ray casts, sphere casts and overlap tests against a whole world. The broadphase offers the bodies
// that are near, in any order, and each is then tested itself.
#include "collide/shapes.h"
#include "physics/world.h"

PhysicsFilter physics_filter_defaults(void) {
    return (PhysicsFilter){.mask = UINT32_MAX};
}

static bool passes(const PhysicsWorld *world, const PhysicsFilter *filter, int index) {
    return (filter->triggers || !world_body(world, index)->def.trigger) &&
           !handle_equal(filter->ignore, world_handle(world, index));
}

// ---- Casts

typedef struct Cast {
    const PhysicsWorld *world;
    PhysicsFilter filter;
    Ray ray;
    float radius; // m; 0 for a plain ray
    int nearest;
    RayHit hit;
} Cast;

static void cast_at_body(void *context, int index) {
    Cast *cast = context;
    if (!passes(cast->world, &cast->filter, index)) {
        return;
    }
    const Body *body = world_body(cast->world, index);
    RayHit hit;
    bool hits =
        cast->radius > 0
            ? collider_cast_sphere(body->def.collider, body->pose, cast->ray, cast->radius, &hit)
            : collider_cast_ray(body->def.collider, body->pose, cast->ray, &hit);
    // The lower index wins a tie, so that the order of the offers does not matter.
    if (hits && (hit.distance < cast->hit.distance ||
                 (hit.distance == cast->hit.distance && index < cast->nearest))) {
        cast->nearest = index;
        cast->hit = hit;
    }
}

static bool can_cast(PhysicsRay ray, float radius) {
    const float max_component = 2; // A unit vector's are at most 1, but for rounding.
    return vector_within(ray.origin, MAX_COORDINATE) &&
           vector_within(ray.direction, max_component) && vec3_length_squared(ray.direction) > 0 &&
           isfinite(ray.length) && ray.length >= 0 && radius >= 0 && radius <= MAX_COORDINATE;
}

bool physics_cast_sphere(const PhysicsWorld *world, PhysicsRay ray, float radius,
                         PhysicsFilter filter, PhysicsHit *hit) {
    if (!can_cast(ray, radius)) {
        return false;
    }
    Ray path = {ray.origin, ray.direction, min_float(ray.length, MAX_COORDINATE)};
    Cast cast = {world, filter, path, radius, NO_INDEX, .hit.distance = INFINITY};
    broadphase_visit_ray(world->broadphase, path, radius, filter.mask, cast_at_body, &cast);
    if (cast.nearest == NO_INDEX) {
        return false;
    }
    *hit = (PhysicsHit){
        .body = world_handle(world, cast.nearest),
        .user = world_body(world, cast.nearest)->def.user,
        .point = cast.hit.point,
        .normal = cast.hit.normal,
        .distance = cast.hit.distance,
    };
    return true;
}

bool physics_cast_ray(const PhysicsWorld *world, PhysicsRay ray, PhysicsFilter filter,
                      PhysicsHit *hit) {
    return physics_cast_sphere(world, ray, 0, filter, hit);
}

// ---- Overlaps

typedef struct Overlap {
    const PhysicsWorld *world;
    PhysicsFilter filter;
    Placed shape;
    PhysicsBody *found;
    int count, capacity;
} Overlap;

// Keeps the list in order, and drops its highest index when it is full.
static void insert_in_order(Overlap *overlap, PhysicsBody body) {
    int place = overlap->count;
    while (place > 0 && overlap->found[place - 1].index > body.index) {
        place--;
    }
    if (place < overlap->capacity) {
        overlap->count = min_int(overlap->count + 1, overlap->capacity);
        COPY_ITEMS(overlap->found + place + 1, overlap->found + place, overlap->count - 1 - place);
        overlap->found[place] = body;
    }
}

static void overlap_body(void *context, int index) {
    Overlap *overlap = context;
    if (!passes(overlap->world, &overlap->filter, index)) {
        return;
    }
    const Body *body = world_body(overlap->world, index);
    const Placed *shape = &overlap->shape;
    if (collider_overlaps(shape->collider, shape->pose, body->def.collider, body->pose)) {
        insert_in_order(overlap, world_handle(overlap->world, index));
    }
}

int physics_overlap(const PhysicsWorld *world, const Collider *collider, Transform pose,
                    PhysicsFilter filter, PhysicsBody *bodies, int capacity) {
    if (collider == NULL || validate_pose(pose) != PHYSICS_OK) {
        return 0;
    }
    pose.rotation = quat_unit(pose.rotation);
    Overlap overlap = {world, filter, {collider, pose}, .found = bodies, .capacity = capacity};
    Aabb box = collider_bounds(collider, pose);
    broadphase_visit_box(world->broadphase, box, filter.mask, overlap_body, &overlap);
    return overlap.count;
}

int physics_overlap_sphere(const PhysicsWorld *world, Vec3 centre, float radius,
                           PhysicsFilter filter, PhysicsBody *bodies, int capacity) {
    if (!(radius >= 0 && radius <= MAX_COORDINATE)) {
        return 0;
    }
    SphereCollider ball = sphere_make(radius);
    Transform pose = {centre, QUAT_IDENTITY};
    return physics_overlap(world, &ball.base, pose, filter, bodies, capacity);
}

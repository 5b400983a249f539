// Casts and overlap tests against a whole world. The broadphase offers the bodies that are near,
// and each is then tested itself. The lower index wins a tie, so that their order does not matter.
#include "physics/world_queries.h"

#include "collide/casts.h"
#include "collide/shapes.h"
#include "physics/world.h"

PhysicsFilter physics_filter_defaults(void) {
    return (PhysicsFilter){.mask = UINT32_MAX};
}

static bool passes(const PhysicsWorld *world, const PhysicsFilter *filter, int index) {
    return (filter->triggers || !world_body(world, index)->def.trigger) &&
           !handle_equal(filter->ignore, world_handle(world, index));
}

static Placed placed_body(const PhysicsWorld *world, int index) {
    const Body *body = world_body(world, index);
    return (Placed){body->def.collider, body->pose};
}

// ---- Casts

// Two hits on one body that are nearer together than this are one, on an edge between its parts.
#define SAME_HIT_DISTANCE 1e-4F // m

// A cast that has hit still looks this much farther, so that rounding hides no tie from it.
#define TIE_ALLOWANCE 1.0001F

#define NO_HIT ((PhysicsHit){.distance = INFINITY})

typedef struct Cast {
    const PhysicsWorld *world;
    PhysicsFilter filter;
    Ray ray;               // It ends just past the farthest hit that is still of use.
    const Collider *shape; // NULL for a plain ray
    Quat rotation;
    PhysicsHit *hits; // Nearest first.
    int count, capacity;
    int body; // The one being tested.
} Cast;

static inline bool can_cast(PhysicsRay ray) {
    const float max_component = 2; // A unit vector's are at most 1, but for rounding.
    return vector_within(ray.origin, MAX_COORDINATE) &&
           vector_within(ray.direction, max_component) && vec3_length_squared(ray.direction) > 0 &&
           isfinite(ray.length) && ray.length >= 0;
}

static Ray path_of(PhysicsRay ray) {
    return (Ray){ray.origin, ray.direction, min_float(ray.length, MAX_COORDINATE)};
}

static bool comes_before(const RayHit *hit, int index, const PhysicsHit *other) {
    return hit->distance < other->distance ||
           (hit->distance == other->distance && index < other->body.index);
}

static inline PhysicsHit hit_on_body(const PhysicsWorld *world, int index, const RayHit *hit) {
    return (PhysicsHit){world_handle(world, index),
                        world_body(world, index)->def.user,
                        hit->point,
                        hit->normal,
                        hit->distance,
                        hit->part};
}

static bool repeats_hit(const Cast *cast, const RayHit *hit) {
    for (int i = 0; i < cast->count; i++) {
        if (cast->hits[i].body.index == cast->body &&
            fabsf(cast->hits[i].distance - hit->distance) < SAME_HIT_DISTANCE) {
            return true;
        }
    }
    return false;
}

// Keeps the list in order, and drops its farthest hit when it is full.
static void insert_hit(void *context, const RayHit *hit) {
    Cast *cast = context;
    int place = cast->count;
    while (place > 0 && comes_before(hit, cast->body, &cast->hits[place - 1])) {
        place--;
    }
    if (place == cast->capacity || repeats_hit(cast, hit)) {
        return;
    }
    cast->count = min_int(cast->count + 1, cast->capacity);
    COPY_ITEMS(cast->hits + place + 1, cast->hits + place, cast->count - 1 - place);
    cast->hits[place] = hit_on_body(cast->world, cast->body, hit);
    if (cast->count == cast->capacity) {
        float farthest = cast->hits[cast->count - 1].distance;
        cast->ray.length = min_float(cast->ray.length, farthest * TIE_ALLOWANCE);
    }
}

static void find_first_hit(void *context, int index) {
    Cast *cast = context;
    if (!passes(cast->world, &cast->filter, index)) {
        return;
    }
    Placed body = placed_body(cast->world, index);
    RayHit hit;
    if (cast->shape == NULL ? collider_cast_ray(body.collider, body.pose, cast->ray, &hit)
                            : collider_cast_shape(body.collider, body.pose, cast->ray, cast->shape,
                                                  cast->rotation, &hit)) {
        cast->body = index;
        insert_hit(cast, &hit);
    }
}

static void find_every_hit(void *context, int index) {
    Cast *cast = context;
    if (passes(cast->world, &cast->filter, index)) {
        Placed body = placed_body(cast->world, index);
        cast->body = index;
        collider_visit_hits(&body, cast->ray, insert_hit, cast);
    }
}

static int run_cast(Cast *cast, PhysicsRay ray, Vec3 extent, ProxyVisitor *find) {
    if (can_cast(ray) && cast->capacity > 0) {
        cast->ray = path_of(ray);
        broadphase_visit_ray(cast->world->broadphase, &cast->ray, extent, cast->filter.mask, find,
                             cast);
    }
    return cast->count;
}

bool physics_cast_ray(const PhysicsWorld *world, PhysicsRay ray, PhysicsFilter filter,
                      PhysicsHit *hit) {
    Cast cast = {world, filter, .hits = hit, .capacity = 1};
    return run_cast(&cast, ray, VEC3_ZERO, find_first_hit) > 0;
}

int physics_cast_ray_all(const PhysicsWorld *world, PhysicsRay ray, PhysicsFilter filter,
                         PhysicsHit *hits, int capacity) {
    Cast cast = {world, filter, .hits = hits, .capacity = capacity};
    return run_cast(&cast, ray, VEC3_ZERO, find_every_hit);
}

bool physics_cast_shape(const PhysicsWorld *world, PhysicsRay ray, const Collider *shape,
                        Quat rotation, PhysicsFilter filter, PhysicsHit *hit) {
    if (shape == NULL || validate_pose((Transform){VEC3_ZERO, rotation}) != PHYSICS_OK) {
        return false;
    }
    Cast cast = {world, filter, .shape = shape, quat_unit(rotation), hit, .capacity = 1};
    Aabb bounds = aabb_grow(shape->type->bounds(shape, cast.rotation), SAME_HIT_DISTANCE);
    Vec3 extent = vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max));
    return run_cast(&cast, ray, extent, find_first_hit) > 0;
}

bool physics_cast_sphere(const PhysicsWorld *world, PhysicsRay ray, float radius,
                         PhysicsFilter filter, PhysicsHit *hit) {
    if (radius == 0) {
        return physics_cast_ray(world, ray, filter, hit);
    }
    SphereCollider ball = sphere_make(radius);
    return radius > 0 && radius <= MAX_COORDINATE &&
           physics_cast_shape(world, ray, &ball.base, QUAT_IDENTITY, filter, hit);
}

// ---- Packets of rays

typedef struct PacketCast {
    const PhysicsWorld *world;
    PhysicsFilter filter;
    Ray rays[PACKET_RAYS];
    PhysicsHit *hits;
} PacketCast;

static void cast_packet_at_body(void *context, int index) {
    PacketCast *cast = context;
    if (!passes(cast->world, &cast->filter, index)) {
        return;
    }
    Placed body = placed_body(cast->world, index);
    RayHit hits[PACKET_RAYS];
    collider_cast_packet(&body, cast->rays, hits);
    for (int i = 0; i < PACKET_RAYS; i++) {
        if (comes_before(&hits[i], index, &cast->hits[i])) {
            cast->hits[i] = hit_on_body(cast->world, index, &hits[i]);
        }
    }
}

void physics_cast_packet(const PhysicsWorld *world, const PhysicsRay rays[PACKET_RAYS],
                         PhysicsFilter filter, PhysicsHit hits[PACKET_RAYS]) {
    PacketCast cast = {world, filter, .hits = hits};
    Aabb region = AABB_EMPTY;
    bool all_valid = true;
    for (int i = 0; i < PACKET_RAYS; i++) {
        hits[i] = NO_HIT;
        cast.rays[i] = path_of(rays[i]);
        region = aabb_union(region, ray_bounds(cast.rays[i]));
        all_valid = all_valid && can_cast(rays[i]);
    }
    if (all_valid) {
        broadphase_visit_box(world->broadphase, aabb_grow(region, SAME_HIT_DISTANCE), filter.mask,
                             cast_packet_at_body, &cast);
    }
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

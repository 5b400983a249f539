// The load of a race, with no game: eight hulls that circle at 70 m/s between a road mesh and a
// wall mesh, among triggers and sleeping crates.
#include "base/maths.h"
#include "base/memory.h"
#include "bench/bench.h"
#include "hover/collide.h"
#include "hover/physics.h"

#define RADIUS 600.0F // m
#define HALF_WIDTH 7.0F
#define SPEED 70.0F // m/s
#define MASS 600.0F // kg

enum { SEGMENTS = 800, CRAFT = 8, TRIGGERS = 150, CRATES = 30, STEPS = 120, SAMPLES = 101 };

static Vec3 on_ring(float fraction, float outward, float height) {
    float angle = 2 * PI * fraction;
    return (Vec3){(RADIUS + outward) * cosf(angle), height, (RADIUS + outward) * sinf(angle)};
}

// A band between two circles, each given as (outward, height).
static Collider *make_band(Vec2 one, Vec2 other) {
    static Vec3 vertices[2 * SEGMENTS];
    static int indices[6 * SEGMENTS];
    const int corners[] = {0, 1, 2, 1, 3, 2};
    for (int i = 0; i < SEGMENTS; i++) {
        vertices[2 * i] = on_ring((float)i / SEGMENTS, one.x, one.y);
        vertices[2 * i + 1] = on_ring((float)i / SEGMENTS, other.x, other.y);
        for (int k = 0; k < COUNT_OF(corners); k++) {
            indices[6 * i + k] = (2 * i + corners[k]) % (2 * SEGMENTS);
        }
    }
    return collider_create_mesh(vertices, 2 * SEGMENTS, indices, 2 * SEGMENTS, NULL);
}

// Spreads bodies evenly over a fraction of the ring, heading along it.
static void add_along(PhysicsWorld *world, PhysicsBodyDef def, int count, float span, Vec2 at) {
    float speed = vec3_length(def.velocity);
    for (int i = 0; i < count; i++) {
        Vec3 position = on_ring(span * (float)i / (float)count, at.x, at.y);
        Vec3 forward = vec3_unit(vec3_cross(position, VEC3_UP));
        def.pose = (Transform){position, quat_facing(forward, VEC3_UP)};
        def.velocity = vec3_scale(forward, speed);
        PhysicsBody body;
        physics_body_create(world, &def, &body);
    }
}

enum { HULL, ROAD, WALL, PAD, CRATE, SHAPES };

static PhysicsWorld *make_world(Collider *const *shapes) {
    PhysicsWorldDef settings = physics_world_defaults();
    PhysicsWorld *world = NULL;
    physics_world_create(&settings, &world);
    PhysicsBodyDef defs[SHAPES];
    for (int i = 0; i < SHAPES; i++) {
        defs[i] = physics_body_defaults();
        defs[i].collider = shapes[i];
        defs[i].type = i == HULL || i == CRATE ? PHYSICS_DYNAMIC : PHYSICS_STATIC;
        defs[i].trigger = i == PAD;
        defs[i].start_asleep = i == CRATE;
    }
    defs[HULL].mass = MASS;
    defs[HULL].velocity.x = SPEED;
    defs[HULL].spin = (Vec3){0.001F, -SPEED / RADIUS, 0};
    add_along(world, defs[HULL], CRAFT, 0.04F, (Vec2){0, 1});
    add_along(world, defs[PAD], TRIGGERS, 1, (Vec2){0, 1});
    add_along(world, defs[CRATE], CRATES, 1, (Vec2){-5, 0.7F});
    PhysicsBody body;
    physics_body_create(world, &defs[ROAD], &body);
    physics_body_create(world, &defs[WALL], &body);
    return world;
}

// Holds each hull up, and on its circle.
static void steer(PhysicsWorld *world) {
    PhysicsBody craft = NO_HANDLE;
    for (int i = 0; i < CRAFT && physics_body_next(world, &craft); i++) {
        Vec3 outward = vec3_on_plane(physics_body_centre_of_mass(world, craft), VEC3_UP);
        Vec3 pull = vec3_scale(outward, -square(SPEED / RADIUS));
        pull.y = STANDARD_GRAVITY;
        physics_apply_force(world, craft, vec3_scale(pull, MASS));
    }
}

BENCHMARK(small_world, "physics-race") {
    Collider *shapes[SHAPES] = {
        [HULL] = collider_create_box((Vec3){2, 0.8F, 3.6F}, NULL),
        [ROAD] = make_band((Vec2){-HALF_WIDTH, 0}, (Vec2){HALF_WIDTH, 0}),
        [WALL] = make_band((Vec2){HALF_WIDTH, 0}, (Vec2){HALF_WIDTH, 3}),
        [PAD] = collider_create_box((Vec3){4, 2, 4}, NULL),
        [CRATE] = collider_create_box((Vec3){1.4F, 1.4F, 1.4F}, NULL),
    };
    PhysicsWorld *world = make_world(shapes);
    double samples[SAMPLES];
    long allocations = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        allocations = sample == SAMPLES / 2 ? memory_allocation_count() : allocations;
        double start = bench_cpu_ms();
        for (int step = 0; step < STEPS; step++) {
            steer(world);
            physics_step(world);
        }
        samples[sample] = (bench_cpu_ms() - start) * 1000 / STEPS;
    }
    allocations = memory_allocation_count() - allocations;
    bench_figure(bench, "step_us", bench_median(samples, SAMPLES));
    int awake = physics_counts(world).awake_bodies;
    physics_world_destroy(world);
    for (int i = 0; i < SHAPES; i++) {
        collider_destroy(shapes[i]);
    }
    return (allocations == 0 && awake == CRAFT) ||
           error_set(&bench->error, "%ld allocations, and %d bodies awake", allocations, awake);
}

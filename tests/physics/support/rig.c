#include "physics/support/rig.h"

static PhysicsWorld *world;
static ARRAY(Collider *) colliders;

void rig_reset(void) {
    physics_world_destroy(world);
    world = NULL;
    for (int i = 0; i < colliders.count; i++) {
        collider_destroy(colliders.items[i]);
    }
    ARRAY_FREE(&colliders);
}

PhysicsWorld *rig_world(void) {
    if (world == NULL) {
        PhysicsWorldDef def = physics_world_defaults();
        def.sleep = false;
        ck_assert_int_eq(physics_world_create(&def, &world), PHYSICS_OK);
        atexit(rig_reset);
    }
    return world;
}

static void configure(PhysicsWorldDef def) {
    ck_assert_int_eq(physics_world_configure(rig_world(), &def), PHYSICS_OK);
}

void rig_set_gravity(Vec3 gravity) {
    PhysicsWorldDef def = physics_world_settings(rig_world());
    def.gravity = gravity;
    configure(def);
}

void rig_set_rate(float steps_a_second) {
    PhysicsWorldDef def = physics_world_settings(rig_world());
    def.time_step = 1 / steps_a_second;
    configure(def);
}

void rig_allow_sleep(void) {
    PhysicsWorldDef def = physics_world_settings(rig_world());
    def.sleep = true;
    configure(def);
}

const Collider *rig_keep(Collider *collider) {
    ASSERT_THAT(collider != NULL, "the collider was refused");
    ARRAY_PUSH(&colliders, collider);
    return collider;
}

PhysicsBodyDef rig_shape(Collider *collider, Vec3 position) {
    PhysicsBodyDef def = physics_body_defaults();
    def.collider = rig_keep(collider);
    def.pose.position = position;
    return def;
}

PhysicsBodyDef rig_ball(float radius, Vec3 position) {
    return rig_shape(collider_create_sphere(radius, NULL), position);
}

PhysicsBodyDef rig_box(Vec3 size, Vec3 position) {
    return rig_shape(collider_create_box(size, NULL), position);
}

PhysicsBodyDef rig_cube(Vec3 position) {
    return rig_box((Vec3){1, 1, 1}, position);
}

PhysicsBodyDef rig_fixed(PhysicsBodyDef def) {
    def.type = PHYSICS_STATIC;
    return def;
}

PhysicsBodyDef rig_ground(float friction) {
    PhysicsBodyDef def = rig_fixed(rig_box((Vec3){400, 1, 400}, (Vec3){0, -0.5F, 0}));
    def.material.friction = friction;
    return def;
}

PhysicsBodyDef rig_grid(int cells, float cell) {
    Vec3Array vertices = {0};
    IntArray indices = {0};
    int side = cells + 1;
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        int column = i % side;
        ARRAY_PUSH(&vertices,
                   (Vec3){(row - cells / 2.0F) * cell, 0, (column - cells / 2.0F) * cell});
        const int corners[] = {i, i + 1, i + side + 1, i, i + side + 1, i + side};
        for (int k = 0; k < COUNT_OF(corners) && row < cells && column < cells; k++) {
            ARRAY_PUSH(&indices, corners[k]);
        }
    }
    Collider *mesh = collider_create_mesh(vertices.items, vertices.count, indices.items,
                                          indices.count / 3, NULL);
    ARRAY_FREE(&vertices);
    ARRAY_FREE(&indices);
    return rig_fixed(rig_shape(mesh, VEC3_ZERO));
}

PhysicsBody rig_add(PhysicsBodyDef def) {
    PhysicsBody body = NO_HANDLE;
    PhysicsStatus status = physics_body_create(rig_world(), &def, &body);
    ASSERT_THAT(status == PHYSICS_OK, "%s", physics_status_text(status));
    return body;
}

PhysicsJoint rig_join(PhysicsJointType type, PhysicsBody a, Vec3 anchor_a, PhysicsBody b,
                      Vec3 anchor_b) {
    PhysicsJointDef def = physics_joint_defaults();
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    def.anchor_a = anchor_a;
    def.anchor_b = anchor_b;
    PhysicsJoint joint = NO_HANDLE;
    ck_assert_int_eq(physics_joint_create(rig_world(), &def, &joint), PHYSICS_OK);
    return joint;
}

void rig_step(void) {
    physics_step(rig_world());
}

float rig_time_step(void) {
    return physics_world_settings(rig_world()).time_step;
}

void rig_run(float seconds) {
    for (long steps = lroundf(seconds / rig_time_step()); steps > 0; steps--) {
        rig_step();
    }
}

PhysicsBodyState rig_state(PhysicsBody body) {
    PhysicsBodyState state = {0};
    ASSERT_THAT(physics_body_state(world, body, &state) == PHYSICS_OK, "the body is gone");
    return state;
}

Vec3 rig_position(PhysicsBody body) {
    return rig_state(body).centre_of_mass;
}

Vec3 rig_velocity(PhysicsBody body) {
    return rig_state(body).velocity;
}

Vec3 rig_spin(PhysicsBody body) {
    return rig_state(body).spin;
}

Vec3 rig_momentum(void) {
    Vec3 sum = VEC3_ZERO;
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        sum = vec3_add_scaled(sum, rig_velocity(body), rig_state(body).mass);
    }
    return sum;
}

Vec3 rig_angular_momentum(void) {
    Vec3 sum = VEC3_ZERO;
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        PhysicsBodyState state = rig_state(body);
        sum = vec3_add_scaled(sum, vec3_cross(state.centre_of_mass, state.velocity), state.mass);
        sum = vec3_add(sum, state.angular_momentum);
    }
    return sum;
}

float rig_energy(void) {
    Vec3 gravity = physics_world_settings(world).gravity;
    float sum = 0;
    for (PhysicsBody body = NO_HANDLE; physics_body_next(world, &body);) {
        PhysicsBodyState state = rig_state(body);
        sum += state.kinetic_energy - state.mass * vec3_dot(gravity, state.centre_of_mass);
    }
    return sum;
}

int rig_event_count(PhysicsEventType type) {
    int count = 0;
    const PhysicsEvent *events = physics_events(world, &count);
    int matching = 0;
    for (int i = 0; i < count; i++) {
        matching += events[i].type == type;
    }
    return matching;
}

Quat rig_random_rotation(Random *random) {
    Vec3 axis = vec3_unit_or(random_in_ball(random, 1), VEC3_UP);
    return quat_from_axis_angle(axis, random_between(random, -PI, PI));
}

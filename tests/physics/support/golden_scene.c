#include "physics/support/golden_scene.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#define PITCH 0.95F // m

enum { FLOOR_SIDE = 17, LAYERS = 4 };

static Collider *make_bumpy_floor(Random *random) {
    Vec3 vertices[FLOOR_SIDE * FLOOR_SIDE];
    int indices[6 * FLOOR_SIDE * FLOOR_SIDE];
    int count = 0;
    for (int i = 0; i < COUNT_OF(vertices); i++) {
        int row = i / FLOOR_SIDE;
        int column = i % FLOOR_SIDE;
        vertices[i] = (Vec3){3.0F * row - 24, random_between(random, -0.1F, 0), 3.0F * column - 24};
        const int steps[] = {0, 1, FLOOR_SIDE + 1, 0, FLOOR_SIDE + 1, FLOOR_SIDE};
        for (int k = 0; k < COUNT_OF(steps) && max_int(row, column) < FLOOR_SIDE - 1; k++) {
            indices[count++] = i + steps[k];
        }
    }
    return collider_create_mesh(vertices, COUNT_OF(vertices), indices, count / 3, NULL);
}

static void make_shapes(GoldenScene *scene, Random *random) {
    Vec3 corners[10];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = vec3_scale(vec3_unit(random_in_ball(random, 1)), 0.5F);
    }
    scene->shapes[0] = collider_create_sphere(0.45F, NULL);
    scene->shapes[1] = collider_create_box((Vec3){0.8F, 0.6F, 0.7F}, NULL);
    scene->shapes[2] = collider_create_capsule(0.2F, 0.5F, NULL);
    scene->shapes[3] = collider_create_hull(corners, COUNT_OF(corners), NULL);
    const ColliderPart parts[] = {{scene->shapes[1], TRANSFORM_IDENTITY, 1},
                                  {scene->shapes[2], {{0.3F, 0, 0}, QUAT_IDENTITY}, 2}};
    scene->shapes[4] = collider_create_compound(parts, COUNT_OF(parts), NULL);
    scene->shapes[5] = collider_create_cylinder(0.4F, 0.6F, NULL);
    scene->scenery[0] = make_bumpy_floor(random);
    scene->scenery[1] = collider_create_box((Vec3){4, 1, 0.3F}, NULL);
    scene->scenery[2] = collider_create_sphere(2, NULL);
}

static PhysicsBody add(PhysicsWorld *world, const PhysicsBodyDef *def) {
    PhysicsBody body = NO_HANDLE;
    physics_body_create(world, def, &body);
    return body;
}

static void add_scenery(GoldenScene *scene) {
    for (int i = 0; i < GOLDEN_SCENERY; i++) {
        PhysicsBodyDef def = physics_body_defaults();
        def.collider = scene->scenery[i];
        def.type = i == 1 ? PHYSICS_KINEMATIC : PHYSICS_STATIC;
        def.spin.y = 1;
        def.trigger = i == 2;
        add(scene->world, &def);
    }
}

static PhysicsBodyDef describe_body(const GoldenScene *scene, Random *random, Vec3 position) {
    PhysicsBodyDef def = physics_body_defaults();
    int kind = random_below(random, 3 * GOLDEN_SHAPES); // Mostly balls and boxes.
    def.collider = scene->shapes[kind < GOLDEN_SHAPES ? kind : kind % 2];
    def.pose.position = position;
    def.pose.rotation = quat_from_axis_angle(VEC3_UP, random_between(random, -0.3F, 0.3F));
    def.velocity = random_in_ball(random, 1);
    def.velocity.y -= random_chance(random, 0.01F) ? 100 : 2;
    def.spin = random_in_ball(random, 1);
    def.mass = random_between(random, 1, 5);
    def.material.static_friction = 0.7F;
    def.material.restitution = random_chance(random, 0.1F) ? 0.6F : 0;
    def.material.rolling_resistance = random_chance(random, 0.1F) ? 0.02F : 0;
    def.drag = def.angular_damping = random_chance(random, 0.1F) ? 0.1F : 0;
    def.has_centre_of_mass = random_chance(random, 0.05F);
    def.centre_of_mass.y = -0.1F;
    def.locks = random_chance(random, 0.03F) ? PHYSICS_LOCK_Z | PHYSICS_LOCK_SPIN_X : 0;
    return def;
}

static void join(PhysicsWorld *world, PhysicsJointType type, PhysicsBody a, PhysicsBody b) {
    PhysicsJointDef def = physics_joint_defaults();
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    def.anchor_a = physics_body_centre_of_mass(world, a);
    def.anchor_b = physics_body_centre_of_mass(world, b);
    def.axis = type == PHYSICS_HINGE ? def.axis : VEC3_UP;
    def.cone_angle = def.upper = 0.3F;
    def.limited = b.index % 2 == 0;
    def.motor_speed = 1;
    def.motor_limit = b.index % 5 == 0 ? 10 : 0;
    def.break_force = b.index % 7 == 0 ? 200 : 0;
    def.wheel_a = vec3_add(def.anchor_a, (Vec3){1, 5, 0});
    def.wheel_b = vec3_add(def.anchor_b, (Vec3){-1, 5, 0});
    PhysicsJoint joint;
    physics_joint_create(world, &def, &joint);
}

// It swings high above the rest, from a hook that is on its way somewhere.
static void add_chain(GoldenScene *scene) {
    enum { LINKS = 10 };
    PhysicsBodyDef def = physics_body_defaults();
    def.collider = scene->shapes[2];
    def.type = PHYSICS_KINEMATIC;
    def.pose.position.y = 20;
    PhysicsBody last = add(scene->world, &def);
    physics_body_move_to(scene->world, last, (Transform){{0, 20, 0.5F}, QUAT_IDENTITY}, 0.75F);
    def.type = PHYSICS_DYNAMIC;
    for (int i = 1; i <= LINKS; i++) {
        PhysicsJointDef pin = physics_joint_defaults();
        pin.type = i % 2 == 0 ? PHYSICS_HINGE : PHYSICS_BALL;
        pin.anchor_a = vec3_add(def.pose.position, (Vec3){0.5F, 0, 0});
        def.pose.position.x = (float)i;
        def.mass = i == LINKS ? 50 : 1;
        pin.body_a = last;
        pin.body_b = last = add(scene->world, &def);
        PhysicsJoint joint;
        physics_joint_create(scene->world, &pin, &joint);
    }
}

GoldenScene golden_scene_create(PhysicsWorldDef settings, uint64_t seed, int side) {
    Random random = random_seeded(seed);
    GoldenScene scene = {0};
    physics_world_create(&settings, &scene.world);
    make_shapes(&scene, &random);
    add_scenery(&scene);
    PhysicsBody below = NO_HANDLE;
    for (int i = 0; i < side * side * LAYERS; i++) {
        int layer = i % LAYERS;
        int row = i / LAYERS / side;
        int column = i / LAYERS % side;
        Vec3 place = {row - side / 2.0F, 0.6F + layer, column - side / 2.0F};
        PhysicsBodyDef def = describe_body(&scene, &random, vec3_scale(place, PITCH));
        PhysicsBody body = add(scene.world, &def);
        if (layer > 0 && random_chance(&random, 0.1F)) {
            join(scene.world, (PhysicsJointType)(i % (PHYSICS_PULLEY + 1)), below, body);
        }
        below = body;
    }
    add_chain(&scene);
    return scene;
}

void golden_scene_destroy(GoldenScene *scene) {
    physics_world_destroy(scene->world);
    for (int i = 0; i < GOLDEN_SHAPES; i++) {
        collider_destroy(scene->shapes[i]);
    }
    for (int i = 0; i < GOLDEN_SCENERY; i++) {
        collider_destroy(scene->scenery[i]);
    }
}

uint64_t golden_run(PhysicsWorld *world, int steps) {
    uint64_t hash = HASH_START;
    for (int step = 0; step < steps; step++) {
        physics_step(world);
        int count = 0;
        const PhysicsEvent *events = physics_events(world, &count);
        for (int i = 0; i < count; i++) {
            hash = hash_int(hash, events[i].type);
            hash = hash_int(hash, events[i].body_a.index);
            hash = hash_int(hash, events[i].body_b.index);
            hash = hash_float(hash, events[i].impulse);
        }
    }
    return hash_int(hash, (int64_t)physics_state_hash(world));
}

// Smooth ground, seen through the solver: bodies cross seams at race speed and feel nothing.
#include "collide/samples.h"
#include "hover/physics.h"

enum { TILES = 30, TICKS = 100 };

#define RACE_SPEED 95 // m/s
#define TILE_LENGTH 3 // m

static PhysicsWorld *make_world(void) {
    PhysicsWorldDef def = physics_world_defaults();
    def.sleep = false;
    PhysicsWorld *world;
    ck_assert_int_eq(physics_world_create(&def, &world), PHYSICS_OK);
    return world;
}

static PhysicsBody add(PhysicsWorld *world, Placed placed, PhysicsBodyType type, float friction) {
    PhysicsBodyDef def = physics_body_defaults();
    def.type = type;
    def.collider = placed.collider;
    def.pose = placed.pose;
    def.material = (PhysicsMaterial){friction};
    PhysicsBody body;
    ck_assert_int_eq(physics_body_create(world, &def, &body), PHYSICS_OK);
    return body;
}

// A strip along the frame's x that bends upward by `fold` radians at each seam. Its vertices are
// given in the world, and so are rounded there.
static const Collider *strip_in(Transform frame, float fold) {
    Vec3 vertices[2 * TILES + 2];
    int indices[6 * TILES];
    Vec3 at = VEC3_ZERO;
    for (int i = 0; i <= TILES; i++) {
        vertices[2 * i] = transform_to_world(frame, (Vec3){at.x, at.y, -8});
        vertices[2 * i + 1] = transform_to_world(frame, (Vec3){at.x, at.y, 8});
        float slope = fold * max_int(i - 1, 0);
        at = vec3_add_scaled(at, (Vec3){trig_cos(slope), trig_sin(slope), 0}, TILE_LENGTH);
    }
    for (int i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = i / 3 + i % 3;
    }
    return sample_keep(
        collider_create_mesh(vertices, COUNT_OF(vertices), indices, 2 * TILES, NULL));
}

static void lay_road(PhysicsWorld *world, Transform frame, bool of_tiles) {
    if (!of_tiles) {
        add(world, (Placed){strip_in(frame, 0), TRANSFORM_IDENTITY}, PHYSICS_STATIC, 0);
        return;
    }
    const Collider *tile = sample_box(TILE_LENGTH, 1, 16);
    for (int i = 0; i < TILES; i++) {
        Transform pose = transform_compose(frame, pose_at((i + 0.5F) * TILE_LENGTH, -0.5F, 0));
        add(world, (Placed){tile, pose}, PHYSICS_STATIC, 0);
    }
}

// Each is 0.8 m high: a ball, a craft, a log and a sledge on two runners.
static Placed glider(int which) {
    Transform lying = {VEC3_ZERO, quat_from_axis_angle(VEC3_FORWARD, PI / 2)};
    const Collider *log = sample_capsule(0.4F, 2);
    const ColliderPart runners[] = {{log, {{0, 0, -1}, lying.rotation}},
                                    {log, {{0, 0, 1}, lying.rotation}}};
    const Placed gliders[] = {
        {sample_sphere(0.4F), TRANSFORM_IDENTITY},
        {sample_box(3.6F, 0.8F, 2), {VEC3_ZERO, quat_from_axis_angle(VEC3_UP, 0.3F)}},
        {log, lying},
        {sample_keep(collider_create_compound(runners, 2, NULL)), TRANSFORM_IDENTITY}};
    return (Placed){gliders[which].collider, {{3, 0.4F, 0}, gliders[which].pose.rotation}};
}

// With no friction, only the part of gravity that lies in the slope changes the velocity.
PROPERTY(bodies_cross_a_banked_ramp_at_race_speed_without_a_bump, 16) {
    Random random = random_seeded(SEED);
    Transform frame = {random_in_ball(&random, SEED < 8 ? 10 : 1000)};
    Vec3 climb = vec3_unit(vec3_mul(random_in_ball(&random, 1), (Vec3){1, 0.2F, 1}));
    frame.rotation = quat_facing(climb, vec3_add(VEC3_UP, random_in_ball(&random, 0.5F)));
    Vec3 up = quat_rotate(frame.rotation, VEC3_UP);
    PhysicsWorld *world = make_world();
    lay_road(world, frame, SEED / 4 % 2);
    Placed start = glider(SEED % 4);
    start.pose = transform_compose(frame, start.pose);
    PhysicsBody body = add(world, start, PHYSICS_DYNAMIC, 0);
    Vec3 launch = quat_rotate(frame.rotation, (Vec3){RACE_SPEED, 0, 0});
    physics_body_set_velocity(world, body, launch);
    Vec3 downhill = vec3_on_plane((Vec3){0, -STANDARD_GRAVITY, 0}, up);
    for (int tick = 1; tick <= TICKS; tick++) {
        physics_step(world);
        Vec3 wanted = vec3_add_scaled(launch, downhill, tick / 120.0F);
        ASSERT_VEC3_NEAR(physics_body_velocity(world, body), wanted, 0.05F);
    }
    physics_world_destroy(world);
}

// Each fold of an angle a takes the velocity across it, so that cos a of the speed is left. A long
// body may lose less, since its nose and tail take the fold in turn; none may lose more.
PROPERTY(a_curved_bank_costs_only_what_its_folds_must, 4) {
    const float fold = 0.02F;
    PhysicsWorld *world = make_world();
    Placed bank = {strip_in(TRANSFORM_IDENTITY, fold), TRANSFORM_IDENTITY};
    add(world, bank, PHYSICS_STATIC, 0);
    PhysicsBody body = add(world, glider(SEED), PHYSICS_DYNAMIC, 0);
    physics_body_set_velocity(world, body, (Vec3){RACE_SPEED, 0, 0});
    for (int tick = 0; tick < TICKS; tick++) {
        physics_step(world);
    }
    float climb = physics_body_centre_of_mass(world, body).y - 0.4F;
    float lossless = sqrtf(square(RACE_SPEED) - 2 * STANDARD_GRAVITY * climb);
    float max_lost = lossless * (1 - powf(cosf(fold), TILES));
    float speed = vec3_length(physics_body_velocity(world, body));
    ASSERT_NEAR(lossless - speed, max_lost / 2, max_lost / 2);
    ck_assert(climb > 15);
    physics_world_destroy(world);
}

static float bowl(float x, float z) {
    return sample_hills(x, z) + 0.05F * (x * x + z * z);
}

TEST(shapes_of_every_kind_rain_on_a_mesh_and_none_falls_through) {
    Random random = random_seeded(1);
    PhysicsWorld *world = make_world();
    add(world, (Placed){sample_terrain(30, 1, bowl), TRANSFORM_IDENTITY}, PHYSICS_STATIC, 0.6F);
    PhysicsBody bodies[20];
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        Placed drop = {sample_of_kind(&random, i % 5 == 4 ? COLLIDER_COMPOUND : i % 5)};
        drop.pose = sample_pose(&random, 3);
        drop.pose.position.y = 3 + 3 * i;
        bodies[i] = add(world, drop, PHYSICS_DYNAMIC, 0.6F);
    }
    for (int tick = 0; tick < 5 * 120; tick++) {
        physics_step(world);
    }
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        Vec3 at = physics_body_centre_of_mass(world, bodies[i]);
        ASSERT_THAT(at.y > bowl(at.x, at.z), "body %d is under the ground", i);
    }
    physics_world_destroy(world);
}

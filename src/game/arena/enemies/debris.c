#include "game/arena/enemies/debris.h"

// In radii. The pieces fit inside the enemy's ball, so none starts in a wall, and they start clear
// of each other with each hinge just where it belongs, so no joint has anything to mend by force.
static const Vec3 CORE_SIZE = {0.7F, 0.5F, 1};
static const Vec3 WING_SIZE = {0.5F, 0.16F, 0.7F};
static const float HINGE_OFFSET = 0.38F;
static const float WING_OFFSET = 0.66F;

static const float CORE_MASS = 20;    // kg
static const float WING_MASS = 8;     // kg
static const float FASTEST_THROW = 7; // m/s of the enemy's own velocity that the pieces keep
static const float TOSS = 4;          // m/s upward
static const float TUMBLE = 7;        // m/s at one radius from the core's centre
static const float CLEARANCE = 0.1F;  // m above the floor

DebrisShapes debris_shapes_create(float radius) {
    return (DebrisShapes){radius, collider_create_box(vec3_scale(CORE_SIZE, radius), NULL),
                          collider_create_box(vec3_scale(WING_SIZE, radius), NULL)};
}

void debris_shapes_free(DebrisShapes *shapes) {
    collider_destroy(shapes->core);
    collider_destroy(shapes->wing);
}

static GameObject *add_piece(GameEngine *engine, PhysicsBodyDef body, int variant, Vec3 size) {
    body.material = (PhysicsMaterial){.friction = 1.2F, .restitution = 0.2F};
    body.angular_damping = 1;
    body.layer = LAYER_DEBRIS;
    body.mask = LAYER_GROUND | LAYER_WALL;
    GameObject piece = {
        .kind = OBJECT_DEBRIS, .variant = variant, .size = size, .lifetime = DEBRIS_LIFETIME};
    return engine_add(engine, piece, body);
}

// A wing starts with the velocity of the core at that place: v + w x r.
static void add_wing(GameEngine *engine, const DebrisShapes *shapes, const GameObject *core,
                     PhysicsBodyDef body, float side) {
    Vec3 outward = quat_rotate(body.pose.rotation, vec3_scale(VEC3_RIGHT, side * shapes->radius));
    PhysicsJointDef hinge = physics_joint_defaults();
    hinge.type = PHYSICS_HINGE;
    hinge.anchor_a = hinge.anchor_b = vec3_add_scaled(body.pose.position, outward, HINGE_OFFSET);
    hinge.axis = quat_rotate(body.pose.rotation, VEC3_FORWARD);
    body.collider = shapes->wing;
    body.mass = WING_MASS;
    body.pose.position = vec3_add_scaled(body.pose.position, outward, WING_OFFSET);
    body.velocity = vec3_add_scaled(body.velocity, vec3_cross(body.spin, outward), WING_OFFSET);
    const GameObject *wing =
        add_piece(engine, body, core->variant | MARK_WING, vec3_scale(WING_SIZE, shapes->radius));
    if (wing != NULL) {
        hinge.body_a = core->body;
        hinge.body_b = wing->body;
        PhysicsJoint joint;
        physics_joint_create(engine->world, &hinge, &joint);
    }
}

void debris_scatter(GameEngine *engine, const DebrisShapes *shapes, EnemyKind kind, Transform pose,
                    Vec3 velocity) {
    Vec3 size = vec3_scale(CORE_SIZE, shapes->radius);
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = shapes->core;
    body.mass = CORE_MASS;
    body.pose = pose;
    body.pose.position.y = max_float(pose.position.y, size.y / 2 + CLEARANCE);
    body.velocity = vec3_add_scaled(vec3_limit(velocity, FASTEST_THROW), VEC3_UP, TOSS);
    body.spin = vec3_scale(vec3_unit(random_in_ball(&engine->random, 1)), TUMBLE / shapes->radius);
    const GameObject *core = add_piece(engine, body, (int)kind, size);
    if (core != NULL) {
        add_wing(engine, shapes, core, body, -1);
        add_wing(engine, shapes, core, body, 1);
    }
}

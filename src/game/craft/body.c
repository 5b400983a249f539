// A craft's rigid body: making it, placing it and reading it.
#include "game/craft/craft.h"
#include "game/objects/objects.h"

// A slick hull: against a wall's 0.5 the pair's friction is 0.14, so a graze scrapes and only a
// square hit stops.
static const PhysicsMaterial HULL_MATERIAL = {.friction = 0.04F, .restitution = 0.15F};

#define LONG_AGO 1000.0F // s

void craft_read_motion(const GameEngine *engine, Craft *craft) {
    CraftMotion *motion = &craft->motion;
    motion->pose = physics_body_pose(engine->world, craft->body);
    motion->forward = quat_rotate(motion->pose.rotation, VEC3_FORWARD);
    motion->up = quat_rotate(motion->pose.rotation, VEC3_UP);
    motion->right = vec3_cross(motion->forward, motion->up);
    motion->velocity = physics_body_velocity(engine->world, craft->body);
    motion->spin = physics_body_spin(engine->world, craft->body);
    motion->speed = vec3_length(motion->velocity);
}

// An absent craft keeps its body, but that stands still and meets nothing.
static void redefine(GameEngine *engine, Craft *craft) {
    PhysicsBodyDef body;
    physics_body_describe(engine->world, craft->body, &body);
    body.type = craft->absent ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC;
    body.layer = craft->absent ? 0 : LAYER_CRAFT;
    body.mass = craft->spec.mass;
    physics_body_redefine(engine->world, craft->body, &body);
}

void craft_refit(GameEngine *engine, Craft *craft) {
    redefine(engine, craft);
    ColliderMass hull = collider_mass(engine->shapes[SHAPE_CRAFT]);
    Vec3 per_kilogram = {hull.inertia[0].x, hull.inertia[1].y, hull.inertia[2].z};
    craft->inertia = vec3_scale(per_kilogram, craft->spec.mass);
}

static void stop(GameEngine *engine, Craft *craft) {
    physics_body_set_velocity(engine->world, craft->body, VEC3_ZERO);
    physics_body_set_spin(engine->world, craft->body, VEC3_ZERO);
    craft->obeyed = (Command){0};
    craft->push_time = craft->turbo_time = craft->slipstream = 0;
    craft_read_motion(engine, craft);
}

void craft_place(GameEngine *engine, Craft *craft, Transform ground) {
    craft->absent = false;
    redefine(engine, craft);
    physics_body_set_pose(engine->world, craft->body, pose_above(ground, craft->spec.ride_height));
    stop(engine, craft);
    craft->footing = (Footing){.contact = 1, .point = ground.position, .normal = craft->motion.up};
}

void craft_withdraw(GameEngine *engine, Craft *craft) {
    craft->absent = true;
    redefine(engine, craft);
    stop(engine, craft);
}

static GameObject *add_object(GameEngine *engine, int variant, Transform ground) {
    const CraftSpec *spec = tuning_craft(&engine->tuning, variant);
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = engine->shapes[SHAPE_CRAFT];
    body.pose = ground;
    body.material = HULL_MATERIAL;
    body.mask = ~(uint32_t)LAYER_DEBRIS;
    body.never_sleep = true;
    GameObject object = {.kind = OBJECT_CRAFT,
                         .variant = variant,
                         .number = engine->craft_count,
                         .size = {CRAFT_WIDTH, CRAFT_HEIGHT, CRAFT_LENGTH},
                         .health = spec->hull,
                         .full_health = spec->hull};
    return engine_add(engine, object, body);
}

Craft *craft_add(GameEngine *engine, int variant, Transform ground) {
    GameObject *object =
        engine->craft_count < MOST_CRAFT ? add_object(engine, variant, ground) : NULL;
    if (object == NULL) {
        return NULL;
    }
    Craft *craft = &engine->craft[engine->craft_count++];
    *craft = (Craft){.spec = *tuning_craft(&engine->tuning, variant),
                     .surface_grip = 1,
                     .id = object->number,
                     .variant = variant,
                     .object = object->id,
                     .body = object->body,
                     .boost_energy = 1,
                     .off_wall_time = LONG_AGO};
    craft_refit(engine, craft);
    craft_place(engine, craft, ground);
    return craft;
}

// The built-in GameObjects other than craft, each with its table of behaviour.
#include "game/objects.h"

#include "game/items.h"

// ---- Scenery
// Ground and walls, and the bodies of all else that stands still.

Transform pose_above(Transform ground, float height) {
    return (Transform){transform_to_world(ground, (Vec3){0, height, 0}), ground.rotation};
}

PhysicsBodyDef fixed_body(const Collider *collider, Transform pose, uint32_t layer) {
    PhysicsBodyDef body = physics_body_defaults();
    body.type = PHYSICS_STATIC;
    body.collider = collider;
    body.pose = pose;
    body.layer = layer;
    return body;
}

PhysicsBodyDef trigger_body(const Collider *collider, Transform pose) {
    PhysicsBodyDef body = fixed_body(collider, pose, LAYER_TRIGGER);
    body.trigger = true;
    body.mask = LAYER_CRAFT;
    return body;
}

GameObject *scenery_add(GameEngine *engine, const Collider *collider, Transform pose,
                        uint32_t layer) {
    GameObject scenery = {.kind = OBJECT_SCENERY, .variant = (int)layer};
    return engine_add(engine, scenery, fixed_body(collider, pose, layer));
}

// ---- Boost pad
// A boost pad pushes a craft along the track, wherever the craft's nose points.

#define PUSH 32.0F         // m/s^2
#define PUSH_TIME 0.5F     // s
#define PAD_THICKNESS 0.1F // m

static void boost_pad_touch(GameEngine *engine, GameObject *pad, const Touch *touch) {
    Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL || craft->wrecked) {
        return;
    }
    Transform pose = physics_body_pose(engine->world, pad->body);
    craft->push = vec3_scale(quat_rotate(pose.rotation, VEC3_FORWARD), PUSH);
    craft->push_time = PUSH_TIME;
    pad->rest_time = GLOW_TIME;
    engine_announce(engine, EVENT_BOOSTED, craft->id, pose.position, 0);
}

const ObjectClass BOOST_PAD_CLASS = {.touch = boost_pad_touch};

GameObject *boost_pad_add(GameEngine *engine, Transform ground) {
    GameObject pad = {.kind = OBJECT_BOOST_PAD,
                      .size = {BOOST_PAD_EDGE, PAD_THICKNESS, BOOST_PAD_EDGE}};
    Transform centre = pose_above(ground, PAD_THICKNESS / 2);
    return engine_add(engine, pad, trigger_body(engine->shapes[SHAPE_BOOST_PAD], centre));
}

// ---- Bumper
// A bumper throws a craft back, however gently it is touched.

#define THROW_SPEED 12.0F // m/s

// J = m (v_throw - v . n) along the normal, on top of the ordinary bounce.
static void bumper_touch(GameEngine *engine, GameObject *bumper, const Touch *touch) {
    const Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL) {
        return;
    }
    Vec3 outward = vec3_unit(vec3_on_plane(vec3_negate(touch->normal), craft->ground.normal));
    float parting_speed = vec3_dot(physics_body_velocity(engine->world, craft->body), outward);
    float impulse = craft->spec.mass * max_float(THROW_SPEED - parting_speed, 0);
    physics_apply_impulse(engine->world, craft->body, vec3_scale(outward, impulse));
    bumper->rest_time = GLOW_TIME;
    engine_announce(engine, EVENT_BUMPED, craft->id, touch->point, touch->closing_speed);
}

const ObjectClass BUMPER_CLASS = {.touch = bumper_touch};

GameObject *bumper_add(GameEngine *engine, Transform ground) {
    GameObject bumper = {.kind = OBJECT_BUMPER,
                         .size = {2 * BUMPER_RADIUS, BUMPER_HEIGHT, 2 * BUMPER_RADIUS}};
    Transform centre = pose_above(ground, BUMPER_HEIGHT / 2);
    return engine_add(engine, bumper, fixed_body(engine->shapes[SHAPE_BUMPER], centre, LAYER_PROP));
}

// ---- Crate
// A crate is a loose box. A nudge moves it and wears it; a shot or a hard hit breaks it.

#define CRATE_MASS 30.0F     // kg
#define CRATE_HEALTH 4.0F    // Hull points.
#define BREAKING_SPEED 25.0F // m/s

void crate_hurt(GameEngine *engine, GameObject *crate, const Damage *damage) {
    if (damage_take(engine, crate, damage)) {
        Vec3 centre = physics_body_centre_of_mass(engine->world, crate->body);
        engine_announce(engine, EVENT_CRATE_BROKEN, damage->warhead.attacker, centre, 0);
        engine_remove(crate);
    }
}

// The damage goes with the energy of the hit, and so with the square of its speed.
void crate_touch(GameEngine *engine, GameObject *crate, const Touch *touch) {
    if (engine_craft_of(engine, touch->other) != NULL) {
        float points = CRATE_HEALTH * square(touch->closing_speed / BREAKING_SPEED);
        Damage damage = damage_by_nobody(points, touch->point);
        crate_hurt(engine, crate, &damage);
    }
}

const ObjectClass CRATE_CLASS = {.touch = crate_touch, .hurt = crate_hurt};

GameObject *crate_add(GameEngine *engine, Transform ground) {
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = engine->shapes[SHAPE_CRATE];
    body.pose = pose_above(ground, CRATE_EDGE / 2);
    body.mass = CRATE_MASS;
    body.material = (PhysicsMaterial){.friction = 1.2F, .restitution = 0.1F};
    body.layer = LAYER_PROP;
    body.start_asleep = true;
    GameObject crate = {.kind = OBJECT_CRATE,
                        .size = {CRATE_EDGE, CRATE_EDGE, CRATE_EDGE},
                        .health = CRATE_HEALTH,
                        .full_health = CRATE_HEALTH};
    return engine_add(engine, crate, body);
}

// ---- Pick-up
// A pick-up gives an item to a craft that holds none, or only a gun, and is then gone for a while.

static void pick_up_touch(GameEngine *engine, GameObject *pick_up, const Touch *touch) {
    Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL || craft->wrecked || !item_has_room(craft) || pick_up->rest_time > 0) {
        return;
    }
    ItemKind kind = (ItemKind)pick_up->variant;
    if (kind == ITEM_NONE) {
        kind = item_draw(&engine->tuning, craft->standing, &engine->random);
    }
    item_give(engine, craft, kind);
    pick_up->rest_time = PICK_UP_ABSENCE;
    engine_announce(engine, EVENT_PICKED_UP, craft->id, touch->point, (float)kind);
}

const ObjectClass PICK_UP_CLASS = {.touch = pick_up_touch};

GameObject *pick_up_add(GameEngine *engine, Transform ground, ItemKind item) {
    GameObject pick_up = {.kind = OBJECT_PICK_UP,
                          .variant = (int)item,
                          .size = {PICK_UP_RADIUS, PICK_UP_RADIUS, PICK_UP_RADIUS}};
    Transform centre = pose_above(ground, FLYING_HEIGHT);
    return engine_add(engine, pick_up, trigger_body(engine->shapes[SHAPE_PICK_UP], centre));
}

// ---- Projectile
// A shot is a small, fast body that skims the ground and goes off at its first touch.

#define SKIM_RANGE 3.0F // m
#define SKIM_RATE 20.0F // rad/s: the natural frequency of its height

// A critically damped spring on the height: a = w^2 (h0 - h) - 2 w dh/dt. A road's field carries a
// shot round as it does a craft.
void projectile_skim(GameEngine *engine, const GameObject *shot, RoadField field, float time_step) {
    PhysicsBodyState state;
    physics_body_state(engine->world, shot->body, &state);
    PhysicsRay down = {state.pose.position, vec3_negate(field.vertical), SKIM_RANGE};
    PhysicsHit ground;
    if (physics_cast_ray(engine->world, down, (PhysicsFilter){.mask = LAYER_GROUND}, &ground)) {
        float rate = min_float(SKIM_RATE, MAX_SPRING_TURN / time_step);
        float climb_rate = vec3_dot(state.velocity, ground.normal);
        float lift = square(rate) * (FLYING_HEIGHT - ground.distance) - 2 * rate * climb_rate;
        Vec3 acceleration =
            vec3_add_scaled(vec3_cross(field.spin, state.velocity), ground.normal, lift);
        physics_apply_force(engine->world, shot->body, vec3_scale(acceleration, state.mass));
        physics_body_set_spin(engine->world, shot->body, field.spin);
    }
}

static void projectile_update(GameEngine *engine, GameObject *shot, float time_step) {
    projectile_skim(engine, shot, LEVEL_FIELD, time_step);
}

void projectile_touch(GameEngine *engine, GameObject *shot, const Touch *touch) {
    damage_detonate(engine, shot, touch->other, touch->point);
}

const ObjectClass PROJECTILE_CLASS = {.update = projectile_update, .touch = projectile_touch};

GameObject *projectile_add(GameEngine *engine, const GameObject *source, const ItemSpec *item,
                           Vec3 muzzle, Vec3 velocity) {
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = engine->shapes[SHAPE_SHOT];
    body.pose = (Transform){muzzle, quat_facing(vec3_unit_or(velocity, VEC3_FORWARD), VEC3_UP)};
    body.velocity = velocity;
    body.mass = item->mass;
    body.gravity_scale = 0;
    body.layer = LAYER_SHOT;
    body.mask = ~(uint32_t)(LAYER_SHOT | LAYER_TRIGGER | LAYER_DEBRIS);
    GameObject shot = {.kind = OBJECT_PROJECTILE,
                       .variant = (int)item->kind,
                       .size = {2 * SHOT_RADIUS, 2 * SHOT_RADIUS, 2 * SHOT_RADIUS},
                       .lifetime = item->duration,
                       .warhead = warhead_of(source, item, muzzle)};
    return engine_add(engine, shot, body);
}

// ---- Mine
// A mine hangs where it was dropped, and goes off when a craft or an enemy runs into it.

#define GETAWAY_TIME 1.5F // s for which it spares the one who dropped it.

static void mine_touch(GameEngine *engine, GameObject *mine, const Touch *touch) {
    bool is_owner = touch->other != NULL && handle_equal(touch->other->id, mine->warhead.source);
    if (!is_owner || mine->age > GETAWAY_TIME) {
        Vec3 centre = physics_body_centre_of_mass(engine->world, mine->body);
        damage_detonate(engine, mine, touch->other, centre);
    }
}

const ObjectClass MINE_CLASS = {.touch = mine_touch};

GameObject *mine_add(GameEngine *engine, const GameObject *source, const ItemSpec *item,
                     Transform ground) {
    Transform centre = pose_above(ground, FLYING_HEIGHT);
    PhysicsBodyDef body = trigger_body(engine->shapes[SHAPE_MINE], centre);
    body.mask |= LAYER_ENEMY;
    GameObject mine = {.kind = OBJECT_MINE,
                       .size = {MINE_RADIUS, MINE_RADIUS, MINE_RADIUS},
                       .lifetime = item->duration,
                       .warhead = warhead_of(source, item, centre.position)};
    return engine_add(engine, mine, body);
}

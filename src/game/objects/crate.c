// A crate is a loose box. A nudge moves it and wears it; a shot or a hard hit breaks it.
#include "game/items/damage.h"
#include "game/objects/objects.h"

#define CRATE_MASS 30.0F     // kg
#define CRATE_HEALTH 4.0F    // Hull points.
#define BREAKING_SPEED 25.0F // m/s

static void crate_hurt(GameEngine *engine, GameObject *crate, const Blow *blow) {
    if (damage_take(engine, crate, blow)) {
        Vec3 centre = physics_body_centre_of_mass(engine->world, crate->body);
        engine_announce(engine, EVENT_CRATE_BROKEN, blow->warhead.attacker, centre, 0);
        engine_remove(crate);
    }
}

// The damage goes with the energy of the hit, and so with the square of its speed.
static void crate_touch(GameEngine *engine, GameObject *crate, const Touch *touch) {
    if (engine_craft_of(engine, touch->other) != NULL) {
        float damage = CRATE_HEALTH * square(touch->closing_speed / BREAKING_SPEED);
        Blow blow = blow_of_nobody(damage, touch->point);
        crate_hurt(engine, crate, &blow);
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

// A shot is a small, fast body that skims the ground and goes off at its first touch.
#include "game/items/damage.h"
#include "game/objects/objects.h"

#define SKIM_REACH 3.0F // m
#define SKIM_RATE 20.0F // rad/s: the natural frequency of its height

// A critically damped spring on the height: a = w^2 (h0 - h) - 2 w dh/dt.
static void projectile_update(GameEngine *engine, GameObject *shot, float time_step) {
    PhysicsBodyState state;
    physics_body_state(engine->world, shot->body, &state);
    PhysicsRay down = {state.pose.position, vec3_negate(VEC3_UP), SKIM_REACH};
    PhysicsHit ground;
    if (physics_cast_ray(engine->world, down, (PhysicsFilter){.mask = LAYER_GROUND}, &ground)) {
        float rate = min_float(SKIM_RATE, STIFFEST_SPRING / time_step);
        float climb_rate = vec3_dot(state.velocity, ground.normal);
        float lift = square(rate) * (FLYING_HEIGHT - ground.distance) - 2 * rate * climb_rate;
        physics_apply_force(engine->world, shot->body,
                            vec3_scale(ground.normal, state.mass * lift));
    }
}

static void projectile_touch(GameEngine *engine, GameObject *shot, const Touch *touch) {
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

// A bumper throws a craft back, however gently it is touched.
#include "game/objects/objects.h"

#define THROW_SPEED 12.0F // m/s

// J = m (v_throw - v . n) along the normal, on top of the ordinary bounce.
static void bumper_touch(GameEngine *engine, GameObject *bumper, const Touch *touch) {
    const Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL) {
        return;
    }
    Vec3 outward = vec3_unit(vec3_on_plane(vec3_negate(touch->normal), craft->footing.normal));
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

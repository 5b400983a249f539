// A boost pad pushes a craft along the track, wherever the craft's nose points.
#include "game/objects/objects.h"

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

// Ground and walls, and the bodies of all else that stands still.
#include "game/objects/objects.h"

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

// A mine hangs where it was dropped, and goes off when a craft or an enemy runs into it.
#include "game/items/damage.h"
#include "game/objects/objects.h"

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

// A pick-up gives an item to a craft that holds none, or only a gun, and is then gone for a while.
#include "game/items/items.h"
#include "game/objects/objects.h"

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

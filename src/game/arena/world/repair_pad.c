#include "game/arena/world/repair_pad.h"

#include "game/objects/objects.h"

static const float MENDING = 0.5F;     // Of the whole hull.
static const float RECHARGE_TIME = 12; // s

// It looks for craft itself, so that one that waits on it is mended as soon as it has recharged.
static void pad_update(GameEngine *engine, GameObject *pad, float time_step) {
    (void)time_step;
    const Fight *fight = engine->mode;
    const Spot *spot = &fight->arena->spots[SPOT_REPAIR].items[pad->number];
    for (int i = 0; i < engine->craft_count && pad->rest_time == 0; i++) {
        Craft *craft = &engine->craft[i];
        bool on_it = distance_in_plan(craft->motion.pose.position, spot->position) <
                     spot->radius + CRAFT_WIDTH / 2;
        if (on_it && craft_is_fighting(craft) &&
            (craft_hull(engine, craft) < 1 || fight->fighters[i].worn)) {
            craft_mend(engine, craft, MENDING);
            pad->rest_time = RECHARGE_TIME;
            engine_announce(engine, EVENT_REPAIRED, i, spot->position, 0);
        }
    }
}

static const ObjectClass REPAIR_PAD_CLASS = {.update = pad_update};

void repair_pads_add(Fight *fight) {
    GameEngine *engine = fight->engine;
    engine->classes[OBJECT_REPAIR_PAD] = &REPAIR_PAD_CLASS;
    const Spots *spots = &fight->arena->spots[SPOT_REPAIR];
    for (int i = 0; i < spots->count; i++) {
        float width = 2 * spots->items[i].radius;
        GameObject pad = {.kind = OBJECT_REPAIR_PAD, .number = i, .size = {width, 0, width}};
        engine_add(engine, pad,
                   fixed_body(engine->shapes[SHAPE_PICK_UP], spot_pose(&spots->items[i]), 0));
    }
}

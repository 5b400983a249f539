#include "game/items/items.h"

#include "game/items/aim.h"
#include "game/objects/objects.h"

// m from the hull's centre
#define MUZZLE_REACH (CRAFT_LENGTH / 2 + 2 * SHOT_RADIUS)
#define MINE_REACH (CRAFT_LENGTH / 2 + 2 * MINE_RADIUS)

void item_give(const GameEngine *engine, Craft *craft, ItemKind kind) {
    craft->item = kind == ITEM_NONE ? (ItemSpec){0} : engine->tuning.items[kind];
}

bool item_has_room(const Craft *craft) {
    return craft->item.kind == ITEM_NONE || craft->item.kind == ITEM_GUN;
}

static float weight_of(const Tuning *tuning, int kind, float standing) {
    return lerp(tuning->items[kind].weight_leading, tuning->items[kind].weight_last, standing);
}

// Lays the weights end to end, and finds in whose stretch a random point falls.
ItemKind item_draw(const Tuning *tuning, float standing, Random *random) {
    float total = 0;
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        total += weight_of(tuning, kind, standing);
    }
    float draw = random_between(random, 0, total);
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        draw -= weight_of(tuning, kind, standing);
        if (draw < 0) {
            return (ItemKind)kind;
        }
    }
    return ITEM_GUN;
}

// The craft recoils by the shot's momentum: J = -m u.
static void shoot(GameEngine *engine, Craft *craft) {
    const CraftMotion *motion = &craft->motion;
    const ItemSpec *item = &craft->item;
    Vec3 launch = vec3_scale(aim_direction(engine, craft, item->speed), item->speed);
    Vec3 muzzle = vec3_add_scaled(motion->pose.position, motion->forward, MUZZLE_REACH);
    projectile_add(engine, engine_find(engine, craft->object), item, muzzle,
                   vec3_add(motion->velocity, launch));
    physics_apply_impulse(engine->world, craft->body, vec3_scale(launch, -item->mass));
    craft->tally.shots++;
}

static void drop_mine(GameEngine *engine, Craft *craft) {
    const CraftMotion *motion = &craft->motion;
    Vec3 behind = vec3_add_scaled(motion->pose.position, motion->forward, -MINE_REACH);
    Transform ground = {vec3_add_scaled(behind, craft->footing.normal, -craft->spec.ride_height),
                        quat_facing(motion->forward, craft->footing.normal)};
    mine_add(engine, engine_find(engine, craft->object), &craft->item, ground);
    craft->tally.shots++;
}

static void take_effect(GameEngine *engine, Craft *craft) {
    const ItemSpec *item = &craft->item;
    if (item_is_shot(item->kind)) {
        shoot(engine, craft);
    } else if (item->kind == ITEM_MINE) {
        drop_mine(engine, craft);
    } else if (item->kind == ITEM_SHIELD) {
        craft->shield_time = item->duration;
    } else if (item->kind == ITEM_TURBO) {
        craft->turbo_time = item->duration;
    } else if (item->kind == ITEM_REPAIR) {
        craft_mend(engine, craft, item->mending);
    }
}

void item_use(GameEngine *engine, Craft *craft) {
    ItemKind kind = craft->item.kind;
    if (kind == ITEM_NONE || craft->reload > 0) {
        return;
    }
    take_effect(engine, craft);
    engine_announce(engine, EVENT_ITEM_USED, craft->id, craft->motion.pose.position, (float)kind);
    craft->reload = craft->item.reload;
    craft->item.uses--;
    if (craft->item.uses <= 0) {
        item_give(engine, craft, ITEM_NONE);
    }
}

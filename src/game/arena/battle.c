// Battle: every craft for itself, against the clock. The most kills win.
#include "game/arena/fight.h"
#include "game/items.h"
#include "game/objects.h"

enum { AMMO_SCALE = 2, BURN_TICKS = TICKS_PER_SECOND / 2 };

#define RESPAWN_TIME 3.0F // s
#define BURN_DAMAGE 6.0F  // Hull points that a hazard takes each time.

// What the level's weapon markers hold, in turn; ITEM_NONE draws from the item table.
static const ItemKind ARMOURY[] = {ITEM_GUN, ITEM_MISSILE, ITEM_GUN, ITEM_NONE, ITEM_MISSILE};

static const PickUpGoal FIND_A_WEAPON = {
    .kind = OBJECT_PICK_UP, .variants = (1U << ITEM_GUN) | (1U << ITEM_MISSILE), .urgent = true};

static void burn_in_hazards(Fight *fight, Craft *craft) {
    Vec3 position = craft->motion.pose.position;
    if (fight->engine->tick % BURN_TICKS == 0 &&
        arena_marker_at(fight->arena, MARKER_HAZARD, position) >= 0) {
        Damage burn = damage_by_nobody(BURN_DAMAGE, position);
        damage_deal(fight->engine, engine_find(fight->engine, craft->object), &burn);
    }
}

static void update_craft(Fight *fight, Craft *craft) {
    if (craft->wrecked && craft->wreck_time >= RESPAWN_TIME) {
        item_give(fight->engine, craft, ITEM_NONE);
        fight_respawn(fight, craft, NULL);
    }
    if (!fight->engine->setup.items && craft->item.kind == ITEM_NONE) {
        item_give(fight->engine, craft, ITEM_GUN);
    }
    if (craft_is_fighting(craft)) {
        burn_in_hazards(fight, craft);
    }
    fight->fighters[craft->id].pilot.pick_up_goal =
        craft->item.kind == ITEM_NONE ? FIND_A_WEAPON : (PickUpGoal){0};
}

// Shots in flight would change the result after it has been shown.
static void end_battle(Fight *fight) {
    fight->engine->phase = PHASE_OVER;
    FOR_EACH_OBJECT(object, fight->engine) {
        if (object->kind == OBJECT_PROJECTILE || object->kind == OBJECT_MINE) {
            engine_remove(object);
        }
    }
}

static void battle_step(GameEngine *engine, const Command *commands) {
    Fight *fight = engine->mode_state;
    fight_step(fight, commands);
    if (engine->phase != PHASE_RUNNING) {
        return;
    }
    for (int i = 0; i < engine->craft_count; i++) {
        update_craft(fight, &engine->craft[i]);
    }
    if (engine->tick + 1 >= BATTLE_SECONDS * TICKS_PER_SECOND) {
        end_battle(fight);
    }
}

static void battle_capture(const GameEngine *engine, GameFrame *frame) {
    const Fight *fight = engine->mode_state;
    fight_capture(fight, frame);
    frame->time_left = clamp_float(BATTLE_SECONDS - frame->time, 0, BATTLE_SECONDS);
    for (int i = 0; i < frame->craft.count; i++) {
        const Craft *craft = &engine->craft[i];
        frame->craft.items[i].gauges[GAUGE_RESPAWN] =
            craft->wrecked ? max_float(RESPAWN_TIME - craft->wreck_time, 0) : 0;
    }
}

static void battle_destroy(void *fight) {
    fight_free(fight);
    free(fight);
}

static const GameMode BATTLE_MODE = {.step = battle_step,
                                     .capture = battle_capture,
                                     .saved_size = sizeof(Fight),
                                     .save = fight_save,
                                     .restore = fight_restore,
                                     .free_saved = fight_free,
                                     .hash = fight_hash,
                                     .debug_lines = fight_debug_lines,
                                     .destroy = battle_destroy};

GameEngine *battle_create(const MatchDef *def, Error *error) {
    Fight *fight = NEW(Fight, 1);
    if (!fight_begin(fight, &BATTLE_MODE, def, error)) {
        free(fight);
        return NULL;
    }
    fight->engine->tuning.items[ITEM_GUN].uses *= AMMO_SCALE;
    fight->engine->tuning.items[ITEM_MISSILE].uses *= AMMO_SCALE;
    const ArenaMarkers *markers = &fight->arena->markers[MARKER_WEAPON];
    for (int i = 0; def->setup.items && i < markers->count; i++) {
        pick_up_add(fight->engine, marker_pose(&markers->items[i]), ARMOURY[i % COUNT_OF(ARMOURY)]);
    }
    return fight->engine;
}

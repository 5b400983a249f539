// When each wave comes, what it brings, and through which gates.
#include "ai/perception.h"
#include "game/arena/survival/survival.h"

enum { CLEARING_BONUS = 250 }; // Points, times the wave's number.

static const float WAVE_TIME = 60;     // s
static const float BREATHER = 6;       // s after a wave is beaten
static const float TOUGHENING = 0.08F; // The share of its hull that an enemy gains with each wave.
static const float NEAREST_GATE = 25;  // m from any craft

int waves_enemies_left(const Survival *survival) {
    const SpawnKind *kinds = survival->enemies.spawner.kinds;
    return kinds[ENEMY_DRONE].alive + kinds[ENEMY_DRONE].owed + kinds[ENEMY_HEAVY].alive +
           kinds[ENEMY_HEAVY].owed;
}

static void bring_back_the_wrecked(Fight *fight) {
    for (int i = 0; i < fight->engine->craft_count; i++) {
        Craft *craft = &fight->engine->craft[i];
        if (craft->wrecked) {
            fight_respawn(fight, craft, fight_nearest_start(fight, craft->motion.pose.position));
        }
    }
}

static void begin_wave(Survival *survival) {
    int wave = survival->waves.number + 1;
    survival->waves = (Waves){.number = wave, .time_left = WAVE_TIME};
    for (int kind = 0; kind < ENEMY_KINDS; kind++) {
        const EnemySpec *row = &survival->fight.engine->tuning.enemies[kind];
        survival->enemies.specs[kind].hull = row->hull * (1 + TOUGHENING * (float)(wave - 1));
        if (wave >= row->first_wave) {
            survival->enemies.spawner.kinds[kind].owed +=
                row->first_count + (int)(row->growth * (float)(wave - row->first_wave));
        }
    }
    bring_back_the_wrecked(&survival->fight);
    engine_announce(survival->fight.engine, EVENT_WAVE, NO_CRAFT, VEC3_ZERO, (float)wave);
}

// A gate is not used under a craft's nose, nor where its enemy would go straight to the stash.
static bool gate_is_free(void *context, int gate) {
    const Fight *fight = context;
    const Spot *spot = &fight->arena->spots[SPOT_GATE].items[gate];
    float distance = fight_distance_to_craft(fight, spot->position);
    PhysicsBody body;
    return distance > NEAREST_GATE && distance < RETURN_RANGE &&
           physics_overlap_sphere(fight->engine->world, spot->position, spot->radius,
                                  (PhysicsFilter){.mask = LAYER_ENEMY}, &body, 1) == 0;
}

static SpawnPoints gates_of(const Survival *survival) {
    Fight *fight = survival->enemies.fight;
    return (SpawnPoints){fight->arena->spots[SPOT_GATE].count, gate_is_free, fight};
}

// A newcomer is told where each craft is now, and no more: it is a clue like a sound.
static void brief(const Survival *survival, Enemy *enemy) {
    const GameEngine *engine = survival->fight.engine;
    AiSenses radio = ai_default_senses();
    AiBody listener = {.id = -1, .senses = &radio, .memory = &enemy->memory};
    for (int i = 0; i < engine->craft_count; i++) {
        if (craft_is_fighting(&engine->craft[i])) {
            AiSound report = {.source = i,
                              .kind = BODY_CRAFT,
                              .position = engine->craft[i].motion.pose.position,
                              .range = INFINITY};
            perception_listen(&listener, &report);
        }
    }
}

static void spawn(Survival *survival) {
    Enemies *enemies = &survival->enemies;
    SpawnOrder order;
    if (!spawner_update(&enemies->spawner, gates_of(survival), TICK_SECONDS, &order)) {
        return;
    }
    Vec3 gate = survival->fight.arena->spots[SPOT_GATE].items[order.point].position;
    int number = enemies_add(enemies, (EnemyKind)order.kind, gate, order.leader);
    if (number >= 0) {
        brief(survival, &enemies->all.items[number]);
    } else {
        enemies->spawner.kinds[order.kind].alive--;
    }
}

void waves_update(Survival *survival) {
    Waves *waves = &survival->waves;
    waves->time_left -= TICK_SECONDS;
    if (waves->time_left <= 0) {
        begin_wave(survival);
    } else if (!waves->cleared && waves->number > 0 && waves_enemies_left(survival) == 0) {
        int bonus = CLEARING_BONUS * waves->number;
        waves->cleared = true;
        waves->time_left = min_float(waves->time_left, BREATHER);
        survival->score += bonus;
        engine_announce(survival->fight.engine, EVENT_WAVE_CLEARED, NO_CRAFT, VEC3_ZERO,
                        (float)bonus);
    }
    spawn(survival);
}

void waves_debug_lines(const Survival *survival, DebugLines *lines) {
    const Spots *gates = &survival->fight.arena->spots[SPOT_GATE];
    for (int i = 0; i < gates->count; i++) {
        spawner_debug_point(&survival->enemies.spawner, gates_of(survival), i,
                            vec3_add(gates->items[i].position, VEC3_UP), lines);
    }
}

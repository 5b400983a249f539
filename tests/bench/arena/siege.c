#include "bench/arena/siege.h"

#include "io/tuning_file.h"

enum { ENEMIES_PER_HEAVY = 11, DRONES_PER_LEADER = 5 };

static const float SCATTER = 120; // m

bool siege_def(MatchDef *def, uint64_t seed, Error *error) {
    *def = (MatchDef){.setup = match_default_setup(seed, 1, 0)};
    def->setup.mode = MODE_SURVIVAL;
    def->setup.entrants[0].pilot = PILOT_AUTOPILOT;
    return tuning_load(&def->tuning, NULL, error);
}

static Vec3 free_place(const Fight *fight, float radius, Random *random) {
    for (;;) {
        Vec3 place = on_floor(vec3_add(fight->engine->craft[0].motion.pose.position,
                                       random_in_ball(random, SCATTER)));
        NavPlace found;
        PhysicsBody body;
        if (nav_nearest(fight->terrain.query, place, radius, radius, &found) &&
            !physics_overlap_sphere(fight->engine->world, found.position, radius + 1,
                                    (PhysicsFilter){.mask = LAYER_ENEMY | LAYER_CRAFT}, &body, 1)) {
            return found.position;
        }
    }
}

void siege_begin(GameEngine *engine, int enemy_count) {
    Survival *survival = engine->mode_state;
    Enemies *enemies = &survival->enemies;
    Craft *craft = &survival->fight.engine->craft[0];
    while (engine->phase == PHASE_COUNTDOWN) {
        engine_step(engine, NULL);
    }
    survival->waves.time_left = 1e6F;
    craft->shield_time = 1e6F;
    Random random = random_seeded(1);
    for (int i = 0; i < enemy_count; i++) {
        EnemyKind kind = i < enemy_count / ENEMIES_PER_HEAVY ? ENEMY_HEAVY : ENEMY_DRONE;
        enemies->specs[kind].hull = 1e6F;
        Vec3 place = free_place(&survival->fight, enemies->specs[kind].radius, &random);
        int number = enemies_add(enemies, kind, place, i % DRONES_PER_LEADER == 0);
        enemies->spawner.kinds[kind].alive++;
        ai_memory_alert(&enemies->all.items[number].memory, 0, BODY_CRAFT,
                        craft->motion.pose.position);
    }
}

// The parts of an enemy's mind, and what they share during one thought.
#pragma once

#include "game/arena/enemies.h"

typedef struct EnemyMind {
    Enemies *enemies;
    Enemy *enemy;
    const EnemySpec *spec;
    int number;
    int body;                // Its index in the fight's list.
    const AiContact *quarry; // The craft that matters most to it, or NULL.
} EnemyMind;

// Each is the update of the EnemyState of that name; `agent` is a EnemyMind.

// ---- ground.c
int enemy_wander(void *agent, float elapsed);
int enemy_follow(void *agent, float elapsed);
int enemy_investigate(void *agent, float elapsed);
int enemy_chase(void *agent, float elapsed);
int enemy_wind_up(void *agent, float elapsed);

// ---- flight.c
int enemy_climb(void *agent, float elapsed);
int enemy_soar(void *agent, float elapsed);
int enemy_approach(void *agent, float elapsed);
int enemy_dive(void *agent, float elapsed);
int enemy_swoop(void *agent, float elapsed);
int enemy_land(void *agent, float elapsed);

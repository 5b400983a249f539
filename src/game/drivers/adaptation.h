// Dynamic difficulty. It compares the player's recent pace with the field's, and moves every
// opponent's skill by the same small amount. It never looks at who is ahead, so it cannot bunch
// the field, and it never touches a craft.
#pragma once

#include "game/match.h"
#include "game/race/course.h"
#include "game/race/rules/racer.h"

#define MOST_SHIFT 0.5F  // Levels of difficulty, either way.
#define SHIFT_RATE 0.01F // Levels a second, at most.

// Zeroed, it is ready. A pace is a speed as a share of the speed profile's at the same place.
typedef struct Adaptation {
    float player_pace, field_pace;
    float shift;                // Levels of difficulty.
    float progress[MOST_CRAFT]; // m, a second ago
} Adaptation;

// Once a tick. It does nothing for experts, or where the setup has it switched off.
void adaptation_update(Adaptation *adaptation, const Match *match, const Course *course,
                       const Racer *racers);

// Takes in one second's paces.
void adaptation_learn(Adaptation *adaptation, float player_pace, float field_pace);

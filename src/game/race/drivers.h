// The opponents of one race, and the dynamic difficulty that sets their skill.
#pragma once

#include "game/match.h"
#include "game/race/course.h"
#include "game/race/driver.h"
#include "game/race/race_rules.h"

// ---- Dynamic difficulty adjustment
// It compares the player's recent pace with the field's, and moves every
// opponent's skill by the same small amount. It never looks at who is ahead, so it cannot bunch
// the field, and it never touches a craft.

#define MAX_SHIFT 0.5F   // Levels of difficulty, either way.
#define SHIFT_RATE 0.01F // Levels a second, at most.

// Zeroed, it is ready. A pace is a speed as a fraction of the speed profile's at the same place.
typedef struct Adaptation {
    float player_pace, field_pace;
    float shift;               // Levels of difficulty.
    float progress[MAX_CRAFT]; // m, a second ago
} Adaptation;

// Once a tick. It does nothing for experts, or where the setup has it switched off.
void adaptation_update(Adaptation *adaptation, const GameEngine *engine, const Course *course,
                       const Racer *racers);

// Takes in one second's paces.
void adaptation_learn(Adaptation *adaptation, float player_pace, float field_pace);

// ---- The drivers
// Every craft has a driver, though an outside pilot's is idle.

typedef struct Drivers {
    GameEngine *engine;
    const RoadObjects *road_objects;
    const MatchSetup *setup;
    NavQuery *navigation;
    float shift; // Levels of difficulty, as drivers_think was last given it.
    Minds minds;
    Driver list[MAX_CRAFT];
} Drivers;

// Everything given is borrowed for as long as the drivers last.
void drivers_begin(Drivers *drivers, GameEngine *engine, const Course *course,
                   const RoadObjects *road_objects, const Racer *racers, const MatchSetup *setup);
void drivers_free(Drivers *drivers);

// Copies all that changes in a race. Zeroed Drivers serve as a snapshot, and are freed as usual.
void drivers_copy(Drivers *to, const Drivers *from);
uint64_t drivers_hash(uint64_t hash, const Drivers *drivers);

// Whether a driver has the craft. A pilot who has finished hands over to one.
bool drivers_have_control(const Drivers *drivers, int craft);

// Once a tick, before any command is asked for. `shift` moves the opponents' skill by that many
// levels of difficulty.
void drivers_think(Drivers *drivers, int tick, float shift);

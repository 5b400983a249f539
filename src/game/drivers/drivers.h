// The drivers of one race. One AiManager does their looking and listening, and spreads their
// thinking over the ticks. Every craft has a driver, though an outside pilot's is idle.
#pragma once

#include "game/drivers/driver.h"
#include "game/match.h"

typedef struct Drivers {
    GameEngine *engine;
    const RoadObjects *road_objects;
    const MatchSetup *setup;
    AiManager *manager;
    NavQuery *navigation;
    ARRAY(AiBody) bodies;  // The craft first, by id.
    ARRAY(AiSound) sounds; // Since the manager's last turn.
    float time;            // s since the start signal
    float shift;           // Levels of difficulty.
    Driver list[MOST_CRAFT];
} Drivers;

// Everything given is borrowed for as long as the drivers last.
void drivers_begin(Drivers *drivers, GameEngine *engine, const Course *course,
                   const RoadObjects *road_objects, const Racer *racers, const MatchSetup *setup);
void drivers_free(Drivers *drivers);

// Whether a driver has the craft. A pilot who has finished hands over to one.
bool drivers_have_control(const Drivers *drivers, int craft);

// Once a tick, before any command is asked for. `shift` moves the opponents' skill by that many
// levels of difficulty.
void drivers_think(Drivers *drivers, int tick, float shift);

// The skill at a level that may lie between two rows of the table, or a little below the first.
Skill skill_at_level(const Tuning *tuning, float level);

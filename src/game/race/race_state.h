// The inside of a race, for its own files and its tests.
#pragma once

#include "game/drivers/adaptation.h"
#include "game/drivers/drivers.h"
#include "game/race/race.h"
#include "game/race/rules/standings.h"

typedef struct Race {
    Match match;
    GameEngine *engine;
    const Track *track;
    ARRAY(Collider *) colliders; // Of the road, the walls and the checkpoints.
    Course course;
    RoadObjects road_objects;
    Racer racers[MOST_CRAFT];
    Standings standings;
    Drivers drivers;
    Adaptation adaptation;
} Race;

extern const MatchClass RACE_CLASS;

void race_destroy(Match *match);
void race_debug_lines(const Match *match, unsigned overlays, DebugLines *lines);

// The parts of a pilot's mind, and what they share during one thought.
#pragma once

#include "game/arena/fight.h"

typedef struct PilotThought {
    Fight *fight;
    ArenaPilot *pilot;
    const Craft *craft;
    int body;
    Vec3 position;           // m
    const AiContact *target; // Or NULL.
} PilotThought;

// ---- helm.c

#define FEELER_REACH 11.0F // m

// Orders the helm along a route to a goal, keeping to the middle between walls.
void pilot_travel(const PilotThought *thought, Vec3 goal, float elapsed);

// Orders the helm to point the nose at a place, at no more than this speed.
void pilot_face(const PilotThought *thought, Vec3 place, float speed);

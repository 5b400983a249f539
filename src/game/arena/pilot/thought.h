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

// ---- gunnery.c

// The contact most worth fighting, or NULL.
const AiContact *pilot_pick_target(const PilotThought *thought);

// Whether the target is known, in sight, and in the same room.
bool pilot_can_engage(const PilotThought *thought);

// Now and then changes the error in the pilot's aim.
void pilot_waver(const PilotThought *thought);

// Where the nose must point for a shot to meet the target.
Vec3 pilot_aim_point(const PilotThought *thought);

bool pilot_wants_to_fire(const PilotThought *thought);

// ---- errands.c

// Whether any object that would do is ready to be taken.
bool errand_is_possible(const Fight *fight, Errand errand);

// Makes for the one that is nearest by path.
void errand_run(const PilotThought *thought, Errand errand, float elapsed);

// What agents see, hear and remember, and the manager that takes them in turn.
#pragma once

#include "base/debug_lines.h"
#include "base/maths.h"
#include "hover/ai.h"

// ---- Perception
// Sight, hearing, and the awareness that they build.

// Whether a target lies within the senses' range and cone, walls aside.
bool perception_in_cone(const AiSenses *senses, Vec3 eye, Vec3 facing, Vec3 target);

// Whether nothing on the layers of the senses' ray mask lies between the eye and the target.
bool perception_line_is_clear(const AiHost *host, const AiSenses *senses, Vec3 eye, Vec3 target);

// Whether a listener at `ear` hears the sound. A deaf one hears nothing, however near.
bool perception_hears(const AiSenses *senses, Vec3 ear, const AiSound *sound);

// Awareness, from 0 to 1, after `elapsed` seconds with the body in sight or out of it.
float perception_awareness_step(const AiSenses *senses, float awareness, bool in_sight,
                                float elapsed);

// The bodies that an agent might see on this turn, nearest first.
typedef struct Candidates {
    const AiBody *bodies;
    const int *indices;
    int count;
} Candidates;

void perception_listen(const AiBody *agent, const AiSound *sound);

// ---- Debug
// Shows what an agent can see and what it believes.

// The sight cone, in plan, and a line to each contact: red if known, yellow if only noticed, with
// a ring where one that is out of sight was last sensed.
void ai_debug_perception(const AiBody *agent, DebugLines *lines);

// Adds what an agent knows and the state that it is in to a hash.
uint64_t mind_hash(uint64_t hash, const AiMemory *memory, const AiMachine *machine);

// The rules of sight, hearing and awareness, each on its own. The manager in hover/ai.h applies
// them.
#pragma once

#include "base/debug_lines.h"
#include "base/maths.h"
#include "hover/ai.h"

// Whether a target lies within the senses' range and cone, walls aside.
bool perception_in_cone(const AiSenses *senses, Vec3 eye, Vec3 facing, Vec3 target);

// Whether nothing on the layers of the senses' ray mask lies between the eye and the target.
bool perception_line_is_clear(const AiHost *host, const AiSenses *senses, Vec3 eye, Vec3 target);

// Whether a listener at `ear` hears the sound. A deaf one hears nothing, however near.
bool perception_hears(const AiSenses *senses, Vec3 ear, const AiSound *sound);

// Awareness, from 0 to 1, after `elapsed` seconds with the body in sight or out of it.
float perception_awareness_step(const AiSenses *senses, float awareness, bool in_sight,
                                float elapsed);

// Makes the sound's source noticed, if the agent hears it.
void perception_listen(const AiBody *agent, const AiSound *sound);

// The sight cone, in plan, and a line to each contact: red if known, yellow if only noticed, with
// a ring where one that is out of sight was last sensed.
void perception_debug_lines(const AiSenses *senses, const AiMemory *memory, Vec3 eye, Vec3 facing,
                            DebugLines *lines);

// Adds what an agent knows and the state that it is in to a hash.
uint64_t mind_hash(uint64_t hash, const AiMemory *memory, const AiMachine *machine);

// Sight, hearing, and the awareness that they build.
#pragma once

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

// The bodies that an agent might see on this turn, nearest first.
typedef struct Candidates {
    const AiBody *bodies;
    const int *indices;
    int count;
} Candidates;

// One turn of looking: brings the agent's whole memory up to date.
void perception_look(const AiHost *host, const AiBody *agent, Candidates candidates, float elapsed);

void perception_listen(const AiBody *agent, const AiSound *sound);

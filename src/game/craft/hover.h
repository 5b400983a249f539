// The hover springs: a ray down from each corner of the hull, and a force from what it finds.
#pragma once

#include "game/craft/craft.h"

#define HOVER_REACH 2.5F // m: beyond this the craft is in the air.
#define HOVER_PULL 20.0F // m/s^2: the most with which the springs draw a craft down, over a crest.

typedef struct HoverSpring {
    float mass;          // kg that it carries
    float gravity;       // m/s^2 that presses that mass toward the ground
    float rest_height;   // m
    float natural_rate;  // rad/s
    float damping_ratio; // 1 is critical.
} HoverSpring;

// The force in N with which a spring pushes away from the ground, at `height` m and rising at
// `climb_rate` m/s. It carries its weight at the rest height, pushes harder below that and pulls
// above it, though never with more than mass * HOVER_PULL.
float hover_spring_force(HoverSpring spring, float height, float climb_rate);

// Casts the four rays, applies their forces, and notes the craft's footing.
void hover_update(GameEngine *engine, Craft *craft);

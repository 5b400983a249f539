// What is left of an enemy: a core and two wings, hinged together, that tumble and come to rest.
#pragma once

#include "game/arena/arena_kinds.h"
#include "game/engine.h"

#define DEBRIS_LIFETIME 5.0F // s

typedef struct DebrisShapes {
    float radius; // m, of the enemy
    Collider *core, *wing;
} DebrisShapes;

DebrisShapes debris_shapes_create(float radius);
void debris_shapes_free(DebrisShapes *shapes);

// `pose` is the enemy's, and level.
void debris_scatter(GameEngine *engine, const DebrisShapes *shapes, EnemyKind kind, Transform pose,
                    Vec3 velocity);

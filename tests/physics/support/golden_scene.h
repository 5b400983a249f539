// A scene with something of everything, built from a seed by the same arithmetic on any machine.
#pragma once

#include "hover/collide.h"
#include "hover/physics.h"

enum { GOLDEN_SHAPES = 6, GOLDEN_SCENERY = 3 };

typedef struct GoldenScene {
    PhysicsWorld *world;
    Collider *shapes[GOLDEN_SHAPES];
    Collider *scenery[GOLDEN_SCENERY];
} GoldenScene;

// Bodies of every shape fall on a bumpy mesh, a paddle and a trigger, `side` by `side` and four
// deep. Some bounce, roll, meet air, are joined or locked, or are shot in.
GoldenScene golden_scene_create(PhysicsWorldDef settings, uint64_t seed, int side);
void golden_scene_destroy(GoldenScene *scene);

// Steps a world, and returns a fingerprint of its events along the way and its state at the end.
uint64_t golden_run(PhysicsWorld *world, int steps);

// A copy of all that changes in a SceneWorld, from which it goes on bit for bit.
#pragma once

#include "game/scene/world.h"

// Zeroed, it is empty and ready; saving into it again reuses its memory.
typedef struct SceneSnapshot {
    EngineSnapshot engine;
    SceneState state;
    LiveBodies bodies;
    Swarm *swarm;
} SceneSnapshot;

void scene_snapshot_save(SceneSnapshot *snapshot, const SceneWorld *world);

// Into the world that it was saved from.
void scene_snapshot_restore(const SceneSnapshot *snapshot, SceneWorld *world);

size_t scene_snapshot_bytes(const SceneSnapshot *snapshot);
void scene_snapshot_free(SceneSnapshot *snapshot);

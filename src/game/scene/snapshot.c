#include "game/scene/snapshot.h"

#include "game/scene/walkers/navigation.h"
#include "game/scene/walkers/swarm.h"

void scene_snapshot_save(SceneSnapshot *snapshot, const SceneWorld *world) {
    engine_save(world->engine, &snapshot->engine);
    snapshot->state = world->state;
    ARRAY_COPY(&snapshot->bodies, &world->bodies);
    if (world->swarm != NULL) {
        snapshot->swarm = snapshot->swarm != NULL ? snapshot->swarm : swarm_create();
        swarm_copy(snapshot->swarm, world->swarm);
    }
}

void scene_snapshot_restore(const SceneSnapshot *snapshot, SceneWorld *world) {
    engine_restore(world->engine, &snapshot->engine);
    world->state = snapshot->state;
    for (int i = 0; i < world->bodies.count; i++) {
        bool was_described = i < snapshot->bodies.count;
        world->bodies.items[i] = was_described ? snapshot->bodies.items[i] : (LiveBody){0};
    }
    scene_world_configure(world, world->state.settings); // The broadphase is not in the physics'.
    if (world->navigation != NULL) {
        navigation_refresh(world);
        swarm_copy(world->swarm, snapshot->swarm);
    }
}

size_t scene_snapshot_bytes(const SceneSnapshot *snapshot) {
    const EngineSnapshot *engine = &snapshot->engine;
    return sizeof *snapshot + physics_snapshot_bytes(engine->physics) +
           (size_t)engine->objects.capacity * sizeof(GameObject) +
           (size_t)engine->craft.capacity * sizeof(Craft) +
           (size_t)snapshot->bodies.capacity * sizeof(LiveBody) +
           (snapshot->swarm != NULL ? swarm_bytes(snapshot->swarm) : 0);
}

void scene_snapshot_free(SceneSnapshot *snapshot) {
    engine_snapshot_free(&snapshot->engine);
    ARRAY_FREE(&snapshot->bodies);
    swarm_destroy(snapshot->swarm);
    *snapshot = (SceneSnapshot){0};
}

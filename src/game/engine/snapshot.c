// The engine's live state is plain data, so saving it is a copy, and comparing it is a digest.
#include "base/digest.h"
#include "game/engine.h"

void engine_save(const GameEngine *engine, EngineSnapshot *snapshot) {
    if (snapshot->physics == NULL) {
        snapshot->physics = physics_snapshot_create();
    }
    physics_save(engine->world, snapshot->physics);
    pool_copy(&snapshot->pool, &engine->pool);
    ARRAY_RESIZE(&snapshot->objects, pool_slot_count(&engine->pool));
    COPY_ITEMS(snapshot->objects.items, engine->objects, snapshot->objects.count);
    ARRAY_RESIZE(&snapshot->craft, engine->craft_count);
    COPY_ITEMS(snapshot->craft.items, engine->craft, engine->craft_count);
    snapshot->random = engine->random;
    snapshot->tick = engine->tick;
}

void engine_restore(GameEngine *engine, const EngineSnapshot *snapshot) {
    physics_restore(engine->world, snapshot->physics);
    pool_copy(&engine->pool, &snapshot->pool);
    COPY_ITEMS(engine->objects, snapshot->objects.items, snapshot->objects.count);
    COPY_ITEMS(engine->craft, snapshot->craft.items, snapshot->craft.count);
    engine->craft_count = snapshot->craft.count;
    engine->random = snapshot->random;
    engine->tick = snapshot->tick;
    engine->events.count = 0;
}

void engine_snapshot_free(EngineSnapshot *snapshot) {
    if (snapshot->physics != NULL) {
        physics_snapshot_destroy(snapshot->physics);
    }
    pool_free(&snapshot->pool);
    ARRAY_FREE(&snapshot->objects);
    ARRAY_FREE(&snapshot->craft);
    *snapshot = (EngineSnapshot){0};
}

static uint64_t digest_craft(uint64_t digest, const Craft *craft) {
    digest = digest_float(digest, craft->obeyed.steer);
    digest = digest_float(digest, craft->boost_energy);
    digest = digest_float(digest, craft->shield_time);
    digest = digest_int(digest, craft->item.kind);
    return digest_int(digest, craft->item.uses);
}

uint64_t engine_state_hash(const GameEngine *engine) {
    uint64_t digest = physics_state_hash(engine->world);
    digest = digest_int(digest, (int64_t)engine->random.state);
    FOR_EACH_OBJECT(object, engine) {
        digest = digest_float(digest, object->health);
    }
    for (int i = 0; i < engine->craft_count; i++) {
        digest = digest_craft(digest, &engine->craft[i]);
    }
    return digest;
}

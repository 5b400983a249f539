// Adding, finding and removing the engine's objects, and announcing what happens to them.
#include "game/engine.h"

#include <assert.h>

// A body's `user` holds its object's handle: the generation above, the index below. No object has
// generation 0, so a `user` of 0 names none.
enum { INDEX_BITS = 16, INDEX_MASK = (1 << INDEX_BITS) - 1 };
_Static_assert(MOST_OBJECTS - 1 <= INDEX_MASK, "every index must fit in a body's user");

static int64_t user_of(Handle id) {
    return ((int64_t)id.generation << INDEX_BITS) | id.index;
}

GameObject *engine_owner(const GameEngine *engine, int64_t user) {
    Handle id = {.index = (int32_t)(user & INDEX_MASK),
                 .generation = (uint32_t)(user >> INDEX_BITS)};
    return engine_find(engine, id);
}

GameObject *engine_owner_of_body(const GameEngine *engine, PhysicsBody body) {
    PhysicsBodyDef def;
    bool exists = physics_body_describe(engine->world, body, &def) == PHYSICS_OK;
    return exists ? engine_owner(engine, def.user) : NULL;
}

GameObject *engine_add(GameEngine *engine, GameObject object, PhysicsBodyDef body) {
    assert((int)object.kind < MOST_OBJECT_KINDS);
    int object_count = pool_slot_count(&engine->pool) - engine->pool.vacant.count;
    if (object_count == MOST_OBJECTS) {
        return NULL;
    }
    object.id = pool_take(&engine->pool);
    body.user = user_of(object.id);
    if (physics_body_create(engine->world, &body, &object.body) != PHYSICS_OK) {
        pool_release(&engine->pool, object.id);
        return NULL;
    }
    engine->objects[object.id.index] = object;
    return &engine->objects[object.id.index];
}

void engine_remove(GameObject *object) {
    object->doomed = true;
}

GameObject *engine_find(const GameEngine *engine, Handle id) {
    return pool_holds(&engine->pool, id) ? &engine->objects[id.index] : NULL;
}

Craft *engine_craft_of(GameEngine *engine, const GameObject *object) {
    return object != NULL && object->kind == OBJECT_CRAFT ? &engine->craft[object->number] : NULL;
}

bool engine_line_is_blocked(const GameEngine *engine, Vec3 from, Vec3 to, uint32_t mask) {
    PhysicsRay ray = {from, vec3_unit_or(vec3_sub(to, from), VEC3_UP), vec3_distance(from, to)};
    PhysicsHit hit;
    return physics_cast_ray(engine->world, ray, (PhysicsFilter){.mask = mask}, &hit);
}

GameEvent *engine_announce(GameEngine *engine, GameEventKind kind, int craft, Vec3 position,
                           float value) {
    GameEvent event = {
        .kind = kind, .craft = craft, .other = NO_CRAFT, .position = position, .value = value};
    ARRAY_PUSH(&engine->events, event);
    return &ARRAY_LAST(&engine->events);
}

// The GameEngine owns a physics world and the GameObjects in it, and moves them on by fixed
// ticks. It knows no track and no rules: a race, an arena or the sandbox sets each craft's
// command, calls engine_step, and then reads the events.
#pragma once

#include "base/debug_lines.h"
#include "base/random.h"
#include "game/craft.h"
#include "game/object.h"
#include "game/tuning.h"
#include "hover/collide.h"

enum { MAX_OBJECTS = 16384, MAX_OBJECT_KINDS = 64 };

// The shapes that the built-in objects share.
typedef enum Shape {
    SHAPE_CRAFT,
    SHAPE_BUMPER,
    SHAPE_BOOST_PAD,
    SHAPE_CRATE,
    SHAPE_PICK_UP,
    SHAPE_SHOT,
    SHAPE_MINE,
    SHAPE_COUNT,
} Shape;

struct GameEngine {
    // What changes. A snapshot is a copy of these.
    PhysicsWorld *world; // A mode may add bodies of its own, leaving `user` at 0.
    Pool pool;
    GameObject *objects; // By handle index. They never move, so a pointer lasts until removal.
    Craft craft[MAX_CRAFT];
    int craft_count;
    Random random;
    int tick; // Steps taken.

    GameEvents events; // Of the last step, and whatever the mode has added since.

    // What the mode sets up.
    Tuning tuning;
    const ObjectClass *classes[MAX_OBJECT_KINDS]; // By kind; a mode may add or replace any.
    void *mode;                                   // For the mode's own classes to find it by.
    bool wrecks_revive;                           // Where they stop; true at first.

    // What the engine keeps for its objects to use.
    Collider *shapes[SHAPE_COUNT];
    float time_step; // s, of the step under way
    Vec3 gravity;    // m/s^2, likewise
};

// The world has the physics library's defaults; physics_world_configure changes them at any time.
GameEngine *engine_create(const Tuning *tuning, uint64_t seed);
void engine_destroy(GameEngine *engine);

// Lets the physics use up to this many threads, which never changes a result.
void engine_use_threads(GameEngine *engine, int threads);

// Forgets the last events, updates each object, steps the physics, hands out the contacts, and
// then removes whatever was doomed.
void engine_step(GameEngine *engine);

// ---- Objects

// Adds a copy of `object` with a new body. NULL if the engine is full or the body is refused.
GameObject *engine_add(GameEngine *engine, GameObject object, PhysicsBodyDef body);

// The object goes when the present step ends, or else the next.
void engine_remove(GameObject *object);

// NULL for a stale handle.
GameObject *engine_find(const GameEngine *engine, Handle id);

// The owner of the body whose `user` this is, from a physics hit or contact; NULL if it has none.
GameObject *engine_owner(const GameEngine *engine, int64_t user);
GameObject *engine_owner_of_body(const GameEngine *engine, PhysicsBody body);

// Walks the objects in order of index: start from NULL; NULL again after the last.
static inline GameObject *engine_next(const GameEngine *engine, const GameObject *object) {
    int first = object == NULL ? 0 : object->id.index + 1;
    for (int i = first; i < pool_slot_count(&engine->pool); i++) {
        if (pool_slot_in_use(&engine->pool, i)) {
            return &engine->objects[i];
        }
    }
    return NULL;
}

#define FOR_EACH_OBJECT(object, engine)                                                            \
    for (GameObject *object = engine_next(engine, NULL); object != NULL;                           \
         object = engine_next(engine, object))

// NULL unless the object is a craft.
Craft *engine_craft_of(GameEngine *engine, const GameObject *object);

// Whether anything on the layers of `mask` lies between two points.
bool engine_line_is_blocked(const GameEngine *engine, Vec3 from, Vec3 to, uint32_t mask);

// Adds an event with no second craft and no normal. The caller may set those through the pointer,
// which lasts until the next event.
GameEvent *engine_announce(GameEngine *engine, GameEventKind kind, int craft, Vec3 position,
                           float value);

// ---- Reading and saving

// Adds the craft, the visible objects and the events to a frame whose lists are empty. The mode
// then fills in names, places and standings.
void engine_capture(const GameEngine *engine, GameFrame *frame);

uint64_t engine_state_hash(const GameEngine *engine);

// The overlays that show the physics, within a region.
void engine_debug_lines(const GameEngine *engine, unsigned overlays, Aabb region,
                        DebugLines *lines);

// Zeroed, a snapshot is empty and ready; saving into it again reuses its memory.
typedef struct EngineSnapshot {
    PhysicsSnapshot *physics;
    Pool pool;
    ARRAY(GameObject) objects;
    ARRAY(Craft) craft;
    Random random;
    int tick;
} EngineSnapshot;

void engine_save(const GameEngine *engine, EngineSnapshot *snapshot);
void engine_restore(GameEngine *engine, const EngineSnapshot *snapshot);
void engine_snapshot_free(EngineSnapshot *snapshot);

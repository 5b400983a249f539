// The engine's life: making it, one tick, and its end.
#include "game/engine.h"

#include "game/objects/objects.h"

enum { MOST_PHYSICS_THREADS = 64 };

// More than a busy tick has, so that a steady tick allocates nothing.
enum { ROOM_FOR_EVENTS = 256 };

static const ObjectClass INERT_CLASS = {0};

static void enter_classes(GameEngine *engine) {
    for (int kind = 0; kind < MOST_OBJECT_KINDS; kind++) {
        engine->classes[kind] = &INERT_CLASS;
    }
    engine->classes[OBJECT_CRAFT] = &CRAFT_CLASS;
    engine->classes[OBJECT_BUMPER] = &BUMPER_CLASS;
    engine->classes[OBJECT_BOOST_PAD] = &BOOST_PAD_CLASS;
    engine->classes[OBJECT_CRATE] = &CRATE_CLASS;
    engine->classes[OBJECT_PICK_UP] = &PICK_UP_CLASS;
    engine->classes[OBJECT_PROJECTILE] = &PROJECTILE_CLASS;
    engine->classes[OBJECT_MINE] = &MINE_CLASS;
}

static void make_shapes(Collider **shapes) {
    Vec3 hull = {CRAFT_WIDTH, CRAFT_HEIGHT, CRAFT_LENGTH};
    // A pad is flat, but it must feel the craft that hover over it.
    Vec3 air_about_pad = {BOOST_PAD_EDGE, 4 * FLYING_HEIGHT, BOOST_PAD_EDGE};
    shapes[SHAPE_CRAFT] = collider_create_box(hull, NULL);
    shapes[SHAPE_BUMPER] = collider_create_capsule(BUMPER_RADIUS, BUMPER_HEIGHT, NULL);
    shapes[SHAPE_BOOST_PAD] = collider_create_box(air_about_pad, NULL);
    shapes[SHAPE_CRATE] = collider_create_box((Vec3){CRATE_EDGE, CRATE_EDGE, CRATE_EDGE}, NULL);
    shapes[SHAPE_PICK_UP] = collider_create_sphere(PICK_UP_RADIUS, NULL);
    shapes[SHAPE_SHOT] = collider_create_sphere(SHOT_RADIUS, NULL);
    shapes[SHAPE_MINE] = collider_create_sphere(MINE_RADIUS, NULL);
}

static void read_world_settings(GameEngine *engine) {
    PhysicsWorldDef settings = physics_world_settings(engine->world);
    engine->time_step = settings.time_step;
    engine->gravity = settings.gravity;
}

GameEngine *engine_create(const Tuning *tuning, uint64_t seed) {
    GameEngine *engine = NEW(GameEngine, 1);
    PhysicsWorldDef defaults = physics_world_defaults();
    physics_world_create(&defaults, &engine->world);
    read_world_settings(engine);
    engine->objects = NEW(GameObject, MOST_OBJECTS);
    ARRAY_RESERVE(&engine->events, ROOM_FOR_EVENTS);
    engine->random = random_seeded(seed);
    engine->tuning = *tuning;
    engine->wrecks_revive = true;
    enter_classes(engine);
    make_shapes(engine->shapes);
    return engine;
}

void engine_destroy(GameEngine *engine) {
    if (engine == NULL) {
        return;
    }
    physics_world_destroy(engine->world);
    for (int i = 0; i < SHAPE_COUNT; i++) {
        collider_destroy(engine->shapes[i]);
    }
    pool_free(&engine->pool);
    ARRAY_FREE(&engine->events);
    free(engine->objects);
    free(engine);
}

void engine_use_threads(GameEngine *engine, int threads) {
    PhysicsWorldDef settings = physics_world_settings(engine->world);
    settings.threads = clamp_int(threads, 1, MOST_PHYSICS_THREADS);
    physics_world_configure(engine->world, &settings);
}

static void update_object(GameEngine *engine, GameObject *object) {
    object->age += engine->time_step;
    object->rest_time = max_float(object->rest_time - engine->time_step, 0);
    if (object->lifetime > 0 && object->age >= object->lifetime) {
        engine_remove(object);
    }
    const ObjectClass *class = engine->classes[object->kind];
    if (class->update != NULL && !object->doomed) {
        class->update(engine, object, engine->time_step);
    }
}

static void tell_of_touch(GameEngine *engine, GameObject *object, Touch touch) {
    if (object == NULL || object->doomed) {
        return;
    }
    const ObjectClass *class = engine->classes[object->kind];
    if (class->touch != NULL) {
        class->touch(engine, object, &touch);
    }
}

static void tell_of_loss(GameEngine *engine, GameObject *object) {
    if (object == NULL) {
        return;
    }
    const ObjectClass *class = engine->classes[object->kind];
    if (class->lost != NULL) {
        class->lost(engine, object);
    } else {
        engine_remove(object);
    }
}

static Touch touch_from(GameObject *other, const PhysicsEvent *contact, Vec3 normal) {
    return (Touch){.other = other,
                   .point = contact->point,
                   .normal = normal,
                   .closing_speed = contact->approach_speed};
}

// An event's normal points from a to b, and of a trigger and its visitor, a is the trigger.
static void hand_out(GameEngine *engine, const PhysicsEvent *event) {
    GameObject *a = engine_owner(engine, event->user_a);
    GameObject *b = engine_owner(engine, event->user_b);
    if (event->type == PHYSICS_CONTACT_BEGIN) {
        tell_of_touch(engine, a, touch_from(b, event, vec3_negate(event->normal)));
        tell_of_touch(engine, b, touch_from(a, event, event->normal));
    } else if (event->type == PHYSICS_TRIGGER_BEGIN) {
        Vec3 centre = physics_body_centre_of_mass(engine->world, event->body_b);
        tell_of_touch(engine, a, (Touch){.other = b, .point = centre});
    } else if (event->type == PHYSICS_LEFT_WORLD) {
        tell_of_loss(engine, a);
    }
}

static void hand_out_events(GameEngine *engine) {
    int count = 0;
    const PhysicsEvent *events = physics_events(engine->world, &count);
    for (int i = 0; i < count; i++) {
        hand_out(engine, &events[i]);
    }
}

static void remove_doomed(GameEngine *engine) {
    FOR_EACH_OBJECT(object, engine) {
        if (object->doomed) {
            physics_body_destroy(engine->world, object->body);
            pool_release(&engine->pool, object->id);
        }
    }
}

void engine_step(GameEngine *engine) {
    engine->events.count = 0;
    read_world_settings(engine);
    FOR_EACH_OBJECT(object, engine) {
        update_object(engine, object);
    }
    physics_step(engine->world);
    hand_out_events(engine);
    remove_doomed(engine);
    for (int i = 0; i < engine->craft_count; i++) {
        craft_read_motion(engine, &engine->craft[i]);
    }
    engine->tick++;
}

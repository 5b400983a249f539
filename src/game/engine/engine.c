// The engine's life: making it, one tick, and its end.
#include "game/engine.h"

#include "game/objects/objects.h"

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
    if (object != NULL && !object->doomed && engine->classes[object->kind]->touch != NULL) {
        engine->classes[object->kind]->touch(engine, object, &touch);
    }
}

static void tell_of_loss(GameEngine *engine, GameObject *object) {
    if (object == NULL) {
        return;
    }
    if (engine->classes[object->kind]->lost != NULL) {
        engine->classes[object->kind]->lost(engine, object);
    } else {
        engine_remove(object);
    }
}

static void hand_out(GameEngine *engine, const PhysicsEvent *event) {
    GameObject *a = engine_owner(engine, event->user_a);
    GameObject *b = engine_owner(engine, event->user_b);
    if (event->type == PHYSICS_CONTACT_BEGIN) {
        Vec3 from_b = vec3_negate(event->normal);
        tell_of_touch(engine, a, (Touch){b, event->point, from_b, event->approach_speed});
        tell_of_touch(engine, b, (Touch){a, event->point, event->normal, event->approach_speed});
    } else if (event->type == PHYSICS_TRIGGER_BEGIN) {
        Vec3 centre = physics_body_centre_of_mass(engine->world, event->body_b);
        tell_of_touch(engine, a, (Touch){.other = b, .point = centre});
    } else if (event->type == PHYSICS_LEFT_WORLD) {
        tell_of_loss(engine, a);
    }
}

static void hand_out_contacts(GameEngine *engine) {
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
    hand_out_contacts(engine);
    remove_doomed(engine);
    for (int i = 0; i < engine->craft_count; i++) {
        craft_read_motion(engine, &engine->craft[i]);
    }
    engine->tick++;
}

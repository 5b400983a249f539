#include "game/scene/scene_bodies.h"

#include "game/clock.h"
#include "game/items.h"
#include "hover/collide.h"

static Collider *make_collider(const Scene *scene, const SceneShape *shape, ColliderStatus *status);

static Collider *make_compound(const Scene *scene, const SceneShape *shape,
                               ColliderStatus *status) {
    ColliderPart *parts = NEW(ColliderPart, shape->part_count);
    Collider **pieces = NEW(Collider *, shape->part_count);
    *status = COLLIDER_OK;
    for (int i = 0; i < shape->part_count && *status == COLLIDER_OK; i++) {
        const ScenePart *part = &scene->parts.items[shape->first_part + i];
        pieces[i] = make_collider(scene, &part->shape, status);
        parts[i] = (ColliderPart){pieces[i], scene_place_pose(part->place), part->density};
    }
    Collider *compound =
        *status == COLLIDER_OK ? collider_create_compound(parts, shape->part_count, status) : NULL;
    for (int i = 0; i < shape->part_count; i++) {
        collider_destroy(pieces[i]);
    }
    free(pieces);
    free(parts);
    return compound;
}

static Collider *make_collider(const Scene *scene, const SceneShape *shape,
                               ColliderStatus *status) {
    switch (shape->kind) {
    case SCENE_SPHERE:
        return collider_create_sphere(shape->radius, status);
    case SCENE_BOX:
        return collider_create_box(shape->size, status);
    case SCENE_CAPSULE:
        return shape->length > 0 ? collider_create_capsule(shape->radius, shape->length, status)
                                 : collider_create_sphere(shape->radius, status);
    case SCENE_COMPOUND:
        return make_compound(scene, shape, status);
    default:
        break;
    }
    const TriangleList *list = &scene->geometries.items[shape->geometry].triangles;
    if (shape->kind == SCENE_HULL) {
        return collider_create_hull(list->points.items, list->points.count, status);
    }
    return collider_create_mesh(list->points.items, list->points.count, list->corners.items,
                                list->corners.count / 3, status);
}

// Equal shapes are looked for where they are likely: in the body before, and in the last one that
// had the same model.
static int find_original(const SceneWorld *world, int body) {
    const SceneBody *bodies = world->scene.bodies.items;
    int geometry = bodies[body].shape.geometry;
    int other = geometry != NO_GEOMETRY ? world->geometry_users.items[geometry] : body - 1;
    bool is_twin = other >= 0 && scene_shapes_equal(&bodies[body].shape, &bodies[other].shape);
    return is_twin ? world->originals.items[other] : body;
}

bool scene_body_prepare(SceneWorld *world, int body, Error *error) {
    const SceneBody *description = &world->scene.bodies.items[body];
    while (world->geometry_users.count < world->scene.geometries.count) {
        ARRAY_PUSH(&world->geometry_users, NO_BODY);
    }
    int original = find_original(world, body);
    Collider *collider = NULL; // A craft's is the engine's.
    if (original != body) {
        collider = world->colliders.items[original];
    } else if (description->role != SCENE_CRAFT) {
        ColliderStatus status = COLLIDER_OK;
        collider = make_collider(&world->scene, &description->shape, &status);
        if (collider == NULL) {
            return error_set(error, "%s", collider_status_text(status));
        }
    }
    if (description->shape.geometry != NO_GEOMETRY) {
        world->geometry_users.items[description->shape.geometry] = body;
    }
    ARRAY_PUSH(&world->colliders, collider);
    ARRAY_PUSH(&world->originals, original);
    ARRAY_PUSH(&world->bodies, (LiveBody){0});
    return true;
}

int scene_body_describe(SceneWorld *world, const SceneBody *description, Error *error) {
    int body = world->scene.bodies.count;
    if (body == MAX_SCENE_BODIES) {
        error_set(error, "more bodies than the limit of %d", MAX_SCENE_BODIES);
        return NO_BODY;
    }
    ARRAY_PUSH(&world->scene.bodies, *description);
    if (!scene_body_prepare(world, body, error)) {
        world->scene.bodies.count--;
        return NO_BODY;
    }
    return body;
}

static void apply_properties(PhysicsBodyDef *definition, const SceneWorld *world, int body) {
    BodyProperties properties = world->bodies.items[body].properties;
    definition->type = properties.is_static      ? PHYSICS_STATIC
                       : properties.is_kinematic ? PHYSICS_KINEMATIC
                                                 : PHYSICS_DYNAMIC;
    definition->mass = properties.mass;
    definition->material = (PhysicsMaterial){properties.friction, properties.static_friction,
                                             properties.restitution, properties.rolling_resistance};
    definition->drag = properties.drag + world->state.settings.drag;
    definition->linear_damping = properties.damping;
    definition->angular_damping = properties.spin_damping;
    definition->gravity_scale = properties.gravity_scale;
    if (properties.is_static) {
        definition->velocity = definition->spin = VEC3_ZERO;
    }
    if (world->scene.bodies.items[body].role == SCENE_PARTICLE) {
        definition->type = PHYSICS_KINEMATIC;
        definition->layer = LAYER_DEBRIS;
        definition->mask = 0;
    }
}

static bool enter_physics(SceneWorld *world, int body, Error *error) {
    const SceneBody *description = &world->scene.bodies.items[body];
    PhysicsBodyDef definition = physics_body_defaults();
    definition.collider = world->colliders.items[body];
    definition.pose = scene_place_pose(description->place);
    definition.velocity = description->velocity;
    definition.spin = description->spin;
    apply_properties(&definition, world, body);
    PhysicsStatus status =
        physics_body_create(world->engine->world, &definition, &world->bodies.items[body].handle);
    return status == PHYSICS_OK || error_set(error, "%s", physics_status_text(status));
}

static bool enter_craft(SceneWorld *world, int body, Error *error) {
    const SceneBody *description = &world->scene.bodies.items[body];
    GameEngine *engine = world->engine;
    Transform pose = scene_place_pose(description->place);
    Craft *craft = craft_add(engine, description->craft.variant, pose);
    if (craft == NULL) {
        return error_set(error, "more craft than the limit of %d", MAX_CRAFT);
    }
    for (int i = 0; i < description->craft.tweak_count; i++) {
        SceneTweak tweak = world->scene.tweaks.items[description->craft.first_tweak + i];
        memcpy((char *)&craft->spec + tweak.offset, &tweak.value, sizeof tweak.value);
    }
    craft_refit(engine, craft);
    item_give(engine, craft, ITEM_GUN);
    craft->command =
        (Command){.thrust = description->craft.throttle, .steer = description->craft.steer};
    physics_body_set_pose(engine->world, craft->body, pose);
    physics_body_set_velocity(engine->world, craft->body, description->velocity);
    physics_body_set_spin(engine->world, craft->body, description->spin);
    craft_read_motion(engine, craft);
    world->bodies.items[body].handle = craft->body;
    world->bodies.items[body].craft = craft->id;
    return true;
}

bool scene_body_enter(SceneWorld *world, int body, Error *error) {
    const SceneBody *description = &world->scene.bodies.items[body];
    LiveBody *live = &world->bodies.items[body];
    *live = (LiveBody){.properties = description->properties,
                       .previous_pose = scene_place_pose(description->place),
                       .previous_velocity = description->velocity};
    if (description->lifetime > 0) {
        live->ends_at = world->state.time + (double)description->lifetime;
    }
    live->is_present = description->role == SCENE_CRAFT ? enter_craft(world, body, error)
                                                        : enter_physics(world, body, error);
    return live->is_present;
}

Craft *scene_body_craft(const SceneWorld *world, int body) {
    bool is_craft =
        scene_world_has(world, body) && world->scene.bodies.items[body].role == SCENE_CRAFT;
    return is_craft ? &world->engine->craft[world->bodies.items[body].craft] : NULL;
}

void scene_body_remove(SceneWorld *world, int body) {
    if (!scene_world_has(world, body)) {
        return;
    }
    Craft *craft = scene_body_craft(world, body);
    if (craft != NULL) {
        craft_withdraw(world->engine, craft);
    } else {
        physics_body_destroy(world->engine->world, world->bodies.items[body].handle);
    }
    world->bodies.items[body].is_present = false;
}

void scene_body_set_properties(SceneWorld *world, int body, BodyProperties properties) {
    if (!scene_world_has(world, body) || scene_body_craft(world, body) != NULL) {
        return;
    }
    LiveBody *live = &world->bodies.items[body];
    BodyProperties before = live->properties;
    live->properties = properties;
    PhysicsBodyDef definition;
    physics_body_describe(world->engine->world, live->handle, &definition);
    // Before the first tick no time has passed in which to stop, so freeing undoes freezing.
    if (!before.is_static) {
        live->frozen_velocity = definition.velocity;
        live->frozen_spin = definition.spin;
    } else if (world->state.tick == 0) {
        definition.velocity = live->previous_velocity = live->frozen_velocity;
        definition.spin = live->frozen_spin;
    }
    apply_properties(&definition, world, body);
    if (physics_body_redefine(world->engine->world, live->handle, &definition) != PHYSICS_OK) {
        live->properties = before;
    }
    live->previous_pose = definition.pose;
}

// After its name, a CraftSpec is all floats.
static SceneCraft capture_craft(const GameEngine *engine, const Craft *craft, Scene *scene) {
    SceneCraft captured = {craft->variant, craft->command.thrust, craft->command.steer,
                           scene->tweaks.count};
    const char *standard = (const char *)tuning_craft(&engine->tuning, craft->variant);
    for (size_t at = offsetof(CraftSpec, mass); at < sizeof(CraftSpec); at += sizeof(float)) {
        const char *own = (const char *)&craft->spec + at;
        if (memcmp(own, standard + at, sizeof(float)) != 0) {
            ARRAY_PUSH(&scene->tweaks, (SceneTweak){.offset = at});
            memcpy(&ARRAY_LAST(&scene->tweaks).value, own, sizeof(float));
            captured.tweak_count++;
        }
    }
    return captured;
}

SceneBody scene_body_capture(const SceneWorld *world, int body, Scene *scene) {
    const LiveBody *live = &world->bodies.items[body];
    const PhysicsWorld *physics = world->engine->world;
    SceneBody now = world->scene.bodies.items[body];
    Transform pose = physics_body_pose(physics, live->handle);
    // A turn that has not changed keeps its round numbers.
    Quat turn = quat_mul(pose.rotation, quat_inverse(scene_place_pose(now.place).rotation));
    const float unturned = 1e-6F;
    if (vec3_length((Vec3){turn.x, turn.y, turn.z}) > unturned) {
        now.place = scene_place_of(pose);
    }
    now.place.position = pose.position;
    now.velocity = physics_body_velocity(physics, live->handle);
    now.spin = physics_body_spin(physics, live->handle);
    now.properties = live->properties;
    now.properties.is_kinematic &= !now.properties.is_static;
    if (live->ends_at > 0) {
        now.lifetime = max_float((float)(live->ends_at - world->state.time), TICK_SECONDS);
    }
    if (now.role == SCENE_CRAFT) {
        now.craft = capture_craft(world->engine, scene_body_craft(world, body), scene);
    }
    return now;
}

int scene_body_of_handle(const SceneWorld *world, PhysicsBody handle) {
    for (int i = 0; i < world->bodies.count; i++) {
        if (scene_world_has(world, i) && handle_equal(world->bodies.items[i].handle, handle)) {
            return i;
        }
    }
    return NO_BODY;
}

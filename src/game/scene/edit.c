#include "game/scene/edit.h"

#include "game/items/items.h"
#include "game/scene/bodies.h"
#include "game/scene/walkers/navigation.h"
#include "game/scene/walkers/swarm.h"

Vec3 scene_edit_merge(Vec3 before, Vec3 given) {
    return (Vec3){isnan(given.x) ? before.x : given.x, isnan(given.y) ? before.y : given.y,
                  isnan(given.z) ? before.z : given.z};
}

static void place(SceneWorld *world, int body, Transform pose) {
    Transform before = physics_body_pose(world->engine->world, scene_world_handle(world, body));
    pose.position = scene_edit_merge(before.position, pose.position);
    pose.rotation = isnan(pose.rotation.w) ? before.rotation : pose.rotation;
    Craft *craft = scene_body_craft(world, body);
    if (craft != NULL) {
        craft_place(world->engine, craft, pose);
    }
    physics_body_set_pose(world->engine->world, scene_world_handle(world, body), pose);
    world->bodies.items[body].previous_pose = pose;
}

static void launch(SceneWorld *world, int body, Vec3 velocity, Vec3 spin) {
    LiveBody *live = &world->bodies.items[body];
    live->frozen_velocity = scene_edit_merge(live->frozen_velocity, velocity);
    live->frozen_spin = scene_edit_merge(live->frozen_spin, spin);
    PhysicsWorld *physics = world->engine->world;
    PhysicsBody handle = scene_world_handle(world, body);
    velocity = scene_edit_merge(physics_body_velocity(physics, handle), velocity);
    spin = scene_edit_merge(physics_body_spin(physics, handle), spin);
    physics_body_set_velocity(physics, handle, velocity);
    physics_body_set_spin(physics, handle, spin);
    live->previous_velocity = velocity;
}

static void edit_craft(GameEngine *engine, Craft *craft, const SceneEdit *edit) {
    if (edit->kind == EDIT_TUNE) {
        craft->spec = edit->spec;
        craft_refit(engine, craft);
    } else if (edit->kind == EDIT_DRIVE) {
        craft->command = edit->command;
        item_give(engine, craft, ITEM_GUN); // In a sandbox it never runs out.
    }
    craft_read_motion(engine, craft);
}

static void edit_body(SceneWorld *world, const SceneEdit *edit) {
    if (edit->kind == EDIT_REMOVE) {
        scene_body_remove(world, edit->body);
    } else if (edit->kind == EDIT_PROPERTIES) {
        scene_body_set_properties(world, edit->body, edit->properties);
    } else if (edit->kind == EDIT_PLACE) {
        place(world, edit->body, edit->pose);
    } else if (edit->kind == EDIT_LAUNCH) {
        launch(world, edit->body, edit->launch.velocity, edit->launch.spin);
    }
    Craft *craft = scene_body_craft(world, edit->body);
    if (craft != NULL) {
        edit_craft(world->engine, craft, edit);
    }
}

void scene_edit_apply(SceneWorld *world, const SceneEdit *edit) {
    Error ignored;
    switch (edit->kind) {
    case EDIT_ENTER:
        scene_body_enter(world, edit->body, &ignored);
        break;
    case EDIT_SETTINGS:
        scene_world_configure(world, edit->settings);
        break;
    case EDIT_ROUTE:
        world->state.route = edit->route;
        break;
    case EDIT_SEND_CROWD:
        swarm_send(world, edit->body);
        break;
    case EDIT_GRAB:
        world->state.grab = edit->grab;
        break;
    default:
        if (scene_world_has(world, edit->body)) {
            edit_body(world, edit);
        }
    }
    if (world->navigation != NULL) {
        navigation_refresh(world);
    }
}

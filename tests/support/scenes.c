#include "support/scenes.h"

#include "io/scene_file.h"
#include "io/tuning_file.h"
#include "support/test.h"

SceneWorld *test_world_from_scene(const Scene *scene) {
    Tuning tuning;
    Error error;
    ASSERT_THAT(tuning_load(&tuning, NULL, &error), "%s", error.message);
    SceneWorld *world = scene_world_create(scene, &tuning, &error);
    ASSERT_THAT(world != NULL, "%s", error.message);
    return world;
}

SceneWorld *test_world_from_file(const char *path_or_name) {
    Scene scene;
    Error error;
    ASSERT_THAT(scene_load(&scene, path_or_name, &error), "%s", error.message);
    SceneWorld *world = test_world_from_scene(&scene);
    scene_free(&scene);
    return world;
}

SceneWorld *test_world_from_text(const char *text) {
    return test_world_from_file(test_scratch_file("scene.ini", text));
}

void test_world_run(SceneWorld *world, double until_seconds) {
    while (!scene_world_has_reached(world, until_seconds)) {
        engine_step(world->engine, NULL);
    }
}

PhysicsBodyState test_world_body(const SceneWorld *world, const char *name) {
    PhysicsBodyState state;
    PhysicsBody body = scene_world_handle(world, scene_find_body(&world->scene, name));
    ASSERT_THAT(physics_body_state(world->engine->world, body, &state) == PHYSICS_OK,
                "there is no body \"%s\"", name);
    return state;
}

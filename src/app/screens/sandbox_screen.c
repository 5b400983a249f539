#include "app/screens/sandbox_screen.h"

#include "app/assets.h"
#include "app/run/scene_run.h"

bool sandbox_screen_push(Stage *stage, SceneWorld *world, SandboxOptions options, Error *error) {
    Art *art = assets_load((OwnCraft){0}, error);
    if (art == NULL) {
        scene_world_destroy(world);
        return false;
    }
    return sandbox_open(stage, world, art, options, error);
}

bool sandbox_screen_open(Stage *stage, const char *scene, Error *error) {
    SceneWorld *world =
        scene_run_open(&(Arguments){0}, scene != NULL ? scene : SANDBOX_FIRST_SCENE, error);
    return world != NULL && sandbox_screen_push(stage, world, (SandboxOptions){0}, error);
}

// Scenes for tests. Each fails the test, with the reader's message, if the scene is refused.
#pragma once

#include "game/scene/scene_world.h"

SceneWorld *test_world_from_scene(const Scene *scene);
SceneWorld *test_world_from_file(const char *path_or_name);
SceneWorld *test_world_from_text(const char *text);

void test_world_run(SceneWorld *world, double until_seconds);

// The state of the body with this name.
PhysicsBodyState test_world_body(const SceneWorld *world, const char *name);

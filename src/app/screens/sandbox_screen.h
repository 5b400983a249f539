// Opens the physics sandbox on a stage.
#pragma once

#include "sandbox/sandbox.h"

#define SANDBOX_FIRST_SCENE "playground"

// Takes the world as its own, also on failure.
bool sandbox_screen_push(Stage *stage, SceneWorld *world, SandboxOptions options, Error *error);

// For a menu: with no options, and for NULL with its first scene.
bool sandbox_screen_open(Stage *stage, const char *scene, Error *error);

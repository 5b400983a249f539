// Opens the physics sandbox on a stage.
#pragma once

#include "sandbox/sandbox.h"

#define SANDBOX_FIRST_SCENE "playground"

// Takes the world as its own, also on failure.
bool sandbox_screen_open(Stage *stage, SceneWorld *world, SandboxOptions options, Error *error);

// For a menu: with its first scene and no options.
bool sandbox_screen_open_first(Stage *stage, Error *error);

// The physics sandbox, as a screen.
#pragma once

#include "io/scene_file.h"
#include "ui/screen_stack.h"
#include "view/art.h"
#include "workbench/sandbox/session.h"

// Zeroed, it runs until the user leaves and writes nothing.
typedef struct SandboxOptions {
    bool is_limited;
    double seconds;    // Simulated, after which a limited sandbox closes.
    unsigned overlays; // Shown besides the scene's own.
    SceneTrace *trace; // Borrowed, or NULL.

    // Called as it closes, while the scene still stands.
    void (*on_close)(void *context, const Session *session);
    void *context;
} SandboxOptions;

// Pushes the screen. It takes the world and the art as its own, also on failure.
bool sandbox_open(ScreenStack *screens, SceneWorld *world, Art *art, SandboxOptions options,
                  Error *error);

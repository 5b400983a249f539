// Watches a replay: pause, seek, slow motion, any craft and any camera.
#pragma once

#include "app/window/window.h"
#include "io/replay/replay.h"

// Opens a window on the replay, or with none draws only its frame at `stop_tick`. A window closes
// when it has played up to that tick, unless that is INT32_MAX.
bool replay_watch(const Replay *replay, const char *name, int stop_tick, WindowOptions options,
                  Error *error);

// Covers the present screen with this file's replay, until the user leaves it.
bool replay_screen_open(Stage *stage, const char *path, Error *error);

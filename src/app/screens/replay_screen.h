// Watches a replay: pause, seek, slow motion, any craft and any camera.
#pragma once

#include "app/app.h"
#include "io/replay.h"

enum { PLAY_TO_THE_END = INT32_MAX };

// Opens a window on the replay, or with none draws only its frame at `stop_tick`. A window closes
// when it has played up to that tick, unless that is PLAY_TO_THE_END. The replay must be on the
// heap, as all that a frame reaches is.
bool replay_watch(const Replay *replay, const char *name, int stop_tick, AppOptions options,
                  Error *error);

// Covers the present screen with this file's replay, until the user leaves it.
bool replay_screen_open(ScreenStack *screens, const char *path, Error *error);

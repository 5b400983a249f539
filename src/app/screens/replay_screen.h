// Watches a replay: pause, seek, slow motion, any craft and any camera.
#pragma once

#include "app/app.h"
#include "io/replay.h"
#include "ui/screen_stack.h"

// ---- Transport
// Where a replay's viewer is in time, and the keys and the bar that move it.

typedef struct Transport {
    double first, last; // The replay's ends, in ticks.
    double position;    // In ticks; drawing blends between two.
    int pace;           // 0 is true speed; each step halves or doubles it.
    bool paused;
} Transport;

// ---- Replay screen

enum { PLAY_TO_THE_END = INT32_MAX };

// Opens a window on the replay, or with none draws only its frame at `stop_tick`. A window closes
// when it has played up to that tick, unless that is PLAY_TO_THE_END.
bool replay_watch(const Replay *replay, const char *name, int stop_tick, AppOptions options,
                  Error *error);

// Covers the present screen with this file's replay, until the user leaves it.
bool replay_screen_open(ScreenStack *screens, const char *path, Error *error);

// Gives the frame of any tick of a replay, from its stored poses. It never runs the simulation.
#pragma once

#include "io/replay/replay.h"

// Set `replay`, and zero the rest.
typedef struct Playhead {
    const Replay *replay;
    int rows_read; // The row is that of the sample before this one.
    IntArray row;
    GameFrame earlier, later; // The last two samples read.
} Playhead;

// The tick is held within the replay, and the frame has that tick's events. Going forward by a tick
// costs little, and a jump no more than one key frame's run. False where the frame is damaged.
bool playhead_frame(Playhead *playhead, int tick, GameFrame *frame);

void playhead_free(Playhead *playhead);

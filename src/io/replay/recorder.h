// Writes a replay as a match is played.
#pragma once

#include "game/match_kit.h"

typedef struct Recorder Recorder;

// `match` has not been stepped yet, and `frame` is its first.
Recorder *recorder_open(const char *path, const MatchKit *kit, const Match *match,
                        const GameFrame *frame, Error *error);

// After each step, with the commands that it was given and the frame that it left. At a replay's
// limits it stops recording, and the file keeps all that came before.
void recorder_note(Recorder *recorder, const Match *match, const Command *commands,
                   const GameFrame *frame);

bool recorder_is_full(const Recorder *recorder);

// Either of these frees the recorder, and accepts NULL. Abandoning leaves any old file as it was.
bool recorder_finish(Recorder *recorder, Error *error);
void recorder_abandon(Recorder *recorder);

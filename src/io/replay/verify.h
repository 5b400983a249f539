// Simulates a replay's match again from its commands, and compares the hash of every tick.
#pragma once

#include "io/replay/replay.h"

// `match` is fresh from the replay's kit, and is left at the last tick compared. False, naming the
// first tick that differs, unless all agree. `name` is for messages.
bool replay_verify(const Replay *replay, Match *match, const char *name, Error *error);

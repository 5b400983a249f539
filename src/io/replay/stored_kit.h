// A match's kit inside a replay: its setup as numbers, and its track and tables as the same text
// that their own files hold, each with its own format version.
#pragma once

#include "game/match_kit.h"
#include "io/replay/bytes.h"

void stored_kit_put(ByteArray *bytes, const MatchKit *kit);

// `file` is for messages. A race's track is made here, and the caller frees `*track`.
bool stored_kit_get(Reader *reader, const char *file, MatchKit *kit, Track **track, Error *error);

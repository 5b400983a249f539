// What `hover race` and `hover arena` share: from their options to a played and reported match.
#pragma once

#include "app/cli/arguments.h"
#include "game/match_kit.h"

// Fills in the kit's setup and tuning from MATCH_OPTIONS, RUN_OPTIONS and PICTURE_OPTIONS.
bool match_command_read_kit(MatchKit *kit, MatchMode mode, const Arguments *arguments,
                            Error *error);

// Plays the match, in a window or with none, and prints its result.
bool match_command_play(const MatchKit *kit, const Arguments *arguments, Error *error);

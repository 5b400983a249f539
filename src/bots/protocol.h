// The bot protocol: one JSON object a line. A bot is sent the track once, and then answers each
// observation with one command. Fields are only ever added within a version.
#pragma once

#include "game/match.h"

enum { BOT_PROTOCOL = 1, TICKS_PER_OBSERVATION = 6 };

// Each returns a line with no end, for the caller to free().
char *protocol_track_line(const MatchDef *def, int craft);
char *protocol_observation_line(const GameFrame *frame, int craft, TrackPlace place);

// A key that is left out is 0 or false. The error says why a line is nonsense.
bool protocol_read_command(const char *line, Command *command, Error *error);

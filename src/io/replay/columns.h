// A frame as a row of whole numbers: each member rounded to a step that the eye cannot see.
// Reading keeps every number within its range, whatever a file holds.
#pragma once

#include "game/frame.h"

enum { EVENT_COLUMNS = 10 };

// The most numbers that a frame can take.
int columns_most(void);

// Neither touches the frame's tick, time or events, nor its craft's names.
void columns_from_frame(IntArray *row, const GameFrame *frame);

// False where the row is not a frame of this many craft.
bool columns_to_frame(const IntArray *row, int craft_count, GameFrame *frame);

void columns_from_event(IntArray *row, const GameEvent *event);
GameEvent columns_to_event(const int row[EVENT_COLUMNS], int craft_count);

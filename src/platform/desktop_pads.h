// The desktop's game pads.
#pragma once

#include "platform/input.h"

// Where there can be no pads, the game goes on without them.
void desktop_pads_open(void);
void desktop_pads_close(void);

// Once a frame: notices pads that came or went, and passes on what they did. Returns whether
// somebody is playing on one.
bool desktop_pads_poll(InputQueue *queue);

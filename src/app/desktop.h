// What freeglut does not tell, asked of the X server: focus, the true state of the keys, and a
// request to close that may still be refused. All need the window's GL context to be current.
#pragma once

#include "platform/input.h"

// Stops a held key from sending a release before each repeat.
void desktop_prepare(void);

bool desktop_has_focus(void);
void desktop_read_keys(bool held[KEY_COUNT]);

// The key that types this Latin-1 character on the user's layout: '1' for '!' on many.
Key desktop_key_that_types(int character);

// Takes the request before freeglut sees it, for freeglut would destroy the window at once.
bool desktop_take_close_request(void);

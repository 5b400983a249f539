// Turns the failures of X and freeglut, which would print raw codes and exit, into Errors.
#pragma once

#include "base/error.h"

typedef bool (*GuardedWork)(void *argument, Error *error);

// Does the work, which may open a window, unless there is no display. A fatal error abandons it
// where it stands, and returns from here.
bool guard_run(GuardedWork work, void *argument, Error *error);

// Whether another program has destroyed the window.
bool guard_window_is_lost(void);

// Turns the failures of X and freeglut, which would print raw codes and exit, into Errors.
#pragma once

#include "base/error.h"

typedef bool (*GuardedWork)(void *argument, Error *error);

// Does the work, which may open a window, unless there is no display. A fatal error abandons it
// where it stands and returns false. So does another program's destroying the window, but that
// returns true: it is one more way to close it.
bool guard_run(GuardedWork work, void *argument, Error *error);

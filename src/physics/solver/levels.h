// How finely each island is stepped. Most take the fewest sub-steps; one that is harder to solve
// goes up a level or more, and each level halves its sub-steps' length.
#pragma once

#include "physics/world/world.h"

enum { MOST_LEVEL = 4 };

// How many sub-steps a step has at a level.
int level_sub_steps(int level, float time_step);

// Gives each island its level, and returns a bit for each level that is in use.
unsigned levels_choose(PhysicsWorld *world);

// The game's front door: the title, and all the pages that lead from it.
#pragma once

#include "app/assets.h"
#include "app/window/window.h"

// Runs the menu until the player quits. The seed fixes those of its matches.
bool menu_run(WindowOptions options, OwnCraft own_craft, uint64_t seed, Error *error);

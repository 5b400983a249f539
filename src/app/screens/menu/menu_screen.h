// The game's front door: the title, and all the pages that lead from it.
#pragma once

#include "app/assets.h"
#include "app/window/window.h"

typedef struct MenuOptions {
    WindowOptions window;
    OwnCraft own_craft;
    uint64_t seed; // Fixes those of the demo and of the matches.
    unsigned overlays;
} MenuOptions;

// Runs the menu until the player quits.
bool menu_run(MenuOptions options, Error *error);

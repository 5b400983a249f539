// The two ways into a match from outside the menu.
#pragma once

#include "app/assets.h"
#include "app/cli/arguments.h"
#include "app/run/run.h"
#include "ui/stage.h"

extern const Option OWN_CRAFT_OPTIONS[]; // --model --model-up --model-turn

OwnCraft own_craft_from(const Arguments *arguments);

// Plays a race or an arena match until it ends, its time is out or the user leaves: in a window,
// or with --headless as fast as it can, drawing only a --screenshot. It reads PICTURE_OPTIONS and
// OWN_CRAFT_OPTIONS. The first one or two craft are the players', if their pilots are outside.
// The caller then finishes the run and prints its result.
bool play_run(Run *run, const Arguments *arguments, Error *error);

// Covers the present screen with a drive round this track, alone, until the user presses Escape
// or `return_key`. The track must last until then.
bool play_test_drive(Stage *stage, const Track *track, Key return_key, Error *error);

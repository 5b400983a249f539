// The ways into a match, the editor and the sandbox from outside the menu.
#pragma once

#include "app/cli/arguments.h"
#include "app/resources.h"
#include "app/run.h"
#include "ui/screen_stack.h"
#include "workbench/sandbox/sandbox.h"

// ---- Play
// The two ways into a match from outside the menu.

extern const Option OWN_CRAFT_OPTIONS[]; // --model --model-up --model-turn

OwnCraft own_craft_from(const Arguments *arguments);

// Plays a race or an arena match until it ends, its time is out or the user leaves: in a window,
// or with --headless as fast as it can, drawing only a --screenshot. It reads PICTURE_OPTIONS and
// OWN_CRAFT_OPTIONS. The first one or two craft are the players', if their pilots are outside.
// The caller then finishes the run and prints its result.
bool play_run(Run *run, const Arguments *arguments, Error *error);

// ---- Editor screen
// The track editor, joined to the game's models and its test drive.

// Pushes the editor, open at a path or a track's name; NULL starts from an oval.
bool editor_screen_open(ScreenStack *screens, const char *track, Error *error);

// ---- Sandbox screen
// Opens the physics sandbox on a stage.

#define SANDBOX_FIRST_SCENE "playground"

// Takes the world as its own, also on failure.
bool sandbox_screen_push(ScreenStack *screens, SceneWorld *world, SandboxOptions options,
                         Error *error);

// For a menu: with no options, and for NULL with its first scene.
bool sandbox_screen_open(ScreenStack *screens, const char *scene, Error *error);

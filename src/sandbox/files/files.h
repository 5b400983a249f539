// Opening, saving, reloading and exporting, and the questions that keep work from being lost.
#pragma once

#include "sandbox/state.h"

// Saves the scene's own text with the edits.
extern const WorkbenchClass SANDBOX_CLASS;

// Takes the world as the open scene, or on failure destroys it.
bool files_begin_scene(Sandbox *sandbox, SceneWorld *world, Error *error);
void files_close_scene(Sandbox *sandbox);

// Each asks first about unsaved work.
void files_open(Sandbox *sandbox, const char *path_or_name);
void files_open_next(Sandbox *sandbox, int direction);
void files_leave(Sandbox *sandbox);

// Writes the present moment as a new scene, and leaves the open one and its file as they are.
void files_ask_moment_name(Sandbox *sandbox);

// Starts the scene again, with its edits and with a floor for paths and crowds.
void files_add_floor(Sandbox *sandbox);

// Each frame: reloads a file that has changed, and autosaves now and then.
void files_watch(Sandbox *sandbox);

// Each frame, after all other widgets: shows the dialog, if there is one, and acts on its answer.
void files_prompt(Sandbox *sandbox);

void files_export_table(Sandbox *sandbox);

// Of all that has been drawn in this frame.
void files_export_picture(Sandbox *sandbox);

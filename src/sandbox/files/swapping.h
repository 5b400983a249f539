// Puts another world in place of the open one, with no questions asked.
#pragma once

#include "sandbox/state.h"

// Each keeps the running scene, and says why, if the new one cannot be had.
void swap_open(Sandbox *sandbox, const char *path);

// For the open scene, these keep the camera and the path.
// The second takes the autosave for unsaved work.
void swap_reload(Sandbox *sandbox);
bool swap_recover(Sandbox *sandbox, const char *autosave_path);

// For the source's present path.
void swap_begin_autosave(Sandbox *sandbox);

void swap_list_scenes(Sandbox *sandbox);

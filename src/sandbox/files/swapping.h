// Puts another world in place of the open one, with no questions asked.
#pragma once

#include "sandbox/state.h"

// Each keeps the running scene, and says why, if the new one cannot be had.
void swap_open(Sandbox *sandbox, const char *path_or_name);

// These keep the camera and the document. The second takes the autosave for unsaved work.
void swap_reload(Sandbox *sandbox);
void swap_recover(Sandbox *sandbox);

// The open scene as it stands, with the camera, the selection and the sights as they are.
Scene swap_capture(const Sandbox *sandbox);

void swap_list_scenes(Sandbox *sandbox);

// Driving a craft through the scene, with the keys of the race.
#pragma once

#include "sandbox/state.h"

// Takes the selected craft, or else the first, or else adds one.
void piloting_begin(Sandbox *sandbox);

void piloting_update(Sandbox *sandbox, bool has_keys);

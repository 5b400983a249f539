// From the mouse and the keys to the camera, the hand, a craft and the actions.
#pragma once

#include "sandbox/state.h"

// Before the frame's ticks.
void controls_update(Sandbox *sandbox);

// After them: brings the camera along with what it follows.
void controls_follow(Sandbox *sandbox);

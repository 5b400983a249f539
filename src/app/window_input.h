// Gathers the window's queue, and deals them out as one Input a frame.
#pragma once

#include "platform/input.h"

// ---- Callbacks
// freeglut's callbacks for the keys, the mouse and the joystick.

// From now on, the current window's events go here.
void callbacks_attach(InputQueue *queue);

// freeglut's callbacks for the keys, the mouse and the joystick.
#pragma once

#include "app/window/input/events.h"

// From now on, the current window's events go here.
void callbacks_attach(Events *events);

// The page's keyboard, mouse and pads, fed into an InputQueue.
#pragma once

#include "platform/input.h"

#define CANVAS "#canvas" // A CSS selector, in index.html.

// The queue must last until the detaching.
void browser_input_attach(InputQueue *queue);
void browser_input_detach(void);

// Before each frame: reads the pads, which send no events.
void browser_input_poll(InputQueue *queue, bool has_focus);

// The desktop's keyboard and mouse, for its window. Nothing outside this back end includes it.
#pragma once

#include "platform/input.h"

#include <X11/Xlib.h>

// Our own connection to the X server, beside freeglut's, or NULL where there is no display. It is
// never closed, for an X server may reset when it loses its last client.
Display *desktop_display(void);

typedef struct DesktopInput {
    InputQueue *queue;
    struct xkb_compose_state *compose; // NULL until the first dead key.
} DesktopInput;

// The events that desktop_input_handle needs.
enum {
    INPUT_EVENT_MASK =
        KeyPressMask | KeyReleaseMask | ButtonPressMask | ButtonReleaseMask | PointerMotionMask
};

// Before a frame's events: reads the layout in use, and which positions are down.
void desktop_input_read_state(bool held[KEY_COUNT]);

void desktop_input_handle(DesktopInput *input, XEvent *event);
void desktop_input_free(DesktopInput *input);

#include "app/window/guard.h"

#include <GL/freeglut.h>
#include <X11/Xlib.h>
#include <setjmp.h>
#include <stdio.h>

// Xlib's handlers take no argument, and neither they nor freeglut's may return from a fatal error.
static struct {
    jmp_buf way_out;
    Error error;
    bool window_is_lost;
    Display *trial; // Never closed: an X server may reset when it loses its last client.
} guard;

static PRINTF_LIKE(1, 0) void on_glut_error(const char *format, va_list values) {
    char cause[ERROR_MESSAGE_SIZE];
    vsnprintf(cause, sizeof cause, format, values);
    error_set(&guard.error, "cannot open a window with OpenGL 3.3, which Hover needs: %s", cause);
    longjmp(guard.way_out, 1);
}

// They are about such things as an unplugged joystick, and come again every frame.
static void on_glut_warning(const char *format, va_list values) {
    (void)format;
    (void)values;
}

static int on_connection_lost(Display *display) {
    error_set(&guard.error, "lost the connection to the display %s", DisplayString(display));
    longjmp(guard.way_out, 1);
}

// Too old a GL comes here first, and then to freeglut's handler, which explains it.
static int on_x_error(Display *display, XErrorEvent *event) {
    (void)display;
    guard.window_is_lost |= event->error_code == BadWindow || event->error_code == BadDrawable;
    return 0;
}

bool guard_run(GuardedWork work, void *argument, Error *error) {
    guard.trial = XOpenDisplay(NULL);
    if (guard.trial == NULL) {
        const char *name = XDisplayName(NULL);
        return error_set(error, "cannot open a window: %s%s; --headless runs without one",
                         name[0] == '\0' ? "there is no display" : "no answer from the display ",
                         name);
    }
    if (setjmp(guard.way_out) != 0) {
        *error = guard.error;
        return false;
    }
    glutInitErrorFunc(on_glut_error);
    glutInitWarningFunc(on_glut_warning);
    XSetErrorHandler(on_x_error);
    XSetIOErrorHandler(on_connection_lost);
    bool done = work(argument, error);
    XSetIOErrorHandler(NULL);
    return done;
}

bool guard_window_is_lost(void) {
    return guard.window_is_lost;
}

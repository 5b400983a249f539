
#define _DEFAULT_SOURCE // For on_exit.

#include "app/window_guard.h"

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/Xlib.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { WORK_BEGINS, WORK_FAILED, WINDOW_DESTROYED };

// Xlib's handlers take no argument, and neither they nor freeglut's may return from a fatal error.
static struct {
    jmp_buf way_out;
    Error error;
    bool is_watching;
    Display *trial; // Never closed: an X server may reset when it loses its last client.
} guard;

static PRINTF_LIKE(1, 0) void on_glut_error(const char *format, va_list values) {
    char cause[ERROR_MESSAGE_SIZE];
    vsnprintf(cause, sizeof cause, format, values);
    error_set(&guard.error, "cannot open a window with OpenGL 3.3, which Hover needs: %s", cause);
    longjmp(guard.way_out, WORK_FAILED);
}

// They are about such things as an unplugged joystick, and come again every frame.
static void on_glut_warning(const char *format, va_list values) {
    (void)format;
    (void)values;
}

static int on_connection_lost(Display *display) {
    if (!guard.is_watching) {
        exit(EXIT_FAILURE);
    }
    error_set(&guard.error, "lost the connection to the display %s", DisplayString(display));
    longjmp(guard.way_out, WORK_FAILED);
}

// Too old a GL comes here first, and then to freeglut's handler, which explains it. A destroyed
// window must not be returned to: Mesa would go on with a size that it never read.
static int on_x_error(Display *display, XErrorEvent *event) {
    (void)display;
    bool is_gone = event->error_code == BadWindow || event->error_code == BadDrawable;
    if (guard.is_watching && is_gone && event->resourceid == glXGetCurrentDrawable()) {
        longjmp(guard.way_out, WINDOW_DESTROYED);
    }
    return 0;
}

// freeglut tidies up as the program exits, and would crash on what was abandoned. This runs first.
static void skip_tidying(int status, void *argument) {
    (void)argument;
    fflush(NULL);
    _Exit(status);
}

static bool attempt(GuardedWork work, void *argument, Error *error) {
    switch (setjmp(guard.way_out)) {
    case WORK_BEGINS:
        return work(argument, error);
    case WORK_FAILED:
        on_exit(skip_tidying, NULL);
        *error = guard.error;
        return false;
    default:
        on_exit(skip_tidying, NULL);
        return true;
    }
}

bool guard_run(GuardedWork work, void *argument, Error *error) {
    guard.trial = XOpenDisplay(NULL);
    if (guard.trial == NULL) {
        const char *name = XDisplayName(NULL);
        return error_set(error, "cannot open a window: %s%s; --headless runs without one",
                         name[0] == '\0' ? "there is no display" : "no answer from the display ",
                         name);
    }
    glutInitErrorFunc(on_glut_error);
    glutInitWarningFunc(on_glut_warning);
    XSetErrorHandler(on_x_error);
    XSetIOErrorHandler(on_connection_lost);
    guard.is_watching = true;
    bool done = attempt(work, argument, error);
    guard.is_watching = false;
    return done;
}

// The desktop's window: freeglut opens it and keeps its GL context, and the X server is asked for
// what freeglut does not tell.
#define _DEFAULT_SOURCE // For on_exit.

#include "base/memory.h"
#include "platform/desktop_input.h"
#include "platform/desktop_pads.h"
#include "platform/platform.h"

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <X11/extensions/XInput2.h>
#include <setjmp.h>
#include <stdio.h>

typedef struct DesktopWindow {
    WindowState *state;
    WindowCallbacks callbacks;
    Window id;
    DesktopInput input;
    bool full_screen; // As it was last asked for, or last seen to become.
    bool seen_full_screen;
    bool closed; // The program has had its `close`.
} DesktopWindow;

// ---- The window manager
// It is spoken to as the Extended Window Manager Hints (freedesktop.org) lay down.

enum { ITEM_BITS = 32, MAX_ATOMS = 1024, FROM_A_PROGRAM = 1 };

static Atom atom_named(const char *name) {
    return XInternAtom(desktop_display(), name, False);
}

// A desktop matches the class with hover.desktop, to group the window under its launcher.
static void set_class(Window id) {
    char name[] = "hover";
    XSetClassHint(desktop_display(), id, &(XClassHint){name, name});
}

// The property is the width, the height, and then each pixel as 0xAARRGGBB.
static void set_icon(Window id, const Image *icon) {
    const int shifts[] = {16, 8, 0, 24};
    int pixel_count = icon->width * icon->height;
    unsigned long *items = NEW(unsigned long, 2 + pixel_count);
    items[0] = (unsigned long)icon->width;
    items[1] = (unsigned long)icon->height;
    for (int i = 0; i < pixel_count * COUNT_OF(shifts); i++) {
        items[2 + i / COUNT_OF(shifts)] |= (unsigned long)icon->pixels[i]
                                           << shifts[i % COUNT_OF(shifts)];
    }
    XChangeProperty(desktop_display(), id, atom_named("_NET_WM_ICON"), XA_CARDINAL, ITEM_BITS,
                    PropModeReplace, (unsigned char *)items, 2 + pixel_count);
    free(items);
}

static bool lists_full_screen(Window id, const char *property) {
    unsigned char *bytes = NULL;
    unsigned long count = 0;
    XGetWindowProperty(desktop_display(), id, atom_named(property), 0, MAX_ATOMS, False, XA_ATOM,
                       &(Atom){0}, &(int){0}, &count, &(unsigned long){0}, &bytes);
    bool is_listed = false;
    for (unsigned long i = 0; i < count && bytes != NULL; i++) {
        is_listed |= ((Atom *)(void *)bytes)[i] == atom_named("_NET_WM_STATE_FULLSCREEN");
    }
    XFree(bytes);
    return is_listed;
}

// freeglut's own request is a toggle, which goes wrong once the window manager has acted by
// itself. It serves only where there is no window manager to ask.
static void ask_for_full_screen(Window id, bool full_screen) {
    Window root = DefaultRootWindow(desktop_display());
    if (!lists_full_screen(root, "_NET_SUPPORTED")) {
        (full_screen ? glutFullScreen : glutLeaveFullScreen)();
        return;
    }
    long state = (long)atom_named("_NET_WM_STATE_FULLSCREEN");
    XEvent request = {.xclient = {.type = ClientMessage,
                                  .window = id,
                                  .message_type = atom_named("_NET_WM_STATE"),
                                  .format = ITEM_BITS,
                                  .data.l = {full_screen, state, 0, FROM_A_PROGRAM}}};
    XSendEvent(desktop_display(), root, False, SubstructureNotifyMask | SubstructureRedirectMask,
               &request);
}

static void follow_full_screen(DesktopWindow *window) {
    if (window->state->full_screen != window->full_screen) {
        window->full_screen = window->state->full_screen;
        ask_for_full_screen(window->id, window->full_screen);
    }
}

// The property holds other states too, which may change while our own request is on its way.
static void notice_full_screen(DesktopWindow *window, const XPropertyEvent *event) {
    if (event->atom == atom_named("_NET_WM_STATE") &&
        lists_full_screen(window->id, "_NET_WM_STATE") != window->seen_full_screen) {
        window->seen_full_screen = !window->seen_full_screen;
        window->state->full_screen = window->full_screen = window->seen_full_screen;
    }
}

// ---- The window and its loop

// freeglut calls this too, just before it destroys the window and the GL context with it.
static void close_program(void *argument) {
    DesktopWindow *window = argument;
    if (!window->closed) {
        window->callbacks.close(window->callbacks.context);
        window->closed = true;
    }
}

static void on_resized(int width, int height, void *argument) {
    WindowState *state = argument;
    state->width = max_int(width, 1);
    state->height = max_int(height, 1);
}

// The loop draws every frame anyway, but freeglut insists on this callback.
static void on_exposed(void) {
}

// freeglut would swallow these events, so they are moved to our own connection. It asks for the
// mouse through XInput 2 as well, and while it does, X tells nobody else.
static void take_over_input(Window id) {
    XIEventMask nothing[] = {{.deviceid = XIAllDevices}, {.deviceid = XIAllMasterDevices}};
    XISelectEvents(glXGetCurrentDisplay(), id, nothing, COUNT_OF(nothing));
    XSelectInput(glXGetCurrentDisplay(), id, StructureNotifyMask);
    XSync(glXGetCurrentDisplay(), False);
    XSelectInput(desktop_display(), id, INPUT_EVENT_MASK | PropertyChangeMask);
    // Otherwise a held key sends a release before each repeat.
    XkbSetDetectableAutoRepeat(desktop_display(), True, NULL);
}

static void create_window(DesktopWindow *window) {
    char program[] = "hover";
    int word_count = 1;
    glutInit(&word_count, (char *[]){program, NULL});
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(window->state->width, window->state->height);
    glutCreateWindow(window->state->title);
    glutDisplayFunc(on_exposed);
    glutReshapeFuncUcall(on_resized, window->state);
    glutCloseFuncUcall(close_program, window);
    window->id = glXGetCurrentDrawable();
    take_over_input(window->id);
    set_class(window->id);
    if (window->state->icon.pixels != NULL) {
        set_icon(window->id, &window->state->icon);
    }
    XFlush(desktop_display());
}

// With no window manager the focus follows the pointer, which X calls PointerRoot.
static bool has_focus(void) {
    Window focus;
    int revert_to;
    XGetInputFocus(glXGetCurrentDisplay(), &focus, &revert_to);
    return focus == glXGetCurrentDrawable() || focus == PointerRoot;
}

// Takes the request before freeglut sees it, for freeglut would destroy the window at once.
static bool take_close_request(void) {
    Display *display = glXGetCurrentDisplay();
    XEvent event;
    return XCheckTypedEvent(display, ClientMessage, &event) &&
           (Atom)event.xclient.data.l[0] == XInternAtom(display, "WM_DELETE_WINDOW", False);
}

static void read_events(DesktopWindow *window) {
    while (XPending(desktop_display()) > 0) {
        XEvent event;
        XNextEvent(desktop_display(), &event);
        if (event.type == PropertyNotify) {
            notice_full_screen(window, &event.xproperty);
        } else {
            desktop_input_handle(&window->input, &event);
        }
    }
}

static void pump_events(DesktopWindow *window) {
    WindowState *state = window->state;
    bool held[KEY_COUNT];
    desktop_input_read_state(held);
    state->focused = has_focus();
    read_events(window);
    if (desktop_pads_poll(&state->input) && state->focused) {
        XResetScreenSaver(desktop_display()); // X does not see pads, and would think us idle.
    }
    if (state->focused) {
        input_queue_sync_keys(&state->input, held);
    } else {
        input_queue_release_all(&state->input);
    }
    state->close_requested |= take_close_request();
    glutMainLoopEvent();
}

// After each frame:  sleep = max(0, 1 / max_frame_rate - (now - frame_start))
static void run_frames(DesktopWindow *window) {
    double opened = platform_now();
    for (bool goes_on = true; goes_on;) {
        double frame_start = platform_now();
        follow_full_screen(window);
        pump_events(window);
        if (window->closed) {
            return;
        }
        goes_on = window->callbacks.frame(window->callbacks.context, frame_start - opened);
        glutSwapBuffers();
        double used = platform_now() - frame_start;
        platform_sleep(fmax(0, 1.0 / window->state->max_frame_rate - used));
    }
}

static bool run_window(DesktopWindow *window, Error *error) {
    create_window(window);
    bool opened = window->callbacks.open(window->callbacks.context, error);
    if (opened) {
        desktop_pads_open();
        run_frames(window);
    }
    close_program(window);
    glutExit();
    return opened;
}

// ---- Fatal errors
// X and freeglut would print raw codes and exit. Instead the loop is abandoned where it stands.

enum { LOOP_BEGINS, LOOP_FAILED, WINDOW_DESTROYED };

// Xlib's handlers take no argument, and neither they nor freeglut's may return from a fatal error.
static struct {
    jmp_buf escape;
    Error error;
    bool is_watching;
} guard;

static PRINTF_LIKE(1, 0) void on_glut_error(const char *format, va_list values) {
    char cause[ERROR_MESSAGE_SIZE];
    vsnprintf(cause, sizeof cause, format, values);
    error_set(&guard.error, "cannot open a window with OpenGL 3.3, which Hover needs: %s", cause);
    longjmp(guard.escape, LOOP_FAILED);
}

// They are nothing that a player could act on, and may come again every frame.
static void on_glut_warning(const char *format, va_list values) {
    (void)format;
    (void)values;
}

static int on_connection_lost(Display *display) {
    if (!guard.is_watching) {
        exit(EXIT_FAILURE);
    }
    error_set(&guard.error, "lost the connection to the display %s", DisplayString(display));
    longjmp(guard.escape, LOOP_FAILED);
}

// Too old a GL comes here first, and then to freeglut's handler, which explains it. A destroyed
// window must not be returned to: Mesa would go on with a size that it never read.
static int on_x_error(Display *display, XErrorEvent *event) {
    (void)display;
    bool is_gone = event->error_code == BadWindow || event->error_code == BadDrawable;
    if (guard.is_watching && is_gone && event->resourceid == glXGetCurrentDrawable()) {
        longjmp(guard.escape, WINDOW_DESTROYED);
    }
    return 0;
}

// freeglut tidies up as the program exits, and would crash on what was abandoned. This runs first.
static void skip_tidying(int status, void *argument) {
    (void)argument;
    fflush(NULL);
    _Exit(status);
}

// Another program's destroying the window is no failure: it is one more way to close it.
static bool run_guarded(DesktopWindow *window, Error *error) {
    switch (setjmp(guard.escape)) {
    case LOOP_BEGINS:
        return run_window(window, error);
    case LOOP_FAILED:
        on_exit(skip_tidying, NULL);
        *error = guard.error;
        return false;
    default:
        on_exit(skip_tidying, NULL);
        return true;
    }
}

bool platform_run_window(WindowState *state, WindowCallbacks callbacks, Error *error) {
    if (desktop_display() == NULL) {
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
    DesktopWindow window = {state, callbacks, .input = {&state->input}};
    bool ran = run_guarded(&window, error);
    guard.is_watching = false;
    close_program(&window);
    desktop_pads_close();
    desktop_input_free(&window.input);
    return ran;
}

// The desktop's window: freeglut opens it and reports its events, and the X server is asked for
// what freeglut does not tell.
#define _DEFAULT_SOURCE // For on_exit.

#include "base/memory.h"
#include "platform/platform.h"

#include <GL/freeglut.h>
#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>
#include <setjmp.h>
#include <stdio.h>

// ---- The keyboard, as X sees it

enum { KEY_CODES = 256, LATIN_1_END = 256, BITS_PER_BYTE = 8 };

// freeglut's special codes overlap ASCII's, so they come through callbacks of their own.
static const struct {
    Key key;
    KeySym symbol;
    int special_code; // Or 0.
} NAMED_KEYS[] = {
    {KEY_BACKSPACE, XK_BackSpace},
    {KEY_TAB, XK_Tab},
    {KEY_ENTER, XK_Return},
    {KEY_ENTER, XK_KP_Enter},
    {KEY_ESCAPE, XK_Escape},
    {KEY_DELETE, XK_Delete, GLUT_KEY_DELETE},
    {KEY_LEFT, XK_Left, GLUT_KEY_LEFT},
    {KEY_LEFT, XK_KP_Left},
    {KEY_RIGHT, XK_Right, GLUT_KEY_RIGHT},
    {KEY_RIGHT, XK_KP_Right},
    {KEY_UP, XK_Up, GLUT_KEY_UP},
    {KEY_UP, XK_KP_Up},
    {KEY_DOWN, XK_Down, GLUT_KEY_DOWN},
    {KEY_DOWN, XK_KP_Down},
    {KEY_PAGE_UP, XK_Page_Up, GLUT_KEY_PAGE_UP},
    {KEY_PAGE_DOWN, XK_Page_Down, GLUT_KEY_PAGE_DOWN},
    {KEY_HOME, XK_Home, GLUT_KEY_HOME},
    {KEY_END, XK_End, GLUT_KEY_END},
    {KEY_INSERT, XK_Insert, GLUT_KEY_INSERT},
    {KEY_LEFT_SHIFT, XK_Shift_L, GLUT_KEY_SHIFT_L},
    {KEY_RIGHT_SHIFT, XK_Shift_R, GLUT_KEY_SHIFT_R},
    {KEY_LEFT_CTRL, XK_Control_L, GLUT_KEY_CTRL_L},
    {KEY_RIGHT_CTRL, XK_Control_R, GLUT_KEY_CTRL_R},
    {KEY_LEFT_ALT, XK_Alt_L, GLUT_KEY_ALT_L},
    {KEY_RIGHT_ALT, XK_Alt_R, GLUT_KEY_ALT_R},
};

// A key is named by what it types with no modifier, in the first layout.
static Key key_of_code(Display *display, KeyCode code) {
    KeySym symbol = XkbKeycodeToKeysym(display, code, 0, 0);
    if (symbol < LATIN_1_END) {
        return (Key)symbol;
    }
    if (symbol >= XK_F1 && symbol <= XK_F12) {
        return KEY_F1 + (int)(symbol - XK_F1);
    }
    for (int i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].symbol == symbol) {
            return NAMED_KEYS[i].key;
        }
    }
    return KEY_NONE;
}

static void read_held_keys(bool held[KEY_COUNT]) {
    Display *display = glXGetCurrentDisplay();
    char bits[KEY_CODES / BITS_PER_BYTE];
    XQueryKeymap(display, bits);
    memset(held, 0, KEY_COUNT * sizeof *held);
    for (int code = 0; code < KEY_CODES; code++) {
        if (bits[code / BITS_PER_BYTE] & (1 << (code % BITS_PER_BYTE))) {
            held[key_of_code(display, (KeyCode)code)] = true;
        }
    }
    held[KEY_NONE] = false;
}

// The key that types this Latin-1 character on the user's layout: '1' for '!' on many.
static Key key_that_types(int character) {
    Display *display = glXGetCurrentDisplay();
    KeyCode code = XKeysymToKeycode(display, (KeySym)character);
    Key key = code != 0 ? key_of_code(display, code) : KEY_NONE;
    return key > KEY_NONE && key < LATIN_1_END ? key : character;
}

// ---- freeglut's input callbacks

enum { WHEEL_AWAY = 3, WHEEL_TOWARD = 4 }; // X reports the wheel as these two buttons.

#define STICK_RANGE 1000.0F // freeglut's units at full travel

static Modifiers modifiers_now(void) {
    int bits = glutGetModifiers();
    return (Modifiers){bits & GLUT_ACTIVE_SHIFT, bits & GLUT_ACTIVE_CTRL, bits & GLUT_ACTIVE_ALT};
}

static bool is_printable(int character) {
    return character >= ' ' && character != KEY_DELETE;
}

// freeglut gives the character, which modifiers change: w is W under Shift, and 23 under Ctrl.
static Key key_of_character(int character) {
    if (is_printable(character)) {
        return key_that_types(character);
    }
    bool has_own_key = character == KEY_BACKSPACE || character == KEY_TAB ||
                       character == KEY_ENTER || character >= KEY_ESCAPE;
    if (has_own_key || character == 0) {
        return character;
    }
    return 'a' + (character - 1); // Ctrl turns a to z into 1 to 26.
}

static Key key_of_special(int code) {
    if (code >= GLUT_KEY_F1 && code <= GLUT_KEY_F12) {
        return KEY_F1 + code - GLUT_KEY_F1;
    }
    for (int i = 0; i < COUNT_OF(NAMED_KEYS) && code != 0; i++) {
        if (NAMED_KEYS[i].special_code == code) {
            return NAMED_KEYS[i].key;
        }
    }
    return KEY_NONE;
}

static void on_pointer(int x, int y, void *queue) {
    ((InputQueue *)queue)->pointer = (Vec2){(float)x, (float)y};
}

static void on_character_down(unsigned char character, int x, int y, void *queue) {
    on_pointer(x, y, queue);
    input_queue_key_down(queue, key_of_character(character),
                         is_printable(character) ? character : 0, modifiers_now());
}

static void on_character_up(unsigned char character, int x, int y, void *queue) {
    on_pointer(x, y, queue);
    input_queue_key_up(queue, key_of_character(character));
}

static void on_special_down(int code, int x, int y, void *queue) {
    on_pointer(x, y, queue);
    input_queue_key_down(queue, key_of_special(code), 0, modifiers_now());
}

static void on_special_up(int code, int x, int y, void *queue) {
    on_pointer(x, y, queue);
    input_queue_key_up(queue, key_of_special(code));
}

static void on_button(int button, int state, int x, int y, void *queue) {
    if (button < MOUSE_BUTTON_COUNT) {
        input_queue_button(queue, (MouseButton)button, state == GLUT_DOWN,
                           (Vec2){(float)x, (float)y}, modifiers_now());
    } else if (state == GLUT_DOWN && button <= WHEEL_TOWARD) {
        ((InputQueue *)queue)->wheel += button == WHEEL_AWAY ? 1 : -1;
    }
}

static void on_joystick(unsigned buttons, int x, int y, int z, void *argument) {
    (void)z;
    InputQueue *queue = argument;
    queue->stick = (Vec2){(float)x / STICK_RANGE, (float)y / STICK_RANGE};
    queue->stick_buttons = buttons;
}

static void attach_input(InputQueue *queue) {
    const int poll_interval_ms = 10;
    glutKeyboardFuncUcall(on_character_down, queue);
    glutKeyboardUpFuncUcall(on_character_up, queue);
    glutSpecialFuncUcall(on_special_down, queue);
    glutSpecialUpFuncUcall(on_special_up, queue);
    glutMouseFuncUcall(on_button, queue);
    glutMotionFuncUcall(on_pointer, queue);
    glutPassiveMotionFuncUcall(on_pointer, queue);
    glutJoystickFuncUcall(on_joystick, poll_interval_ms, queue);
}

// ---- The window and its loop

typedef struct DesktopWindow {
    WindowState *state;
    WindowCallbacks callbacks;
    bool full_screen;
    bool closed; // The program has had its `close`.
} DesktopWindow;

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
    attach_input(&window->state->input);
    // Otherwise a held key sends a release before each repeat.
    XkbSetDetectableAutoRepeat(glXGetCurrentDisplay(), True, NULL);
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

static void pump_events(WindowState *state) {
    bool held[KEY_COUNT];
    read_held_keys(held);
    state->focused = has_focus();
    state->close_requested |= take_close_request();
    glutMainLoopEvent();
    if (state->focused) {
        input_queue_sync_keys(&state->input, held);
    } else {
        key_map_release_all(&state->input.keys);
    }
}

static void follow_full_screen(DesktopWindow *window) {
    if (window->state->full_screen && !window->full_screen) {
        glutFullScreen();
    } else if (!window->state->full_screen && window->full_screen) {
        glutLeaveFullScreen();
    }
    window->full_screen = window->state->full_screen;
}

// After each frame:  sleep = max(0, 1 / max_frame_rate - (now - frame_start))
static void run_frames(DesktopWindow *window) {
    double opened = platform_now();
    for (bool goes_on = true; goes_on;) {
        double frame_start = platform_now();
        follow_full_screen(window);
        pump_events(window->state);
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
    Display *trial; // Never closed: an X server may reset when it loses its last client.
} guard;

static PRINTF_LIKE(1, 0) void on_glut_error(const char *format, va_list values) {
    char cause[ERROR_MESSAGE_SIZE];
    vsnprintf(cause, sizeof cause, format, values);
    error_set(&guard.error, "cannot open a window with OpenGL 3.3, which Hover needs: %s", cause);
    longjmp(guard.escape, LOOP_FAILED);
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
    DesktopWindow window = {state, callbacks};
    bool ran = run_guarded(&window, error);
    guard.is_watching = false;
    close_program(&window);
    return ran;
}

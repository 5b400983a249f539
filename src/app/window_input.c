#include "app/window_input.h"

#include "app/desktop.h"
#include "base/memory.h"

#include <GL/freeglut.h>

// ---- Callbacks

enum { WHEEL_AWAY = 3, WHEEL_TOWARD = 4 }; // X reports the wheel as these two buttons.

#define STICK_RANGE 1000.0F

// These codes overlap ASCII's, so they come through callbacks of their own.
static const Key SPECIAL_KEYS[] = {
    [GLUT_KEY_LEFT] = KEY_LEFT,
    [GLUT_KEY_RIGHT] = KEY_RIGHT,
    [GLUT_KEY_UP] = KEY_UP,
    [GLUT_KEY_DOWN] = KEY_DOWN,
    [GLUT_KEY_PAGE_UP] = KEY_PAGE_UP,
    [GLUT_KEY_PAGE_DOWN] = KEY_PAGE_DOWN,
    [GLUT_KEY_HOME] = KEY_HOME,
    [GLUT_KEY_END] = KEY_END,
    [GLUT_KEY_INSERT] = KEY_INSERT,
    [GLUT_KEY_DELETE] = KEY_DELETE,
    [GLUT_KEY_SHIFT_L] = KEY_LEFT_SHIFT,
    [GLUT_KEY_SHIFT_R] = KEY_RIGHT_SHIFT,
    [GLUT_KEY_CTRL_L] = KEY_LEFT_CTRL,
    [GLUT_KEY_CTRL_R] = KEY_RIGHT_CTRL,
    [GLUT_KEY_ALT_L] = KEY_LEFT_ALT,
    [GLUT_KEY_ALT_R] = KEY_RIGHT_ALT,
};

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
        return desktop_key_that_types(character);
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
    return code >= 0 && code < COUNT_OF(SPECIAL_KEYS) ? SPECIAL_KEYS[code] : KEY_NONE;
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

void callbacks_attach(InputQueue *queue) {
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

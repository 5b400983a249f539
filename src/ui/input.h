// What the user did during one frame, as plain data. A test can fill it in by hand.
#pragma once

#include "base/vector.h"
#include "ui/keys.h"

// A frame carries at most one keystroke or click. When several arrive together the rest wait for
// the next frames, so that a slow frame neither loses nor reorders them.
typedef struct Keystroke {
    Key key;       // KEY_NONE in a frame without one.
    int character; // The Unicode character that it types, or 0.
    bool repeated; // Sent again because the key is being held.
} Keystroke;

typedef enum MouseButton { MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT, MOUSE_BUTTON_COUNT } MouseButton;

typedef struct Mouse {
    Vec2 position; // Canvas units from the top left corner.
    Vec2 motion;   // Since the last frame.
    float wheel;   // Notches since the last frame; away from the user is positive.
    bool held[MOUSE_BUTTON_COUNT];
    bool pressed[MOUSE_BUTTON_COUNT];
    bool released[MOUSE_BUTTON_COUNT];
} Mouse;

enum { JOYSTICK_ACCEPT = 1 << 0, JOYSTICK_BACK = 1 << 1 }; // Its first two buttons, in a menu.

typedef struct Joystick {
    Vec2 stick;       // -1 to 1, rightward and downward; 0 within the dead zone or with no stick.
    unsigned held;    // A bit for each button.
    unsigned pressed; // The buttons that went down since the last frame.
    Key menu_key;     // The arrow, Enter or Escape that it stands for in a menu this frame.
} Joystick;

typedef struct Input {
    KeyMap keys; // Always up to date: drive and fly with these.
    Keystroke stroke;
    bool shift, ctrl, alt; // As they were at this frame's keystroke or click, or else as they are.
    Mouse mouse;
    Joystick joystick;
} Input;

// Once for each press, with neither Ctrl nor Alt.
static inline bool input_pressed(const Input *input, Key key) {
    return input->stroke.key == key && !input->stroke.repeated && !input->ctrl && !input->alt;
}

// The same, and again and again while the key is held.
static inline bool input_repeats(const Input *input, Key key) {
    return input->stroke.key == key && !input->ctrl && !input->alt;
}

static inline bool input_pressed_with_ctrl(const Input *input, Key key) {
    return input->stroke.key == key && input->ctrl;
}

// This frame's key for a menu, from the keyboard or the joystick. Only arrows repeat.
static inline Key input_menu_key(const Input *input) {
    Key key = input->stroke.key;
    if (key == KEY_NONE) {
        return input->joystick.menu_key;
    }
    bool is_arrow = key >= KEY_LEFT && key <= KEY_DOWN;
    return (is_arrow ? input_repeats(input, key) : input_pressed(input, key)) ? key : KEY_NONE;
}

static inline bool input_held(const Input *input, Key key) {
    return key_map_is_down(&input->keys, key);
}

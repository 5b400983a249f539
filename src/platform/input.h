// The keyboard, the mouse and the joystick as plain data, the same on every platform.
#pragma once

#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>

// ---- Keys

// A key that types a character is named by that character, unshifted: 'w', '1', '['.
typedef int Key;

enum {
    KEY_NONE = 0,
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_SPACE = ' ',
    KEY_DELETE = 127,
    KEY_LEFT = 256, // The codes below this one are Latin-1.
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_INSERT,
    KEY_LEFT_SHIFT,
    KEY_RIGHT_SHIFT,
    KEY_LEFT_CTRL,
    KEY_RIGHT_CTRL,
    KEY_LEFT_ALT,
    KEY_RIGHT_ALT,
    KEY_F1, // F5 is KEY_F1 + 4.
    KEY_F11 = KEY_F1 + 10,
    KEY_F12,
    KEY_COUNT
};

// Events say when a key changes, but a game asks every frame what is down. This remembers.
typedef struct KeyMap {
    bool held[KEY_COUNT];
    bool tapped[KEY_COUNT]; // Went down during this frame, even if it is up again.
} KeyMap;

// Marks the key held and tapped, and returns true. A held key repeats its down event: that
// changes nothing and returns false. A capital letter counts as its small one.
bool key_map_press(KeyMap *keys, Key key);

// Marks the key not held; a tap lasts until the frame ends. A capital counts as its small letter.
void key_map_release(KeyMap *keys, Key key);

void key_map_release_all(KeyMap *keys);
void key_map_end_frame(KeyMap *keys);

// Held, or tapped so briefly that the frame would have missed it.
bool key_map_is_down(const KeyMap *keys, Key key);

// -1 or 1 while only that key is down, and 0 for both or neither.
float key_map_axis(const KeyMap *keys, Key negative, Key positive);

typedef struct KeyName {
    char text[16];
} KeyName;

// "W", "Space", "Left Shift"; "None" for KEY_NONE.
KeyName key_name(Key key);

// The reverse, in any case. Returns false for an unknown name.
bool key_from_name(const char *name, Key *key);

// ---- Input
// What the user did during one frame, as plain data. A test can fill it in by hand.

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
    KeyMap keys;                // Always up to date: drive and fly with these.
    uint8_t presses[KEY_COUNT]; // In this frame: a slow one may hold both of a double tap.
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

// ---- Input queue
// Gathers the window's events as they come, and hands them out as one Input a frame.

enum { MAX_QUEUED_EVENTS = 256 };

typedef struct Modifiers {
    bool shift, ctrl, alt;
} Modifiers;

// A keystroke or, where its key is KEY_NONE, a mouse button going down or up.
typedef struct InputEvent {
    Keystroke stroke;
    MouseButton button;
    bool down;
    Vec2 pixel;
    Modifiers modifiers;
} InputEvent;

// Zeroed, nothing has happened.
typedef struct InputQueue {
    KeyMap keys;
    uint8_t presses[KEY_COUNT];
    bool changed[KEY_COUNT]; // Had an event since the last frame.
    InputEvent events[MAX_QUEUED_EVENTS];
    int event_count;
    Vec2 pointer; // Pixels.
    bool pointer_seen;
    float wheel;
    Vec2 stick; // -1 to 1
    unsigned stick_buttons;
    Key stick_arrow; // The way that the stick was pushed last frame.
} InputQueue;

void input_queue_key_down(InputQueue *queue, Key key, int character, Modifiers modifiers);
void input_queue_key_up(InputQueue *queue, Key key);
void input_queue_button(InputQueue *queue, MouseButton button, bool down, Vec2 pixel,
                        Modifiers modifiers);

// Events go missing: modifiers change a key between its press and its release, and some keys then
// send nothing. `held` is what was down just before this frame's events were read.
void input_queue_sync_keys(InputQueue *queue, const bool held[KEY_COUNT]);

// Turns last frame's input into this frame's, taking at most one event off the queue.
void input_queue_poll(InputQueue *queue, Input *input, float pixels_per_unit);

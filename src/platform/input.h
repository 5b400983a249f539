// The keyboard, the mouse and the pads as plain data, the same on every platform.
#pragma once

#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>

// ---- Keys

// A key that types a character is named by that character, unshifted: 'w', '1', '['. Keys that are
// held, as in driving, go by position: 'w' is where a US keyboard has it, whatever it types, and
// '<' is the key that European keyboards add beside the left Shift. Shortcuts go by what was typed.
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
    KEY_PAD_A, // A pad's buttons, by where an Xbox pad has them.
    KEY_PAD_B,
    KEY_PAD_X,
    KEY_PAD_Y,
    KEY_PAD_LEFT_SHOULDER,
    KEY_PAD_RIGHT_SHOULDER,
    KEY_PAD_LEFT_TRIGGER,
    KEY_PAD_RIGHT_TRIGGER,
    KEY_PAD_BACK,
    KEY_PAD_START,
    KEY_PAD_LEFT_STICK, // Pressed in.
    KEY_PAD_RIGHT_STICK,
    KEY_PAD_LEFT, // The D-pad.
    KEY_PAD_RIGHT,
    KEY_PAD_UP,
    KEY_PAD_DOWN,
    KEY_F1, // F5 is KEY_F1 + 4.
    KEY_F11 = KEY_F1 + 10,
    KEY_F12,
    KEY_COUNT
};

enum { PAD_BUTTON_COUNT = KEY_PAD_DOWN - KEY_PAD_A + 1 };

static inline bool key_is_pad_button(Key key) {
    return key >= KEY_PAD_A && key <= KEY_PAD_DOWN;
}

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
    char text[24];
} KeyName;

// For files: "W", "Space", "Left Shift"; "None" for KEY_NONE.
KeyName key_name(Key key);

// The reverse, in any case. Returns false for an unknown name.
bool key_from_name(const char *name, Key *key);

// ---- Pads

enum { MAX_PADS = 8 };

// Zeroed, it is not plugged in.
typedef struct Pad {
    int id;        // The back end's name for it.
    bool is_plain; // Of no known layout. Its axes may be pedals or a tilt sensor, and never rest.
    bool in_use;   // Somebody has picked it up. Until then it counts for nothing.
    Vec2 stick;    // -1 to 1, rightward and downward.
    float travel[PAD_BUTTON_COUNT];    // 0 to 1. Only triggers stop between.
    uint8_t presses[PAD_BUTTON_COUNT]; // In this frame.
    Key pushed;                        // The arrow that the stick is pushed toward.
    Key menu_key; // The arrow, Enter or Escape that it stands for in a menu this frame.
} Pad;

// For the back end, as events come.
void pad_set_button(Pad *pad, Key button, float travel);
void pad_set_stick(Pad *pad, Vec2 stick);

// These two are 0 within a dead zone, and rise evenly from there. A tap counts for its frame.
Vec2 pad_stick(const Pad *pad);
float pad_pressure(const Pad *pad, Key button);

int pad_presses(const Pad *pad, Key button);

// Whether it is in use, with a button down or the stick off centre.
bool pad_is_touched(const Pad *pad);

// ---- Input
// What the user did during one frame, as plain data. A test can fill it in by hand.

// A frame carries at most one keystroke or click. When several arrive together the rest wait for
// the next frames, so that a slow frame neither loses nor reorders them.
typedef struct Keystroke {
    Key key;       // For shortcuts, by what was typed. KEY_NONE in a frame without one.
    int character; // The Unicode character that it types, or 0.
    bool repeated; // Sent again because the key is being held.
    Key position;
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

typedef struct Input {
    KeyMap keys;                // By position, and always up to date: drive and fly with these.
    uint8_t presses[KEY_COUNT]; // In this frame: a slow one may hold both of a double tap.
    Keystroke stroke;
    bool shift, ctrl, alt; // As they were at this frame's keystroke or click, or else as they are.
    Mouse mouse;
    Pad pads[MAX_PADS];
    bool lost_a_pad; // One that was in use has just been unplugged.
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

// This frame's key for a menu, from the keyboard or any pad. Only the keyboard's arrows repeat.
Key input_menu_key(const Input *input);

// A button that went down on any pad in this frame, or KEY_NONE.
Key input_pad_button(const Input *input);

static inline bool input_held(const Input *input, Key key) {
    return key_map_is_down(&input->keys, key);
}

// ---- Input queue
// Gathers the window's events as they come, and hands them out as one Input a frame.

enum { MAX_QUEUED_EVENTS = 256 };

typedef struct Modifiers {
    bool shift, ctrl, alt;
} Modifiers;

// A keystroke, or a mouse button going down or up.
typedef struct InputEvent {
    Keystroke stroke;
    bool is_click;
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
    Pad pads[MAX_PADS];
    bool lost_a_pad;
} InputQueue;

// `character` is what the key typed, as if Ctrl and Alt were up. Either of the two may be 0.
void input_queue_key_down(InputQueue *queue, Key position, int character, Modifiers modifiers);
void input_queue_key_up(InputQueue *queue, Key position);
void input_queue_button(InputQueue *queue, MouseButton button, bool down, Vec2 pixel,
                        Modifiers modifiers);

void input_queue_unplug(InputQueue *queue, Pad *pad);

// For as long as the window is out of focus.
void input_queue_release_all(InputQueue *queue);

// Events go missing while another program has grabbed the keyboard. `held` is what was down just
// before this frame's events were read.
void input_queue_sync_keys(InputQueue *queue, const bool held[KEY_COUNT]);

// Turns last frame's input into this frame's, taking at most one event off the queue.
void input_queue_poll(InputQueue *queue, Input *input, float pixels_per_unit);

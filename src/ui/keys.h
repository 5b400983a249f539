// The keyboard's keys, their names, and the map of which are held.
#pragma once

#include <stdbool.h>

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

// What is printed on the user's keys and on their pad, and so what the screen calls them.
// A machine has one keyboard layout in use at a time, so labels.c keeps it for the whole program.
#pragma once

#include "platform/input.h"

// ---- Keyboard layouts

// The Unicode character that each position types with no modifier. Zeroed, it is the US layout.
typedef struct KeyboardLayout {
    int characters[KEY_DELETE];
} KeyboardLayout;

// Whether it is one of the keys that layouts rearrange: a letter, a digit or a punctuation mark.
bool key_is_typewriter(Key position);

int layout_character_at(const KeyboardLayout *layout, Key position);

// The position that types this character. One that the layout lacks is returned as it is.
Key layout_position_of(const KeyboardLayout *layout, int character);

// The window keeps this up to date. With no window it is the US layout.
const KeyboardLayout *layout_in_use(void);
void layout_use(const KeyboardLayout *layout);

// The Key that a shortcut sees when the key at `position` types `character`.
Key layout_shortcut(const KeyboardLayout *layout, Key position, int character, bool shift);

// ---- Labels

typedef enum PadFamily { PAD_XBOX, PAD_PLAYSTATION } PadFamily;

// Of the pad that was last used.
void labels_use_pad_family(PadFamily family);

// For the screen, as key_name is for files: on a French keyboard, position 'w' is "Z".
KeyName key_label(Key position);

// The labels of several typewriter keys, with spaces between: "wasd" may give "Z Q S D".
KeyName key_labels(const char *positions);

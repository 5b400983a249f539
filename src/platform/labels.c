// Keyboard layouts, the shortcut that a keystroke stands for, and the labels of keys and buttons.
#include "platform/labels.h"

#include "base/memory.h"

#include <stdio.h>
#include <utf8proc.h>

// ---- Keyboard layouts

enum { GREEK_BEGINS = 0x370 }; // Unicode's Latin letters lie below.

static KeyboardLayout active_layout;

bool key_is_typewriter(Key position) {
    return position > KEY_SPACE && position < KEY_DELETE;
}

int layout_character_at(const KeyboardLayout *layout, Key position) {
    bool differs = key_is_typewriter(position) && layout->characters[position] != 0;
    return differs ? layout->characters[position] : position;
}

Key layout_position_of(const KeyboardLayout *layout, int character) {
    bool may_have_moved = character > KEY_SPACE && character < KEY_LEFT &&
                          !(character < KEY_DELETE && layout->characters[character] == character);
    for (Key position = 0; position < COUNT_OF(layout->characters) && may_have_moved; position++) {
        if (layout->characters[position] == character) {
            return position;
        }
    }
    return character;
}

const KeyboardLayout *layout_in_use(void) {
    return &active_layout;
}

void layout_use(const KeyboardLayout *layout) {
    active_layout = *layout;
}

// Shortcuts are made of the characters that a US keyboard types with no modifier.
static bool can_be_shortcut(int character) {
    return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') ||
           (key_is_typewriter(character) && strchr("`-=[]\\;',./", character) != NULL);
}

static bool is_letter_of_another_script(int character) {
    utf8proc_category_t category = utf8proc_category(character);
    return character >= GREEK_BEGINS && category >= UTF8PROC_CATEGORY_LU &&
           category <= UTF8PROC_CATEGORY_ME;
}

// What was typed comes first: a German [ is AltGr+8, and a French 1 needs Shift. Then { is read as
// Shift+[. A Russian or a Greek keyboard has the US letters printed beside its own.
Key layout_shortcut(const KeyboardLayout *layout, Key position, int character, bool shift) {
    if (character == 0) {
        return key_is_typewriter(position) ? KEY_NONE : position; // The first is a dead key.
    }
    int typed = utf8proc_tolower(character);
    int unshifted = layout_character_at(layout, position);
    if (can_be_shortcut(typed)) {
        return typed;
    }
    if (shift && can_be_shortcut(unshifted)) {
        return unshifted;
    }
    if (is_letter_of_another_script(typed)) {
        return position;
    }
    return typed < KEY_LEFT ? typed : KEY_NONE;
}

// ---- Labels

// clang-format off
static const char *const PAD_LABELS[][PAD_BUTTON_COUNT] = {
    [PAD_XBOX] = {"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS",
                  "D-pad ←", "D-pad →", "D-pad ↑", "D-pad ↓"},
    [PAD_PLAYSTATION] = {"✕", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3",
                         "D-pad ←", "D-pad →", "D-pad ↑", "D-pad ↓"},
};
// clang-format on

static PadFamily pad_family;

void labels_use_pad_family(PadFamily family) {
    pad_family = family;
}

KeyName key_label(Key position) {
    KeyName label = {0};
    int character = layout_character_at(&active_layout, position);
    if (key_is_pad_button(position)) {
        snprintf(label.text, sizeof label.text, "%s", PAD_LABELS[pad_family][position - KEY_PAD_A]);
    } else if (key_is_typewriter(position) && character > KEY_DELETE) {
        bool has_capital = character != U'ß'; // Its capital is on no keyboard.
        utf8proc_encode_char(has_capital ? utf8proc_toupper(character) : character,
                             (uint8_t *)label.text);
    } else {
        label = key_name(character);
    }
    return label;
}

KeyName key_labels(const char *positions) {
    KeyName labels = {0};
    for (const char *at = positions; *at != '\0'; at++) {
        char label[sizeof(int32_t) + 1] = {0};
        int character = layout_character_at(&active_layout, *at);
        utf8proc_encode_char(utf8proc_toupper(character), (uint8_t *)label);
        size_t length = strlen(labels.text);
        snprintf(labels.text + length, sizeof labels.text - length, "%s%s", length > 0 ? " " : "",
                 label);
    }
    return labels;
}

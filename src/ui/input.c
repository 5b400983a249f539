#include "ui/input.h"

#include "base/memory.h"

#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_a_key(Key key) {
    return key > KEY_NONE && key < KEY_COUNT;
}

// Shift and Caps Lock turn 'w' into 'W' between a key's press and its release.
static Key unshifted(Key key) {
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

bool key_map_press(KeyMap *keys, Key key) {
    key = unshifted(key);
    if (!is_a_key(key) || keys->held[key]) {
        return false;
    }
    keys->held[key] = true;
    keys->tapped[key] = true;
    return true;
}

void key_map_release(KeyMap *keys, Key key) {
    key = unshifted(key);
    if (is_a_key(key)) {
        keys->held[key] = false;
    }
}

void key_map_release_all(KeyMap *keys) {
    *keys = (KeyMap){0};
}

void key_map_end_frame(KeyMap *keys) {
    memset(keys->tapped, 0, sizeof keys->tapped);
}

bool key_map_is_down(const KeyMap *keys, Key key) {
    return is_a_key(key) && (keys->held[key] || keys->tapped[key]);
}

// axis = down(positive) - down(negative)
float key_map_axis(const KeyMap *keys, Key negative, Key positive) {
    float toward_positive = key_map_is_down(keys, positive) ? 1 : 0;
    float toward_negative = key_map_is_down(keys, negative) ? 1 : 0;
    return toward_positive - toward_negative;
}

static const char *const SPELT_OUT[KEY_COUNT] = {
    [KEY_NONE] = "None",
    [KEY_BACKSPACE] = "Backspace",
    [KEY_TAB] = "Tab",
    [KEY_ENTER] = "Enter",
    [KEY_ESCAPE] = "Esc",
    [KEY_SPACE] = "Space",
    [KEY_DELETE] = "Delete",
    [KEY_LEFT] = "Left",
    [KEY_RIGHT] = "Right",
    [KEY_UP] = "Up",
    [KEY_DOWN] = "Down",
    [KEY_PAGE_UP] = "Page Up",
    [KEY_PAGE_DOWN] = "Page Down",
    [KEY_HOME] = "Home",
    [KEY_END] = "End",
    [KEY_INSERT] = "Insert",
    [KEY_LEFT_SHIFT] = "Left Shift",
    [KEY_RIGHT_SHIFT] = "Right Shift",
    [KEY_LEFT_CTRL] = "Left Ctrl",
    [KEY_RIGHT_CTRL] = "Right Ctrl",
    [KEY_LEFT_ALT] = "Left Alt",
    [KEY_RIGHT_ALT] = "Right Alt",
    [','] = "Comma",
    ['.'] = "Period",
    [';'] = "Semicolon",
};

KeyName key_name(Key key) {
    KeyName name = {0};
    key = is_a_key(key) ? key : KEY_NONE;
    if (SPELT_OUT[key] != NULL) {
        snprintf(name.text, sizeof name.text, "%s", SPELT_OUT[key]);
    } else if (key >= KEY_F1) {
        snprintf(name.text, sizeof name.text, "F%d", key - KEY_F1 + 1);
    } else {
        utf8proc_encode_char(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key,
                             (uint8_t *)name.text);
    }
    return name;
}

bool key_from_name(const char *name, Key *key) {
    for (Key candidate = KEY_NONE; candidate < KEY_COUNT; candidate++) {
        if (strcasecmp(name, key_name(candidate).text) == 0) {
            *key = unshifted(candidate);
            return true;
        }
    }
    return false;
}

// The key map, the names of the keys, and the queue that turns events into one Input a frame.
#include "platform/input.h"

#include "base/memory.h"

#include <stdio.h>
#include <strings.h>
#include <utf8proc.h>

// ---- Key map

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

// ---- Names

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

// ---- Input queue

#define STICK_DEAD_ZONE 0.15F // Of the stick's full travel.
#define STICK_MENU_PUSH 0.6F  // Likewise: the push that steps a menu.

static void enqueue(InputQueue *queue, InputEvent event) {
    if (queue->event_count < MAX_QUEUED_EVENTS) {
        queue->events[queue->event_count++] = event;
    }
}

void input_queue_key_down(InputQueue *queue, Key key, int character, Modifiers modifiers) {
    if (key == KEY_NONE) {
        return;
    }
    bool repeated = !key_map_press(&queue->keys, key);
    queue->changed[key] = true;
    if (!repeated) {
        queue->presses[unshifted(key)]++;
    }
    if (!repeated || queue->event_count == 0) { // Repeats must not pile up behind slow frames.
        enqueue(queue, (InputEvent){{key, character, repeated}, .modifiers = modifiers});
    }
}

void input_queue_key_up(InputQueue *queue, Key key) {
    key_map_release(&queue->keys, key);
    queue->changed[key] = true;
}

void input_queue_button(InputQueue *queue, MouseButton button, bool down, Vec2 pixel,
                        Modifiers modifiers) {
    queue->pointer = pixel;
    enqueue(queue,
            (InputEvent){.button = button, .down = down, .pixel = pixel, .modifiers = modifiers});
}

static Modifiers held_modifiers(const bool held[KEY_COUNT]) {
    return (Modifiers){held[KEY_LEFT_SHIFT] || held[KEY_RIGHT_SHIFT],
                       held[KEY_LEFT_CTRL] || held[KEY_RIGHT_CTRL],
                       held[KEY_LEFT_ALT] || held[KEY_RIGHT_ALT]};
}

// A key that has just had an event is left alone, since the event may be newer than `held`.
void input_queue_sync_keys(InputQueue *queue, const bool held[KEY_COUNT]) {
    Modifiers modifiers = held_modifiers(held);
    // Shift+Tab sends no event at all.
    if (held[KEY_TAB] && !queue->keys.held[KEY_TAB] && !queue->changed[KEY_TAB] &&
        modifiers.shift) {
        input_queue_key_down(queue, KEY_TAB, 0, modifiers);
    }
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!queue->changed[key]) {
            queue->keys.held[key] = held[key];
        }
    }
}

static void move_mouse(InputQueue *queue, Mouse *mouse, Vec2 position) {
    mouse->motion = queue->pointer_seen ? vec2_sub(position, mouse->position) : (Vec2){0, 0};
    mouse->position = position;
    queue->pointer_seen = vec2_length(queue->pointer) > 0;
}

// A click waits a frame if the mouse must first move to it, so that no drag is cut short.
static Modifiers dequeue(InputQueue *queue, Input *input, float units_per_pixel) {
    InputEvent event = queue->events[0];
    if (event.stroke.key != KEY_NONE) {
        input->stroke = event.stroke;
    } else if (vec2_distance(vec2_scale(event.pixel, units_per_pixel), input->mouse.position) > 0) {
        move_mouse(queue, &input->mouse, vec2_scale(event.pixel, units_per_pixel));
        return event.modifiers;
    } else {
        input->mouse.held[event.button] = event.down;
        input->mouse.pressed[event.button] = event.down;
        input->mouse.released[event.button] = !event.down;
    }
    queue->event_count--;
    COPY_ITEMS(&queue->events[0], &queue->events[1], queue->event_count);
    return event.modifiers;
}

static bool a_click_is_waiting(const InputQueue *queue) {
    for (int i = 0; i < queue->event_count; i++) {
        if (queue->events[i].stroke.key == KEY_NONE) {
            return true;
        }
    }
    return false;
}

// Nothing within the dead zone, and from there an even rise to 1.
static float past_dead_zone(float push) {
    return sign_of(push) * ramp(fabsf(push), STICK_DEAD_ZONE, 1);
}

static Key arrow_of(Vec2 stick) {
    if (fabsf(stick.y) > max_float(STICK_MENU_PUSH, fabsf(stick.x))) {
        return stick.y < 0 ? KEY_UP : KEY_DOWN;
    }
    if (fabsf(stick.x) > STICK_MENU_PUSH) {
        return stick.x < 0 ? KEY_LEFT : KEY_RIGHT;
    }
    return KEY_NONE;
}

static void poll_joystick(InputQueue *queue, Joystick *joystick) {
    joystick->stick = (Vec2){past_dead_zone(queue->stick.x), past_dead_zone(queue->stick.y)};
    joystick->pressed = queue->stick_buttons & ~joystick->held;
    joystick->held = queue->stick_buttons;
    Key arrow = arrow_of(queue->stick);
    joystick->menu_key = arrow != queue->stick_arrow ? arrow : KEY_NONE;
    queue->stick_arrow = arrow;
    if (joystick->pressed & (JOYSTICK_ACCEPT | JOYSTICK_BACK)) {
        joystick->menu_key = joystick->pressed & JOYSTICK_ACCEPT ? KEY_ENTER : KEY_ESCAPE;
    }
}

void input_queue_poll(InputQueue *queue, Input *input, float pixels_per_unit) {
    Mouse *mouse = &input->mouse;
    Mouse before = *mouse;
    *mouse = (Mouse){.position = before.position, .wheel = queue->wheel};
    memcpy(mouse->held, before.held, sizeof mouse->held);
    if (!a_click_is_waiting(queue)) {
        move_mouse(queue, mouse, vec2_scale(queue->pointer, 1 / pixels_per_unit));
    }
    input->stroke = (Keystroke){0};
    Modifiers modifiers = queue->event_count > 0 ? dequeue(queue, input, 1 / pixels_per_unit)
                                                 : held_modifiers(queue->keys.held);
    input->shift = modifiers.shift;
    input->ctrl = modifiers.ctrl;
    input->alt = modifiers.alt;
    input->keys = queue->keys;
    memcpy(input->presses, queue->presses, sizeof input->presses);
    poll_joystick(queue, &input->joystick);

    key_map_end_frame(&queue->keys);
    memset(queue->presses, 0, sizeof queue->presses);
    memset(queue->changed, 0, sizeof queue->changed);
    queue->wheel = 0;
}

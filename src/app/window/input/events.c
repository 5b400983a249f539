#include "app/window/input/events.h"

#include "base/memory.h"

#define STICK_DEAD_ZONE 0.15F
#define STICK_MENU_PUSH 0.6F

static void enqueue(Events *events, WaitingEvent event) {
    if (events->waiting_count < MOST_WAITING_EVENTS) {
        events->waiting[events->waiting_count++] = event;
    }
}

void events_key_down(Events *events, Key key, int character, Modifiers modifiers) {
    if (key == KEY_NONE) {
        return;
    }
    bool repeated = !key_map_press(&events->keys, key);
    events->changed[key] = true;
    if (!repeated || events->waiting_count == 0) { // Repeats must not pile up behind slow frames.
        enqueue(events, (WaitingEvent){{key, character, repeated}, .modifiers = modifiers});
    }
}

void events_key_up(Events *events, Key key) {
    key_map_release(&events->keys, key);
    events->changed[key] = true;
}

void events_button(Events *events, MouseButton button, bool down, Vec2 pixel, Modifiers modifiers) {
    events->pointer = pixel;
    enqueue(events,
            (WaitingEvent){.button = button, .down = down, .pixel = pixel, .modifiers = modifiers});
}

static Modifiers held_modifiers(const bool held[KEY_COUNT]) {
    return (Modifiers){held[KEY_LEFT_SHIFT] || held[KEY_RIGHT_SHIFT],
                       held[KEY_LEFT_CTRL] || held[KEY_RIGHT_CTRL],
                       held[KEY_LEFT_ALT] || held[KEY_RIGHT_ALT]};
}

// A key that has just had an event is left alone, since the event may be newer than the truth.
void events_correct(Events *events, const bool truth[KEY_COUNT]) {
    Modifiers modifiers = held_modifiers(truth);
    // Shift+Tab sends no event at all.
    if (truth[KEY_TAB] && !events->keys.held[KEY_TAB] && !events->changed[KEY_TAB] &&
        modifiers.shift) {
        events_key_down(events, KEY_TAB, 0, modifiers);
    }
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (!events->changed[key]) {
            events->keys.held[key] = truth[key];
        }
    }
}

static void move_mouse(Events *events, Mouse *mouse, Vec2 position) {
    mouse->motion = events->pointer_seen ? vec2_sub(position, mouse->position) : (Vec2){0, 0};
    mouse->position = position;
    events->pointer_seen = vec2_length(events->pointer) > 0;
}

// A click waits a frame if the mouse must first move to it, so that no drag is cut short.
static Modifiers deal_waiting(Events *events, Input *input, float units_per_pixel) {
    WaitingEvent event = events->waiting[0];
    if (event.stroke.key != KEY_NONE) {
        input->stroke = event.stroke;
    } else if (vec2_distance(vec2_scale(event.pixel, units_per_pixel), input->mouse.position) > 0) {
        move_mouse(events, &input->mouse, vec2_scale(event.pixel, units_per_pixel));
        return event.modifiers;
    } else {
        input->mouse.held[event.button] = event.down;
        input->mouse.pressed[event.button] = event.down;
        input->mouse.released[event.button] = !event.down;
    }
    events->waiting_count--;
    COPY_ITEMS(&events->waiting[0], &events->waiting[1], events->waiting_count);
    return event.modifiers;
}

static bool a_click_is_waiting(const Events *events) {
    for (int i = 0; i < events->waiting_count; i++) {
        if (events->waiting[i].stroke.key == KEY_NONE) {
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

static void deal_joystick(Events *events, Joystick *joystick) {
    joystick->stick = (Vec2){past_dead_zone(events->stick.x), past_dead_zone(events->stick.y)};
    joystick->pressed = events->stick_buttons & ~joystick->held;
    joystick->held = events->stick_buttons;
    Key arrow = arrow_of(events->stick);
    joystick->menu_key = arrow != events->stick_arrow ? arrow : KEY_NONE;
    events->stick_arrow = arrow;
    if (joystick->pressed & (JOYSTICK_ACCEPT | JOYSTICK_BACK)) {
        joystick->menu_key = joystick->pressed & JOYSTICK_ACCEPT ? KEY_ENTER : KEY_ESCAPE;
    }
}

void events_deal(Events *events, Input *input, float pixels_per_unit) {
    Mouse *mouse = &input->mouse;
    Mouse before = *mouse;
    *mouse = (Mouse){.position = before.position, .wheel = events->wheel};
    memcpy(mouse->held, before.held, sizeof mouse->held);
    if (!a_click_is_waiting(events)) {
        move_mouse(events, mouse, vec2_scale(events->pointer, 1 / pixels_per_unit));
    }
    input->stroke = (Keystroke){0};
    Modifiers modifiers = events->waiting_count > 0
                              ? deal_waiting(events, input, 1 / pixels_per_unit)
                              : held_modifiers(events->keys.held);
    input->shift = modifiers.shift;
    input->ctrl = modifiers.ctrl;
    input->alt = modifiers.alt;
    input->keys = events->keys;
    deal_joystick(events, &input->joystick);

    key_map_end_frame(&events->keys);
    memset(events->changed, 0, sizeof events->changed);
    events->wheel = 0;
}

#include "app/window_input.h"

#include "app/desktop.h"
#include "base/memory.h"

#include <GL/freeglut.h>

// ---- Events

#define STICK_DEAD_ZONE 0.15F
#define STICK_MENU_PUSH 0.6F

static void enqueue(Events *events, WaitingEvent event) {
    if (events->waiting_count < MAX_WAITING_EVENTS) {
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

static void on_pointer(int x, int y, void *events) {
    ((Events *)events)->pointer = (Vec2){(float)x, (float)y};
}

static void on_character_down(unsigned char character, int x, int y, void *events) {
    on_pointer(x, y, events);
    events_key_down(events, key_of_character(character), is_printable(character) ? character : 0,
                    modifiers_now());
}

static void on_character_up(unsigned char character, int x, int y, void *events) {
    on_pointer(x, y, events);
    events_key_up(events, key_of_character(character));
}

static void on_special_down(int code, int x, int y, void *events) {
    on_pointer(x, y, events);
    events_key_down(events, key_of_special(code), 0, modifiers_now());
}

static void on_special_up(int code, int x, int y, void *events) {
    on_pointer(x, y, events);
    events_key_up(events, key_of_special(code));
}

static void on_button(int button, int state, int x, int y, void *events) {
    if (button < MOUSE_BUTTON_COUNT) {
        events_button(events, (MouseButton)button, state == GLUT_DOWN, (Vec2){(float)x, (float)y},
                      modifiers_now());
    } else if (state == GLUT_DOWN && button <= WHEEL_TOWARD) {
        ((Events *)events)->wheel += button == WHEEL_AWAY ? 1 : -1;
    }
}

static void on_joystick(unsigned buttons, int x, int y, int z, void *argument) {
    (void)z;
    Events *events = argument;
    events->stick = (Vec2){(float)x / STICK_RANGE, (float)y / STICK_RANGE};
    events->stick_buttons = buttons;
}

void callbacks_attach(Events *events) {
    const int poll_interval_ms = 10;
    glutKeyboardFuncUcall(on_character_down, events);
    glutKeyboardUpFuncUcall(on_character_up, events);
    glutSpecialFuncUcall(on_special_down, events);
    glutSpecialUpFuncUcall(on_special_up, events);
    glutMouseFuncUcall(on_button, events);
    glutMotionFuncUcall(on_pointer, events);
    glutPassiveMotionFuncUcall(on_pointer, events);
    glutJoystickFuncUcall(on_joystick, poll_interval_ms, events);
}

// The keyboard and the mouse, read from X. freeglut would give only a Latin-1 character for a key,
// which tells neither where the key lies nor what a Russian layout typed.
#include "platform/desktop_input.h"

#include "base/memory.h"
#include "platform/platform.h"

#include <X11/XKBlib.h>
#include <X11/keysym.h>
#include <xkbcommon/xkbcommon-compose.h>

Display *desktop_display(void) {
    static Display *display;
    if (display == NULL) {
        display = XOpenDisplay(NULL);
    }
    return display;
}

// ---- Positions

enum { KEY_CODES = 256, BITS_PER_BYTE = 8 };

// X's key codes follow the PC keyboard's scan codes, which run along each row.
static const struct {
    int first_code;
    const char *positions;
} ROWS[] = {
    {10, "1234567890-="},
    {24, "qwertyuiop[]"},
    {38, "asdfghjkl;'`"},
    {51, "\\zxcvbnm,./"},
    {65, " "},
    {94, "<"},
};

// These go by their symbols, so that a Caps Lock that the user has made a Ctrl is one.
static const struct {
    KeySym symbol;
    Key key;
} NAMED_KEYS[] = {
    {XK_BackSpace, KEY_BACKSPACE},
    {XK_Tab, KEY_TAB},
    {XK_Return, KEY_ENTER},
    {XK_KP_Enter, KEY_ENTER},
    {XK_Escape, KEY_ESCAPE},
    {XK_Delete, KEY_DELETE},
    {XK_KP_Delete, KEY_DELETE},
    {XK_Left, KEY_LEFT},
    {XK_KP_Left, KEY_LEFT},
    {XK_Right, KEY_RIGHT},
    {XK_KP_Right, KEY_RIGHT},
    {XK_Up, KEY_UP},
    {XK_KP_Up, KEY_UP},
    {XK_Down, KEY_DOWN},
    {XK_KP_Down, KEY_DOWN},
    {XK_Page_Up, KEY_PAGE_UP},
    {XK_KP_Page_Up, KEY_PAGE_UP},
    {XK_Page_Down, KEY_PAGE_DOWN},
    {XK_KP_Page_Down, KEY_PAGE_DOWN},
    {XK_Home, KEY_HOME},
    {XK_KP_Home, KEY_HOME},
    {XK_End, KEY_END},
    {XK_KP_End, KEY_END},
    {XK_Insert, KEY_INSERT},
    {XK_KP_Insert, KEY_INSERT},
    {XK_Shift_L, KEY_LEFT_SHIFT},
    {XK_Shift_R, KEY_RIGHT_SHIFT},
    {XK_Control_L, KEY_LEFT_CTRL},
    {XK_Control_R, KEY_RIGHT_CTRL},
    {XK_Alt_L, KEY_LEFT_ALT},
    {XK_Alt_R, KEY_RIGHT_ALT},
};

static KeySym symbol_of_code(int code, unsigned state) {
    KeySym symbol = NoSymbol;
    XkbLookupKeySym(desktop_display(), (KeyCode)code, state, &(unsigned){0}, &symbol);
    return symbol;
}

static Key position_of_code(int code) {
    KeySym symbol = symbol_of_code(code, 0);
    if (symbol >= XK_F1 && symbol <= XK_F12) {
        return KEY_F1 + (int)(symbol - XK_F1);
    }
    for (int i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].symbol == symbol) {
            return NAMED_KEYS[i].key;
        }
    }
    for (int row = 0; row < COUNT_OF(ROWS); row++) {
        int along = code - ROWS[row].first_code;
        if (along >= 0 && along < (int)strlen(ROWS[row].positions)) {
            return ROWS[row].positions[along];
        }
    }
    return KEY_NONE;
}

// ---- Characters

static int character_of_symbol(KeySym symbol) {
    int character = (int)xkb_keysym_to_utf32((xkb_keysym_t)symbol);
    return character >= ' ' && character != KEY_DELETE ? character : 0;
}

static bool is_dead_key(KeySym symbol) {
    return symbol >= XK_dead_grave && symbol <= XK_dead_longsolidusoverlay;
}

// The table takes some milliseconds to read, so it waits for the first dead key. X's table for
// en_US.UTF-8 is the general one, which those of other languages include.
static struct xkb_compose_state *create_compose_state(void) {
    struct xkb_context *context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
    struct xkb_compose_table *table =
        context != NULL ? xkb_compose_table_new_from_locale(context, "en_US.UTF-8", 0) : NULL;
    struct xkb_compose_state *state = table != NULL ? xkb_compose_state_new(table, 0) : NULL;
    xkb_compose_table_unref(table);
    xkb_context_unref(context);
    return state;
}

// A dead key types nothing itself, and puts its accent on the next: ^ and then e give ê.
static int character_typed(DesktopInput *input, KeySym symbol) {
    if (input->compose == NULL && (is_dead_key(symbol) || symbol == XK_Multi_key)) {
        input->compose = create_compose_state();
    }
    if (input->compose == NULL ||
        xkb_compose_state_feed(input->compose, (xkb_keysym_t)symbol) == XKB_COMPOSE_FEED_IGNORED) {
        return character_of_symbol(symbol);
    }
    switch (xkb_compose_state_get_status(input->compose)) {
    case XKB_COMPOSE_COMPOSING:
        return 0;
    case XKB_COMPOSE_COMPOSED:
        return character_of_symbol(xkb_compose_state_get_one_sym(input->compose));
    default:
        return character_of_symbol(symbol);
    }
}

void desktop_input_free(DesktopInput *input) {
    xkb_compose_state_unref(input->compose);
    input->compose = NULL;
}

// ---- Layouts

// A dead key is labelled with its accent. X numbers the commonest ones in this order.
static int character_on_cap(KeySym symbol) {
    static const int ACCENTS[] = {U'`', U'´', U'^', U'~', U'¯', U'˘', U'˙', U'¨', U'˚', U'˝', U'ˇ'};
    bool is_accent = is_dead_key(symbol) && symbol - XK_dead_grave < COUNT_OF(ACCENTS);
    return is_accent ? ACCENTS[symbol - XK_dead_grave] : character_of_symbol(symbol);
}

static KeyboardLayout read_layout(int index) {
    KeyboardLayout layout = {0};
    unsigned state = (unsigned)XkbBuildCoreState(0, index);
    for (int row = 0; row < COUNT_OF(ROWS); row++) {
        const char *positions = ROWS[row].positions;
        for (int along = 0; positions[along] != '\0'; along++) {
            KeySym symbol = symbol_of_code(ROWS[row].first_code + along, state);
            layout.characters[(int)positions[along]] = character_on_cap(symbol);
        }
    }
    return layout;
}

KeyboardLayout platform_first_keyboard_layout(void) {
    return desktop_display() != NULL ? read_layout(0) : (KeyboardLayout){0};
}

// Xlib keeps the symbols on our side, so reading them costs no round trip.
static void use_layout(int index) {
    KeyboardLayout layout = read_layout(index);
    layout_use(&layout);
}

void desktop_input_read_state(bool held[KEY_COUNT]) {
    XkbStateRec state = {0};
    XkbGetState(desktop_display(), XkbUseCoreKbd, &state);
    use_layout(state.group);

    char bits[KEY_CODES / BITS_PER_BYTE];
    XQueryKeymap(desktop_display(), bits);
    memset(held, 0, KEY_COUNT * sizeof *held);
    for (int code = 0; code < KEY_CODES; code++) {
        if (bits[code / BITS_PER_BYTE] & (1 << (code % BITS_PER_BYTE))) {
            held[position_of_code(code)] = true;
        }
    }
    held[KEY_NONE] = false;
}

// ---- Events

enum { WHEEL_AWAY = Button4, WHEEL_TOWARD = Button5 }; // X reports the wheel as two buttons.

// AltGr is none of these: it only chooses the character.
static Modifiers modifiers_of(unsigned state) {
    return (Modifiers){state & ShiftMask, state & ControlMask, state & Mod1Mask};
}

static void on_key(DesktopInput *input, const XKeyEvent *event) {
    Key position = position_of_code((int)event->keycode);
    input->queue->pointer = (Vec2){(float)event->x, (float)event->y};
    if (event->type == KeyRelease) {
        input_queue_key_up(input->queue, position);
        return;
    }
    int character = character_typed(input, symbol_of_code((int)event->keycode, event->state));
    input_queue_key_down(input->queue, position, character, modifiers_of(event->state));
}

static void on_button(InputQueue *queue, const XButtonEvent *event) {
    bool down = event->type == ButtonPress;
    if (event->button - Button1 < MOUSE_BUTTON_COUNT) {
        input_queue_button(queue, (MouseButton)(event->button - Button1), down,
                           (Vec2){(float)event->x, (float)event->y}, modifiers_of(event->state));
    } else if (down && event->button <= WHEEL_TOWARD) {
        queue->wheel += event->button == WHEEL_AWAY ? 1 : -1;
    }
}

void desktop_input_handle(DesktopInput *input, XEvent *event) {
    if (event->type == KeyPress || event->type == KeyRelease) {
        on_key(input, &event->xkey);
    } else if (event->type == ButtonPress || event->type == ButtonRelease) {
        on_button(input->queue, &event->xbutton);
    } else if (event->type == MotionNotify) {
        input->queue->pointer = (Vec2){(float)event->xmotion.x, (float)event->xmotion.y};
    } else if (event->type == MappingNotify) {
        XRefreshKeyboardMapping(&event->xmapping);
    }
}

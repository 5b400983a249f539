#include "app/desktop.h"

#include "base/memory.h"

#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

enum { KEY_CODES = 256, LATIN_1_END = 256, BITS_PER_BYTE = 8 };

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
    {XK_Left, KEY_LEFT},
    {XK_KP_Left, KEY_LEFT},
    {XK_Right, KEY_RIGHT},
    {XK_KP_Right, KEY_RIGHT},
    {XK_Up, KEY_UP},
    {XK_KP_Up, KEY_UP},
    {XK_Down, KEY_DOWN},
    {XK_KP_Down, KEY_DOWN},
    {XK_Page_Up, KEY_PAGE_UP},
    {XK_Page_Down, KEY_PAGE_DOWN},
    {XK_Home, KEY_HOME},
    {XK_End, KEY_END},
    {XK_Insert, KEY_INSERT},
    {XK_Shift_L, KEY_LEFT_SHIFT},
    {XK_Shift_R, KEY_RIGHT_SHIFT},
    {XK_Control_L, KEY_LEFT_CTRL},
    {XK_Control_R, KEY_RIGHT_CTRL},
    {XK_Alt_L, KEY_LEFT_ALT},
    {XK_Alt_R, KEY_RIGHT_ALT},
};

// A key is named by what it types with no modifier, in the first layout.
static Key key_of_code(Display *display, KeyCode code) {
    KeySym symbol = XkbKeycodeToKeysym(display, code, 0, 0);
    if (symbol < LATIN_1_END) {
        return (Key)symbol;
    }
    if (symbol >= XK_F1 && symbol <= XK_F12) {
        return KEY_F1 + (int)(symbol - XK_F1);
    }
    for (int i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].symbol == symbol) {
            return NAMED_KEYS[i].key;
        }
    }
    return KEY_NONE;
}

void desktop_prepare(void) {
    XkbSetDetectableAutoRepeat(glXGetCurrentDisplay(), True, NULL);
}

// With no window manager the focus follows the pointer, which X calls PointerRoot.
bool desktop_has_focus(void) {
    Window focus;
    int revert_to;
    XGetInputFocus(glXGetCurrentDisplay(), &focus, &revert_to);
    return focus == glXGetCurrentDrawable() || focus == PointerRoot;
}

void desktop_read_keys(bool held[KEY_COUNT]) {
    Display *display = glXGetCurrentDisplay();
    char bits[KEY_CODES / BITS_PER_BYTE];
    XQueryKeymap(display, bits);
    memset(held, 0, KEY_COUNT * sizeof *held);
    for (int code = 0; code < KEY_CODES; code++) {
        if (bits[code / BITS_PER_BYTE] & (1 << (code % BITS_PER_BYTE))) {
            held[key_of_code(display, (KeyCode)code)] = true;
        }
    }
    held[KEY_NONE] = false;
}

Key desktop_key_that_types(int character) {
    Display *display = glXGetCurrentDisplay();
    KeyCode code = XKeysymToKeycode(display, (KeySym)character);
    Key key = code != 0 ? key_of_code(display, code) : KEY_NONE;
    return key > KEY_NONE && key < LATIN_1_END ? key : character;
}

bool desktop_take_close_request(void) {
    Display *display = glXGetCurrentDisplay();
    XEvent event;
    return XCheckTypedEvent(display, ClientMessage, &event) &&
           (Atom)event.xclient.data.l[0] == XInternAtom(display, "WM_DELETE_WINDOW", False);
}

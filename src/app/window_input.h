// Gathers the window's events, and deals them out as one Input a frame.
#pragma once

#include "ui/input.h"

// ---- Events
// Gathers the window's events as they come, and deals them out as one Input a frame.

enum { MAX_WAITING_EVENTS = 256 };

typedef struct Modifiers {
    bool shift, ctrl, alt;
} Modifiers;

// A keystroke or, where its key is KEY_NONE, a mouse button going down or up.
typedef struct WaitingEvent {
    Keystroke stroke;
    MouseButton button;
    bool down;
    Vec2 pixel;
    Modifiers modifiers;
} WaitingEvent;

// Zeroed, nothing has happened.
typedef struct Events {
    KeyMap keys;
    bool changed[KEY_COUNT]; // Had an event since the last frame.
    WaitingEvent waiting[MAX_WAITING_EVENTS];
    int waiting_count;
    Vec2 pointer; // Pixels.
    bool pointer_seen;
    float wheel;
    Vec2 stick; // -1 to 1
    unsigned stick_buttons;
    Key stick_arrow; // The way that the stick was pushed last frame.
} Events;

void events_key_down(Events *events, Key key, int character, Modifiers modifiers);
void events_key_up(Events *events, Key key);
void events_button(Events *events, MouseButton button, bool down, Vec2 pixel, Modifiers modifiers);

// Events go missing: modifiers change a key between its press and its release, and some keys then
// send nothing. `truth` is what was held just before this frame's events were read.
void events_correct(Events *events, const bool truth[KEY_COUNT]);

// Turns last frame's input into this frame's.
void events_deal(Events *events, Input *input, float pixels_per_unit);

// ---- Callbacks
// freeglut's callbacks for the keys, the mouse and the joystick.

// From now on, the current window's events go here.
void callbacks_attach(Events *events);

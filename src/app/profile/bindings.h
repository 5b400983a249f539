// Which keys do what, and the Command that the held ones add up to.
#pragma once

#include "game/command.h"
#include "ui/input.h"

typedef enum Action {
    ACTION_THRUST,
    ACTION_BRAKE,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_LEFT_AIR_BRAKE,
    ACTION_RIGHT_AIR_BRAKE,
    ACTION_BOOST,
    ACTION_FIRE,
    ACTION_NOSE_UP,
    ACTION_NOSE_DOWN,
    ACTION_RESCUE,
    ACTION_LOOK_BACK,
    ACTION_CAMERA,
    ACTION_COUNT,
} Action;

// Someone who plays alone has the whole keyboard; two players have a half each.
typedef enum Seat { SEAT_ALONE, SEAT_FIRST, SEAT_SECOND, SEAT_COUNT } Seat;

enum { KEYS_PER_ACTION = 2 };

// The joystick's buttons, as a gamepad has them: A, B, X, Y, the shoulders, Back and Start.
enum {
    BUTTON_THRUST = 1 << 0,
    BUTTON_BRAKE = 1 << 1,
    BUTTON_FIRE = 1 << 2,
    BUTTON_BOOST = 1 << 3,
    BUTTON_LEFT_AIR_BRAKE = 1 << 4,
    BUTTON_RIGHT_AIR_BRAKE = 1 << 5,
    BUTTON_RESCUE = 1 << 6,
    BUTTON_PAUSE = 1 << 7,
};

typedef struct Bindings {
    Key keys[ACTION_COUNT][KEYS_PER_ACTION]; // Either may be KEY_NONE.
} Bindings;

extern const char *const ACTION_NAMES[ACTION_COUNT];
extern const char *const SEAT_NAMES[SEAT_COUNT];
extern const Bindings DEFAULT_BINDINGS[SEAT_COUNT];

// What the keys that are down ask of a craft. Opposite keys cancel, and each may be held with
// any other.
Command command_from_keys(const KeyMap *keys, const Bindings *bindings);

// Adds the joystick's wishes to those of the keys.
Command command_add_joystick(Command command, const Joystick *joystick);

bool action_is_down(const KeyMap *keys, const Bindings *bindings, Action action);
bool action_was_tapped(const KeyMap *keys, const Bindings *bindings, Action action);

// The name of the action's first key, or an empty name where it has none.
KeyName action_key_name(const Bindings *bindings, Action action);

// Escape and the function keys are the game's own.
bool key_can_be_bound(Key key);

// Where another action that is in play at the same time has the key, the two swap.
void bindings_assign(Bindings seats[SEAT_COUNT], Seat seat, Action action, int slot, Key key);

#include "app/profile/bindings.h"

const char *const ACTION_NAMES[ACTION_COUNT] = {
    "Thrust", "Brake",   "Steer left", "Steer right", "Left air brake", "Right air brake", "Boost",
    "Fire",   "Nose up", "Nose down",  "Rescue",      "Look back",      "Camera"};

const char *const SEAT_NAMES[SEAT_COUNT] = {"One player", "Player 1", "Player 2"};

// A USB keyboard reports six ordinary keys at once, and its modifiers apart from those. Two players
// who thrust, steer and air-brake use up the six, so boost and fire are on Shift and Ctrl.
const Bindings DEFAULT_BINDINGS[SEAT_COUNT] = {
    [SEAT_ALONE] = {{
        [ACTION_THRUST] = {KEY_UP, 'w'},
        [ACTION_BRAKE] = {KEY_DOWN, 's'},
        [ACTION_LEFT] = {KEY_LEFT, 'a'},
        [ACTION_RIGHT] = {KEY_RIGHT, 'd'},
        [ACTION_LEFT_AIR_BRAKE] = {'q', ','},
        [ACTION_RIGHT_AIR_BRAKE] = {'e', '.'},
        [ACTION_BOOST] = {'b'},
        [ACTION_FIRE] = {KEY_SPACE},
        [ACTION_NOSE_UP] = {'x', 'k'},
        [ACTION_NOSE_DOWN] = {'z', 'i'},
        [ACTION_RESCUE] = {'r'},
        [ACTION_LOOK_BACK] = {'v'},
        [ACTION_CAMERA] = {'c'},
    }},
    [SEAT_FIRST] = {{
        [ACTION_THRUST] = {'w'},
        [ACTION_BRAKE] = {'s'},
        [ACTION_LEFT] = {'a'},
        [ACTION_RIGHT] = {'d'},
        [ACTION_LEFT_AIR_BRAKE] = {'q'},
        [ACTION_RIGHT_AIR_BRAKE] = {'e'},
        [ACTION_BOOST] = {KEY_LEFT_SHIFT},
        [ACTION_FIRE] = {KEY_LEFT_CTRL, KEY_SPACE},
        [ACTION_NOSE_UP] = {'x'},
        [ACTION_NOSE_DOWN] = {'z'},
        [ACTION_RESCUE] = {'r'},
        [ACTION_LOOK_BACK] = {'v'},
        [ACTION_CAMERA] = {'c'},
    }},
    [SEAT_SECOND] = {{
        [ACTION_THRUST] = {KEY_UP},
        [ACTION_BRAKE] = {KEY_DOWN},
        [ACTION_LEFT] = {KEY_LEFT},
        [ACTION_RIGHT] = {KEY_RIGHT},
        [ACTION_LEFT_AIR_BRAKE] = {','},
        [ACTION_RIGHT_AIR_BRAKE] = {'.'},
        [ACTION_BOOST] = {KEY_RIGHT_SHIFT},
        [ACTION_FIRE] = {KEY_RIGHT_CTRL, 'm'},
        [ACTION_NOSE_UP] = {'k'},
        [ACTION_NOSE_DOWN] = {'i'},
        [ACTION_RESCUE] = {KEY_BACKSPACE},
        [ACTION_LOOK_BACK] = {'l'},
        [ACTION_CAMERA] = {'o'},
    }},
};

bool action_is_down(const KeyMap *keys, const Bindings *bindings, Action action) {
    const Key *bound = bindings->keys[action];
    return key_map_is_down(keys, bound[0]) || key_map_is_down(keys, bound[1]);
}

bool action_was_tapped(const KeyMap *keys, const Bindings *bindings, Action action) {
    const Key *bound = bindings->keys[action];
    return keys->tapped[bound[0]] || keys->tapped[bound[1]];
}

// axis = down(positive) - down(negative)
static float action_axis(const KeyMap *keys, const Bindings *bindings, Action negative,
                         Action positive) {
    return (float)action_is_down(keys, bindings, positive) -
           (float)action_is_down(keys, bindings, negative);
}

// Keys never move the craft: they ask for forces, as an opponent does.
Command command_from_keys(const KeyMap *keys, const Bindings *bindings) {
    return (Command){
        .thrust = action_is_down(keys, bindings, ACTION_THRUST) ? 1 : 0,
        .brake = action_is_down(keys, bindings, ACTION_BRAKE) ? 1 : 0,
        .steer = action_axis(keys, bindings, ACTION_LEFT, ACTION_RIGHT),
        .pitch = action_axis(keys, bindings, ACTION_NOSE_DOWN, ACTION_NOSE_UP),
        .left_air_brake = action_is_down(keys, bindings, ACTION_LEFT_AIR_BRAKE),
        .right_air_brake = action_is_down(keys, bindings, ACTION_RIGHT_AIR_BRAKE),
        .boost = action_is_down(keys, bindings, ACTION_BOOST),
        .fire = action_is_down(keys, bindings, ACTION_FIRE),
        .rescue = action_is_down(keys, bindings, ACTION_RESCUE),
    };
}

Command command_add_joystick(Command command, const Joystick *joystick) {
    unsigned held = joystick->held;
    command.thrust += held & BUTTON_THRUST ? 1 : 0;
    command.brake += held & BUTTON_BRAKE ? 1 : 0;
    command.steer += joystick->stick.x;
    command.pitch += joystick->stick.y;
    command.left_air_brake |= (held & BUTTON_LEFT_AIR_BRAKE) != 0;
    command.right_air_brake |= (held & BUTTON_RIGHT_AIR_BRAKE) != 0;
    command.boost |= (held & BUTTON_BOOST) != 0;
    command.fire |= (held & BUTTON_FIRE) != 0;
    command.rescue |= (held & BUTTON_RESCUE) != 0;
    return command_limit(command);
}

KeyName action_key_name(const Bindings *bindings, Action action) {
    const Key *bound = bindings->keys[action];
    Key key = bound[0] != KEY_NONE ? bound[0] : bound[1];
    return key != KEY_NONE ? key_name(key) : (KeyName){0};
}

bool key_can_be_bound(Key key) {
    return key != KEY_ESCAPE && key < KEY_F1;
}

static void replace_key(Bindings *bindings, Key from, Key to) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            Key *bound = &bindings->keys[action][slot];
            if (*bound == from) {
                *bound = to;
            }
        }
    }
}

void bindings_assign(Bindings seats[SEAT_COUNT], Seat seat, Action action, int slot, Key key) {
    Key given_up = seats[seat].keys[action][slot];
    for (Seat other = 0; other < SEAT_COUNT && key != KEY_NONE; other++) {
        if ((other == SEAT_ALONE) == (seat == SEAT_ALONE)) {
            replace_key(&seats[other], key, given_up);
        }
    }
    seats[seat].keys[action][slot] = key;
}

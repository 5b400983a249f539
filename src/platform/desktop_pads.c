// Game pads, through SDL's game controllers and nothing else of SDL. It knows hundreds of pads, and
// names their buttons by where they lie.
#include "platform/desktop_pads.h"

#include "base/memory.h"
#include "platform/labels.h"

#include <SDL.h>

// ---- Plugging in and out

// A device that SDL does not know is taken as a plain joystick: two axes, a hat and eight buttons.
#define PLAIN_JOYSTICK "Plain joystick"
#define PLAIN_MAPPING                                                                              \
    "a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,leftx:a0,lefty:a1,"     \
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"

// A device's GUID holds a checksum of its name, which SDL 2.26 leaves out when it seeks a mapping.
static void map_as_plain_joystick(int device) {
    SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(device);
    guid.data[2] = guid.data[3] = 0;
    char identity[2 * sizeof(SDL_JoystickGUID) + 1];
    char mapping[sizeof identity + sizeof PLAIN_JOYSTICK + sizeof PLAIN_MAPPING];
    SDL_JoystickGetGUIDString(guid, identity, sizeof identity);
    SDL_snprintf(mapping, sizeof mapping, "%s,%s,%s", identity, PLAIN_JOYSTICK, PLAIN_MAPPING);
    SDL_GameControllerAddMapping(mapping);
}

// The pad with this id of SDL's, or with 0 a free place, or else NULL.
static Pad *find_pad(InputQueue *queue, int id) {
    for (Pad *pad = queue->pads; pad < queue->pads + MAX_PADS; pad++) {
        if (pad->id == id) {
            return pad;
        }
    }
    return NULL;
}

static int id_of(SDL_JoystickID instance) {
    return instance + 1; // SDL counts from 0.
}

static void plug_in(InputQueue *queue, int device) {
    int id = id_of(SDL_JoystickGetDeviceInstanceID(device));
    Pad *pad = find_pad(queue, 0);
    if (pad == NULL || find_pad(queue, id) != NULL) {
        return;
    }
    if (!SDL_IsGameController(device)) {
        map_as_plain_joystick(device);
    }
    SDL_GameController *controller = SDL_GameControllerOpen(device);
    if (controller != NULL) {
        const char *name = SDL_GameControllerName(controller);
        *pad = (Pad){id, .is_plain = name != NULL && strcmp(name, PLAIN_JOYSTICK) == 0};
    }
}

static void unplug(InputQueue *queue, SDL_JoystickID instance) {
    Pad *pad = find_pad(queue, id_of(instance));
    if (pad != NULL) {
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(instance));
        input_queue_unplug(queue, pad);
    }
}

// SDL has no window here, so to it the game is always in the background.
void desktop_pads_open(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Init(SDL_INIT_GAMECONTROLLER);
}

void desktop_pads_close(void) {
    SDL_Quit();
}

// ---- Buttons, triggers and the stick

static const Key BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = KEY_PAD_A,
    [SDL_CONTROLLER_BUTTON_B] = KEY_PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = KEY_PAD_X,
    [SDL_CONTROLLER_BUTTON_Y] = KEY_PAD_Y,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = KEY_PAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = KEY_PAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_BACK] = KEY_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_START] = KEY_PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = KEY_PAD_LEFT_STICK,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = KEY_PAD_RIGHT_STICK,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = KEY_PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = KEY_PAD_RIGHT,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = KEY_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = KEY_PAD_DOWN,
};

static PadFamily family_of(SDL_JoystickID instance) {
    SDL_GameControllerType type =
        SDL_GameControllerGetType(SDL_GameControllerFromInstanceID(instance));
    bool is_playstation = type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 ||
                          type == SDL_CONTROLLER_TYPE_PS5;
    return is_playstation ? PAD_PLAYSTATION : PAD_XBOX;
}

static void on_button(InputQueue *queue, const SDL_ControllerButtonEvent *event) {
    Pad *pad = find_pad(queue, id_of(event->which));
    if (pad != NULL && event->button < COUNT_OF(BUTTONS) && BUTTONS[event->button] != KEY_NONE) {
        pad_set_button(pad, BUTTONS[event->button], event->state == SDL_PRESSED ? 1 : 0);
        labels_use_pad_family(family_of(event->which));
    }
}

static void on_axis(InputQueue *queue, const SDL_ControllerAxisEvent *event) {
    Pad *pad = find_pad(queue, id_of(event->which));
    float travel = max_float((float)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
    if (pad == NULL) {
        return;
    }
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTX) {
        pad_set_stick(pad, (Vec2){travel, pad->stick.y});
    } else if (event->axis == SDL_CONTROLLER_AXIS_LEFTY) {
        pad_set_stick(pad, (Vec2){pad->stick.x, travel});
    } else if (event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        pad_set_button(pad, KEY_PAD_LEFT_TRIGGER, travel);
    } else if (event->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        pad_set_button(pad, KEY_PAD_RIGHT_TRIGGER, travel);
    }
}

// Events, unlike a look at the pad's state, keep a tap that came and went within a slow frame.
bool desktop_pads_poll(InputQueue *queue) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_JOYDEVICEADDED) {
            plug_in(queue, event.jdevice.which);
        } else if (event.type == SDL_JOYDEVICEREMOVED) {
            unplug(queue, event.jdevice.which);
        } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
            on_button(queue, &event.cbutton);
        } else if (event.type == SDL_CONTROLLERAXISMOTION) {
            on_axis(queue, &event.caxis);
        }
    }
    bool is_played = false;
    for (int i = 0; i < MAX_PADS; i++) {
        is_played |= pad_is_touched(&queue->pads[i]);
    }
    return is_played;
}

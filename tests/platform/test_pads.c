// The desktop's pads, with SDL's virtual devices in place of real ones.
#include "platform/desktop_pads.h"
#include "platform/labels.h"
#include "support/test.h"

#include <SDL.h>

// How Linux numbers the controls of a DualShock 4, and the line of SDL's database that says so.
enum { CROSS = 0, L2_BUTTON = 6, R2_BUTTON = 7, OPTIONS = 9 };
enum { ACROSS = 0, ALONG = 1, L2_AXIS = 2, R2_AXIS = 5 };
enum { SONY = 0x054C, DUALSHOCK_4 = 0x09CC };
#define DUALSHOCK_MAPPING                                                                          \
    "a:b0,b:b1,x:b3,y:b2,back:b8,start:b9,leftx:a0,lefty:a1,lefttrigger:a2,righttrigger:a5,"       \
    "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"

typedef struct Desk {
    InputQueue queue;
    Input input;
    bool is_played;
} Desk;

// Real pads on the machine are kept out, as far as SDL allows.
static void open_pads(void) {
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x054C/0x09CC,0x0000/0x0000");
    desktop_pads_open();
}

static void frame(Desk *desk) {
    desk->is_played = desktop_pads_poll(&desk->queue);
    input_queue_poll(&desk->queue, &desk->input, 1);
}

static SDL_Joystick *plug_in_dualshock(Desk *desk) {
    int device = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        SDL_VIRTUAL_JOYSTICK_DESC_VERSION, SDL_JOYSTICK_TYPE_GAMECONTROLLER, .naxes = 6,
        .nbuttons = 13, .nhats = 1, .vendor_id = SONY, .product_id = DUALSHOCK_4});
    char mapping[256];
    SDL_JoystickGUID guid = SDL_JoystickGetDeviceGUID(device);
    guid.data[2] = guid.data[3] = 0; // The checksum of its name, which a mapping lacks.
    SDL_JoystickGetGUIDString(guid, mapping, sizeof mapping);
    SDL_strlcat(mapping, ",PS4 Controller," DUALSHOCK_MAPPING, sizeof mapping);
    SDL_GameControllerAddMapping(mapping);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(joystick, L2_AXIS, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, R2_AXIS, SDL_JOYSTICK_AXIS_MIN);
    frame(desk);
    return joystick;
}

static const Pad *pad_of(const Desk *desk, SDL_Joystick *joystick) {
    const Pad *pad = desk->input.pads;
    while (pad->id != SDL_JoystickInstanceID(joystick) + 1) {
        ck_assert_ptr_ne(++pad, desk->input.pads + MAX_PADS);
    }
    return pad;
}

TEST(a_playstation_pads_triggers_are_triggers_and_its_options_button_is_start) {
    Desk desk = {0};
    open_pads();
    SDL_Joystick *joystick = plug_in_dualshock(&desk);
    const Pad *pad = pad_of(&desk, joystick);
    ck_assert(!pad->in_use && !desk.is_played);

    SDL_JoystickSetVirtualButton(joystick, R2_BUTTON, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(joystick, L2_BUTTON, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(joystick, R2_AXIS, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(joystick, L2_AXIS, SDL_JOYSTICK_AXIS_MIN / 2);
    frame(&desk);
    ASSERT_NEAR(pad_pressure(pad, KEY_PAD_RIGHT_TRIGGER), 1, 1e-3);
    ASSERT_NEAR(pad_pressure(pad, KEY_PAD_LEFT_TRIGGER), (0.25 - 0.05) / 0.95, 1e-3);
    ck_assert(pad_presses(pad, KEY_PAD_START) == 0 && pad_presses(pad, KEY_PAD_BACK) == 0);
    ck_assert(desk.is_played);

    SDL_JoystickSetVirtualButton(joystick, OPTIONS, SDL_PRESSED);
    frame(&desk);
    ck_assert_int_eq(input_pad_button(&desk.input), KEY_PAD_START);
    KeyName label = key_label(KEY_PAD_RIGHT_TRIGGER);
    ck_assert_str_eq(label.text, "R2");
    desktop_pads_close();
}

TEST(the_stick_and_the_d_pad_step_a_menu_once_for_each_push) {
    Desk desk = {0};
    open_pads();
    SDL_Joystick *joystick = plug_in_dualshock(&desk);
    SDL_JoystickSetVirtualAxis(joystick, ACROSS, SDL_JOYSTICK_AXIS_MAX / 10);
    const float pushes[] = {0.65F, 0.55F, 0.65F, 0.1F, 1};
    const Key steps[] = {KEY_DOWN, KEY_NONE, KEY_NONE, KEY_NONE, KEY_DOWN};
    for (int i = 0; i < (int)SDL_arraysize(pushes); i++) {
        SDL_JoystickSetVirtualAxis(joystick, ALONG, (Sint16)(pushes[i] * SDL_JOYSTICK_AXIS_MAX));
        frame(&desk);
        ck_assert_int_eq(input_menu_key(&desk.input), steps[i]);
    }
    Vec2 stick = pad_stick(pad_of(&desk, joystick));
    ck_assert(stick.x == 0 && stick.y == 1);
    SDL_JoystickSetVirtualHat(joystick, 0, SDL_HAT_LEFT);
    frame(&desk);
    ck_assert_int_eq(input_menu_key(&desk.input), KEY_LEFT);
    frame(&desk);
    ck_assert_int_eq(input_menu_key(&desk.input), KEY_NONE);
    desktop_pads_close();
}

TEST(a_tap_between_two_frames_counts_for_one) {
    Desk desk = {0};
    open_pads();
    SDL_Joystick *joystick = plug_in_dualshock(&desk);
    SDL_JoystickSetVirtualButton(joystick, CROSS, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(joystick, CROSS, SDL_RELEASED);
    frame(&desk);
    ck_assert_int_eq(input_menu_key(&desk.input), KEY_ENTER);
    ck_assert_float_eq(pad_pressure(pad_of(&desk, joystick), KEY_PAD_A), 1);
    frame(&desk);
    ck_assert_float_eq(pad_pressure(pad_of(&desk, joystick), KEY_PAD_A), 0);
    desktop_pads_close();
}

TEST(an_unplugged_pad_lets_go_and_works_when_it_is_back) {
    Desk desk = {0};
    open_pads();
    for (int round = 0; round < 2 * MAX_PADS; round++) {
        SDL_Joystick *joystick = plug_in_dualshock(&desk);
        const Pad *pad = pad_of(&desk, joystick);
        SDL_JoystickSetVirtualButton(joystick, CROSS, SDL_PRESSED);
        frame(&desk);
        ck_assert(pad_pressure(pad, KEY_PAD_A) == 1 && !desk.input.lost_a_pad);
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
        frame(&desk);
        SDL_JoystickClose(joystick);
        ck_assert(pad_pressure(pad, KEY_PAD_A) == 0 && desk.input.lost_a_pad && !desk.is_played);
    }
    desktop_pads_close();
}

TEST(an_unknown_device_counts_for_nothing_until_a_button_is_pressed) {
    Desk desk = {0};
    open_pads();
    SDL_Joystick *pad = plug_in_dualshock(&desk);
    SDL_Joystick *other =
        SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_FLIGHT_STICK, 3, 8, 0));
    frame(&desk);
    SDL_JoystickSetVirtualAxis(other, ACROSS, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, ACROSS, SDL_JOYSTICK_AXIS_MAX);
    frame(&desk);
    ck_assert(pad_stick(pad_of(&desk, pad)).x == 1 && !pad_of(&desk, other)->in_use);

    SDL_JoystickSetVirtualButton(other, 3, SDL_PRESSED);
    frame(&desk);
    ck_assert_int_eq(input_pad_button(&desk.input), KEY_PAD_Y);
    ck_assert(pad_of(&desk, other)->in_use && pad_stick(pad_of(&desk, other)).x == -1);
    desktop_pads_close();
}

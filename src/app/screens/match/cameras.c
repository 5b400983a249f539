#include "app/screens/match/cameras.h"

void cameras_read_keys(CameraChoices *choices, const Driving *driving, const KeyMap *keys) {
    for (int player = 0; player < max_int(driving->player_count, 1); player++) {
        const Bindings *bindings = driving_bindings(driving, player);
        choices->in_cockpit[player] ^= action_was_tapped(keys, bindings, ACTION_CAMERA);
        choices->looking_back[player] = action_is_down(keys, bindings, ACTION_LOOK_BACK);
    }
}

static CameraMode mode_for(const CameraChoices *choices, const GameFrame *frame, int player) {
    if (frame->phase == PHASE_OVER || frame->craft.items[player].race.finished) {
        return CAMERA_ORBIT;
    }
    if (choices->looking_back[player]) {
        return CAMERA_LOOK_BACK;
    }
    return choices->in_cockpit[player] ? CAMERA_COCKPIT : CAMERA_CHASE;
}

void cameras_apply(const CameraChoices *choices, const Driving *driving, bool shake,
                   Spectacle *spectacle) {
    spectacle->viewer_count = max_int(driving->player_count, 1);
    for (int player = 0; player < spectacle->viewer_count; player++) {
        const Bindings *bindings = driving_bindings(driving, player);
        Viewer *viewer = &spectacle->viewers[player];
        viewer->rig.craft = player;
        viewer->rig.shake = shake;
        viewer->rig.mode = mode_for(choices, &driving->run->current, player);
        viewer->keys = (HudKeys){action_key_name(bindings, ACTION_FIRE),
                                 action_key_name(bindings, ACTION_BOOST),
                                 action_key_name(bindings, ACTION_RESCUE)};
    }
}

// F1 pauses, and F11 fills the screen.
static Key key_of_overlay(int index) {
    Key key = KEY_F1 + 1 + index;
    return key < KEY_F11 ? key : key + 1;
}

void overlays_read_keys(unsigned *overlays, const Input *input, Ui *ui) {
    for (int i = 0; OVERLAY_NAMES[i] != NULL; i++) {
        if (input_pressed(input, key_of_overlay(i))) {
            *overlays ^= 1U << i;
            ui_toast(ui, "Overlay \"%s\" is %s", OVERLAY_NAMES[i],
                     *overlays & (1U << i) ? "on" : "off");
        }
    }
}

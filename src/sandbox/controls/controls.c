#include "sandbox/controls/controls.h"

#include "game/scene/bodies.h"
#include "sandbox/controls/actions.h"
#include "sandbox/controls/hand.h"
#include "sandbox/controls/piloting.h"
#include "sandbox/picture/picture.h"

#define TURN_PER_UNIT 0.006F   // rad for each canvas unit that the mouse moves
#define SLIDE_PER_UNIT 0.0018F // Of the camera's distance.
#define ZOOM_PER_NOTCH 0.88F
#define KEY_TURN_RATE 1.5F  // rad/s
#define KEY_SLIDE_RATE 0.9F // Camera distances a second.
#define CLICK_SLACK 4.0F    // Canvas units that a click may wander.

static void steer_camera_by_keys(Viewpoint *viewpoint, const Input *input, float seconds) {
    Vec3 axes = {key_map_axis(&input->keys, 'a', 'd'), key_map_axis(&input->keys, 'q', 'e'),
                 key_map_axis(&input->keys, 'w', 's')};
    float turn = KEY_TURN_RATE * seconds;
    if (viewpoint->flies == input->shift) {
        viewpoint_turn(viewpoint, (viewpoint->flies ? -turn : turn) * axes.x, -turn * axes.z);
        viewpoint_zoom(viewpoint, 1 - turn * axes.y);
    } else {
        viewpoint_slide(viewpoint, vec3_scale(axes, KEY_SLIDE_RATE * seconds));
    }
}

static void steer_camera_by_mouse(Sandbox *sandbox, const Input *input, bool is_free) {
    const Mouse *mouse = &input->mouse;
    bool is_dragging = sandbox->is_turning || (is_free && mouse->held[MOUSE_RIGHT]);
    if ((is_dragging && input->shift) || (is_free && mouse->held[MOUSE_MIDDLE])) {
        Vec2 shift = vec2_scale(mouse->motion, SLIDE_PER_UNIT);
        viewpoint_slide(&sandbox->viewpoint, (Vec3){-shift.x, shift.y, 0});
    } else if (is_dragging) {
        Vec2 turn = vec2_scale(mouse->motion, TURN_PER_UNIT);
        viewpoint_turn(&sandbox->viewpoint, -turn.x, turn.y);
    }
    if (is_free) {
        viewpoint_zoom(&sandbox->viewpoint, powf(ZOOM_PER_NOTCH, mouse->wheel));
    }
}

static void pick(Sandbox *sandbox, int body) {
    sandbox->session.selected = body;
    if (body != NO_BODY && sandbox->tab == TAB_NONE) {
        sandbox->tab = TAB_BODY;
    }
}

// On a body the left button carries it, and anywhere else it turns the camera. A click selects.
static void use_left_button(Sandbox *sandbox, const Mouse *mouse, bool is_free) {
    bool is_click = vec2_distance(mouse->position, sandbox->pressed_at) < CLICK_SLACK;
    if (is_free && mouse->pressed[MOUSE_LEFT]) {
        Aim aim = hand_aim(sandbox);
        sandbox->pressed_at = mouse->position;
        sandbox->is_turning = !hand_can_carry(sandbox, aim.body);
        if (!sandbox->is_turning) {
            hand_take(sandbox, aim.body, aim.point, false);
        }
        return;
    }
    bool is_carrying = sandbox->hand.body != NO_BODY && !sandbox->hand.uses_keys;
    if (is_carrying && (!is_click || sandbox->hand.has_moved)) {
        hand_follow_mouse(sandbox);
    }
    if (!mouse->held[MOUSE_LEFT] && (is_carrying || sandbox->is_turning)) {
        if (is_click && !sandbox->hand.has_moved) {
            pick(sandbox, is_carrying ? sandbox->hand.body : hand_aim(sandbox).body);
        }
        hand_let_go(sandbox);
        sandbox->is_turning = false;
    }
}

// These work even while a panel has the keyboard.
static bool is_shortcut(const Sandbox *sandbox, const Input *input) {
    return (input->ctrl || input->alt || input->stroke.key >= KEY_F1) &&
           !ui_is_typing(sandbox->stage->ui) && !sandbox_is_asking(sandbox);
}

void controls_update(Sandbox *sandbox) {
    Stage *stage = sandbox->stage;
    const Input *input = &stage->input;
    bool has_mouse = !ui_wants_mouse(stage->ui) && !sandbox_is_asking(sandbox) &&
                     rect_contains(sandbox->lens.view, input->mouse.position);
    bool has_keys = !ui_wants_keys(stage->ui) && !sandbox_is_asking(sandbox);
    steer_camera_by_mouse(sandbox, input, has_mouse);
    use_left_button(sandbox, &input->mouse, has_mouse);
    hand_drop_stray(sandbox);
    if (sandbox->driven != NO_BODY) {
        piloting_update(sandbox, has_keys && !input->ctrl);
        if (is_shortcut(sandbox, input)) {
            actions_obey_key(sandbox);
        }
        return;
    }
    if (has_keys && !input->ctrl) {
        steer_camera_by_keys(&sandbox->viewpoint, input, min_float(stage->seconds, 0.1F));
    }
    if (has_keys && sandbox->hand.body != NO_BODY && sandbox->hand.uses_keys) {
        hand_follow_keys(sandbox);
    } else if (has_keys || is_shortcut(sandbox, input)) {
        actions_obey_key(sandbox);
    }
}

void controls_follow(Sandbox *sandbox) {
    int selected = session_selection(&sandbox->session);
    if (scene_body_craft(sandbox_world(sandbox), sandbox->driven) != NULL) {
        viewpoint_chase(&sandbox->viewpoint, picture_pose(sandbox, sandbox->driven),
                        sandbox->stage->seconds);
    } else if (selected != NO_BODY && sandbox->hand.body == NO_BODY) {
        viewpoint_keep_up(&sandbox->viewpoint, selected, picture_pose(sandbox, selected).position);
    } else {
        viewpoint_keep_up(&sandbox->viewpoint, NO_BODY, VEC3_ZERO);
    }
}

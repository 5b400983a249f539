#include "sandbox/controls/piloting.h"

#include "game/scene/bodies.h"
#include "sandbox/controls/actions.h"

#define RESCUE_LIFT 1.5F // m

static int find_craft(const Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (scene_body_craft(world, sandbox->session.selected) != NULL) {
        return sandbox->session.selected;
    }
    for (int i = 0; i < world->bodies.count; i++) {
        if (scene_body_craft(world, i) != NULL) {
            return i;
        }
    }
    return NO_BODY;
}

void piloting_begin(Sandbox *sandbox) {
    if (find_craft(sandbox) == NO_BODY) {
        action_add(sandbox, STOCK_CRAFT);
    }
    sandbox->driven = sandbox->session.selected = find_craft(sandbox);
    sandbox->session.is_paused = false;
    timeline_begin_gesture(&sandbox->session.timeline);
}

static bool either_held(const Input *input, Key one, Key other) {
    return input_held(input, one) || input_held(input, other);
}

static Command command_from(const Input *input) {
    return (Command){
        .thrust = either_held(input, KEY_UP, 'w') ? 1 : 0,
        .brake = either_held(input, KEY_DOWN, 's') ? 1 : 0,
        .steer = (float)(either_held(input, KEY_RIGHT, 'd') - either_held(input, KEY_LEFT, 'a')),
        .left_air_brake = input_held(input, 'q'),
        .right_air_brake = input_held(input, 'e'),
        .boost = input_held(input, 'b'),
        .fire = input_held(input, KEY_SPACE)};
}

static bool commands_equal(Command a, Command b) {
    return a.thrust == b.thrust && a.brake == b.brake && a.steer == b.steer &&
           a.left_air_brake == b.left_air_brake && a.right_air_brake == b.right_air_brake &&
           a.boost == b.boost && a.fire == b.fire;
}

// Sets it upright where it is, or back at its start if it has fallen off the world.
static void rescue(Sandbox *sandbox, const Craft *craft) {
    Transform start =
        scene_place_pose(sandbox_world(sandbox)->scene.bodies.items[sandbox->driven].place);
    Vec3 heading = vec3_unit_or(vec3_on_plane(craft->motion.forward, VEC3_UP), VEC3_FORWARD);
    Transform here = {vec3_add_scaled(craft->motion.pose.position, VEC3_UP, RESCUE_LIFT),
                      quat_facing(heading, VEC3_UP)};
    SceneEdit place = {EDIT_PLACE, sandbox->driven, .pose = here.position.y < 0 ? start : here};
    timeline_edit(&sandbox->session.timeline, place, EFFORT_PLAY);
}

void piloting_update(Sandbox *sandbox, bool has_keys) {
    const Input *input = &sandbox->stage->input;
    const Craft *craft = scene_body_craft(sandbox_world(sandbox), sandbox->driven);
    bool leaves =
        craft == NULL ||
        (has_keys && (input_pressed(input, KEY_ENTER) || input_pressed(input, KEY_ESCAPE)));
    Command command = has_keys && !leaves ? command_from(input) : (Command){0};
    if (craft != NULL && !sandbox->session.is_paused && !commands_equal(command, craft->command)) {
        timeline_edit(&sandbox->session.timeline,
                      (SceneEdit){EDIT_DRIVE, sandbox->driven, .command = command}, EFFORT_PLAY);
    }
    if (leaves) {
        sandbox->driven = NO_BODY;
    } else if (has_keys && input_pressed(input, 'r')) {
        rescue(sandbox, craft);
    } else if (has_keys && (input_pressed(input, 'p') || command.thrust > 0)) {
        sandbox->session.is_paused = !sandbox->session.is_paused && command.thrust == 0;
    }
}

#include "sandbox/controls/hand.h"

#include "game/scene/bodies.h"
#include "hover/collide.h"

#define AIM_RANGE 5000.0F    // m
#define FLOOR_WIDTH 8.0F     // m each way, from which a static body counts as a floor
#define LOOKING_DOWN 0.7F    // rad of pitch, beyond which a drag is level
#define KEY_CARRY_RATE 0.35F // Camera distances a second.

Aim hand_aim(const Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    Vec2 at = sandbox->stage->input.mouse.position;
    if (ui_wants_mouse(sandbox->stage->ui) || !rect_contains(sandbox->lens.view, at)) {
        at = rect_centre(sandbox->lens.view);
    }
    Aim aim = {lens_ray(&sandbox->lens, at), NO_BODY};
    aim.point = vec3_add_scaled(aim.ray.origin, aim.ray.direction, sandbox->viewpoint.distance);
    PhysicsRay ray = {aim.ray.origin, aim.ray.direction, AIM_RANGE};
    PhysicsFilter filter = physics_filter_defaults();
    PhysicsHit hit;
    // It looks through one pane of glass for what is behind.
    for (int pane = 0; pane < 2 && physics_cast_ray(world->engine->world, ray, filter, &hit);
         pane++) {
        aim.body = scene_body_of_handle(world, hit.body);
        aim.point = hit.point;
        filter.ignore = hit.body;
        if (aim.body == NO_BODY || !world->scene.bodies.items[aim.body].is_glass) {
            break;
        }
    }
    return aim;
}

bool hand_can_carry(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (!scene_world_has(world, body) || scene_world_moves(world, body)) {
        return scene_world_has(world, body);
    }
    Vec3 size = aabb_size(collider_bounds(world->colliders.items[body], TRANSFORM_IDENTITY));
    return min_float(size.x, size.z) < FLOOR_WIDTH;
}

static Transform pose_of(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    return physics_body_pose(world->engine->world, scene_world_handle(world, body));
}

void hand_take(Sandbox *sandbox, int body, Vec3 point, bool uses_keys) {
    hand_let_go(sandbox);
    sandbox->session.selected = body;
    sandbox->hand = (Hand){.body = body,
                           .uses_keys = uses_keys,
                           .point = transform_to_local(pose_of(sandbox, body), point),
                           .target = point};
    timeline_begin_gesture(&sandbox->session.timeline);
}

static void carry_to(Sandbox *sandbox, Vec3 target) {
    const SceneWorld *world = sandbox_world(sandbox);
    Hand *hand = &sandbox->hand;
    if (!scene_world_has(world, hand->body) || vec3_distance(target, hand->target) == 0) {
        return;
    }
    hand->target = target;
    hand->has_moved = true;
    const SceneBody *description = &world->scene.bodies.items[hand->body];
    bool is_free = scene_world_moves(world, hand->body) && description->role != SCENE_PARTICLE &&
                   !world->bodies.items[hand->body].properties.is_kinematic;
    if (is_free && !sandbox->session.is_paused) {
        SceneEdit grab = {EDIT_GRAB, hand->body, .grab = {hand->body, hand->point, target}};
        timeline_edit(&sandbox->session.timeline, grab, EFFORT_PLAY);
        return;
    }
    Transform pose = pose_of(sandbox, hand->body);
    pose.position = vec3_sub(target, quat_rotate(pose.rotation, hand->point));
    pose.rotation = EDIT_SAME_ROTATION;
    timeline_edit(&sandbox->session.timeline, (SceneEdit){EDIT_PLACE, hand->body, .pose = pose},
                  EFFORT_WORK);
}

// The body stays in an upright plane that faces the camera, or from above in a level one. Shift
// picks the other.
void hand_follow_mouse(Sandbox *sandbox) {
    const Input *input = &sandbox->stage->input;
    const Viewpoint *viewpoint = &sandbox->viewpoint;
    bool is_level = viewpoint->pitch > LOOKING_DOWN ||
                    !scene_world_moves(sandbox_world(sandbox), sandbox->hand.body);
    Vec3 normal = is_level != input->shift
                      ? VEC3_UP
                      : quat_rotate(quat_from_axis_angle(VEC3_UP, viewpoint->yaw), VEC3_FORWARD);
    CameraRay ray = lens_ray(&sandbox->lens, input->mouse.position);
    float along = vec3_dot(vec3_sub(sandbox->hand.target, ray.origin), normal) /
                  vec3_dot(ray.direction, normal);
    bool has_moved = vec2_length(input->mouse.motion) > 0;
    if (has_moved && along > 0 && along < 10 * viewpoint->distance) {
        carry_to(sandbox, vec3_add_scaled(ray.origin, ray.direction, along));
    }
}

void hand_follow_keys(Sandbox *sandbox) {
    const Input *input = &sandbox->stage->input;
    Vec3 axes = {key_map_axis(&input->keys, KEY_LEFT, KEY_RIGHT),
                 key_map_axis(&input->keys, KEY_PAGE_DOWN, KEY_PAGE_UP),
                 key_map_axis(&input->keys, KEY_UP, KEY_DOWN)};
    Vec3 way = quat_rotate(quat_from_axis_angle(VEC3_UP, sandbox->viewpoint.yaw), axes);
    float step =
        KEY_CARRY_RATE * sandbox->viewpoint.distance * min_float(sandbox->stage->seconds, 0.1F);
    carry_to(sandbox, vec3_add_scaled(sandbox->hand.target, way, step));
    if (input_pressed(input, 'g') || input_pressed(input, KEY_ESCAPE)) {
        hand_let_go(sandbox);
    }
}

static void release(Sandbox *sandbox) {
    if (sandbox_world(sandbox)->state.grab.body != NO_BODY) {
        SceneEdit edit = {EDIT_GRAB, NO_BODY, .grab = {.body = NO_BODY}};
        timeline_edit(&sandbox->session.timeline, edit, EFFORT_PLAY);
    }
}

// Carrying a body that was added here is building, so from now on it starts where it is put down.
static void put_down(Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (world->state.grab.body == body && scene_world_has(world, body) &&
        world->scene.bodies.items[body].label.line == 0) {
        SceneEdit edit = {EDIT_PLACE, body, .pose = pose_of(sandbox, body)};
        timeline_edit(&sandbox->session.timeline, edit, EFFORT_WORK);
    }
}

void hand_let_go(Sandbox *sandbox) {
    if (sandbox->hand.has_moved) {
        put_down(sandbox, sandbox->hand.body);
        release(sandbox);
    }
    sandbox->hand = (Hand){.body = NO_BODY};
}

void hand_drop_stray(Sandbox *sandbox) {
    bool is_at_end = sandbox_world(sandbox)->state.tick == sandbox->session.timeline.end_tick;
    if (is_at_end && sandbox->hand.body == NO_BODY && !sandbox->session.is_paused) {
        release(sandbox);
    }
}

#include "sandbox/controls/viewpoint.h"

#define STEEPEST 1.55F      // rad
#define NEAREST 0.3F        // m
#define FARTHEST 3000.0F    // m
#define CHASE_DISTANCE 9.0F // m
#define CHASE_PITCH 0.25F   // rad
#define CHASE_RATE 5.0F     // 1/s

static Viewpoint frame_bodies(const SceneWorld *world) {
    Aabb box = AABB_EMPTY;
    for (int i = 0; i < world->bodies.count; i++) {
        if (scene_world_moves(world, i)) {
            box = aabb_include(box, world->bodies.items[i].previous_pose.position);
        }
    }
    if (world->scene.floor.exists) {
        box = aabb_include(box, vec3_from_plan(world->scene.floor.min, 0));
        box = aabb_include(box, vec3_from_plan(world->scene.floor.max, 0));
    }
    box = box.min.x <= box.max.x ? box : (Aabb){VEC3_ZERO, VEC3_ZERO};
    return (Viewpoint){.target = aabb_centre(box),
                       .yaw = 0.4F,
                       .pitch = 0.4F,
                       .distance = min_float(10 + vec3_length(aabb_size(box)), FARTHEST),
                       .followed = NO_BODY};
}

Viewpoint viewpoint_for(const SceneWorld *world) {
    const SceneLesson *lesson = &world->scene.lesson;
    Vec3 back = vec3_sub(lesson->eye, lesson->target);
    if (vec3_length(back) < NEAREST) {
        return frame_bodies(world);
    }
    return (Viewpoint){.target = lesson->target,
                       .yaw = atan2f(back.x, back.z),
                       .pitch =
                           clamp_float(atan2f(back.y, hypotf(back.x, back.z)), -STEEPEST, STEEPEST),
                       .distance = vec3_length(back),
                       .follows = lesson->follow,
                       .followed = NO_BODY};
}

Quat viewpoint_rotation(const Viewpoint *viewpoint) {
    return quat_mul(quat_from_axis_angle(VEC3_UP, viewpoint->yaw),
                    quat_from_axis_angle(VEC3_RIGHT, -viewpoint->pitch));
}

Vec3 viewpoint_eye(const Viewpoint *viewpoint) {
    Vec3 forward = quat_rotate(viewpoint_rotation(viewpoint), VEC3_FORWARD);
    return vec3_add_scaled(viewpoint->target, forward, -viewpoint->distance);
}

void viewpoint_turn(Viewpoint *viewpoint, float yaw, float pitch) {
    Vec3 old_eye = viewpoint_eye(viewpoint);
    viewpoint->yaw = remainderf(viewpoint->yaw + yaw, 2 * PI);
    viewpoint->pitch = clamp_float(viewpoint->pitch + pitch, -STEEPEST, STEEPEST);
    if (viewpoint->flies) {
        viewpoint->target =
            vec3_add(viewpoint->target, vec3_sub(old_eye, viewpoint_eye(viewpoint)));
    }
}

void viewpoint_slide(Viewpoint *viewpoint, Vec3 shift) {
    viewpoint->target = vec3_add_scaled(
        viewpoint->target, quat_rotate(viewpoint_rotation(viewpoint), shift), viewpoint->distance);
}

void viewpoint_zoom(Viewpoint *viewpoint, float factor) {
    viewpoint->distance = clamp_float(viewpoint->distance * factor, NEAREST, FARTHEST);
}

void viewpoint_keep_up(Viewpoint *viewpoint, int body, Vec3 position) {
    if (viewpoint->follows && body != NO_BODY && body == viewpoint->followed) {
        viewpoint->target = vec3_add(viewpoint->target, vec3_sub(position, viewpoint->last_seen));
    }
    viewpoint->followed = body;
    viewpoint->last_seen = position;
}

void viewpoint_chase(Viewpoint *viewpoint, Transform craft, float seconds) {
    Vec3 tail = quat_rotate(craft.rotation, vec3_negate(VEC3_FORWARD));
    float share = 1 - expf(-CHASE_RATE * seconds);
    viewpoint->yaw += share * remainderf(atan2f(tail.x, tail.z) - viewpoint->yaw, 2 * PI);
    viewpoint->pitch = lerp(viewpoint->pitch, CHASE_PITCH, share);
    viewpoint->distance = lerp(viewpoint->distance, CHASE_DISTANCE, share);
    viewpoint->target = vec3_add(craft.position, VEC3_UP);
    viewpoint->followed = NO_BODY;
}

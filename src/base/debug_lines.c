#include "base/debug_lines.h"

enum { CIRCLE_SIDES = 20, BOX_CORNERS = 8 };

void debug_line(DebugLines *lines, Vec3 from, Vec3 to, Colour colour) {
    ARRAY_PUSH(lines, (DebugLine){from, to, colour});
}

void debug_arrow(DebugLines *lines, Vec3 from, Vec3 to, Colour colour) {
    const float head_share = 0.2F;
    Vec3 shaft = vec3_sub(to, from);
    Vec3 direction = vec3_unit_or(shaft, VEC3_UP);
    Vec3 neck = vec3_add_scaled(to, shaft, -head_share);
    Vec3 barb = vec3_scale(vec3_perpendicular(direction), vec3_length(shaft) * head_share / 3);
    debug_line(lines, from, to, colour);
    for (int quarter = 0; quarter < 4; quarter++) {
        debug_line(lines, to, vec3_add(neck, barb), colour);
        barb = vec3_cross(direction, barb);
    }
}

void debug_circle(DebugLines *lines, Vec3 centre, Vec3 normal, float radius, Colour colour) {
    Quat step = quat_from_axis_angle(normal, 2 * PI / CIRCLE_SIDES);
    Vec3 spoke = vec3_scale(vec3_perpendicular(normal), radius);
    for (int side = 0; side < CIRCLE_SIDES; side++) {
        Vec3 next = quat_rotate(step, spoke);
        debug_line(lines, vec3_add(centre, spoke), vec3_add(centre, next), colour);
        spoke = next;
    }
}

void debug_sphere(DebugLines *lines, Transform pose, float radius, Colour colour) {
    const Vec3 axes[] = {VEC3_RIGHT, VEC3_UP, VEC3_FORWARD};
    for (int i = 0; i < COUNT_OF(axes); i++) {
        debug_circle(lines, pose.position, quat_rotate(pose.rotation, axes[i]), radius, colour);
    }
}

// The three bits of `corner` say on which side of each axis it lies.
static Vec3 box_corner(Transform pose, Vec3 half_size, int corner) {
    Vec3 signs = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
    return transform_to_world(pose, vec3_mul(half_size, signs));
}

static void debug_box(DebugLines *lines, Transform pose, Vec3 half_size, Colour colour) {
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        for (int axis_bit = 1; axis_bit < BOX_CORNERS; axis_bit *= 2) {
            if ((corner & axis_bit) == 0) {
                debug_line(lines, box_corner(pose, half_size, corner),
                           box_corner(pose, half_size, corner | axis_bit), colour);
            }
        }
    }
}

void debug_aabb(DebugLines *lines, Aabb box, Colour colour) {
    Transform pose = {aabb_centre(box), QUAT_IDENTITY};
    debug_box(lines, pose, vec3_scale(aabb_size(box), 0.5F), colour);
}

#include "base/debug_lines.h"

enum { CIRCLE_SIDES = 20, BOX_CORNERS = 8 };

void debug_line(DebugLines *lines, Vec3 from, Vec3 to, Colour colour) {
    ARRAY_PUSH(lines, (DebugLine){from, to, colour});
}

void debug_arrow(DebugLines *lines, Vec3 from, Vec3 to, Colour colour) {
    const float head_fraction = 0.2F;
    Vec3 shaft = vec3_sub(to, from);
    Vec3 direction = vec3_unit_or(shaft, VEC3_UP);
    Vec3 neck = vec3_add_scaled(to, shaft, -head_fraction);
    Vec3 barb = vec3_scale(vec3_perpendicular(direction), vec3_length(shaft) * head_fraction / 3);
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
static Vec3 box_corner(Aabb box, int corner) {
    return (Vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                  corner & 4 ? box.max.z : box.min.z};
}

void debug_aabb(DebugLines *lines, Aabb box, Colour colour) {
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        for (int axis_bit = 1; axis_bit < BOX_CORNERS; axis_bit *= 2) {
            if ((corner & axis_bit) == 0) {
                debug_line(lines, box_corner(box, corner), box_corner(box, corner | axis_bit),
                           colour);
            }
        }
    }
}

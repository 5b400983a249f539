#include "ai/flight/swoop.h"

enum { HEADINGS = 8 };

Swoop swoop_lay_out(SwoopShape shape, Vec3 target, Vec3 heading) {
    Vec3 above = vec3_add_scaled(target, VEC3_UP, shape.height);
    Vec3 entry = vec3_add_scaled(above, heading, -shape.run);
    return (Swoop){.entry = entry,
                   .decision = vec3_lerp(entry, target, shape.commit),
                   .strike = target,
                   .exit = vec3_add_scaled(above, heading, shape.run)};
}

Vec3 swoop_heading(Vec3 flier, Vec3 target) {
    return vec3_unit_or(vec3_on_plane(vec3_sub(target, flier), VEC3_UP), VEC3_FORWARD);
}

static bool is_clear(const AiHost *host, SwoopShape shape, Vec3 from, Vec3 to) {
    return !host->ray_is_blocked(host->context, from, to, shape.mask);
}

bool swoop_find_approach(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target,
                         Swoop *swoop) {
    for (int i = 0; i < HEADINGS; i++) {
        int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2; // 0, -1, 1, -2, 2, ...
        Quat turn = quat_from_axis_angle(VEC3_UP, 2 * PI * (float)steps / HEADINGS);
        *swoop = swoop_lay_out(shape, target, quat_rotate(turn, swoop_heading(flier, target)));
        if (is_clear(host, shape, flier, swoop->entry) &&
            is_clear(host, shape, swoop->entry, swoop->decision)) {
            return true;
        }
    }
    return false;
}

bool swoop_is_open(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target) {
    Swoop rest = swoop_lay_out(shape, target, swoop_heading(flier, target));
    return is_clear(host, shape, flier, target) && is_clear(host, shape, target, rest.exit);
}

void swoop_debug_lines(const Swoop *swoop, DebugLines *lines) {
    const Colour pink = {1, 0.3F, 0.8F, 1};
    debug_arrow(lines, swoop->entry, swoop->decision, pink);
    debug_circle(lines, swoop->decision, VEC3_UP, 1, pink);
    debug_line(lines, swoop->decision, swoop->strike, pink);
    debug_arrow(lines, swoop->strike, swoop->exit, pink);
}

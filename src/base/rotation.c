#include "base/rotation.h"

#include "base/matrix.h"
#include "base/trig.h"

Quat quat_from_axis_angle(Vec3 axis, float angle) {
    Vec3 part = vec3_scale(axis, trig_sin(angle / 2));
    return (Quat){part.x, part.y, part.z, trig_cos(angle / 2)};
}

Quat quat_facing(Vec3 forward, Vec3 up) {
    Vec3 back = vec3_negate(vec3_unit_or(forward, VEC3_FORWARD));
    Vec3 right = vec3_unit_or(vec3_cross(up, back), vec3_perpendicular(back));
    mat3s axes = {.col = {to_cglm(right), to_cglm(vec3_cross(back, right)), to_cglm(back)}};
    versors turn = glms_mat3_quat(axes);
    return quat_unit((Quat){turn.x, turn.y, turn.z, turn.w});
}

Quat quat_lerp(Quat from, Quat to, float share) {
    // q and -q are the same rotation; of the two, aim at the nearer.
    float side = sign_of(quat_dot(from, to));
    return quat_unit((Quat){lerp(from.x, side * to.x, share), lerp(from.y, side * to.y, share),
                            lerp(from.z, side * to.z, share), lerp(from.w, side * to.w, share)});
}

// Matrices, projections and frustums come from cglm's struct API; these carry our types across.
// The simulation must not call the parts of cglm that use libm's trigonometry.
#pragma once

#include "base/maths.h"

#include <cglm/struct.h>

static inline vec3s to_cglm(Vec3 v) {
    return (vec3s){.x = v.x, .y = v.y, .z = v.z};
}

static inline Vec3 from_cglm(vec3s v) {
    return (Vec3){v.x, v.y, v.z};
}

// Scales along the body's own axes, then rotates, then moves.
static inline mat4s matrix_from_transform(Transform pose, Vec3 scale) {
    Quat q = pose.rotation;
    mat4s matrix = glms_quat_mat4(glms_quat_init(q.x, q.y, q.z, q.w));
    matrix.col[3] = glms_vec4(to_cglm(pose.position), 1);
    return glms_scale(matrix, to_cglm(scale));
}

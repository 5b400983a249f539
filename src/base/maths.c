// Trigonometry by Taylor series, and the rotations that need it.
#include "base/maths.h"

#include "base/matrix.h"

// ---- Trigonometry

#define HALF_TURN 3.14159265358979323846 // rad

// Each series is summed from its smallest term, over a range where this many are enough.
enum { TERMS = 9 };

// sin x = x (1 - x^2/(2*3) (1 - x^2/(4*5) (1 - ...))), and sin(x + n pi) = (-1)^n sin x.
static double sine(double angle) {
    double half_turns = floor(angle / HALF_TURN + 0.5);
    double x = angle - half_turns * HALF_TURN;
    double sum = 1;
    for (int n = 2 * TERMS; n >= 2; n -= 2) {
        sum = 1 - sum * (x * x / (n * (n + 1)));
    }
    double is_odd = half_turns - 2 * floor(half_turns / 2);
    return (1 - 2 * is_odd) * x * sum;
}

float trig_sin(float angle) {
    return (float)sine((double)angle);
}

float trig_cos(float angle) {
    return (float)sine((double)angle + HALF_TURN / 2);
}

// atan t = t - t^3/3 + t^5/5 - ..., for t from 0 to 1. Halving the angle first, by
// tan(a/2) = tan a / (1 + sqrt(1 + tan^2 a)), makes the series converge quickly.
static double arctangent(double tangent) {
    double t = tangent / (1 + sqrt(1 + tangent * tangent));
    double sum = 0;
    for (int n = 2 * TERMS + 1; n >= 1; n -= 2) {
        sum = 1.0 / n - sum * t * t;
    }
    return 2 * t * sum;
}

float trig_atan2(float y, float x) {
    double across = fabs((double)x);
    double up = fabs((double)y);
    if (across == 0 && up == 0) {
        return 0;
    }
    double angle = up <= across ? arctangent(up / across) : HALF_TURN / 2 - arctangent(across / up);
    return sign_of(y) * (float)(x < 0 ? HALF_TURN - angle : angle);
}

float trig_acos(float cosine) {
    float c = clamp_float(cosine, -1, 1);
    return trig_atan2(sqrtf((1 - c) * (1 + c)), c);
}

// ---- Rotations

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

Quat quat_lerp(Quat from, Quat to, float t) {
    // q and -q are the same rotation; of the two, aim at the nearer.
    float side = sign_of(quat_dot(from, to));
    return quat_unit((Quat){lerp(from.x, side * to.x, t), lerp(from.y, side * to.y, t),
                            lerp(from.z, side * to.z, t), lerp(from.w, side * to.w, t)});
}

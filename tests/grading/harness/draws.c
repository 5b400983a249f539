#include "base/random.h"
#include "grading/harness/cases.h"

static Random source;

void draw_seed(uint64_t seed) {
    source = random_seeded(seed);
}

float draw(float low, float high) {
    return random_between(&source, low, high);
}

int draw_int(int low, int high) {
    return low + random_below(&source, high - low + 1);
}

bool draw_bool(void) {
    return random_chance(&source, 0.5F);
}

Vec3 draw_vec3(float radius) {
    return random_in_ball(&source, radius);
}

Vec3 draw_direction(void) {
    return vec3_unit_or(draw_vec3(1), VEC3_UP);
}

Vec3 draw_direction_across(Vec3 direction) {
    Quat turn = quat_from_axis_angle(direction, draw(0, 2 * PI));
    return quat_rotate(turn, vec3_perpendicular(direction));
}

Quat draw_rotation(void) {
    Vec3 axis = draw_direction();
    return quat_from_axis_angle(axis, draw(0.5F, 2.8F));
}

// The four rules of perception, each on its own.
#include "ai/perception.h"

AiSenses ai_default_senses(void) {
    return (AiSenses){.notices = UINT32_MAX,
                      .ray_mask = 1,
                      .sight_range = 100,
                      .cone_cosine = 0.5F,
                      .near_range = 5,
                      .hearing = 1,
                      .build_time = 0.3F,
                      .fade_time = 4,
                      .ray_interval = 0.3F};
}

// With d = target - eye and the unit facing f, the target is in the cone when
//     |d| <= range   and   f . d >= |d| cos(half angle),
// and always when |d| <= near range.
bool perception_in_cone(const AiSenses *senses, Vec3 eye, Vec3 facing, Vec3 target) {
    Vec3 offset = vec3_sub(target, eye);
    float distance = vec3_length(offset);
    if (distance > senses->sight_range) {
        return false;
    }
    return distance <= senses->near_range ||
           vec3_dot(facing, offset) >= distance * senses->cone_cosine;
}

// The ray starts inside the one who looks and ends inside the target. Unmasked, it would always
// hit one of them; so it meets only the layers that block sight, and ends at the target.
bool perception_line_is_clear(const AiHost *host, const AiSenses *senses, Vec3 eye, Vec3 target) {
    bool blocked = host->ray_is_blocked(host->context, eye, target, senses->ray_mask);
    return !blocked;
}

// Sound goes round corners, so only distance matters:  |source - ear| < range * hearing.
bool perception_hears(const AiSenses *senses, Vec3 ear, const AiSound *sound) {
    float reach = sound->range * senses->hearing;
    float distance_squared = vec3_length_squared(vec3_sub(sound->position, ear));
    return distance_squared < square(reach);
}

// da/dt = 1 / build time while in sight, and -1 / fade time while not, with 0 <= a <= 1.
float perception_awareness_step(const AiSenses *senses, float awareness, bool in_sight,
                                float elapsed) {
    float full_swing_time = in_sight ? senses->build_time : senses->fade_time;
    float limit = in_sight ? 1 : 0;
    if (elapsed >= full_swing_time) {
        return limit;
    }
    return approach(awareness, limit, elapsed / full_swing_time);
}

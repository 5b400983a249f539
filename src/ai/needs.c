// Needs that drain and gear that wears out.
#include "ai/needs.h"

#include <assert.h>

// ---- Needs

// The lowest gauge of each stage but the worst.
static const float STAGE_FLOORS[NEED_WORST_STAGE] = {0.6F, 0.3F, 0.1F};

void need_drain(Need *need, float amount, float time_step) {
    if (need->bonus_time > 0) {
        need->bonus_time = max_float(need->bonus_time - time_step, 0);
    } else {
        need->gauge = clamp_float(need->gauge - amount, 0, 1);
    }
}

void need_top_up(Need *need, float amount, float bonus_rate) {
    float excess = max_float(need->gauge + amount - 1, 0);
    need->gauge = min_float(need->gauge + amount, 1);
    need->bonus_time += excess * bonus_rate;
}

int need_stage(float gauge) {
    int stage = 0;
    while (stage < NEED_WORST_STAGE && gauge < STAGE_FLOORS[stage]) {
        stage++;
    }
    return stage;
}

int need_most_pressing(const Need *needs, int count) {
    int lowest = 0;
    for (int i = 1; i < count; i++) {
        if (needs[i].gauge < needs[lowest].gauge) {
            lowest = i;
        }
    }
    return lowest;
}

void need_debug_lines(const Need *needs, int count, Vec3 place, DebugLines *lines) {
    const Colour by_stage[] = {
        {0.3F, 1, 0.4F, 1}, {1, 0.9F, 0.2F, 1}, {1, 0.5F, 0.1F, 1}, {1, 0.1F, 0.1F, 1}};
    const float pitch = 0.25F; // m
    for (int i = 0; i < count; i++) {
        Vec3 foot = vec3_add_scaled(place, VEC3_RIGHT, pitch * (float)i);
        debug_line(lines, foot, vec3_add_scaled(foot, VEC3_UP, needs[i].gauge),
                   by_stage[need_stage(needs[i].gauge)]);
    }
}

// ---- Gear

int gear_grade(Gear gear) {
    return (int)ceilf(gear.condition);
}

void gear_wear(Gear *gear, float amount) {
    gear->condition = max_float(gear->condition - amount, 0);
    if (gear->condition == 0) {
        gear->perks = 0;
    }
}

void gear_mend(Gear *gear, float amount) {
    gear->condition = min_float(gear->condition + amount, GEAR_BEST_GRADE);
}

static unsigned with_perk(unsigned perks, unsigned perk) {
    return __builtin_popcount(perks) < GEAR_MAX_PERKS ? perks | perk : perks;
}

Gear gear_join(Gear first, Gear second, int perk_count, Random *random) {
    assert(perk_count >= GEAR_MAX_PERKS);
    if (gear_grade(first) == 0) {
        return second;
    }
    Gear joined = first;
    gear_mend(&joined, second.condition);
    for (int perk = 0; perk < perk_count; perk++) {
        joined.perks = with_perk(joined.perks, second.perks & (1U << perk));
    }
    int drawn = random_below(random, perk_count);
    if (joined.perks == 1U << drawn) {
        drawn = (drawn + 1) % perk_count;
    }
    joined.perks = with_perk(joined.perks, 1U << drawn);
    return joined;
}

void gear_debug_lines(Gear gear, Vec3 place, DebugLines *lines) {
    const Colour steel = {0.7F, 0.85F, 1, 1};
    const float ring = 0.1F; // m
    Vec3 top = vec3_add_scaled(place, VEC3_UP, gear.condition / GEAR_BEST_GRADE);
    debug_line(lines, place, top, steel);
    for (int i = 1; i <= __builtin_popcount(gear.perks); i++) {
        debug_circle(lines, top, VEC3_UP, ring * (float)i, steel);
    }
}

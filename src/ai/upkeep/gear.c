#include "ai/upkeep/gear.h"

#include <assert.h>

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

static int count_of_perks(unsigned perks) {
    return __builtin_popcount(perks);
}

static unsigned with_perk(unsigned perks, unsigned perk) {
    return count_of_perks(perks) < GEAR_MOST_PERKS ? perks | perk : perks;
}

Gear gear_join(Gear first, Gear second, int perk_count, Random *random) {
    assert(perk_count >= GEAR_MOST_PERKS);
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
    for (int i = 1; i <= count_of_perks(gear.perks); i++) {
        debug_circle(lines, top, VEC3_UP, ring * (float)i, steel);
    }
}

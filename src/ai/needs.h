// What an agent must keep up: its needs and its gear.
#pragma once

#include "base/debug_lines.h"
#include "base/random.h"

// ---- Needs
// A need is something that an agent must keep topped up, such as fuel or breath.

enum { NEED_WORST_STAGE = 3 };

typedef struct Need {
    float gauge;      // 1 (full) to 0.
    float bonus_time; // s left of the reward for topping up past full
} Need;

// Takes this much from the gauge, and counts the bonus down. While that lasts nothing is taken.
void need_drain(Need *need, float amount, float time_step);

// Fills the gauge. What does not fit buys a bonus: `bonus_rate` seconds for a whole gauge.
void need_top_up(Need *need, float amount, float bonus_rate);

// 0 (well) from 60% up, 1 from 30%, 2 from 10%, and below that NEED_WORST_STAGE.
int need_stage(float gauge);

// The index of the need with the lowest gauge.
int need_most_pressing(const Need *needs, int count);

// A bar for each, side by side above a place.
void need_debug_lines(const Need *needs, int count, Vec3 place, DebugLines *lines);

// ---- Gear
// A tool or weapon that wears out, can be mended, and gains perks by being joined to another.

enum { GEAR_BEST_GRADE = 3, GEAR_MAX_PERKS = 2 };

// Zeroed, it is broken.
typedef struct Gear {
    // From 0 to GEAR_BEST_GRADE. Each whole unit is one grade's durability: 2.4 is grade 3 with
    // 40% left before it breaks down to grade 2.
    float condition;
    unsigned perks; // Bits of the host's choosing.
} Gear;

// From GEAR_BEST_GRADE down to 1, or 0 once it is broken.
int gear_grade(Gear gear);

// Both take an amount in grades. Broken gear loses its perks, and can still be mended.
void gear_wear(Gear *gear, float amount);
void gear_mend(Gear *gear, float amount);

// Joins two of a kind. Their conditions add up, they keep the perks that they had, the first's
// before the second's, and they gain one of the `perk_count` at random while there is room. Joining
// to broken gear is only a swap.
Gear gear_join(Gear first, Gear second, int perk_count, Random *random);

// A bar as tall as its condition, with a ring for each perk.
void gear_debug_lines(Gear gear, Vec3 place, DebugLines *lines);

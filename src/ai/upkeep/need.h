// Something that an agent must keep topped up, such as fuel or breath.
#pragma once

#include "base/debug_lines.h"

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

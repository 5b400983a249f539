// Seeded random numbers. The state is plain data, so a copy continues the same sequence.
//
// C leaves open the order in which arguments and initialisers are worked out, and gcc and clang
// differ: draw at most one number in a statement.
#pragma once

#include "base/maths.h"

typedef struct Random {
    uint64_t state;
} Random;

Random random_seeded(uint64_t seed);

uint64_t random_bits(Random *random);

// A whole number from 0 to count - 1.
int random_below(Random *random, int count);

// Uniform from low to high.
float random_between(Random *random, float low, float high);

bool random_chance(Random *random, float probability);

// The numbers from 0 to count - 1, in any order with equal chance.
void random_shuffled_indices(Random *random, int *indices, int count);

// Uniform within a ball about the origin.
Vec3 random_in_ball(Random *random, float radius);

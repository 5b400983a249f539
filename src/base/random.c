#include "base/random.h"

#include <assert.h>

Random random_seeded(uint64_t seed) {
    Random scrambler = {seed};
    return (Random){random_bits(&scrambler)};
}

// SplitMix64: a counter, with its bits mixed. Steele, Lea and Flood, "Fast Splittable Pseudorandom
// Number Generators", 2014.
uint64_t random_bits(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

int random_below(Random *random, int count) {
    assert(count > 0);
    return (int)(random_bits(random) % (uint64_t)count);
}

float random_between(Random *random, float low, float high) {
    const int float_digits = 24;
    float t = (float)(random_bits(random) >> (64 - float_digits)) / (float)(1 << float_digits);
    return lerp(low, high, t);
}

bool random_chance(Random *random, float probability) {
    return random_between(random, 0, 1) < probability;
}

// Rejection sampling: draw from the cube until a point falls in the ball.
Vec3 random_in_ball(Random *random, float radius) {
    Vec3 point;
    do {
        point.x = random_between(random, -1, 1);
        point.y = random_between(random, -1, 1);
        point.z = random_between(random, -1, 1);
    } while (vec3_length_squared(point) > 1);
    return vec3_scale(point, radius);
}

// The Fisher-Yates shuffle, in its inside-out form.
void random_shuffled_indices(Random *random, int *indices, int count) {
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        indices[i] = other < i ? indices[other] : i;
        indices[other] = i;
    }
}

// Pairs of numbers packed in a key that sorts by the first, then the second.
#pragma once

#include "base/array.h"

typedef ARRAY(uint64_t) KeyArray;

// Both numbers must be 0 or more.
static inline uint64_t key_of(int first, int second) {
    return (uint64_t)first << 32 | (uint64_t)second;
}

static inline int key_first(uint64_t key) {
    return (int)(key >> 32);
}

static inline int key_second(uint64_t key) {
    return (int)(key & UINT32_MAX);
}

// Sorts the keys and drops repeats. Unlike qsort, it allocates nothing once `spare` is warm.
void keys_sort_unique(KeyArray *keys, KeyArray *spare);

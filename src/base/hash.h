// A 64-bit hash of state, to show that two runs gave the same bits. It is FNV-1a (Fowler, Noll and
// Vo), and no defence against forgery. Hash fields, not whole structs, whose padding is undefined.
#pragma once

#include "base/maths.h"

#define HASH_START 0xcbf29ce484222325U

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint64_t prime = 0x100000001b3U;
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * prime;
    }
    return hash;
}

static inline uint64_t hash_int(uint64_t hash, int64_t value) {
    return hash_bytes(hash, &value, sizeof value);
}

static inline uint64_t hash_float(uint64_t hash, float value) {
    return hash_bytes(hash, &value, sizeof value);
}

static inline uint64_t hash_vec3(uint64_t hash, Vec3 value) {
    return hash_bytes(hash, &value, sizeof value);
}

static inline uint64_t hash_transform(uint64_t hash, Transform value) {
    return hash_bytes(hash, &value, sizeof value);
}

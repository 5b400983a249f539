// A 64-bit hash of state, to show that two runs gave the same bits. It is FNV-1a (Fowler, Noll and
// Vo), and no defence against forgery. Hash fields, not whole structs, whose padding is undefined.
#pragma once

#include "base/maths.h"

#include <stddef.h>
#include <string.h>

#define HASH_START 0xcbf29ce484222325U

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint64_t prime = 0x100000001b3U;
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * prime;
    }
    return hash;
}

// Eight bytes at a time, for the large states that are hashed in every tick. A product only carries
// bits upward, so a shift brings the high ones down again.
static inline uint64_t hash_words(uint64_t hash, const void *data, size_t size) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    const unsigned char *bytes = data;
    for (; size >= sizeof hash; size -= sizeof hash, bytes += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    return hash_bytes(hash, bytes, size);
}

// The fields of a struct from `first` to `last`. There must be no pointer or padding among them,
// which holds if no field is larger than the one before it.
#define HASH_FIELDS(hash, record, first, last)                                                     \
    hash_words(hash, (const char *)(record) + offsetof(__typeof__(*(record)), first),              \
               offsetof(__typeof__(*(record)), last) + sizeof(record)->last -                      \
                   offsetof(__typeof__(*(record)), first))

// The items of an ARRAY, which likewise hold no pointer or padding.
#define HASH_ITEMS(hash, array)                                                                    \
    hash_words(hash, (array)->items, (size_t)(array)->count * sizeof *(array)->items)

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

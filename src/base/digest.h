// A 64-bit fingerprint of state, to show that two runs gave the same bits. It is FNV-1a, and no
// defence against forgery. Digest fields, not whole structs: padding holds rubbish.
#pragma once

#include "base/rotation.h"

#define DIGEST_START 0xcbf29ce484222325U

static inline uint64_t digest_bytes(uint64_t digest, const void *data, size_t size) {
    const uint64_t prime = 0x100000001b3U;
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ bytes[i]) * prime;
    }
    return digest;
}

static inline uint64_t digest_int(uint64_t digest, int64_t value) {
    return digest_bytes(digest, &value, sizeof value);
}

static inline uint64_t digest_float(uint64_t digest, float value) {
    return digest_bytes(digest, &value, sizeof value);
}

static inline uint64_t digest_vec3(uint64_t digest, Vec3 value) {
    return digest_bytes(digest, &value, sizeof value);
}

static inline uint64_t digest_transform(uint64_t digest, Transform value) {
    return digest_bytes(digest, &value, sizeof value);
}

// Eight floats at once, for the tuned twins. Only functions marked LANES_FUNCTION may use them, and
// only where lanes_available(): the rest of the program is built for any processor.
#pragma once

#include <stdbool.h>

enum { LANE_COUNT = 8 };

#if defined(__x86_64__)
#define HAS_LANES 1

#include <immintrin.h>

#define LANES_FUNCTION __attribute__((target("avx2")))

typedef __m256 Lanes;

static inline bool lanes_available(void) {
    return __builtin_cpu_supports("avx2");
}

LANES_FUNCTION static inline Lanes lanes_all(float value) {
    return _mm256_set1_ps(value);
}

LANES_FUNCTION static inline Lanes lanes_load(const float *values) {
    return _mm256_loadu_ps(values);
}

LANES_FUNCTION static inline Lanes lanes_abs(Lanes values) {
    return _mm256_andnot_ps(lanes_all(-0.0F), values);
}

// A comparison of lanes, such as a < b, as one bit for each.
#define LANES_WHERE(comparison) ((unsigned)_mm256_movemask_ps((Lanes)(comparison)))

#else
#define HAS_LANES 0
#endif

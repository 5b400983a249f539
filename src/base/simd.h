// SIMD: eight floats that one AVX2 instruction works on at once. Each function does, in every lane,
// exactly the arithmetic of its namesake in maths.h, and so gives the same bits.
//
// Only functions marked SIMD_FUNCTION or SIMD_INLINE may use them, and only where simd_available():
// the rest of the program is built for any processor.
#pragma once

#include <stdbool.h>

enum { SIMD_WIDTH = 8 };

#if defined(__x86_64__)
#define HAS_SIMD 1

#include <immintrin.h>

#define SIMD_FUNCTION __attribute__((target("avx2")))
#define SIMD_INLINE static inline __attribute__((always_inline)) SIMD_FUNCTION

typedef __m256 SimdFloat; // + - * / work lane by lane, and a plain float stands for eight copies.

typedef struct SimdVec3 {
    SimdFloat x, y, z;
} SimdVec3;

static inline bool simd_available(void) {
    return __builtin_cpu_supports("avx2");
}

// ---- Arithmetic

// A comparison, such as a < b, as one bit for each lane.
#define SIMD_BITS(comparison) ((unsigned)_mm256_movemask_ps((SimdFloat)(comparison)))

SIMD_INLINE SimdFloat simd_load(const float *values) {
    return _mm256_loadu_ps(values);
}

SIMD_INLINE SimdFloat simd_splat(float value) {
    return _mm256_set1_ps(value);
}

SIMD_INLINE SimdFloat simd_abs(SimdFloat values) {
    return _mm256_andnot_ps(simd_splat(-0.0F), values);
}

SIMD_INLINE SimdFloat simd_max(SimdFloat a, SimdFloat b) {
    return _mm256_max_ps(a, b);
}

// A mask: all bits set in the lanes where it is true.
SIMD_INLINE SimdFloat simd_greater(SimdFloat a, SimdFloat b) {
    return _mm256_cmp_ps(a, b, _CMP_GT_OQ);
}

SIMD_INLINE SimdFloat simd_equal(SimdFloat a, SimdFloat b) {
    return _mm256_cmp_ps(a, b, _CMP_EQ_OQ);
}

// The lanes cannot branch apart, so both outcomes are worked out and each lane takes its own.
SIMD_INLINE SimdFloat simd_select(SimdFloat mask, SimdFloat if_true, SimdFloat if_false) {
    return _mm256_blendv_ps(if_false, if_true, mask);
}

SIMD_INLINE SimdVec3 simd_vec3_sub(SimdVec3 a, SimdVec3 b) {
    return (SimdVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE SimdVec3 simd_vec3_add_scaled(SimdVec3 a, SimdVec3 b, SimdFloat factor) {
    return (SimdVec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

SIMD_INLINE SimdFloat simd_vec3_dot(SimdVec3 a, SimdVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE SimdVec3 simd_vec3_limit(SimdVec3 v, SimdFloat longest) {
    SimdFloat length = _mm256_sqrt_ps(simd_vec3_dot(v, v));
    SimdFloat scale = simd_select(simd_greater(length, longest), longest / length, simd_splat(1));
    return (SimdVec3){v.x * scale, v.y * scale, v.z * scale};
}

// ---- Between an array of structures (AoS) and a structure of arrays (SoA)

// Transposes the four-by-four square in the low halves, and the one in the high halves.
SIMD_INLINE void simd_transpose_halves(SimdFloat a, SimdFloat b, SimdFloat c, SimdFloat d,
                                       SimdFloat *to) {
    SimdFloat low_ab = _mm256_unpacklo_ps(a, b);
    SimdFloat low_cd = _mm256_unpacklo_ps(c, d);
    SimdFloat high_ab = _mm256_unpackhi_ps(a, b);
    SimdFloat high_cd = _mm256_unpackhi_ps(c, d);
    to[0] = _mm256_shuffle_ps(low_ab, low_cd, _MM_SHUFFLE(1, 0, 1, 0));
    to[1] = _mm256_shuffle_ps(low_ab, low_cd, _MM_SHUFFLE(3, 2, 3, 2));
    to[2] = _mm256_shuffle_ps(high_ab, high_cd, _MM_SHUFFLE(1, 0, 1, 0));
    to[3] = _mm256_shuffle_ps(high_ab, high_cd, _MM_SHUFFLE(3, 2, 3, 2));
}

// Four fields, from `first` on, of each of eight records.
SIMD_INLINE void simd_load_four(const float *const *records, int first, SimdFloat *fields) {
    simd_transpose_halves(_mm256_loadu2_m128(records[4] + first, records[0] + first),
                          _mm256_loadu2_m128(records[5] + first, records[1] + first),
                          _mm256_loadu2_m128(records[6] + first, records[2] + first),
                          _mm256_loadu2_m128(records[7] + first, records[3] + first), fields);
}

SIMD_INLINE void simd_store_four(float *const *records, int first, SimdFloat a, SimdFloat b,
                                 SimdFloat c, SimdFloat d) {
    SimdFloat pairs[4];
    simd_transpose_halves(a, b, c, d, pairs);
    _mm256_storeu2_m128(records[4] + first, records[0] + first, pairs[0]);
    _mm256_storeu2_m128(records[5] + first, records[1] + first, pairs[1]);
    _mm256_storeu2_m128(records[6] + first, records[2] + first, pairs[2]);
    _mm256_storeu2_m128(records[7] + first, records[3] + first, pairs[3]);
}

#else
#define HAS_SIMD 0
#endif

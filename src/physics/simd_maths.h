// Eight floats that AVX2 works on at once. Each function here does, in every lane, exactly the
// arithmetic of its namesake in base/maths.h or row.h, and so gives the same bits.
#pragma once

#include <immintrin.h>

// Only functions with this mark use AVX2, so the program still starts on a processor without it.
#define WITH_AVX2 __attribute__((target("avx2")))
#define LANES_INLINE static inline __attribute__((always_inline)) WITH_AVX2

enum { LANE_COUNT = 8 };

typedef __m256 Lanes; // + - * / work lane by lane, and a plain float stands for eight copies.

typedef struct Lanes3 {
    Lanes x, y, z;
} Lanes3;

typedef struct LanesMotion {
    Lanes3 linear, angular;
} LanesMotion;

typedef struct LanesRow {
    Lanes3 axis, lever_a, lever_b, turn_a, turn_b;
} LanesRow;

typedef struct LanesEnds {
    LanesMotion a, b;
    Lanes inverse_mass_a, inverse_mass_b;
} LanesEnds;

LANES_INLINE Lanes lanes_of(float value) {
    return _mm256_set1_ps(value);
}

LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

// A mask: all bits set in the lanes where it is true.
LANES_INLINE Lanes lanes_greater(Lanes a, Lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_GT_OQ);
}

LANES_INLINE Lanes lanes_equal(Lanes a, Lanes b) {
    return _mm256_cmp_ps(a, b, _CMP_EQ_OQ);
}

// Lanes cannot branch apart, so both outcomes are worked out and each lane takes its own.
LANES_INLINE Lanes lanes_choose(Lanes mask, Lanes if_true, Lanes if_false) {
    return _mm256_blendv_ps(if_false, if_true, mask);
}

LANES_INLINE Lanes3 lanes3_sub(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE Lanes3 lanes3_add_scaled(Lanes3 a, Lanes3 b, Lanes factor) {
    return (Lanes3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

LANES_INLINE Lanes lanes3_dot(Lanes3 a, Lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE Lanes3 lanes3_limit(Lanes3 v, Lanes longest) {
    Lanes length = _mm256_sqrt_ps(lanes3_dot(v, v));
    Lanes scale = lanes_choose(lanes_greater(length, longest), longest / length, lanes_of(1));
    return (Lanes3){v.x * scale, v.y * scale, v.z * scale};
}

LANES_INLINE Lanes lanes_row_measure(const LanesRow *row, const LanesMotion *a,
                                     const LanesMotion *b) {
    Lanes linear = lanes3_dot(row->axis, lanes3_sub(b->linear, a->linear));
    return linear + (lanes3_dot(row->lever_b, b->angular) - lanes3_dot(row->lever_a, a->angular));
}

LANES_INLINE void lanes_row_push(const LanesRow *row, LanesEnds *ends, Lanes impulse) {
    ends->a.linear = lanes3_add_scaled(ends->a.linear, row->axis, -impulse * ends->inverse_mass_a);
    ends->a.angular = lanes3_add_scaled(ends->a.angular, row->turn_a, -impulse);
    ends->b.linear = lanes3_add_scaled(ends->b.linear, row->axis, impulse * ends->inverse_mass_b);
    ends->b.angular = lanes3_add_scaled(ends->b.angular, row->turn_b, impulse);
}

// ---- Between eight records of floats, and fields of eight lanes

// Transposes the four-by-four square in the low halves, and the one in the high halves.
LANES_INLINE void lanes_transpose_halves(Lanes a, Lanes b, Lanes c, Lanes d, Lanes *to) {
    Lanes low_ab = _mm256_unpacklo_ps(a, b);
    Lanes low_cd = _mm256_unpacklo_ps(c, d);
    Lanes high_ab = _mm256_unpackhi_ps(a, b);
    Lanes high_cd = _mm256_unpackhi_ps(c, d);
    to[0] = _mm256_shuffle_ps(low_ab, low_cd, _MM_SHUFFLE(1, 0, 1, 0));
    to[1] = _mm256_shuffle_ps(low_ab, low_cd, _MM_SHUFFLE(3, 2, 3, 2));
    to[2] = _mm256_shuffle_ps(high_ab, high_cd, _MM_SHUFFLE(1, 0, 1, 0));
    to[3] = _mm256_shuffle_ps(high_ab, high_cd, _MM_SHUFFLE(3, 2, 3, 2));
}

// Four fields, from `first` on, of each of eight records.
LANES_INLINE void lanes_load_four(const float *const *records, int first, Lanes *fields) {
    lanes_transpose_halves(_mm256_loadu2_m128(records[4] + first, records[0] + first),
                           _mm256_loadu2_m128(records[5] + first, records[1] + first),
                           _mm256_loadu2_m128(records[6] + first, records[2] + first),
                           _mm256_loadu2_m128(records[7] + first, records[3] + first), fields);
}

LANES_INLINE void lanes_store_four(float *const *records, int first, Lanes a, Lanes b, Lanes c,
                                   Lanes d) {
    Lanes pairs[4];
    lanes_transpose_halves(a, b, c, d, pairs);
    _mm256_storeu2_m128(records[4] + first, records[0] + first, pairs[0]);
    _mm256_storeu2_m128(records[5] + first, records[1] + first, pairs[1]);
    _mm256_storeu2_m128(records[6] + first, records[2] + first, pairs[2]);
    _mm256_storeu2_m128(records[7] + first, records[3] + first, pairs[3]);
}

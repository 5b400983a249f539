#include "render/noise.h"

// Large odd numbers that set the lattice's three axes apart.
#define X_STEP 0x9e3779b1U
#define Y_STEP 0x85ebca6bU
#define Z_STEP 0xc2b2ae35U

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { OCTAVES = 8 };

// A random height from 0 to 1 for one point of the lattice.
ALWAYS_INLINE float height_at(uint32_t point) {
    point = (point ^ (point >> 15)) * Y_STEP;
    return (float)(int32_t)(point >> 8) / (float)(1 << 24);
}

ALWAYS_INLINE float blend_square(uint32_t corner, float across, float up) {
    return lerp(lerp(height_at(corner), height_at(corner + X_STEP), across),
                lerp(height_at(corner + Y_STEP), height_at(corner + Y_STEP + X_STEP), across), up);
}

ALWAYS_INLINE int32_t cell_of(float coordinate) {
    return (int32_t)coordinate - (coordinate < 0);
}

// Value noise: blends the heights at the eight corners of a cell.
ALWAYS_INLINE float value_noise(float x, float y, float z) {
    uint32_t corner = (uint32_t)cell_of(x) * X_STEP + (uint32_t)cell_of(y) * Y_STEP +
                      (uint32_t)cell_of(z) * Z_STEP;
    float across = ease(x - (float)cell_of(x));
    float up = ease(y - (float)cell_of(y));
    return lerp(blend_square(corner, across, up), blend_square(corner + Z_STEP, across, up),
                ease(z - (float)cell_of(z)));
}

float noise_at(Vec3 point) {
    return value_noise(point.x, point.y, point.z);
}

ALWAYS_INLINE float sum_of_octaves(Vec3 point, int octaves) {
    // The sizes are not quite doubled, so that no two lattices line up.
    static const float FINENESS[OCTAVES] = {1, 2.03F, 4.1F, 8.3F, 16.9F, 34.1F, 69, 140};
    static const float WEIGHTS[OCTAVES] = {0.55F, 0.33F, 0.2F, 0.12F, 0.07F, 0.04F, 0.025F, 0.015F};
    float parts[OCTAVES];
#pragma omp simd
    for (int i = 0; i < OCTAVES; i++) {
        float fine = FINENESS[i];
        parts[i] =
            WEIGHTS[i] * (value_noise(point.x * fine, point.y * fine, point.z * fine) - 0.5F);
    }
    float sum = 0;
    for (int i = 0; i < min_int(octaves, OCTAVES); i++) {
        sum += parts[i];
    }
    return sum;
}

// A sky takes a million samples before the first frame can show. The octaves are worked out side
// by side, and all at once where the processor has vectors of eight.
#ifdef __x86_64__
__attribute__((target("avx2"))) static float wide_sum_of_octaves(Vec3 point, int octaves) {
    return sum_of_octaves(point, octaves);
}
#endif

float noise_fractal(Vec3 point, int octaves) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return clamp_float(0.5F + wide_sum_of_octaves(point, octaves), 0, 1);
    }
#endif
    return clamp_float(0.5F + sum_of_octaves(point, octaves), 0, 1);
}

// Noise for textures that are baked when the program starts.
#include "render/noise.h"

#include <stb/stb_perlin.h>

// ---- Value noise

// Large odd numbers that set the lattice's three axes apart.
#define X_STEP 0x9e3779b1U
#define Y_STEP 0x85ebca6bU
#define Z_STEP 0xc2b2ae35U

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { MAX_OCTAVES = 8 };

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
    static const float FREQUENCIES[MAX_OCTAVES] = {1, 2.03F, 4.1F, 8.3F, 16.9F, 34.1F, 69, 140};
    static const float WEIGHTS[MAX_OCTAVES] = {0.55F, 0.33F, 0.2F,   0.12F,
                                               0.07F, 0.04F, 0.025F, 0.015F};
    float parts[MAX_OCTAVES];
#pragma omp simd
    for (int i = 0; i < MAX_OCTAVES; i++) {
        float frequency = FREQUENCIES[i];
        parts[i] =
            WEIGHTS[i] *
            (value_noise(point.x * frequency, point.y * frequency, point.z * frequency) - 0.5F);
    }
    float sum = 0;
    for (int i = 0; i < min_int(octaves, MAX_OCTAVES); i++) {
        sum += parts[i];
    }
    return sum;
}

// A sky takes a million samples before the first frame can show. The octaves are worked out with
// SIMD, and all at once where the processor has vectors of eight floats.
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

// ---- The grunge mask

enum { GRUNGE_PIXELS = GRUNGE_SIDE * GRUNGE_SIDE, GRUNGE_OCTAVES = 4 };

typedef struct GrungePixel {
    float depth;
    int pixel;
} GrungePixel;

// Blotches that are longer than they are wide, like scrapes. Each octave wraps at the edges.
// Gradient noise: Perlin, "Improving Noise", 2002.
static float depth_at(int pixel) {
    int row = pixel / GRUNGE_SIDE;
    Vec2 at = {(float)(pixel % GRUNGE_SIDE) / GRUNGE_SIDE, (float)row / GRUNGE_SIDE};
    float depth = 0;
    for (int octave = 0; octave < GRUNGE_OCTAVES; octave++) {
        int across = 8 << octave;
        int along = across / 2;
        float noise =
            stb_perlin_noise3(at.x * (float)across, at.y * (float)along, 0.5F, across, along, 0);
        depth += noise / (float)(octave + 1);
    }
    return depth;
}

static int compare_depths(const void *first, const void *second) {
    const GrungePixel *a = first;
    const GrungePixel *b = second;
    return (a->depth > b->depth) - (a->depth < b->depth);
}

// Histogram equalisation: each pixel takes its rank among all the depths.
ByteArray grunge_mask(void) {
    GrungePixel *ranked = NEW(GrungePixel, GRUNGE_PIXELS);
    for (int i = 0; i < GRUNGE_PIXELS; i++) {
        ranked[i] = (GrungePixel){depth_at(i), i};
    }
    qsort(ranked, GRUNGE_PIXELS, sizeof *ranked, compare_depths);

    ByteArray mask = {0};
    ARRAY_RESIZE(&mask, GRUNGE_PIXELS);
    for (int rank = 0; rank < GRUNGE_PIXELS; rank++) {
        mask.items[ranked[rank].pixel] = (unsigned char)(rank * (UINT8_MAX + 1) / GRUNGE_PIXELS);
    }
    free(ranked);
    return mask;
}

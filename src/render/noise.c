#include "render/noise.h"

// Large odd numbers that set the lattice's three axes apart.
#define X_STEP 0x9e3779b1U
#define Y_STEP 0x85ebca6bU
#define Z_STEP 0xc2b2ae35U

#define OCTAVE_GAIN 0.56F
#define CONTRAST 1.35F // Undoes the flattening that comes of averaging octaves.

// A random height from 0 to 1 for one point of the lattice.
static inline float height_at(uint32_t point) {
    point = (point ^ (point >> 15)) * Y_STEP;
    return (float)(point >> 8) / (float)(1 << 24);
}

static inline float blend_square(uint32_t corner, Vec2 share) {
    return lerp(lerp(height_at(corner), height_at(corner + X_STEP), share.x),
                lerp(height_at(corner + Y_STEP), height_at(corner + Y_STEP + X_STEP), share.x),
                share.y);
}

// The lattice cell that a coordinate is in, and its eased share of the way across.
static inline uint32_t cell_of(float coordinate, float *share) {
    int cell = (int)coordinate - (coordinate < 0);
    *share = ease(coordinate - (float)cell);
    return (uint32_t)cell;
}

// Value noise: blends the heights at the eight corners of a cell.
float noise_at(Vec3 point) {
    Vec3 share;
    uint32_t corner = cell_of(point.x, &share.x) * X_STEP + cell_of(point.y, &share.y) * Y_STEP +
                      cell_of(point.z, &share.z) * Z_STEP;
    Vec2 in_square = {share.x, share.y};
    return lerp(blend_square(corner, in_square), blend_square(corner + Z_STEP, in_square), share.z);
}

// Twice as far from the origin, and turned so that the next lattice does not line up with this.
static Vec3 next_octave(Vec3 p) {
    return (Vec3){1.6F * p.y + 1.2F * p.z, -1.6F * p.x + 0.72F * p.y - 0.96F * p.z,
                  -1.2F * p.x - 0.96F * p.y + 1.28F * p.z};
}

float noise_fractal(Vec3 point, int octaves) {
    float sum = 0;
    float weight = CONTRAST * (1 - OCTAVE_GAIN);
    for (int i = 0; i < octaves; i++) {
        sum += weight * (noise_at(point) - 0.5F);
        weight *= OCTAVE_GAIN;
        point = next_octave(point);
    }
    return clamp_float(0.5F + sum, 0, 1);
}

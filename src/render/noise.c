#include "render/noise.h"

#include <stb_perlin.h>

float noise_at(Vec3 point) {
    return 0.5F + 0.5F * stb_perlin_noise3(point.x, point.y, point.z, 0, 0, 0);
}

float noise_fractal(Vec3 point, int octaves) {
    float sum = stb_perlin_fbm_noise3(point.x, point.y, point.z, 2.03F, 0.55F, octaves);
    return clamp_float(0.5F + 0.5F * sum, 0, 1);
}

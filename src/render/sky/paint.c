#include "render/sky/paint.h"

// `dither` is from 0 to 1. Varying it from pixel to pixel hides the steps in a dark gradient.
static unsigned char to_byte(float channel, float dither) {
    return (unsigned char)clamp_float(channel * UINT8_MAX + dither, 0, UINT8_MAX);
}

Image image_paint(int width, int height, Painter *painter, const void *subject) {
    Image image = {width, height, NEW(unsigned char, width *height * 4)};

#pragma omp parallel for schedule(dynamic, 16)
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Vec2 at = {2 * (float)x / (float)(width - 1) - 1,
                       2 * (float)y / (float)(height - 1) - 1};
            Colour colour = painter(subject, at);
            float dither = (float)((2 * x + 3 * y) % 4) / 4;
            unsigned char *pixel = &image.pixels[4 * (y * width + x)];
            pixel[0] = to_byte(colour.r, dither);
            pixel[1] = to_byte(colour.g, dither);
            pixel[2] = to_byte(colour.b, dither);
            pixel[3] = to_byte(colour.a, dither);
        }
    }
    return image;
}

static Colour star_colour(const void *subject, Vec2 at) {
    (void)subject;
    float fade = max_float(1 - vec2_length(at), 0);
    float spikes = fade * max_float(1 - 16 * min_float(fabsf(at.x), fabsf(at.y)), 0);
    float light = 2.2F * square(square(fade)) + 0.6F * spikes;
    return (Colour){light, light, light, 0};
}

Image star_paint(int side) {
    return image_paint(side, side, star_colour, NULL);
}

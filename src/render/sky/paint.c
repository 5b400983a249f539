#include "render/sky/paint.h"

#include "base/parallel.h"

enum { MAX_THREADS = 8, MIN_ROWS_PER_THREAD = 32 };

// `dither` is from 0 to 1. Varying it from pixel to pixel hides the steps in a dark gradient.
static unsigned char to_byte(float channel, float dither) {
    return (unsigned char)clamp_float(channel * UINT8_MAX + dither, 0, UINT8_MAX);
}

typedef struct Painting {
    Image image;
    Painter *painter;
    const void *subject;
} Painting;

static void paint_rows(void *context, int begin, int end) {
    const Painting *painting = context;
    int width = painting->image.width, height = painting->image.height;
    for (int y = begin; y < end; y++) {
        for (int x = 0; x < width; x++) {
            Vec2 at = {2 * (float)x / (float)(width - 1) - 1,
                       2 * (float)y / (float)(height - 1) - 1};
            Colour colour = painting->painter(painting->subject, at);
            float dither = (float)((2 * x + 3 * y) % 4) / 4;
            unsigned char *pixel = &painting->image.pixels[4 * (y * width + x)];
            pixel[0] = to_byte(colour.r, dither);
            pixel[1] = to_byte(colour.g, dither);
            pixel[2] = to_byte(colour.b, dither);
            pixel[3] = to_byte(colour.a, dither);
        }
    }
}

Image image_paint(int width, int height, Painter *painter, const void *subject) {
    Painting painting = {{width, height, NEW(unsigned char, width *height * 4)}, painter, subject};
    ThreadPool *threads = thread_pool_create(min_int(height / MIN_ROWS_PER_THREAD, MAX_THREADS));
    parallel_for(threads, (Loop){paint_rows, &painting, 0, height, MIN_ROWS_PER_THREAD});
    thread_pool_destroy(threads);
    return painting.image;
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

#include "render/grunge.h"

#include <stb_perlin.h>

enum { PIXELS = GRUNGE_SIDE * GRUNGE_SIDE, OCTAVES = 4 };

typedef struct Spot {
    float depth;
    int pixel;
} Spot;

// Blotches that are longer than they are wide, like scrapes. Each octave wraps at the edges.
static float depth_at(int pixel) {
    int row = pixel / GRUNGE_SIDE;
    Vec2 at = {(float)(pixel % GRUNGE_SIDE) / GRUNGE_SIDE, (float)row / GRUNGE_SIDE};
    float depth = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        int across = 8 << octave;
        int along = across / 2;
        float noise =
            stb_perlin_noise3(at.x * (float)across, at.y * (float)along, 0.5F, across, along, 0);
        depth += noise / (float)(octave + 1);
    }
    return depth;
}

static int compare_spots(const void *first, const void *second) {
    const Spot *a = first;
    const Spot *b = second;
    return (a->depth > b->depth) - (a->depth < b->depth);
}

ByteArray grunge_mask(void) {
    Spot *spots = NEW(Spot, PIXELS);
    for (int i = 0; i < PIXELS; i++) {
        spots[i] = (Spot){depth_at(i), i};
    }
    qsort(spots, PIXELS, sizeof *spots, compare_spots);

    ByteArray mask = {0};
    ARRAY_RESIZE(&mask, PIXELS);
    for (int rank = 0; rank < PIXELS; rank++) {
        mask.items[spots[rank].pixel] = (unsigned char)(rank * (UINT8_MAX + 1) / PIXELS);
    }
    free(spots);
    return mask;
}

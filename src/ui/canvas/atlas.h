// One picture that holds every glyph in use, each made on demand for the size that it shows at.
#pragma once

#include "ui/canvas/fonts.h"

enum {
    ATLAS_SIDE = 2048,      // Pixels.
    ATLAS_LARGEST_EM = 240, // Pixels; larger text is stretched from this.
    ATLAS_SLOTS = 8192,
    GLYPH_PHASES = 3, // Small text is placed to a third of a pixel.
};

typedef struct GlyphKey {
    int character;
    int em_pixels; // 0 in an empty slot.
    int font;
    int phase;
} GlyphKey;

typedef struct Glyph {
    GlyphKey key;
    int x, y, width, height; // Pixels of the atlas.
    int left, top;           // Pixels from the pen.
} Glyph;

// Glyphs stand in rows, filled from the top. Zeroed, it is empty.
typedef struct Atlas {
    unsigned char pixels[ATLAS_SIDE * ATLAS_SIDE];
    Glyph glyphs[ATLAS_SLOTS];
    int glyph_count;
    int row_x, row_y, row_height;
    int unchanged_rows; // Rows of pixels, from the top, that GL's copy has right.
    bool changed;
    bool full;
} Atlas;

// NULL where there is no room; `full` is then set, until the atlas is emptied.
const Glyph *atlas_glyph(Atlas *atlas, const Fonts *fonts, GlyphKey key);

void atlas_empty(Atlas *atlas);

// Inside the canvas: its fonts, its glyph atlas, and the triangles that it has collected.
#pragma once

#include "render/overlay.h"
#include "ui/canvas.h"

// The DejaVu faces, read through stb_truetype.
typedef struct Fonts Fonts;

Fonts *fonts_load(Error *error);
void fonts_free(Fonts *fonts);

// ---- The glyph atlas
// One texture that holds every glyph in use, each made on demand for the size that it shows at.

enum {
    ATLAS_SIDE = 2048,  // Pixels.
    MAX_ATLAS_EM = 240, // Pixels; larger text is stretched from this.
    ATLAS_SLOTS = 8192,
    SUBPIXEL_POSITIONS = 3, // Small text is placed to a third of a pixel.
};

typedef struct GlyphKey {
    int character;
    int em_pixels; // 0 in an empty slot.
    int font;
    int subpixel;
} GlyphKey;

typedef struct Glyph {
    GlyphKey key;
    int x, y, width, height; // Pixels of the atlas.
    int left, top;           // Pixels from the pen.
} Glyph;

// Shelf packing: glyphs stand in rows, filled from the top. Zeroed, it is empty.
typedef struct GlyphAtlas {
    unsigned char pixels[ATLAS_SIDE * ATLAS_SIDE];
    Glyph glyphs[ATLAS_SLOTS];
    int glyph_count;
    int row_x, row_y, row_height;
    int unchanged_rows; // Rows of pixels, from the top, that GL's copy has right.
    bool changed;
    bool full;
} GlyphAtlas;

// ---- The batch

struct Canvas {
    char *shader_folder;
    Fonts *fonts;
    GlyphAtlas *atlas;
    float scale; // Pixels per unit.
    Rect clip;   // Units.
    OverlayBatch batch;
    OverlayPass *overlay; // NULL until the canvas is first drawn.
};

// Two triangles, from corners in order round the outline.
void batch_quad(Canvas *canvas, const OverlayVertex corners[4]);

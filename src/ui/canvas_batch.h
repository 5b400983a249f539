// Inside the canvas: its fonts, its glyph atlas, and the triangles that it has collected.
#pragma once

#include "base/memory.h"
#include "ui/canvas.h"

// ---- Fonts
// The DejaVu faces, read through stb_truetype. Lengths here are in ems.

#define FONT_CAPITAL_HEIGHT 0.73F

typedef struct Fonts Fonts;

// One glyph's picture, a byte a pixel, and where its top left corner lies from the pen.
typedef struct GlyphPicture {
    int left, top, width, height; // Pixels.
    unsigned char *coverage;      // Release with free().
} GlyphPicture;

Fonts *fonts_load(Error *error);
void fonts_free(Fonts *fonts);

// ---- Atlas
// One picture that holds every glyph in use, each made on demand for the size that it shows at.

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
typedef struct GlyphAtlas {
    unsigned char pixels[ATLAS_SIDE * ATLAS_SIDE];
    Glyph glyphs[ATLAS_SLOTS];
    int glyph_count;
    int row_x, row_y, row_height;
    int unchanged_rows; // Rows of pixels, from the top, that GL's copy has right.
    bool changed;
    bool full;
} GlyphAtlas;

void atlas_empty(GlyphAtlas *atlas);

// ---- Batch
// Inside the canvas: the triangles that it has collected, in pixels.

#define SHAPE_SOLID 1.0F    // A half width that covers the whole of a triangle.
#define SHAPE_GLYPH (-1.0F) // Marks `offset` as a place in the atlas.

// A pixel is covered where | |offset| - radius | < half_width, with a smooth edge.
typedef struct CanvasVertex {
    Vec2 position;
    Vec2 offset;
    float radius;
    float half_width;
    Colour colour;
} CanvasVertex;

// The vertices from `first` to the next run's share one clip.
typedef struct ClipRun {
    int first;
    Rect area; // Pixels.
} ClipRun;

// GL's names for what the canvas keeps there; all 0 until it is first drawn.
typedef struct CanvasObjects {
    unsigned program, vertex_array, buffer, texture;
} CanvasObjects;

struct Canvas {
    char *shader_folder;
    Fonts *fonts;
    GlyphAtlas *atlas;
    int width, height; // Pixels.
    float scale;       // Pixels per unit.
    Rect clip;         // Units.
    ARRAY(CanvasVertex) vertices;
    ARRAY(ClipRun) runs;
    CanvasObjects gl;
};

// Two triangles, from corners in order round the outline.
void batch_quad(Canvas *canvas, const CanvasVertex corners[4]);

// From units to pixels, with each edge on the nearest pixel boundary. What is thin stays visible.
Rect batch_snap(const Canvas *canvas, Rect rect);

void batch_free_objects(CanvasObjects *objects);

// The DejaVu faces, read through stb_truetype. Lengths here are in ems.
#pragma once

#include "ui/canvas.h"

#define FONT_CAPITAL_HEIGHT 0.73F

typedef struct Fonts Fonts;

// One glyph's picture, a byte a pixel, and where its top left corner lies from the pen.
typedef struct GlyphPicture {
    int left, top, width, height; // Pixels.
    unsigned char *coverage;      // Release with free().
} GlyphPicture;

Fonts *fonts_load(Error *error);
void fonts_free(Fonts *fonts);

// How far the pen moves for this character.
float fonts_advance(const Fonts *fonts, Font font, int character);

// `shift` is the part of a pixel by which the pen stands to the right.
GlyphPicture fonts_render(const Fonts *fonts, Font font, int character, int em_pixels, float shift);

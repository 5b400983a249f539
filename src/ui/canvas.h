// Flat shapes and text, collected in order and drawn over the scene in one batch.
//
// Positions are in canvas units. The canvas covers the window and is at least 1024 x 720 units,
// so one layout serves every size; glyphs are made for the real pixels, and stay sharp.
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/maths.h"

// ---- Rectangles
// x runs right and y down from the top left corner.

typedef struct Rect {
    float x, y, width, height;
} Rect;

static inline float rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline float rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

static inline Vec2 rect_centre(Rect rect) {
    return (Vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_around(Vec2 centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline Rect rect_inset(Rect rect, float margin) {
    return (Rect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                  rect.height - 2 * margin};
}

static inline bool rect_contains(Rect rect, Vec2 point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

static inline Rect rect_intersection(Rect a, Rect b) {
    float x = max_float(a.x, b.x);
    float y = max_float(a.y, b.y);
    return (Rect){x, y, max_float(0, min_float(rect_right(a), rect_right(b)) - x),
                  max_float(0, min_float(rect_bottom(a), rect_bottom(b)) - y)};
}

// Each of these takes a strip off one side of `rect` and returns the strip.
static inline Rect rect_cut_top(Rect *rect, float height) {
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

static inline Rect rect_cut_bottom(Rect *rect, float height) {
    rect->height -= height;
    return (Rect){rect->x, rect_bottom(*rect), rect->width, height};
}

static inline Rect rect_cut_left(Rect *rect, float width) {
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

static inline Rect rect_cut_right(Rect *rect, float width) {
    rect->width -= width;
    return (Rect){rect_right(*rect), rect->y, width, rect->height};
}

// ---- The theme: colours and text sizes

#define THEME_TEXT colour_from_hex(0xeef4ff)
#define THEME_DIM colour_from_hex(0x93a4c4)
#define THEME_INK colour_from_hex(0x070b1a) // Text on a bright background.
#define THEME_ACCENT colour_from_hex(0x35e0ff)
#define THEME_HOT colour_from_hex(0xff3d8b)
#define THEME_GOLD colour_from_hex(0xffc94a)
#define THEME_GOOD colour_from_hex(0x5dffa8)
#define THEME_BAD colour_from_hex(0xff6b5e)
#define THEME_PANEL colour_with_alpha(colour_from_hex(0x090e22), 0.86F)
#define THEME_ROW colour_with_alpha(colour_from_hex(0x141d40), 0.8F)   // Of a menu or a table.
#define THEME_WELL colour_with_alpha(colour_from_hex(0x8fb0ff), 0.14F) // Troughs and idle buttons.

enum { TEXT_SMALL = 14, TEXT_BODY = 17, TEXT_LARGE = 22, TEXT_HEADING = 34 };

// ---- Canvas

#define CANVAS_LEAN 0.22F // How far slabs and the display font lean, per unit of height.

typedef struct Canvas Canvas;

// Reads the fonts. Only canvas_draw needs a GL context.
Canvas *canvas_create(const char *shader_folder, Error *error);
void canvas_destroy(Canvas *canvas);

// Empties the canvas and fits it to a picture of this many pixels.
void canvas_begin(Canvas *canvas, int width, int height);

// Draws what has been collected into the bound framebuffer. Fails if its shader does.
bool canvas_draw(Canvas *canvas, Error *error);

// The scale that canvas_begin picks for a picture of this many pixels.
float canvas_scale_for(int width, int height);

Rect canvas_bounds(const Canvas *canvas);
float canvas_pixels_per_unit(const Canvas *canvas);

// Only what lies inside `area` shows from here on. Returns the area that held before.
Rect canvas_clip(Canvas *canvas, Rect area);

// From here on everything is drawn `zoom` times as large, and the bounds shrink to match: half of
// a split screen is laid out as a whole one is. It also lifts the clip. 1 is normal.
void canvas_zoom(Canvas *canvas, float zoom);

// ---- Shapes

void canvas_rect(Canvas *canvas, Rect rect, Colour colour);
void canvas_outline(Canvas *canvas, Rect rect, float thickness, Colour colour);
void canvas_fade_across(Canvas *canvas, Rect rect, Colour left, Colour right);

// A rectangle whose size is known only once what stands on it has been drawn: reserve its turn
// first, and fill it afterwards.
int canvas_reserve_rect(Canvas *canvas);
void canvas_fill_reserved(Canvas *canvas, int reserved, Rect rect, Colour colour);

// A parallelogram: the rectangle, sheared to lean like the display font.
void canvas_slab(Canvas *canvas, Rect rect, Colour colour);
void canvas_slab_fade(Canvas *canvas, Rect rect, Colour left, Colour right);

// A convex outline of at most 64 corners, either way round, filled and with smooth edges.
void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, Colour colour);
void canvas_disc(Canvas *canvas, Vec2 centre, float radius, Colour colour);
void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float thickness, Colour colour);

// A triangle about `centre` whose tip is at centre + to_tip.
void canvas_pointer(Canvas *canvas, Vec2 centre, Vec2 to_tip, Colour colour);

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float thickness, Colour colour);
void canvas_polyline(Canvas *canvas, const Vec2 *points, int count, float thickness, Colour colour);

// ---- Text, in UTF-8

typedef enum Font { FONT_PLAIN, FONT_BOLD, FONT_DISPLAY, FONT_MONO, FONT_COUNT } Font;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Zeroed, it is plain body text in the theme's colour.
typedef struct TextStyle {
    float size; // The font's em, in units.
    Font font;
    Align align;
    Colour colour;
    float spacing;   // Added between letters.
    float max_width; // If not 0, longer text is cut short with an ellipsis.
    bool shadow;     // For text that stands straight on the scene.
} TextStyle;

// One line. `at.y` is the middle of its capitals, and `at.x` the place that it aligns to.
// Both return the width.
float canvas_text(Canvas *canvas, Vec2 at, TextStyle style, const char *text);
float canvas_textf(Canvas *canvas, Vec2 at, TextStyle style, const char *format, ...)
    PRINTF_LIKE(4, 5);

// One line, aligned within the rectangle and cut to fit it.
void canvas_text_in(Canvas *canvas, Rect rect, TextStyle style, const char *text);

float canvas_text_width(Canvas *canvas, TextStyle style, const char *text);

// Text broken at spaces and newlines to fit the rectangle's width. Both return the height.
float canvas_paragraph(Canvas *canvas, Rect rect, TextStyle style, const char *text);
float canvas_paragraph_height(Canvas *canvas, float width, TextStyle style, const char *text);

#include "ui/canvas/batch.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

enum { LONGEST_FORMATTED = 512, LARGEST_FINELY_PLACED_EM = 24 };

#define LINE_HEIGHT 1.35F // ems
#define SHADOW_DROP 0.05F // ems
#define SHADOW_ALPHA 0.7F

// More than a float's error in a width or a size, and too little to see.
#define ROUNDING_ROOM 0.01F

static const char ELLIPSIS[] = "…";

// A stretch of a longer text.
typedef struct Span {
    const char *start, *end;
} Span;

static Span whole(const char *text) {
    return (Span){text, text + strlen(text)};
}

// Fills in the defaults, and makes the em a whole number of pixels. It is rounded down, so that
// text which fits its room at one size of window fits at all.
static TextStyle resolve(const Canvas *canvas, TextStyle style) {
    float size = style.size > 0 ? style.size : TEXT_BODY;
    style.size = max_float(floorf(size * canvas->scale + ROUNDING_ROOM), 1) / canvas->scale;
    Colour colour = style.colour;
    if (colour.r + colour.g + colour.b + colour.a == 0) {
        style.colour = THEME_TEXT;
    }
    return style;
}

// A stray byte is drawn as the replacement character.
static int next_character(const char **text) {
    const int replacement = 0xfffd;
    int32_t character = -1;
    ptrdiff_t size = (ptrdiff_t)strnlen(*text, sizeof character);
    *text += max_int(1, (int)utf8proc_iterate((const uint8_t *)*text, size, &character));
    return character < 0 ? replacement : max_int(character, ' ');
}

static float advance(const Canvas *canvas, const TextStyle *style, int character) {
    return fonts_advance(canvas->fonts, style->font, character) * style->size + style->spacing;
}

static float span_width(const Canvas *canvas, const TextStyle *style, Span span) {
    float width = 0;
    while (span.start < span.end) {
        width += advance(canvas, style, next_character(&span.start));
    }
    return width;
}

// The longest start of the span that is no wider than `room`.
static Span fit(const Canvas *canvas, const TextStyle *style, Span span, float room) {
    const char *end = span.start;
    for (const char *next = end; next < span.end; end = next) {
        room -= advance(canvas, style, next_character(&next));
        if (room < -ROUNDING_ROOM) {
            break;
        }
    }
    return (Span){span.start, end};
}

static void put_quad(Canvas *canvas, Rect box, Rect source, Colour colour) {
    Vec2 far = {rect_right(source), rect_bottom(source)};
    batch_quad(canvas, (CanvasVertex[]){
                           {{box.x, box.y}, {source.x, source.y}, 0, SHAPE_GLYPH, colour},
                           {{rect_right(box), box.y}, {far.x, source.y}, 0, SHAPE_GLYPH, colour},
                           {{rect_right(box), rect_bottom(box)}, far, 0, SHAPE_GLYPH, colour},
                           {{box.x, rect_bottom(box)}, {source.x, far.y}, 0, SHAPE_GLYPH, colour},
                       });
}

// `pen` is on the baseline, in pixels.
static void put_glyph(Canvas *canvas, Vec2 pen, const TextStyle *style, int character) {
    int em_pixels = (int)roundf(style->size * canvas->scale);
    float phases = em_pixels <= LARGEST_FINELY_PLACED_EM ? GLYPH_PHASES : 1;
    float steps = roundf(pen.x * phases);
    float x = floorf(steps / phases);
    GlyphKey key = {character, min_int(em_pixels, ATLAS_LARGEST_EM), (int)style->font,
                    (int)(steps - x * phases)};
    const Glyph *glyph = atlas_glyph(canvas->atlas, canvas->fonts, key);
    if (glyph == NULL || glyph->width == 0) {
        return;
    }
    float stretch = (float)em_pixels / (float)key.em_pixels;
    Rect box = {x + (float)glyph->left * stretch, pen.y + (float)glyph->top * stretch,
                (float)glyph->width * stretch, (float)glyph->height * stretch};
    Rect source = {(float)glyph->x / ATLAS_SIDE, (float)glyph->y / ATLAS_SIDE,
                   (float)glyph->width / ATLAS_SIDE, (float)glyph->height / ATLAS_SIDE};
    put_quad(canvas, box, source, style->colour);
}

static void put_glyphs(Canvas *canvas, Vec2 pen, const TextStyle *style, Span span) {
    while (span.start < span.end && pen.x < (float)canvas->width) {
        int character = next_character(&span.start);
        put_glyph(canvas, pen, style, character);
        pen.x += advance(canvas, style, character) * canvas->scale;
    }
}

// `at` is the left end, level with the middle of the capitals.
static void put_span(Canvas *canvas, Vec2 at, const TextStyle *style, Span span) {
    Rect reach = rect_inset(canvas->clip, -style->size);
    if (!(at.y > reach.y && at.y < rect_bottom(reach) && isfinite(at.x))) {
        return;
    }
    float baseline = at.y + style->size * FONT_CAPITAL_HEIGHT / 2;
    Vec2 pen = {at.x * canvas->scale, roundf(baseline * canvas->scale)};
    if (style->shadow) {
        TextStyle dark = *style;
        dark.colour = colour_with_alpha(THEME_INK, SHADOW_ALPHA * style->colour.a);
        float drop = ceilf(SHADOW_DROP * style->size * canvas->scale);
        put_glyphs(canvas, vec2_add(pen, (Vec2){drop, drop}), &dark, span);
    }
    put_glyphs(canvas, pen, style, span);
}

// The share of a line's width that lies to the left of the place that it aligns to.
static float share_to_left(Align align) {
    static const float SHARES[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    return SHARES[align];
}

float canvas_text(Canvas *canvas, Vec2 at, TextStyle style, const char *text) {
    style = resolve(canvas, style);
    Span span = whole(text);
    Span ending = whole("");
    if (style.max_width > 0 && fit(canvas, &style, span, style.max_width).end < span.end) {
        ending = whole(ELLIPSIS);
        span = fit(canvas, &style, span, style.max_width - span_width(canvas, &style, ending));
    }
    float kept = span_width(canvas, &style, span);
    float width = kept + span_width(canvas, &style, ending);
    at.x -= width * share_to_left(style.align);
    put_span(canvas, at, &style, span);
    put_span(canvas, (Vec2){at.x + kept, at.y}, &style, ending);
    return width;
}

float canvas_textf(Canvas *canvas, Vec2 at, TextStyle style, const char *format, ...) {
    char text[LONGEST_FORMATTED];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return canvas_text(canvas, at, style, text);
}

void canvas_text_in(Canvas *canvas, Rect rect, TextStyle style, const char *text) {
    style.max_width = max_float(rect.width, 1);
    Vec2 at = {rect.x + rect.width * share_to_left(style.align), rect_centre(rect).y};
    canvas_text(canvas, at, style, text);
}

float canvas_text_width(Canvas *canvas, TextStyle style, const char *text) {
    style = resolve(canvas, style);
    return span_width(canvas, &style, whole(text));
}

// Takes the next line off `*text`: whole words where it can, and always at least one character.
static Span take_line(const Canvas *canvas, const TextStyle *style, const char **text, float room) {
    Span rest = {*text, *text + strcspn(*text, "\n")};
    Span line = fit(canvas, style, rest, room);
    if (line.end < rest.end) {
        const char *space = line.end;
        while (space > line.start && *space != ' ') {
            space--;
        }
        if (space > line.start) {
            line.end = space;
        }
        if (line.end == line.start) {
            next_character(&line.end);
        }
    }
    *text = line.end + (*line.end == ' ' || *line.end == '\n' ? 1 : 0);
    return line;
}

float canvas_paragraph(Canvas *canvas, Rect rect, TextStyle style, const char *text) {
    style = resolve(canvas, style);
    float line_height = style.size * LINE_HEIGHT;
    float height = 0;
    while (*text != '\0') {
        Span line = take_line(canvas, &style, &text, rect.width);
        float spare = rect.width - span_width(canvas, &style, line);
        Vec2 at = {rect.x + spare * share_to_left(style.align), rect.y + height + line_height / 2};
        put_span(canvas, at, &style, line);
        height += line_height;
    }
    return height;
}

float canvas_paragraph_height(Canvas *canvas, float width, TextStyle style, const char *text) {
    style = resolve(canvas, style);
    float height = 0;
    while (*text != '\0') {
        take_line(canvas, &style, &text, width);
        height += style.size * LINE_HEIGHT;
    }
    return height;
}

// Rectangles on the canvas: x runs right and y down from the top left corner.
#pragma once

#include "base/vector.h"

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

#include "ui/canvas/batch.h"

#define SMALLEST_CANVAS ((Vec2){1024, 720}) // Units.

Canvas *canvas_create(const char *shader_folder, Error *error) {
    Fonts *fonts = fonts_load(error);
    if (fonts == NULL) {
        return NULL;
    }
    Canvas *canvas = NEW(Canvas, 1);
    canvas->shader_folder = memory_copy_text(shader_folder);
    canvas->fonts = fonts;
    canvas->atlas = NEW(Atlas, 1);
    canvas_begin(canvas, (int)SMALLEST_CANVAS.x, (int)SMALLEST_CANVAS.y);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas == NULL) {
        return;
    }
    batch_free_objects(&canvas->gl);
    ARRAY_FREE(&canvas->vertices);
    ARRAY_FREE(&canvas->runs);
    fonts_free(canvas->fonts);
    free(canvas->atlas);
    free(canvas->shader_folder);
    free(canvas);
}

float canvas_scale_for(int width, int height) {
    return min_float((float)width / SMALLEST_CANVAS.x, (float)height / SMALLEST_CANVAS.y);
}

void canvas_begin(Canvas *canvas, int width, int height) {
    width = max_int(width, 1);
    height = max_int(height, 1);
    bool rescaled =
        canvas_scale_for(width, height) != canvas_scale_for(canvas->width, canvas->height);
    if (canvas->atlas->full || (rescaled && canvas->atlas->glyph_count > 0)) {
        atlas_empty(canvas->atlas);
    }
    canvas->width = width;
    canvas->height = height;
    canvas->vertices.count = 0;
    canvas->runs.count = 0;
    canvas_zoom(canvas, 1);
}

void canvas_zoom(Canvas *canvas, float zoom) {
    canvas->scale = zoom * canvas_scale_for(canvas->width, canvas->height);
    canvas_clip(canvas, canvas_bounds(canvas));
}

Rect canvas_bounds(const Canvas *canvas) {
    return (Rect){0, 0, (float)canvas->width / canvas->scale,
                  (float)canvas->height / canvas->scale};
}

float canvas_pixels_per_unit(const Canvas *canvas) {
    return canvas->scale;
}

Rect canvas_clip(Canvas *canvas, Rect area) {
    Rect before = canvas->clip;
    canvas->clip = area;
    Rect pixels = batch_snap(canvas, rect_intersection(area, canvas_bounds(canvas)));
    ARRAY_PUSH(&canvas->runs, (ClipRun){canvas->vertices.count, pixels});
    return before;
}

void batch_quad(Canvas *canvas, const CanvasVertex corners[4]) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        ARRAY_PUSH(&canvas->vertices, corners[ORDER[i]]);
    }
}

static float snap_length(float start, float length, float scale) {
    float pixels = roundf((start + length) * scale) - roundf(start * scale);
    return length > 0 ? max_float(pixels, 1) : 0;
}

Rect batch_snap(const Canvas *canvas, Rect rect) {
    float scale = canvas->scale;
    return (Rect){roundf(rect.x * scale), roundf(rect.y * scale),
                  snap_length(rect.x, rect.width, scale), snap_length(rect.y, rect.height, scale)};
}

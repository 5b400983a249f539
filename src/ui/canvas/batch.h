// Inside the canvas: the triangles that it has collected, in pixels.
#pragma once

#include "base/array.h"
#include "ui/canvas/atlas.h"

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
    Atlas *atlas;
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

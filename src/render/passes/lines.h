// A scene's debug lines.
#pragma once

#include "base/debug_lines.h"
#include "render/gl/buffers/vertices.h"

typedef struct LineVertex {
    Vec3 position; // m
    Colour colour;
} LineVertex;

typedef struct Lines {
    ARRAY(LineVertex) ends;
    VertexBuffer buffer;
} Lines;

Lines lines_create(void);
void lines_free(Lines *lines);

void lines_add(Lines *lines, const DebugLines *more);

// With the line program in use. Leaves none queued.
void lines_draw(Lines *lines);

#include "render/passes/lines.h"

static const Attribute ATTRIBUTES[] = {ATTRIBUTE(LineVertex, position),
                                       ATTRIBUTE(LineVertex, colour)};
static const VertexLayout LAYOUT = {ATTRIBUTES, COUNT_OF(ATTRIBUTES), sizeof(LineVertex)};

Lines lines_create(void) {
    return (Lines){.buffer = vertex_buffer_create(&LAYOUT)};
}

void lines_free(Lines *lines) {
    ARRAY_FREE(&lines->ends);
    vertex_buffer_free(&lines->buffer);
}

void lines_add(Lines *lines, const DebugLines *more) {
    for (int i = 0; i < more->count; i++) {
        DebugLine line = more->items[i];
        ARRAY_PUSH(&lines->ends, (LineVertex){line.from, line.colour});
        ARRAY_PUSH(&lines->ends, (LineVertex){line.to, line.colour});
    }
}

void lines_draw(Lines *lines) {
    if (lines->ends.count > 0) {
        vertex_buffer_fill(&lines->buffer, lines->ends.items, lines->ends.count, GL_STREAM_DRAW);
        glDrawArrays(GL_LINES, 0, lines->ends.count);
    }
    lines->ends.count = 0;
}

#include "render/passes/glows.h"

static const Attribute ATTRIBUTES[] = {
    ATTRIBUTE(GlowVertex, position),
    ATTRIBUTE(GlowVertex, corner),
    ATTRIBUTE(GlowVertex, glow.colour),
    {offsetof(GlowVertex, glow.opacity), 3}, // With `hardness` and `hollow`.
};

static const VertexLayout LAYOUT = {ATTRIBUTES, COUNT_OF(ATTRIBUTES), sizeof(GlowVertex)};

Glows glows_create(void) {
    return (Glows){.buffer = vertex_buffer_create(&LAYOUT)};
}

void glows_free(Glows *glows) {
    ARRAY_FREE(&glows->covering);
    ARRAY_FREE(&glows->shining);
    vertex_buffer_free(&glows->buffer);
}

static void add_quad(GlowVertices *vertices, const GlowVertex corners[4]) {
    static const int TWO_TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(TWO_TRIANGLES); i++) {
        ARRAY_PUSH(vertices, corners[TWO_TRIANGLES[i]]);
    }
}

void glows_add_oval(Glows *glows, Vec3 centre, Vec3 half_width, Vec3 half_length, Glow glow) {
    static const Vec2 SQUARE[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    GlowVertex corners[4];
    for (int i = 0; i < COUNT_OF(SQUARE); i++) {
        Vec3 across = vec3_add_scaled(centre, half_width, SQUARE[i].x);
        corners[i] =
            (GlowVertex){vec3_add_scaled(across, half_length, SQUARE[i].y), SQUARE[i], glow};
    }
    add_quad(glow.opacity > 0 ? &glows->covering : &glows->shining, corners);
}

// The ribbon spreads at right angles both to its own direction and to the line of sight.
static GlowVertex ribbon_edge(Vec3 eye, const RibbonPoint *points, int count, int at, float side) {
    RibbonPoint point = points[at];
    Vec3 along =
        vec3_sub(points[min_int(at + 1, count - 1)].position, points[max_int(at - 1, 0)].position);
    Vec3 across = vec3_unit(vec3_cross(along, vec3_sub(eye, point.position)));
    return (GlowVertex){vec3_add_scaled(point.position, across, side * point.half_width),
                        {side, 0},
                        {.colour = point.colour}};
}

void glows_add_ribbon(Glows *glows, Vec3 eye, const RibbonPoint *points, int count) {
    GlowVertex corners[4] = {0};
    for (int i = 0; i < count; i++) {
        corners[0] = corners[3];
        corners[1] = corners[2];
        corners[2] = ribbon_edge(eye, points, count, i, 1);
        corners[3] = ribbon_edge(eye, points, count, i, -1);
        if (i > 0) {
            add_quad(&glows->shining, corners);
        }
    }
}

static void draw_and_empty(const VertexBuffer *buffer, GlowVertices *vertices) {
    if (vertices->count > 0) {
        vertex_buffer_fill(buffer, vertices->items, vertices->count, GL_STREAM_DRAW);
        glDrawArrays(GL_TRIANGLES, 0, vertices->count);
    }
    vertices->count = 0;
}

void glows_draw(Glows *glows) {
    draw_and_empty(&glows->buffer, &glows->covering);
    draw_and_empty(&glows->buffer, &glows->shining);
}

// The soft, see-through things of a scene: flames, trails, sparks, smoke and blob shadows.
#pragma once

#include "render/gl/buffers/vertices.h"
#include "render/scene.h"

typedef struct GlowVertex {
    Vec3 position; // m
    Vec2 corner;   // The glow ends where this is 1 long.
    Glow glow;
} GlowVertex;

typedef ARRAY(GlowVertex) GlowVertices;

// Light adds up the same in any order, so nothing is sorted: what covers is simply drawn first.
typedef struct Glows {
    GlowVertices covering, shining;
    VertexBuffer buffer;
} Glows;

Glows glows_create(void);
void glows_free(Glows *glows);

void glows_add_oval(Glows *glows, Vec3 centre, Vec3 half_width, Vec3 half_length, Glow glow);
void glows_add_ribbon(Glows *glows, Vec3 eye, const RibbonPoint *points, int count);

// With the glow program in use. Leaves none queued.
void glows_draw(Glows *glows);

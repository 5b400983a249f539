// Gathers triangles and simple solids for a mesh. Set `pose` and `paint`, add shapes, and call
// mesh_finish. Much scenery in one mesh draws faster than many small meshes.
#pragma once

#include "base/model.h"

// The colour drawn is `colour`, multiplied by as much of the instance's two colours as is asked.
typedef struct Paint {
    Colour colour;
    float tinted;   // 0 to 1
    float accented; // 0 to 1
    float glow;     // 0 is lit by the scene; from 1 up it shines by itself.
    float gloss;    // 0 to 1
} Paint;

#define WHITE ((Colour){1, 1, 1, 1})
#define PAINT_TINT ((Paint){.colour = WHITE, .tinted = 1, .gloss = 0.3F})
#define PAINT_ACCENT_LIGHT ((Paint){.colour = WHITE, .accented = 1, .glow = 1.3F})

static inline Paint paint_matt(Colour colour) {
    return (Paint){.colour = colour};
}

// Bright enough to bloom, if the colour is.
static inline Paint paint_light(Colour colour) {
    return (Paint){.colour = colour, .glow = 1.25F};
}

typedef struct MeshVertex {
    Vec3 position; // m
    Vec3 normal;
    Vec2 uv;          // Shapes measure it in metres along their faces.
    float pattern[4]; // More numbers, for a Surface that draws a pattern.
    Paint paint;
} MeshVertex;

typedef struct MeshBuilder {
    ARRAY(MeshVertex) vertices;
    IntArray indices;
    Transform pose; // Where the next shapes go.
    Paint paint;    // How they look.
} MeshBuilder;

// Empty, at the origin, with PAINT_TINT.
MeshBuilder builder_start(void);
void builder_free(MeshBuilder *builder);

// Adds a vertex with the builder's pose and paint, and returns its index.
int builder_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal, Vec2 uv);

// Seen from the front, corners run counter-clockwise. The back of a face is not drawn.
void builder_join_triangle(MeshBuilder *builder, int a, int b, int c);
void builder_join_quad(MeshBuilder *builder, int a, int b, int c, int d);
void builder_triangle(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c);
void builder_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

// ---- Shapes
// Solids to add to a MeshBuilder, in the frame of its pose. Lengths are in metres.

void builder_box(MeshBuilder *builder, Vec3 centre, Vec3 size);

// A bar of square section.
void builder_beam(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness);

// A surface of revolution: turns an outline of (radius, height) points about the y axis, in flat
// facets. An outline that runs upward faces outward.
void builder_lathe(MeshBuilder *builder, const Vec2 *outline, int point_count, int sides);

// A smooth cylinder along y, with every other quarter darker by the fraction `contrast`. Within
// `bore_radius` its ends are dark, so that it looks hollow.
void builder_cylinder(MeshBuilder *builder, float radius, float bore_radius, float length,
                      int detail, float contrast);

// A smooth capsule along y, or with no length a sphere, of about 16 x detail^2 triangles. Every
// other eighth is darker by the fraction `contrast`, so that it can be seen to spin.
void builder_capsule(MeshBuilder *builder, float radius, float length, int detail, float contrast);

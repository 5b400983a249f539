// A triangle soup, made ready for baking: which of its triangles are floors, and which bound
// solids.
#pragma once

#include "nav/plane_geometry.h"

// m by which a step may be too high, or a ceiling too low, through rounding.
#define HEIGHT_TOLERANCE 0.001F

#define MAX_SLOPE_DIFFERENCE 2e-4F // between two floors that count as one plane

enum {
    MAX_CRACK = UNITS_PER_METRE / 100, // units; a narrower gap between floors is closed
    SURFACE_MARGIN = 3 * MAX_CRACK,    // units beyond itself within which a surface has any effect
    MAX_WALL_WIDTH = 4,                // units in plan; a narrower triangle counts as vertical
    MAX_LEDGE = 8,    // units; a narrower floor may be left by rounding, far from the origin
    MAX_HAIRLINE = 2, // units; rounding alone can make a triangle so wide
};

// Height as a function of the position in plan.
typedef struct HeightPlane {
    Point origin;
    float height; // m, at the origin
    Vec2 slope;
    float low, high; // m; limits that keep a steep plane from running away beside its triangle
} HeightPlane;

static inline float plane_height(const HeightPlane *plane, Point point) {
    Vec2 offset = vec2d_to_vec2(vec2d_sub(vec2d_of(point), vec2d_of(plane->origin)));
    return clamp_float(plane->height + vec2_dot(plane->slope, offset), plane->low, plane->high);
}

typedef enum SurfaceKind {
    SURFACE_FLOOR, // Gentle enough to stand on, whichever way it faces.
    SURFACE_RISER, // Steep, but only the bevel of a step, or a bridge over a gap.
    SURFACE_STEEP,
    SURFACE_WALL, // Vertical: a line in plan.
    SURFACE_KIND_COUNT,
} SurfaceKind;

// One triangle of a soup.
typedef struct SoupSurface {
    Point corner[3]; // Counter-clockwise in plan.
    float height[3]; // m
    float headroom;  // m; it blocks a floor that is less than this below it
    uint8_t kind;    // A SurfaceKind.
    uint8_t area;
    int8_t facing;   // 1 on top of a closed solid, -1 under one, and 0 if it bounds none.
    bool faces_down; // It is a ceiling, or else a floor that is inside out.
    uint8_t shared;  // A bit for each side beyond which it goes on, as a floor or as a steep face.

    // From surface_measure:
    Box2i bounds;
    float low, high; // m
    HeightPlane plane;
} SoupSurface;

static inline bool surface_is_walkable(const SoupSurface *surface) {
    return surface->kind <= SURFACE_RISER;
}

void surface_measure(SoupSurface *surface);

typedef ARRAY(SoupSurface) SoupSurfaces;

typedef struct Soup {
    SoupSurfaces surfaces;
    Box2i limits;     // The mesh's bounds; it has no floor beyond them.
    KeyArray by_cell; // Pairs of a cell of the mesh and a surface that concerns it, in order.
} Soup;

// Makes only the surfaces; `climb` is the highest step, in metres. The soup is NULL on failure.
NavError soup_create(const NavTriangles *triangles, float climb, Soup **created);

// Both accept NULL.
bool soup_equal(const Soup *a, const Soup *b);
void soup_destroy(Soup *soup);

// Triangles as plain data: what io reads from a model file, and what render draws.
#pragma once

#include "base/colour.h"
#include "base/maths.h"
#include "base/memory.h"

enum { NAME_SIZE = 64 }; // Bytes of UTF-8 in any name that a user gives, with its terminator.

// Bare geometry, enough to collide with. Seen from the front, corners run counter-clockwise.
typedef struct TriangleList {
    Vec3Array points;
    IntArray corners; // Three indices into `points` for each triangle.
} TriangleList;

typedef struct ModelVertex {
    Vec3 position; // m
    Vec3 normal;   // Always of unit length.
    Vec2 uv;       // In the texture, from its top left.
    Vec2 emissive_uv;
    Colour colour;
} ModelVertex;

// Four bytes a pixel (RGBA), top row first. A missing image has no pixels.
typedef struct Image {
    int width, height;
    unsigned char *pixels;
} Image;

// What a texture shows past its edges.
typedef enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } TextureWrap;

typedef struct ModelTexture {
    Image image;
    TextureWrap wrap_u, wrap_v;
} ModelTexture;

// The triangles that share one material.
typedef struct ModelPart {
    char material[NAME_SIZE];
    Colour colour;
    Colour glow;
    ModelTexture texture;      // `colour` multiplies it.
    ModelTexture emissive_map; // `glow` multiplies it, and the result adds to the lit colour.
    float alpha_cutoff;        // Where the texture's alpha is less, there is a hole.
    bool is_two_sided;
    ARRAY(ModelVertex) vertices;
    IntArray corners;
} ModelPart;

typedef struct Model {
    ARRAY(ModelPart) parts;
} Model;

// A surface over a regular grid about the origin, with two triangles for each cell. `heights` is
// row after row: x grows along a row, and z from one row to the next.
TriangleList triangle_list_from_heights(const float *heights, int columns, int rows, Vec2 cell);

void triangle_list_free(TriangleList *triangles);

int model_triangle_count(const Model *model);
Aabb model_bounds(const Model *model);
void model_free(Model *model);

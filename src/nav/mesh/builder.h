// Builds a chunk from the shapes that touch it.
//
// The edges of all the shapes, at every height, are snapped and triangulated together in plan.
// They cut the plan into patches, each wholly inside or outside each shape. A triangle of the plan
// then yields one triangle of the chunk for each floor that is left free on its patch.
#pragma once

#include "nav/geometry/delaunay.h"
#include "nav/geometry/snap.h"
#include "nav/mesh/chunk.h"
#include "nav/mesh/shape.h"

typedef struct Floor {
    const Shape *sheet;
    float height; // m, at the patch's sample point
    int area;
} Floor;

// Consecutive items of some array.
typedef struct Span {
    int first, count;
} Span;

// Zeroed, it is ready. Each thread needs its own.
typedef struct Builder {
    ARRAY(const Shape *) shapes; // The caller fills this in; the order does not matter.
    Snapper snapper;
    Delaunay plan;
    IntArray patch; // The plan's triangles in the patch at hand.
    ARRAY(Floor) floors;
    ARRAY(Span) yields; // For each triangle of the plan, the chunk's triangles over it.
} Builder;

// The chunk is not yet joined to its neighbours.
void chunk_build(Builder *builder, Chunk *chunk, int cell, Box box, float step_height);

void chunk_builder_reserve(Builder *builder, int points);
void chunk_builder_free(Builder *builder);

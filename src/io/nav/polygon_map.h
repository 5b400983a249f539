// The Shortest Path Lab's polygon meshes (.mesh), versions 2 and 3.
#pragma once

#include "hover/nav.h"
#include "io/text/text.h"

enum {
    POLYGON_MAP_LIMIT = 500000, // Of vertices, and of polygons.
    POLYGON_SIDE_LIMIT = 1000,  // Of one polygon.
};

// The mesh of the walkable polygons, ready for queries; NULL on failure.
// `polygons_per_chunk` sets the size of a chunk; 0 picks one that suits.
NavMesh *polygon_map_read(const Text *text, int polygons_per_chunk, Error *error);

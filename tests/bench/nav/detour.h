// Detour, the peer of the navigation benchmarks, behind plain C.
#pragma once

#include "hover/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Corners run counter-clockwise in plan. Neighbour k lies beyond the side from corner k, or is -1.
typedef struct PeerTriangle {
    HoverVec2 corners[3];
    int neighbours[3];
} PeerTriangle;

typedef struct PeerEnd {
    HoverVec2 point;
    int triangle; // That holds it.
} PeerEnd;

typedef struct DetourPaths DetourPaths;

// Merges the triangles into convex polygons of up to six sides. NULL if Detour cannot hold them.
DetourPaths *detour_paths_create(const PeerTriangle *triangles, int count);
void detour_paths_destroy(DetourPaths *paths);

// findPath and findStraightPath. Returns the length, or -1 if the goal was not reached.
float detour_paths_find(DetourPaths *paths, PeerEnd start, PeerEnd goal);

typedef struct PeerObstacle {
    HoverVec2 centre, size; // m
    float angle;            // rad
    bool round;
} PeerObstacle;

typedef struct DetourTile DetourTile;

// One flat tile from the origin to (size, size), in a DetourTileCache.
DetourTile *detour_tile_create(float size, float cell_size);
void detour_tile_destroy(DetourTile *tile);

// Both leave the tile ready for queries.
unsigned detour_tile_add(DetourTile *tile, PeerObstacle obstacle);
void detour_tile_remove(DetourTile *tile, unsigned obstacle);

bool detour_tile_is_free(DetourTile *tile, HoverVec2 point);

#ifdef __cplusplus
}
#endif

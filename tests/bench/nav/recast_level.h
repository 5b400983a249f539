// Recast and Detour, the peers of the level benchmark, behind plain C.
#pragma once

#include "hover/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RecastInput {
    const HoverVec3 *points; // m
    int point_count;
    const int *corners;
    int count;
    float radius, height, climb; // m
    float slope_degrees;
    float cell_size; // m, across and up
} RecastInput;

typedef struct RecastLevel RecastLevel;

// One tile, with watershed regions and a detail mesh, ready for queries. NULL on failure.
RecastLevel *recast_level_bake(const RecastInput *input);
void recast_level_destroy(RecastLevel *level);

// Returns the length in plan, or -1 if the goal was not reached.
float recast_level_find(RecastLevel *level, HoverVec3 start, HoverVec3 goal);

#ifdef __cplusplus
}
#endif

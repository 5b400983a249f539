// A crowd: finding neighbours, giving way, and moving many agents at once.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "hover/crowd.h"

// ---- Point grid
// Finds the points nearest to a place. Points are filed by cell in a table that wraps round, so
// that its size follows the number of points and not the size of the world.

enum { MAX_NEAREST = 32 };

typedef struct GridPoint {
    Vec2 position; // m
    int id;
    uint32_t tags; // Bits of the caller's choosing.
} GridPoint;

// Zeroed, a grid is empty and ready.
typedef struct PointGrid {
    ARRAY(GridPoint) added;
    ARRAY(GridPoint) filed; // Sorted by slot, so that a row of cells is one run of points.
    IntArray slots;         // Of each added point.
    IntArray starts;        // Slot s holds filed[starts[s]] up to filed[starts[s + 1]].
    int side;               // The table has side x side slots; a power of two.
    float cells_per_metre;
} PointGrid;

// Nearest first.
typedef struct NearestPoints {
    int count;
    int ids[MAX_NEAREST];
    float distances_squared[MAX_NEAREST]; // m^2
} NearestPoints;

// A point with every tag.
void point_grid_add(PointGrid *grid, Vec2 position, int id);
void point_grid_add_tagged(PointGrid *grid, GridPoint point);

// Replaces what the grid holds with the points added since it was last built. Searches are
// quickest when their range is about one cell.
void point_grid_build(PointGrid *grid, float cell_size);

// Up to `most` points within `range` of `centre`.
void point_grid_nearest(const PointGrid *grid, Vec2 centre, float range, int most,
                        NearestPoints *nearest);

// The same among the points that have one of these tags.
void point_grid_nearest_tagged(const PointGrid *grid, Vec2 centre, float range, uint32_t tags,
                               int most, NearestPoints *nearest);

void point_grid_free(PointGrid *grid);

// ---- Right of way
// Breaks the deadlocks that avoidance alone cannot. Two agents that stand nose to nose in a door
// each keep clear of the other for ever, so one must back away, and so must those behind it.

// Where an agent wants to go, and on whose authority.
typedef struct Claim {
    Vec2 wish;      // m/s
    float priority; // Of the agent that made the claim, times its haste.
    int owner;      // That agent's index: of equal priorities, the lower index wins.
    int hops;       // How many agents have passed the claim on.
    bool stalled;   // The agent is making little headway toward its wish.
} Claim;

// Locations on the navmesh, and the table of what a query has visited.
#pragma once

#include "nav/navmesh.h"

// ---- The visited table
// A hash table with linear probing, which a generation count empties in constant time. A query
// notes what it has visited here, and not in the mesh, so that many threads may use one mesh.

enum { UNVISITED = -1 };

typedef struct VisitedEntry {
    uint64_t key;
    uint32_t generation; // An entry from an earlier generation is empty.
    int value;
} VisitedEntry;

// Zeroed and then cleared, it is ready.
typedef struct VisitedTable {
    VisitedEntry *entries;
    int size, count; // The size is a power of two.
    uint32_t generation;
} VisitedTable;

void visited_clear(VisitedTable *table);
void visited_grow(VisitedTable *table);

// The key's value, which starts as UNMARKED. The pointer lasts until the next call.
static inline int *visited_at(VisitedTable *table, uint64_t key) {
    if (2 * table->count >= table->size) {
        visited_grow(table);
    }
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U; // Fibonacci hashing
    for (uint64_t slot = key * golden_ratio >> 32;; slot++) {
        VisitedEntry *entry = &table->entries[slot & (uint64_t)(table->size - 1)];
        if (entry->generation != table->generation) {
            *entry = (VisitedEntry){key, table->generation, UNVISITED};
            table->count++;
        }
        if (entry->key == key) {
            return &entry->value;
        }
    }
}

// Marks the key, and says whether this is the first time.
static inline bool visited_add(VisitedTable *table, uint64_t key) {
    int *value = visited_at(table, key);
    bool first = *value == UNVISITED;
    *value = 0;
    return first;
}

// ---- Locations

// m by which a clearance may fall short, or a position lie off the mesh, through rounding.
#define SLACK 0.001

// A point, and one triangle that holds it; the triangle says which floor. NULL is nowhere.
typedef struct NavLocation {
    const NavTriangle *triangle;
    Point point;
} NavLocation;

// A reflex vertex, where the walls turn away from the floor. Shortest paths bend only at corners.
//
// Where sheets part, the floor may wind round a corner for more than a whole turn, as it does round
// the newel of a spiral stair: from a ramp, off its foot, and on under it. One direction in plan
// then leads to two floors.
typedef struct WallCorner {
    TriangleSide wall;   // The wall that starts here. It names the corner: NULL if there is none.
    Point ahead, behind; // The far ends of that wall and of the one before it.
    int half_turns;      // The floor spans more than this many: 1, unless it winds.
} WallCorner;

// The location at a position, or else the nearest within `reach` metres.
NavLocation location_find(const NavMesh *mesh, Vec3 position, double reach);

// The same on a floor that is at most `height_reach` metres above or below.
NavLocation location_find_within(const NavMesh *mesh, Vec3 position, double reach,
                                 float height_reach);

// A point of the triangle as near as may be to one that rounding has put just outside it.
NavLocation location_within(const NavTriangle *triangle, Point point);

// Lists every triangle that holds the location and can be reached without leaving it: one, two at
// an edge, or a fan at a vertex. Walls that meet at a point part the fans on either side of them.
void location_triangles(NavLocation location, TriangleRefs *triangles);

// Whether a wall ends at the start of a side.
bool vertex_is_on_wall(TriangleSide vertex);

// The corner at the start of a side.
WallCorner corner_at(TriangleSide vertex);

// The corner in the triangle that a direction leads into, within one of its half turns.
TriangleSide corner_facing(WallCorner corner, int half_turn, Vec2d direction);

// Whether a location is exactly on a corner that the floor winds round.
bool location_winds(NavLocation location);

// The same vertex in the next triangle counter-clockwise, which is NULL beyond a wall.
static inline TriangleSide next_of_fan(TriangleSide vertex) {
    return side_across(side_previous(vertex));
}

// Counts on from `half_turns` as far as the end of one more triangle of the fan. A half turn is
// complete whenever the fan crosses the line of the first wall.
static inline int count_half_turns(int half_turns, Point ahead, TriangleSide vertex) {
    int64_t turn = orientation(side_from(vertex), ahead, side_from(side_previous(vertex)));
    return half_turns + (half_turns % 2 == 0 ? turn < 0 : turn > 0);
}

static inline bool corner_winds(WallCorner corner) {
    return corner.half_turns > 1;
}

static inline NavLocation location_at(TriangleSide vertex) {
    return (NavLocation){vertex.triangle, side_from(vertex)};
}

static inline Vec3 location_position(NavLocation location) {
    return point_to_world(location.point, triangle_height(location.triangle, location.point));
}

// The point of a side that is nearest to some point.
static inline Vec2d side_nearest(TriangleSide side, Vec2d point) {
    return vec2d_nearest_on_segment(point, vec2d_of(side_from(side)), vec2d_of(side_to(side)));
}

// A unit vector into the side's own triangle.
static inline Vec2d side_normal(TriangleSide side) {
    return vec2d_perpendicular(vec2d_direction(vec2d_of(side_from(side)), vec2d_of(side_to(side))));
}

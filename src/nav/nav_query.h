// Locations on the navmesh, and the marks that a query leaves where it has been.
#pragma once

#include "base/memory.h"
#include "nav/navmesh.h"

#include <stdbool.h>
#include <stdint.h>

// ---- Marks
// A table from keys to numbers that is emptied in no time. A query notes what it has visited here,
// and not in the mesh, so that many threads may share one mesh.

enum { UNMARKED = -1 };

typedef struct Mark {
    uint64_t key;
    uint32_t round; // An entry from an earlier round is empty.
    int value;
} Mark;

// Zeroed and then cleared, it is ready.
typedef struct Marks {
    Mark *entries;
    int size, count; // The size is a power of two.
    uint32_t round;
} Marks;

void marks_clear(Marks *marks);
void marks_grow(Marks *marks);

// The key's value, which starts as UNMARKED. The pointer lasts until the next call.
static inline int *marks_at(Marks *marks, uint64_t key) {
    if (2 * marks->count >= marks->size) {
        marks_grow(marks);
    }
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U; // Spreads keys that are close together.
    for (uint64_t slot = key * golden_ratio >> 32;; slot++) {
        Mark *entry = &marks->entries[slot & (uint64_t)(marks->size - 1)];
        if (entry->round != marks->round) {
            *entry = (Mark){key, marks->round, UNMARKED};
            marks->count++;
        }
        if (entry->key == key) {
            return &entry->value;
        }
    }
}

// Marks the key, and says whether this is the first time.
static inline bool marks_visit(Marks *marks, uint64_t key) {
    int *value = marks_at(marks, key);
    bool first = *value == UNMARKED;
    *value = 0;
    return first;
}

// ---- Spot
// Places on the mesh, and the triangles round them.

// m by which a clearance may fall short, or a position lie off the mesh, through rounding.
#define SLACK 0.001

// A point, and one triangle that holds it; the triangle says which floor. NULL is nowhere.
typedef struct Spot {
    const Triangle *triangle;
    Point point;
} Spot;

// A place where the walls turn away from the floor. Shortest paths bend only at corners.
typedef struct Corner {
    Side wall;           // The wall that starts here. It names the corner: NULL if there is none.
    Point ahead, behind; // The far ends of that wall and of the one before it.
} Corner;

// The spot at a position, or else the nearest within `reach` metres.
Spot spot_find(const NavMesh *mesh, Vec3 position, double reach);

// A point of the triangle as near as may be to one that rounding has put just outside it.
Spot spot_within(const Triangle *triangle, Point point);

// Lists every triangle that holds the spot and can be reached without leaving it: one, two at an
// edge, or a fan at a vertex. Walls that meet at a point part the fans on either side of them.
void spot_triangles(Spot spot, TriangleRefs *triangles);

// Whether a wall ends at the start of a side.
bool vertex_is_on_wall(Side vertex);

// The corner at the start of a side.
Corner corner_at(Side vertex);

static inline Spot spot_at(Side vertex) {
    return (Spot){vertex.triangle, side_from(vertex)};
}

static inline Vec3 spot_position(Spot spot) {
    return point_to_world(spot.point, triangle_height(spot.triangle, spot.point));
}

// The point of a side that is nearest to some point.
static inline Plan side_nearest(Side side, Plan point) {
    return plan_nearest_on_segment(point, plan_of(side_from(side)), plan_of(side_to(side)));
}

// A unit vector into the side's own triangle.
static inline Plan side_normal(Side side) {
    return plan_left(plan_direction(plan_of(side_from(side)), plan_of(side_to(side))));
}

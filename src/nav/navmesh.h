// The mesh from inside: a grid of cells, each with the shapes that touch it and its chunk.
#pragma once

#include "base/memory.h"
#include "base/parallel.h"
#include "nav/chunk.h"

enum { NO_CELL = -1, NO_MEMBER = -1 };

// Working arrays start with room for this many items, so that ordinary play never grows them.
enum { WORKING_ROOM = 256 };

// An entry in a cell's list of shapes. All the lists share one array, so that an obstacle which
// moves into a new cell takes the entry that it gave up, and allocates nothing.
typedef struct Member {
    int shape, next;
} Member;

typedef struct Cell {
    Chunk *chunk;        // What queries see. NULL if it is not built.
    Chunk *draft;        // Its replacement, until all the drafts take effect together.
    uint64_t changed_at; // The revision at which its chunk last changed.
    int first_member;
    int sheet_count;
    bool queued;
} Cell;

typedef struct Atlas Atlas;

struct NavMesh {
    NavSettings settings;
    Box bounds;
    int32_t cell_size; // units
    Point origin;      // The lowest corner of cell 0.
    int columns, rows;
    Cell *cells;

    Pool shape_pool;
    ARRAY(MeshShape) shapes;
    MeshShape trial; // An edit is checked here before it replaces anything.
    ARRAY(Member) members;
    int vacant_member;

    Pool link_pool;
    ARRAY(NavLink) links;

    IntArray queue;   // Cells that wait to be built,
    IntArray drafted; // that have a draft,
    IntArray built;   // and that have a chunk.
    ARRAY(Chunk *) spare_chunks;
    ThreadPool *threads;
    Builder *builders; // One for each thread.
    PointArray foci;   // As columns and rows.

    int chunks_with_area[NAV_AREA_COUNT];
    uint64_t revision;
    long chunks_built;
    Atlas *atlas;         // From nav_mesh_prepare; it may be out of date.
    bool may_have_opened; // Whether an edit since then could have made some path shorter.
};

// The columns and rows of the cells that a box touches. Empty if it lies off the grid.
Box mesh_cells_under(const NavMesh *mesh, Box box);

// The cell that owns a point, or NO_CELL.
int mesh_cell_at(const NavMesh *mesh, Point point);

// The cell across a border, or NO_CELL.
int mesh_cell_beyond(const NavMesh *mesh, int cell, Border border);

Box mesh_cell_box(const NavMesh *mesh, int cell);

// Has the cell built, or built again, by the next update.
void mesh_enqueue(NavMesh *mesh, int cell);

// Queues up to `budget` of the missing chunks round the foci, nearest first, evicting the
// farthest to make room. True if no more are wanted.
bool mesh_spiral(NavMesh *mesh, int budget);

static inline bool mesh_is_streamed(const NavMesh *mesh) {
    return mesh->settings.build_range > 0;
}

static inline int mesh_cell_index(const NavMesh *mesh, int column, int row) {
    return row * mesh->columns + column;
}

// Whether a cell of a large world has floor that is not built.
static inline bool mesh_cell_is_unknown(const NavMesh *mesh, int cell) {
    return cell != NO_CELL && mesh->cells[cell].chunk == NULL && mesh->cells[cell].sheet_count > 0;
}

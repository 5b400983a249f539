// The mesh from inside: a grid of cells, each with the shapes that touch it and its chunk.
#pragma once

#include "base/memory.h"
#include "base/parallel.h"
#include "nav/chunk.h"

enum { NO_CELL = -1, NO_MEMBER = -1 };
enum { MAX_CHUNK_SIZE = 4096 }; // m

// Working arrays start with capacity for this many items, so that ordinary play never grows them.
enum { INITIAL_CAPACITY = 256 };

// An entry in a cell's list of shapes. All the lists share one array, so that an obstacle which
// moves into a new cell takes the entry that it gave up, and allocates nothing.
typedef struct CellEntry {
    int shape, next;
} CellEntry;

typedef struct NavCell {
    Chunk *chunk;        // What queries see. NULL if it is not built.
    Chunk *pending;      // Its replacement, until all the pending chunks take effect together.
    uint64_t changed_at; // The revision at which its chunk last changed.
    int first_member;
    int sheet_count;
    bool queued;
} NavCell;

typedef struct MeshCorner MeshCorner;
typedef struct VisibilityGraph VisibilityGraph;

struct NavMesh {
    NavSettings settings;
    Vec3 world_offset; // m; see nav_mesh_offset
    Box2i bounds;
    int32_t cell_size; // units
    Point origin;      // The lowest corner of cell 0.
    int columns, rows;
    NavCell *cells;

    Pool shape_pool;
    ARRAY(MeshShape) shapes;
    MeshShape trial; // An edit is checked here before it replaces anything.
    ARRAY(CellEntry) members;
    int vacant_member;

    Pool link_pool;
    ARRAY(NavLink) links;

    IntArray queue;         // Cells that wait to be built,
    IntArray pending_cells; // that have a pending chunk,
    IntArray built;         // and that have a chunk.
    ARRAY(Chunk *) spare_chunks;
    ThreadPool *threads;
    ChunkBuilder *builders; // One for each thread.
    PointArray foci;        // As columns and rows.

    ARRAY(MeshCorner) corners;
    IntArray vacant_corners;

    int chunks_with_area[NAV_AREA_COUNT];
    uint64_t revision;
    long chunks_built;
    VisibilityGraph *graph; // From nav_mesh_prepare; it may be out of date.
};

// The columns and rows of the cells that a box touches. Empty if it lies off the grid.
Box2i mesh_cells_under(const NavMesh *mesh, Box2i box);

// The cell that owns a point, or NO_CELL.
int mesh_cell_at(const NavMesh *mesh, Point point);

// The cell across a border, or NO_CELL.
int mesh_cell_beyond(const NavMesh *mesh, int cell, Border border);

Box2i mesh_cell_box(const NavMesh *mesh, int cell);

// Has the cell built, or built again, by the next update.
void mesh_enqueue(NavMesh *mesh, int cell);

// Has all the pending chunks take effect.
void mesh_commit_pending(NavMesh *mesh);

// Lists a new shape in the cells that it touches, and queues them.
void mesh_enter_shape(NavMesh *mesh, int slot);

static inline bool mesh_is_streamed(const NavMesh *mesh) {
    return mesh->settings.build_range > 0;
}

static inline int mesh_cell_index(const NavMesh *mesh, int column, int row) {
    return row * mesh->columns + column;
}

// The columns and rows of the cells within some metres of a point, along each axis.
static inline Box2i mesh_cells_near(const NavMesh *mesh, Point point, double range) {
    return mesh_cells_under(mesh, box_grow((Box2i){point, point}, to_units(range)));
}

// Whether a cell of a large world has floor that is not built.
static inline bool mesh_cell_is_unknown(const NavMesh *mesh, int cell) {
    return cell != NO_CELL && mesh->cells[cell].chunk == NULL && mesh->cells[cell].sheet_count > 0;
}

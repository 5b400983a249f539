// The navmesh: its grid of cells, and the rebuilding of their chunks.
#include "nav/navmesh.h"

#include "nav/visibility_graph.h"

// ---- The grid

enum { MAX_CELLS = 1 << 20, MAX_THREADS = 256 };

const char *nav_error_text(NavError error) {
    static const char *const TEXTS[] = {
        [NAV_OK] = "no error",
        [NAV_ERROR_OUT_OF_RANGE] = "it lies out of the mesh's range",
        [NAV_ERROR_NO_AREA] = "its outline has no area",
        [NAV_ERROR_NOT_FLAT] = "the sheet's points do not lie in one plane",
        [NAV_ERROR_BAD_VALUE] = "its role, area, height span, rings, cost or radius is not valid",
        [NAV_ERROR_STALE_HANDLE] = "the handle names nothing in this mesh",
        [NAV_ERROR_BAD_TRIANGLES] = "its corners, pose, headroom, slope or area is not valid",
        [NAV_ERROR_DAMAGED] = "it is not a saved navmesh, or is damaged",
        [NAV_ERROR_UNKNOWN_VERSION] = "it was saved in a later format than this release reads",
    };
    return (unsigned)error < COUNT_OF(TEXTS) ? TEXTS[error] : "unknown error";
}

NavSettings nav_default_settings(void) {
    return (NavSettings){.min = {-512, -512},
                         .max = {512, 512},
                         .chunk_size = 32,
                         .step_height = 0.5F,
                         .height_reach = 4,
                         .threads = 1,
                         .most_chunks = 256};
}

static bool settings_are_valid(const NavSettings *settings) {
    return position_in_range(vec3_from_plan(settings->min, 0)) &&
           position_in_range(vec3_from_plan(settings->max, 0)) &&
           settings->min.x < settings->max.x && settings->min.y < settings->max.y &&
           settings->chunk_size >= 1 && settings->chunk_size <= MAX_CHUNK_SIZE &&
           settings->step_height >= 0 && settings->height_reach >= 0 && settings->threads >= 1 &&
           settings->threads <= MAX_THREADS && settings->build_range >= 0 &&
           settings->build_range <= NAV_RANGE &&
           (settings->build_range == 0 || settings->most_chunks > 0);
}

static int divide_down(int32_t value, int32_t divisor) {
    return (value - wrap_int(value, divisor)) / divisor;
}

static bool lay_grid(NavMesh *mesh) {
    Box2i bounds = {point_from_world(vec3_from_plan(mesh->settings.min, 0)),
                    point_from_world(vec3_from_plan(mesh->settings.max, 0))};
    int32_t size = to_units((double)mesh->settings.chunk_size);
    mesh->bounds = bounds;
    mesh->cell_size = size;
    mesh->origin =
        (Point){size * divide_down(bounds.min.x, size), size * divide_down(bounds.min.y, size)};
    mesh->columns = (bounds.max.x - mesh->origin.x - 1) / size + 1;
    mesh->rows = (bounds.max.y - mesh->origin.y - 1) / size + 1;
    return (int64_t)mesh->columns * mesh->rows <= MAX_CELLS;
}

NavMesh *nav_mesh_create(const NavSettings *settings) {
    NavMesh *mesh = NEW(NavMesh, 1);
    mesh->settings = *settings;
    if (!settings_are_valid(settings) || !lay_grid(mesh)) {
        free(mesh);
        return NULL;
    }
    mesh->cells = NEW(NavCell, mesh->columns * mesh->rows);
    for (int i = 0; i < mesh->columns * mesh->rows; i++) {
        mesh->cells[i].first_member = NO_MEMBER;
    }
    mesh->vacant_member = NO_MEMBER;
    mesh->threads = thread_pool_create(settings->threads);
    mesh->builders = NEW(ChunkBuilder, settings->threads);
    for (int i = 0; i < settings->threads; i++) {
        chunk_builder_reserve(&mesh->builders[i], INITIAL_CAPACITY);
    }
    ARRAY_RESERVE(&mesh->spare_chunks, INITIAL_CAPACITY);
    ARRAY_RESERVE(&mesh->corners, 8 * INITIAL_CAPACITY);
    return mesh;
}

static void free_items(NavMesh *mesh) {
    for (int i = 0; i < mesh->columns * mesh->rows; i++) {
        chunk_destroy(mesh->cells[i].chunk);
        chunk_destroy(mesh->cells[i].pending);
    }
    for (int i = 0; i < mesh->spare_chunks.count; i++) {
        chunk_destroy(mesh->spare_chunks.items[i]);
    }
    for (int i = 0; i < mesh->shapes.count; i++) {
        ARRAY_FREE(&mesh->shapes.items[i].edges);
        soup_destroy(mesh->shapes.items[i].soup);
    }
    for (int i = 0; i < mesh->settings.threads; i++) {
        chunk_builder_free(&mesh->builders[i]);
    }
}

void nav_mesh_destroy(NavMesh *mesh) {
    if (mesh == NULL) {
        return;
    }
    thread_pool_destroy(mesh->threads);
    free_items(mesh);
    visibility_graph_destroy(mesh->graph);
    pool_free(&mesh->shape_pool);
    pool_free(&mesh->link_pool);
    ARRAY_FREE(&mesh->shapes);
    ARRAY_FREE(&mesh->trial.edges);
    ARRAY_FREE(&mesh->members);
    ARRAY_FREE(&mesh->links);
    ARRAY_FREE(&mesh->queue);
    ARRAY_FREE(&mesh->pending_cells);
    ARRAY_FREE(&mesh->built);
    ARRAY_FREE(&mesh->spare_chunks);
    ARRAY_FREE(&mesh->foci);
    ARRAY_FREE(&mesh->corners);
    ARRAY_FREE(&mesh->vacant_corners);
    free(mesh->builders);
    free(mesh->cells);
    free(mesh);
}

// A box that ends on a border touches the cells on both sides of it.
Box2i mesh_cells_under(const NavMesh *mesh, Box2i box) {
    int32_t size = mesh->cell_size;
    return (Box2i){{max_int(divide_down(box.min.x - mesh->origin.x - 1, size), 0),
                    max_int(divide_down(box.min.y - mesh->origin.y - 1, size), 0)},
                   {min_int(divide_down(box.max.x - mesh->origin.x, size), mesh->columns - 1),
                    min_int(divide_down(box.max.y - mesh->origin.y, size), mesh->rows - 1)}};
}

int mesh_cell_at(const NavMesh *mesh, Point point) {
    if (!box_contains(mesh->bounds, point)) {
        return NO_CELL;
    }
    int column = min_int((point.x - mesh->origin.x) / mesh->cell_size, mesh->columns - 1);
    int row = min_int((point.y - mesh->origin.y) / mesh->cell_size, mesh->rows - 1);
    return mesh_cell_index(mesh, column, row);
}

int mesh_cell_beyond(const NavMesh *mesh, int cell, Border border) {
    int column = cell % mesh->columns + (border == BORDER_MAX_X) - (border == BORDER_MIN_X);
    int row = cell / mesh->columns + (border == BORDER_MAX_Y) - (border == BORDER_MIN_Y);
    bool on_grid = column >= 0 && column < mesh->columns && row >= 0 && row < mesh->rows;
    return on_grid ? mesh_cell_index(mesh, column, row) : NO_CELL;
}

Box2i mesh_cell_box(const NavMesh *mesh, int cell) {
    Point min = {mesh->origin.x + cell % mesh->columns * mesh->cell_size,
                 mesh->origin.y + cell / mesh->columns * mesh->cell_size};
    return (Box2i){min, {min.x + mesh->cell_size, min.y + mesh->cell_size}};
}

// ---- Rebuilding
// Queued cells get pending chunks, a budget's worth at a time and on any number of threads. These
// take effect all at once, so that a query never sees half of an obstacle.

enum { SPARE_CHUNKS = 12 }; // Enough for three obstacles to move at once, each at a corner.

void mesh_enqueue(NavMesh *mesh, int cell) {
    if (!mesh->cells[cell].queued) {
        mesh->cells[cell].queued = true;
        ARRAY_PUSH(&mesh->queue, cell);
    }
}

static void provide_pending(NavMesh *mesh, int index) {
    NavCell *cell = &mesh->cells[index];
    cell->queued = false;
    if (cell->pending == NULL) {
        bool has_spare = mesh->spare_chunks.count > 0;
        cell->pending =
            has_spare ? mesh->spare_chunks.items[--mesh->spare_chunks.count] : chunk_create();
        ARRAY_PUSH(&mesh->pending_cells, index);
    }
}

typedef struct BuildJob {
    const NavMesh *mesh;
    const int *cells;
    int count;
} BuildJob;

// Each builder takes every nth cell, and writes only to itself and to those cells' pending chunks.
static void run_builders(void *context, int begin, int end) {
    const BuildJob *job = context;
    const NavMesh *mesh = job->mesh;
    const CellEntry *members = mesh->members.items;
    for (int thread = begin; thread < end; thread++) {
        ChunkBuilder *builder = &mesh->builders[thread];
        for (int i = thread; i < job->count; i += mesh->settings.threads) {
            int index = job->cells[i];
            builder->shapes.count = 0;
            for (int m = mesh->cells[index].first_member; m != NO_MEMBER; m = members[m].next) {
                ARRAY_PUSH(&builder->shapes, &mesh->shapes.items[members[m].shape]);
            }
            chunk_build(builder, mesh->cells[index].pending, index, mesh_cell_box(mesh, index),
                        mesh->settings.step_height);
        }
    }
}

static void count_areas(NavMesh *mesh, const Chunk *chunk, int change) {
    for (int area = 0; chunk != NULL && area < NAV_AREA_COUNT; area++) {
        mesh->chunks_with_area[area] += chunk->areas >> area & 1 ? change : 0;
    }
}

// Makes `chunk`, which may be NULL, the cell's own, and joins it to its neighbours.
static void install(NavMesh *mesh, int index, Chunk *chunk) {
    NavCell *cell = &mesh->cells[index];
    if (cell->chunk != NULL) {
        ARRAY_PUSH(&mesh->spare_chunks, cell->chunk);
    }
    corners_release(mesh, index);
    count_areas(mesh, cell->chunk, -1);
    count_areas(mesh, chunk, 1);
    cell->chunk = chunk;
    cell->changed_at = mesh->revision;
    for (Border border = 0; border < BORDER_COUNT; border++) {
        int beyond = mesh_cell_beyond(mesh, index, border);
        if (beyond != NO_CELL && mesh->cells[beyond].chunk != NULL) {
            chunk_stitch(mesh->cells[beyond].chunk, border ^ 1, chunk, mesh->settings.step_height);
        }
    }
    corners_number(mesh, index);
}

void mesh_commit_pending(NavMesh *mesh) {
    mesh->revision++;
    for (int i = 0; i < mesh->pending_cells.count; i++) {
        int index = mesh->pending_cells.items[i];
        NavCell *cell = &mesh->cells[index];
        if (cell->chunk == NULL) {
            ARRAY_PUSH(&mesh->built, index);
        }
        install(mesh, index, cell->pending);
        cell->pending = NULL;
    }
    mesh->pending_cells.count = 0;
    while (mesh->spare_chunks.count < SPARE_CHUNKS) {
        ARRAY_PUSH(&mesh->spare_chunks, chunk_create());
    }
}

// Returns what is left of the budget.
static int work_on_queue(NavMesh *mesh, int budget) {
    int count = min_int(mesh->queue.count, budget);
    if (count <= 0) {
        return budget;
    }
    mesh->queue.count -= count;
    const int *cells = &mesh->queue.items[mesh->queue.count];
    for (int i = 0; i < count; i++) {
        provide_pending(mesh, cells[i]);
    }
    int builders = min_int(mesh->settings.threads, count);
    parallel_for(mesh->threads,
                 (Loop){run_builders, &(BuildJob){mesh, cells, count}, 0, builders, 1});
    mesh->chunks_built += count;
    if (mesh->queue.count == 0) {
        mesh_commit_pending(mesh);
    }
    return budget - count;
}

// ---- Streaming
// In a large world, chunks are built in rings round the agents, and the farthest are evicted.

void nav_mesh_focus(NavMesh *mesh, const Vec3 *places, int count) {
    mesh->foci.count = 0;
    for (int i = 0; i < count; i++) {
        bool in_range = position_in_range(places[i]);
        int cell = in_range ? mesh_cell_at(mesh, point_from_world(places[i])) : NO_CELL;
        if (cell != NO_CELL) {
            ARRAY_PUSH(&mesh->foci, (Point){cell % mesh->columns, cell / mesh->columns});
        }
    }
}

// Which ring round the nearest focus a cell lies in.
static int ring_of(const NavMesh *mesh, int cell) {
    int ring = INT32_MAX;
    for (int i = 0; i < mesh->foci.count; i++) {
        Point focus = mesh->foci.items[i];
        ring = min_int(ring, max_int(abs(cell % mesh->columns - focus.x),
                                     abs(cell / mesh->columns - focus.y)));
    }
    return ring;
}

// Takes a cell's chunk out of the mesh, and keeps its memory for another.
static void mesh_evict(NavMesh *mesh, int cell) {
    mesh->revision++;
    install(mesh, cell, NULL);
    int at = 0;
    while (mesh->built.items[at] != cell) {
        at++;
    }
    mesh->built.items[at] = mesh->built.items[--mesh->built.count];
}

// False if the pool is full of chunks that are no farther out than this ring.
static bool make_room(NavMesh *mesh, int ring) {
    if (mesh->built.count + mesh->queue.count < mesh->settings.most_chunks) {
        return true;
    }
    int farthest = NO_CELL;
    for (int i = 0; i < mesh->built.count; i++) {
        int its_ring = ring_of(mesh, mesh->built.items[i]);
        if (its_ring > ring) {
            ring = its_ring;
            farthest = mesh->built.items[i];
        }
    }
    if (farthest != NO_CELL) {
        mesh_evict(mesh, farthest);
    }
    return farthest != NO_CELL;
}

// One of the 8 x ring cells of a ring, counting round it. NO_CELL if it is off the grid.
static int cell_in_ring(const NavMesh *mesh, Point focus, int ring, int place) {
    int side_length = max_int(2 * ring, 1);
    Point offset = {ring, place % side_length - ring};
    for (int turn = 0; turn < place / side_length; turn++) {
        offset = (Point){-offset.y, offset.x};
    }
    Point at = {focus.x + offset.x, focus.y + offset.y};
    Box2i grid = {{0, 0}, {mesh->columns - 1, mesh->rows - 1}};
    return box_contains(grid, at) ? mesh_cell_index(mesh, at.x, at.y) : NO_CELL;
}

// Queues up to `budget` of the missing chunks round the foci, nearest first, evicting the
// farthest to make room. True if no more are wanted.
static bool stream_chunks(NavMesh *mesh, int budget) {
    int rings = (int)ceilf(mesh->settings.build_range / mesh->settings.chunk_size);
    rings = min_int(rings, max_int(mesh->columns, mesh->rows));
    int foci = mesh->foci.count;
    for (int ring = 0; ring <= rings; ring++) {
        for (int i = 0; i < max_int(8 * ring, 1) * foci; i++) {
            int cell = cell_in_ring(mesh, mesh->foci.items[i % foci], ring, i / foci);
            if (!mesh_cell_is_unknown(mesh, cell) || mesh->cells[cell].queued) {
                continue;
            }
            if (mesh->queue.count >= budget) {
                return false;
            }
            if (!make_room(mesh, ring)) {
                return true;
            }
            mesh_enqueue(mesh, cell);
        }
    }
    return true;
}

bool nav_mesh_update(NavMesh *mesh, int budget) {
    budget = work_on_queue(mesh, budget);
    if (mesh->queue.count > 0 || !mesh_is_streamed(mesh)) {
        return mesh->queue.count == 0;
    }
    bool finished = stream_chunks(mesh, budget);
    work_on_queue(mesh, budget);
    return finished;
}

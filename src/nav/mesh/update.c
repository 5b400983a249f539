// Rebuilding. Queued cells get drafts, a budget's worth at a time and on any number of threads.
// The drafts take effect all at once, so that a query never sees half of an obstacle.
#include "nav/mesh/mesh.h"

enum { SPARE_CHUNKS = 12 }; // Enough for three obstacles to move at once, each at a corner.

void mesh_enqueue(NavMesh *mesh, int cell) {
    if (!mesh->cells[cell].queued) {
        mesh->cells[cell].queued = true;
        ARRAY_PUSH(&mesh->queue, cell);
    }
}

static void provide_draft(NavMesh *mesh, int index) {
    Cell *cell = &mesh->cells[index];
    cell->queued = false;
    if (cell->draft == NULL) {
        bool has_spare = mesh->spare_chunks.count > 0;
        cell->draft =
            has_spare ? mesh->spare_chunks.items[--mesh->spare_chunks.count] : chunk_create();
        ARRAY_PUSH(&mesh->drafted, index);
    }
}

// One thread's share of the cells. It writes only to its own builder and to their drafts.
static void build_share(const NavMesh *mesh, const int *cells, int count, int thread) {
    Builder *builder = &mesh->builders[thread];
    const Member *members = mesh->members.items;
    for (int i = thread; i < count; i += mesh->settings.threads) {
        const Cell *cell = &mesh->cells[cells[i]];
        builder->shapes.count = 0;
        for (int m = cell->first_member; m != NO_MEMBER; m = members[m].next) {
            ARRAY_PUSH(&builder->shapes, &mesh->shapes.items[members[m].shape]);
        }
        chunk_build(builder, cell->draft, cells[i], mesh_cell_box(mesh, cells[i]),
                    mesh->settings.step_height);
    }
}

typedef struct DraftJob {
    const NavMesh *mesh;
    const int *cells;
    int count;
} DraftJob;

static void build_shares(void *context, int begin, int end) {
    const DraftJob *job = context;
    for (int thread = begin; thread < end; thread++) {
        build_share(job->mesh, job->cells, job->count, thread);
    }
}

static void build_drafts(const NavMesh *mesh, const int *cells, int count) {
    int shares = min_int(mesh->settings.threads, count);
    parallel_for(mesh->threads,
                 (Loop){build_shares, &(DraftJob){mesh, cells, count}, 0, shares, 1});
}

static void count_areas(NavMesh *mesh, const Chunk *chunk, int change) {
    for (int area = 0; chunk != NULL && area < NAV_AREA_COUNT; area++) {
        mesh->chunks_with_area[area] += chunk->areas >> area & 1 ? change : 0;
    }
}

// Makes `chunk`, which may be NULL, the cell's own, and joins it to its neighbours.
static void install(NavMesh *mesh, int index, Chunk *chunk) {
    Cell *cell = &mesh->cells[index];
    if (cell->chunk != NULL) {
        ARRAY_PUSH(&mesh->spare_chunks, cell->chunk);
    }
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
}

static void commit_drafts(NavMesh *mesh) {
    mesh->revision++;
    for (int i = 0; i < mesh->drafted.count; i++) {
        int index = mesh->drafted.items[i];
        Cell *cell = &mesh->cells[index];
        if (cell->chunk == NULL) {
            ARRAY_PUSH(&mesh->built, index);
        }
        install(mesh, index, cell->draft);
        cell->draft = NULL;
    }
    mesh->drafted.count = 0;
    while (mesh->spare_chunks.count < SPARE_CHUNKS) {
        ARRAY_PUSH(&mesh->spare_chunks, chunk_create());
    }
}

void mesh_evict(NavMesh *mesh, int cell) {
    mesh->revision++;
    install(mesh, cell, NULL);
    int at = 0;
    while (mesh->built.items[at] != cell) {
        at++;
    }
    mesh->built.items[at] = mesh->built.items[--mesh->built.count];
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
        provide_draft(mesh, cells[i]);
    }
    build_drafts(mesh, cells, count);
    mesh->chunks_built += count;
    if (mesh->queue.count == 0) {
        commit_drafts(mesh);
    }
    return budget - count;
}

bool nav_mesh_update(NavMesh *mesh, int budget) {
    budget = work_on_queue(mesh, budget);
    if (mesh->queue.count > 0 || !mesh_is_streamed(mesh)) {
        return mesh->queue.count == 0;
    }
    bool finished = mesh_spiral(mesh, budget);
    work_on_queue(mesh, budget);
    return finished;
}

// Large worlds: chunks are built in rings round the agents, and the farthest are given up.
#include "nav/mesh/mesh.h"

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
    Box grid = {{0, 0}, {mesh->columns - 1, mesh->rows - 1}};
    return box_contains(grid, at) ? mesh_cell_index(mesh, at.x, at.y) : NO_CELL;
}

bool mesh_spiral(NavMesh *mesh, int budget) {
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

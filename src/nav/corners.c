// Numbering the corners as chunks come and go, and measuring angles about them.
#include "nav/corners.h"

// ---- Angles

int corner_half_turns_to(const MeshCorner *corner, const NavTriangle *through, Point point) {
    WallCorner walls = corner->walls;
    int64_t turn = orientation(corner->point, walls.ahead, point);
    if (!corner_winds(walls) && turn != 0) {
        return turn < 0;
    }
    int passed = 0;
    for (TriangleSide side = walls.wall; side.triangle != through; side = next_of_fan(side)) {
        passed = count_half_turns(passed, walls.ahead, side);
    }
    return passed + (passed % 2 == 0 ? turn < 0 : turn > 0);
}

float corner_angle_to(const MeshCorner *corner, int half_turns, Point point) {
    int64_t sine = llabs(orientation(corner->point, corner->walls.ahead, point));
    int64_t cosine = alignment(corner->point, corner->walls.ahead, point);
    return PI * (float)half_turns +
           trig_atan2((float)sine, (float)(half_turns % 2 == 0 ? cosine : -cosine));
}

Vec2d corner_direction(const MeshCorner *corner, float angle) {
    Vec2d ahead = vec2d_direction(vec2d_of(corner->point), vec2d_of(corner->walls.ahead));
    return vec2d_rotate(ahead, (double)trig_cos(angle), (double)trig_sin(angle));
}

// ---- Numbering

typedef void VertexTask(NavMesh *mesh, TriangleSide vertex);

// Every corner starts a wall. One that is shared with another chunk lies on a seam.
static void for_each_vertex(NavMesh *mesh, int cell, VertexTask *task) {
    const Chunk *chunk = mesh->cells[cell].chunk;
    for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
        for (TriangleSide side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (side_is_wall(side)) {
                task(mesh, side);
            }
        }
    }
    for (Border border = 0; border < BORDER_COUNT; border++) {
        int beyond = mesh_cell_beyond(mesh, cell, border);
        const Chunk *neighbour = beyond == NO_CELL ? NULL : mesh->cells[beyond].chunk;
        for (int i = 0; neighbour != NULL && i < neighbour->seams[border ^ 1].count; i++) {
            TriangleSide side = seam_side(neighbour->seams[border ^ 1].items[i]);
            task(mesh, side);
            task(mesh, side_next(side));
        }
    }
}

static void label_fan(NavMesh *mesh, TriangleSide wall, int number) {
    int winds = number != NO_NODE && corner_winds(mesh->corners.items[number].walls);
    for (TriangleSide side = wall; side.triangle != NULL; side = next_of_fan(side)) {
        NavTriangle *triangles = mesh->cells[side.triangle->cell].chunk->triangles.items;
        NavTriangle *triangle = &triangles[side.triangle - triangles];
        triangle->node[side.index] = number;
        triangle->winds = (uint8_t)((triangle->winds & ~(1 << side.index)) | winds << side.index);
    }
}

static void release_corner(NavMesh *mesh, TriangleSide vertex) {
    int number = node_at(vertex);
    if (number != NO_NODE) {
        label_fan(mesh, mesh->corners.items[number].walls.wall, NO_NODE);
        mesh->corners.items[number] = (MeshCorner){.made_at = mesh->revision};
        ARRAY_PUSH(&mesh->vacant_corners, number);
    }
}

static void number_corner(NavMesh *mesh, TriangleSide vertex) {
    WallCorner walls = node_at(vertex) == NO_NODE ? corner_at(vertex) : (WallCorner){0};
    if (walls.wall.triangle == NULL) {
        return;
    }
    MeshCorner corner = {walls, side_from(vertex), .made_at = mesh->revision};
    corner.span = corner_angle_to(&corner, walls.half_turns, walls.behind);
    IntArray *vacant = &mesh->vacant_corners;
    int number =
        vacant->count > 0 ? vacant->items[--vacant->count] : ARRAY_PUSH(&mesh->corners, corner);
    mesh->corners.items[number] = corner;
    label_fan(mesh, walls.wall, number);
}

void corners_release(NavMesh *mesh, int cell) {
    for_each_vertex(mesh, cell, release_corner);
}

void corners_number(NavMesh *mesh, int cell) {
    for_each_vertex(mesh, cell, number_corner);
    ARRAY_RESERVE(&mesh->vacant_corners, mesh->corners.capacity);
}

// ---- Stamps

bool view_stamp_renew(ViewStamp *stamp, const NavMesh *mesh, int corner) {
    if (stamp->revision < mesh->corners.items[corner].made_at) {
        return false;
    }
    Box2i cells = mesh_cells_under(mesh, stamp->box);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            if (mesh->cells[mesh_cell_index(mesh, column, row)].changed_at > stamp->revision) {
                return false;
            }
        }
    }
    stamp->revision = mesh->revision;
    return true;
}

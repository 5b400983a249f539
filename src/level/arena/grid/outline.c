// The walk takes place on a finer grid, whose even cells are the posts and whose odd cells are the
// spaces between them. No two of its wall cells touch only at a corner, so the way is never in
// doubt.
#include "level/arena/grid/outline.h"

#include <assert.h>

enum { EAST = 0, DIRECTIONS = 4 };

// Corner (c, r) is the one with the least x and z of cell (c, r). Leaving a corner in each
// direction, STEPS gives the next corner and INNER the cell that lies on the wall's side.
static const Cell STEPS[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const Cell INNER[DIRECTIONS] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};

typedef struct Tracer {
    const CellGrid *grid;
    float thickness; // m
    CellGrid fine;
    bool *walked; // Whether a walk has gone east from each fine cell's corner.
} Tracer;

static CellGrid refine(const CellGrid *grid) {
    CellGrid fine = cell_grid_create(2 * grid->side - 1, grid->cell_size / 2);
    for (int row = 0; row < fine.side; row++) {
        const bool *above = &grid->walls[row / 2 * grid->side];
        const bool *below = &grid->walls[(row + 1) / 2 * grid->side];
        for (int column = 0; column < fine.side; column++) {
            int left = column / 2;
            int right = (column + 1) / 2;
            fine.walls[row * fine.side + column] =
                above[left] && above[right] && below[left] && below[right];
        }
    }
    return fine;
}

// An edge of the outline has wall on its inner side and none on the other.
static bool is_edge(const Tracer *tracer, Cell corner, int direction) {
    Cell outer = INNER[wrap_int(direction - 1, DIRECTIONS)];
    return cell_grid_is_wall(&tracer->fine, cell_add(corner, INNER[direction])) &&
           !cell_grid_is_wall(&tracer->fine, cell_add(corner, outer));
}

static Vec2 corner_place(const Tracer *tracer, Cell corner) {
    Vec2 post = cell_grid_centre(tracer->grid, (Cell){corner.column / 2, corner.row / 2});
    Vec2 side = {(float)(corner.column % 2) - 0.5F, (float)(corner.row % 2) - 0.5F};
    return vec2_add_scaled(post, side, tracer->thickness);
}

// Keeps a hand on the wall until it is back at the start, and notes each corner where it turns.
static void walk_ring(Tracer *tracer, Cell start, WallOutline *outline) {
    int points_before = outline->points.count;
    Cell corner = start;
    int direction = EAST;
    do {
        if (direction == EAST) {
            tracer->walked[corner.row * tracer->fine.side + corner.column] = true;
        }
        corner = cell_add(corner, STEPS[direction]);
        if (!is_edge(tracer, corner, direction)) {
            ARRAY_PUSH(&outline->points, corner_place(tracer, corner));
            int inward = wrap_int(direction + 1, DIRECTIONS);
            direction =
                is_edge(tracer, corner, inward) ? inward : wrap_int(direction - 1, DIRECTIONS);
        }
    } while (corner.column != start.column || corner.row != start.row);
    ARRAY_PUSH(&outline->ring_sizes, outline->points.count - points_before);
}

WallOutlines outlines_trace(const CellGrid *grid, float thickness) {
    assert(thickness > 0 && thickness < grid->cell_size);
    Tracer tracer = {grid, thickness, refine(grid)};
    int side = tracer.fine.side;
    int cell_count = side * side;
    tracer.walked = NEW(bool, cell_count);
    int *patches = NEW(int, grid->side * grid->side);
    int *outline_numbers = NEW(int, cell_grid_label(grid, patches)); // By patch, from 1.
    WallOutlines outlines = {0};
    for (int i = 0; i < cell_count; i++) {
        Cell corner = {i % side, i / side};
        if (tracer.fine.walls[i] && !tracer.walked[i] && is_edge(&tracer, corner, EAST)) {
            int *number =
                &outline_numbers[patches[corner.row / 2 * grid->side + corner.column / 2]];
            if (*number == 0) {
                ARRAY_PUSH(&outlines, (WallOutline){0});
                *number = outlines.count;
            }
            walk_ring(&tracer, corner, &outlines.items[*number - 1]);
        }
    }
    free(outline_numbers);
    free(patches);
    free(tracer.walked);
    cell_grid_free(&tracer.fine);
    return outlines;
}

void outlines_free(WallOutlines *outlines) {
    for (int i = 0; i < outlines->count; i++) {
        ARRAY_FREE(&outlines->items[i].points);
        ARRAY_FREE(&outlines->items[i].ring_sizes);
    }
    ARRAY_FREE(outlines);
}

WallFace outline_face(const WallOutline *outline, int point) {
    const int *ring_size = outline->ring_sizes.items;
    int first = 0;
    while (first + *ring_size <= point) {
        first += *ring_size++;
    }
    int next = first + (point - first + 1) % *ring_size;
    return (WallFace){outline->points.items[point], outline->points.items[next]};
}

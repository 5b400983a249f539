#include "level/arena/grid/cell_grid.h"

enum { UNLABELLED = -1 };

CellGrid cell_grid_create(int side, float cell_size) {
    int cell_count = side * side;
    return (CellGrid){.side = side, .cell_size = cell_size, .walls = NEW(bool, cell_count)};
}

void cell_grid_free(CellGrid *grid) {
    free(grid->walls);
    *grid = (CellGrid){0};
}

static bool is_inside(const CellGrid *grid, Cell cell) {
    return cell.column >= 0 && cell.column < grid->side && cell.row >= 0 && cell.row < grid->side;
}

bool cell_grid_is_wall(const CellGrid *grid, Cell cell) {
    return is_inside(grid, cell) && grid->walls[cell.row * grid->side + cell.column];
}

void cell_grid_fill(CellGrid *grid, Cell first, Cell last, bool wall) {
    for (int row = first.row; row <= last.row; row++) {
        for (int column = first.column; column <= last.column; column++) {
            grid->walls[row * grid->side + column] = wall;
        }
    }
}

static float middle(const CellGrid *grid) {
    return (float)(grid->side - 1) / 2;
}

Vec2 cell_grid_centre(const CellGrid *grid, Cell cell) {
    Vec2 cells = {(float)cell.column - middle(grid), (float)cell.row - middle(grid)};
    return vec2_scale(cells, grid->cell_size);
}

Cell cell_grid_cell_at(const CellGrid *grid, Vec2 place) {
    return (Cell){(int)roundf(place.x / grid->cell_size + middle(grid)),
                  (int)roundf(place.y / grid->cell_size + middle(grid))};
}

// The last wall cell from this one on, in the direction of a step.
static Cell run_end(const CellGrid *grid, Cell cell, Cell step) {
    while (cell_grid_is_wall(grid, cell_add(cell, step))) {
        cell = cell_add(cell, step);
    }
    return cell;
}

static void add_runs_from(const CellGrid *grid, Cell cell, WallRuns *runs) {
    const Cell steps[] = {{1, 0}, {0, 1}};
    bool alone = true;
    for (int i = 0; i < COUNT_OF(steps); i++) {
        bool before =
            cell_grid_is_wall(grid, (Cell){cell.column - steps[i].column, cell.row - steps[i].row});
        bool after = cell_grid_is_wall(grid, cell_add(cell, steps[i]));
        if (after && !before) {
            ARRAY_PUSH(runs, (WallRun){cell, run_end(grid, cell, steps[i])});
        }
        alone = alone && !before && !after;
    }
    if (alone) {
        ARRAY_PUSH(runs, (WallRun){cell, cell});
    }
}

WallRuns cell_grid_wall_runs(const CellGrid *grid) {
    WallRuns runs = {0};
    for (int i = 0; i < grid->side * grid->side; i++) {
        if (grid->walls[i]) {
            add_runs_from(grid, (Cell){i % grid->side, i / grid->side}, &runs);
        }
    }
    return runs;
}

// Spreads the label of the cell on the stack to all like cells that join it.
static void flood(const CellGrid *grid, IntArray *stack, int *patches) {
    const Cell steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    while (stack->count > 0) {
        int from = stack->items[--stack->count];
        for (int i = 0; i < COUNT_OF(steps); i++) {
            Cell cell = {from % grid->side + steps[i].column, from / grid->side + steps[i].row};
            int to = cell.row * grid->side + cell.column;
            if (is_inside(grid, cell) && patches[to] == UNLABELLED &&
                grid->walls[to] == grid->walls[from]) {
                patches[to] = patches[from];
                ARRAY_PUSH(stack, to);
            }
        }
    }
}

int cell_grid_label(const CellGrid *grid, int *patches) {
    int cell_count = grid->side * grid->side;
    for (int i = 0; i < cell_count; i++) {
        patches[i] = UNLABELLED;
    }
    IntArray stack = {0};
    int count = 0;
    for (int i = 0; i < cell_count; i++) {
        if (patches[i] == UNLABELLED) {
            patches[i] = count++;
            ARRAY_PUSH(&stack, i);
            flood(grid, &stack, patches);
        }
    }
    ARRAY_FREE(&stack);
    return count;
}

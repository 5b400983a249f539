#include "nav/crowd/point_grid.h"

#include <assert.h>

// Keeps a cell's number within an int, wherever the point is.
static const float FARTHEST_CELL = 1e9F;

static int cell_of(const PointGrid *grid, float coordinate) {
    float cells = clamp_float(coordinate * grid->cells_per_metre, -FARTHEST_CELL, FARTHEST_CELL);
    int truncated = (int)cells;
    return truncated - (cells < (float)truncated);
}

static int wrap_cell(const PointGrid *grid, int cell) {
    return cell & (grid->side - 1);
}

static int slot_of(const PointGrid *grid, Vec2 position) {
    return wrap_cell(grid, cell_of(grid, position.y)) * grid->side +
           wrap_cell(grid, cell_of(grid, position.x));
}

void point_grid_add(PointGrid *grid, Vec2 position, int id) {
    point_grid_add_tagged(grid, (GridPoint){position, id, UINT32_MAX});
}

void point_grid_add_tagged(PointGrid *grid, GridPoint point) {
    ARRAY_PUSH(&grid->added, point);
}

// Count the points in each slot, sum the counts to find where each slot ends, then deal them out.
static void sort_by_slot(PointGrid *grid) {
    int *starts = grid->starts.items;
    memset(starts, 0, (size_t)grid->starts.count * sizeof *starts);
    for (int i = 0; i < grid->added.count; i++) {
        grid->slots.items[i] = slot_of(grid, grid->added.items[i].position);
        starts[grid->slots.items[i]]++;
    }
    for (int slot = 1; slot < grid->starts.count; slot++) {
        starts[slot] += starts[slot - 1];
    }
    for (int i = grid->added.count - 1; i >= 0; i--) {
        grid->filed.items[--starts[grid->slots.items[i]]] = grid->added.items[i];
    }
}

void point_grid_build(PointGrid *grid, float cell_size) {
    assert(cell_size > 0);
    grid->cells_per_metre = 1 / cell_size;
    grid->side = 1;
    while (grid->side * grid->side < grid->added.count) {
        grid->side *= 2;
    }
    ARRAY_RESIZE(&grid->starts, grid->side * grid->side + 1);
    ARRAY_RESIZE(&grid->slots, grid->added.count);
    ARRAY_RESIZE(&grid->filed, grid->added.count);
    sort_by_slot(grid);
    grid->added.count = 0;
}

typedef struct Search {
    Vec2 centre;
    float reach_squared; // Shrinks to the farthest point kept, once the list is full.
    uint32_t tags;
    int most;
    Nearest *nearest;
} Search;

static void keep_in_order(Search *search, int id, float distance_squared) {
    Nearest *nearest = search->nearest;
    nearest->count = min_int(nearest->count + 1, search->most);
    int place = nearest->count - 1;
    for (; place > 0 && nearest->distances_squared[place - 1] > distance_squared; place--) {
        nearest->ids[place] = nearest->ids[place - 1];
        nearest->distances_squared[place] = nearest->distances_squared[place - 1];
    }
    nearest->ids[place] = id;
    nearest->distances_squared[place] = distance_squared;
    if (nearest->count == search->most) {
        search->reach_squared = nearest->distances_squared[search->most - 1];
    }
}

static void search_slots(const PointGrid *grid, int first_slot, int slot_count, Search *search) {
    int end = grid->starts.items[first_slot + slot_count];
    for (int i = grid->starts.items[first_slot]; i < end; i++) {
        if ((grid->filed.items[i].tags & search->tags) == 0) {
            continue;
        }
        Vec2 offset = vec2_sub(grid->filed.items[i].position, search->centre);
        float distance_squared = vec2_dot(offset, offset);
        if (distance_squared < search->reach_squared) {
            keep_in_order(search, grid->filed.items[i].id, distance_squared);
        }
    }
}

void point_grid_nearest(const PointGrid *grid, Vec2 centre, float range, int most,
                        Nearest *nearest) {
    point_grid_nearest_tagged(grid, centre, range, UINT32_MAX, most, nearest);
}

void point_grid_nearest_tagged(const PointGrid *grid, Vec2 centre, float range, uint32_t tags,
                               int most, Nearest *nearest) {
    assert(most > 0 && most <= MOST_NEAREST);
    Search search = {centre, square(range), tags, most, nearest};
    nearest->count = 0;
    int left = cell_of(grid, centre.x - range);
    int top = cell_of(grid, centre.y - range);
    int columns = min_int(cell_of(grid, centre.x + range) - left + 1, grid->side);
    int rows = min_int(cell_of(grid, centre.y + range) - top + 1, grid->side);
    int first_column = wrap_cell(grid, left);
    int before_wrap = min_int(columns, grid->side - first_column);
    for (int row = top; row < top + rows; row++) {
        int row_start = wrap_cell(grid, row) * grid->side;
        search_slots(grid, row_start + first_column, before_wrap, &search);
        search_slots(grid, row_start, columns - before_wrap, &search);
    }
}

void point_grid_free(PointGrid *grid) {
    ARRAY_FREE(&grid->added);
    ARRAY_FREE(&grid->filed);
    ARRAY_FREE(&grid->slots);
    ARRAY_FREE(&grid->starts);
}

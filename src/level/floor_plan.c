// A floor plan by binary space partitioning, its doors by a spanning tree, and its wall outlines by
// contour tracing.
#include "level/floor_plan.h"

#include <assert.h>

// ---- The grid

enum { UNLABELLED = -1, EAST = 0, DIRECTIONS = 4 };

// The step to the next cell in each direction. The first two go forward along x and z.
static const Cell STEPS[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static Cell cell_add(Cell a, Cell b) {
    return (Cell){a.column + b.column, a.row + b.row};
}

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

Vec2 cell_grid_centre(const CellGrid *grid, Cell cell) {
    float middle = (float)(grid->side - 1) / 2;
    Vec2 cells = {(float)cell.column - middle, (float)cell.row - middle};
    return vec2_scale(cells, grid->cell_size);
}

// The last wall cell from this one on, in the direction of a step.
static Cell run_end(const CellGrid *grid, Cell cell, Cell step) {
    while (cell_grid_is_wall(grid, cell_add(cell, step))) {
        cell = cell_add(cell, step);
    }
    return cell;
}

static void add_runs_from(const CellGrid *grid, Cell cell, WallRuns *runs) {
    bool alone = true;
    for (int i = 0; i < DIRECTIONS / 2; i++) {
        bool before = cell_grid_is_wall(grid, cell_add(cell, STEPS[i + DIRECTIONS / 2]));
        bool after = cell_grid_is_wall(grid, cell_add(cell, STEPS[i]));
        if (after && !before) {
            ARRAY_PUSH(runs, (WallRun){cell, run_end(grid, cell, STEPS[i])});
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

// A flood fill: spreads the label of the cell on the stack to all like cells that join it.
static void flood(const CellGrid *grid, IntArray *stack, int *components) {
    while (stack->count > 0) {
        int from = stack->items[--stack->count];
        for (int i = 0; i < DIRECTIONS; i++) {
            Cell cell = {from % grid->side + STEPS[i].column, from / grid->side + STEPS[i].row};
            int to = cell.row * grid->side + cell.column;
            if (is_inside(grid, cell) && components[to] == UNLABELLED &&
                grid->walls[to] == grid->walls[from]) {
                components[to] = components[from];
                ARRAY_PUSH(stack, to);
            }
        }
    }
}

int cell_grid_label(const CellGrid *grid, int *components) {
    int cell_count = grid->side * grid->side;
    for (int i = 0; i < cell_count; i++) {
        components[i] = UNLABELLED;
    }
    IntArray stack = {0};
    int count = 0;
    for (int i = 0; i < cell_count; i++) {
        if (components[i] == UNLABELLED) {
            components[i] = count++;
            ARRAY_PUSH(&stack, i);
            flood(grid, &stack, components);
        }
    }
    ARRAY_FREE(&stack);
    return count;
}

// ---- Rooms and doors
// Binary space partitioning: the largest room is cut in two until there are enough.

// The cells of wall that stay at each end of a stretch with a door in it.
enum { JAMB = 2 };

// Of the doors that are not needed to reach a room.
#define NARROW_FRACTION 0.6F

static int width_of(Room room) {
    return room.last.column - room.first.column;
}

static int depth_of(Room room) {
    return room.last.row - room.first.row;
}

static int capacity_of(Room room) {
    return (width_of(room) / MIN_ROOM_CELLS) * (depth_of(room) / MIN_ROOM_CELLS);
}

int floor_plan_capacity(int side) {
    return capacity_of((Room){{0, 0}, {side - 1, side - 1}});
}

static int largest_divisible_room(const FloorPlan *plan) {
    int largest = 0;
    int largest_area = 0;
    for (int i = 0; i < plan->rooms.count; i++) {
        Room room = plan->rooms.items[i];
        if (capacity_of(room) > 1 && width_of(room) * depth_of(room) > largest_area) {
            largest = i;
            largest_area = width_of(room) * depth_of(room);
        }
    }
    return largest;
}

// Cuts across the longer side, `offset` cells along it.
static void cut(Room room, int offset, Room halves[2]) {
    halves[0] = halves[1] = room;
    if (width_of(room) >= depth_of(room)) {
        halves[0].last.column = halves[1].first.column = room.first.column + offset;
    } else {
        halves[0].last.row = halves[1].first.row = room.first.row + offset;
    }
}

// A cut at a random place may waste room for `spare` rooms. If it would waste more it moves to a
// whole number of smallest rooms, which wastes none.
static void divide_largest_room(FloorPlan *plan, int *spare, Random *random) {
    int index = largest_divisible_room(plan);
    Room room = plan->rooms.items[index];
    int leeway = max_int(width_of(room), depth_of(room)) - 2 * MIN_ROOM_CELLS;
    int offset = MIN_ROOM_CELLS + random_below(random, leeway + 1);
    Room halves[2];
    cut(room, offset, halves);
    int waste = capacity_of(room) - capacity_of(halves[0]) - capacity_of(halves[1]);
    if (waste > *spare) {
        cut(room, offset - offset % MIN_ROOM_CELLS, halves);
    } else {
        *spare -= waste;
    }
    plan->rooms.items[index] = halves[0];
    ARRAY_PUSH(&plan->rooms, halves[1]);
}

static void draw_walls(CellGrid *grid, Room room) {
    cell_grid_fill(grid, room.first, room.last, true);
    cell_grid_fill(grid, (Cell){room.first.column + 1, room.first.row + 1},
                   (Cell){room.last.column - 1, room.last.row - 1}, false);
}

// Lists, in a random order, each stretch of wall that two rooms share and a door would fit in.
static void list_shared_walls(FloorPlan *plan, Random *random) {
    for (int i = 0; i < plan->rooms.count; i++) {
        for (int j = 0; j < i; j++) {
            Room a = plan->rooms.items[i];
            Room b = plan->rooms.items[j];
            Room shared = {
                {max_int(a.first.column, b.first.column), max_int(a.first.row, b.first.row)},
                {min_int(a.last.column, b.last.column), min_int(a.last.row, b.last.row)}};
            if (min_int(width_of(shared), depth_of(shared)) == 0 &&
                width_of(shared) + depth_of(shared) + 1 >= WIDE_DOOR + 2 * JAMB) {
                Door door = {shared.first, shared.last, {i, j}};
                ARRAY_PUSH(&plan->doors, door);
                int place = random_below(random, plan->doors.count);
                ARRAY_LAST(&plan->doors) = plan->doors.items[place];
                plan->doors.items[place] = door;
            }
        }
    }
}

// Shrinks a door from its whole stretch of wall to its own width.
static void place_door(Door *door, Random *random) {
    bool along_x = door->first.row == door->last.row;
    int *first = along_x ? &door->first.column : &door->first.row;
    int *last = along_x ? &door->last.column : &door->last.row;
    int width = door->narrow ? NARROW_DOOR : WIDE_DOOR;
    *first += JAMB + random_below(random, *last - *first + 2 - width - 2 * JAMB);
    *last = *first + width - 1;
}

static int find_root(const int *parents, int room) {
    while (parents[room] != room) {
        room = parents[room];
    }
    return room;
}

// Kruskal, "On the shortest spanning subtree of a graph and the traveling salesman problem", 1956.
// A door is wide if its two rooms are not yet joined by wide doors.
static void open_doors(FloorPlan *plan, CellGrid *grid, Random *random) {
    int *parents = NEW(int, plan->rooms.count);
    for (int i = 0; i < plan->rooms.count; i++) {
        parents[i] = i;
    }
    for (int i = 0; i < plan->doors.count; i++) {
        Door *door = &plan->doors.items[i];
        int a = find_root(parents, door->rooms[0]);
        int b = find_root(parents, door->rooms[1]);
        parents[a] = b;
        door->narrow = a == b && random_chance(random, NARROW_FRACTION);
        place_door(door, random);
        cell_grid_fill(grid, door->first, door->last, false);
    }
    free(parents);
}

FloorPlan floor_plan_draw(CellGrid *grid, int room_count, Random *random) {
    int spare = floor_plan_capacity(grid->side) - room_count;
    assert(room_count > 0 && spare >= 0);
    FloorPlan plan = {0};
    ARRAY_PUSH(&plan.rooms, (Room){{0, 0}, {grid->side - 1, grid->side - 1}});
    while (plan.rooms.count < room_count) {
        divide_largest_room(&plan, &spare, random);
    }
    for (int i = 0; i < plan.rooms.count; i++) {
        draw_walls(grid, plan.rooms.items[i]);
    }
    list_shared_walls(&plan, random);
    open_doors(&plan, grid, random);
    return plan;
}

void floor_plan_free(FloorPlan *plan) {
    ARRAY_FREE(&plan->rooms);
    ARRAY_FREE(&plan->doors);
}

// ---- Wall outlines
// The walk takes place on a finer grid, whose even cells are the posts and whose odd cells are the
// spaces between them. No two of its wall cells touch only at a corner, so the way is never in
// doubt.

// Corner (c, r) is the one with the least x and z of cell (c, r). Leaving a corner in each
// direction, STEPS gives the next corner and INNER the cell that lies on the wall's side.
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

// Follows the wall until it is back at the start, and notes each corner where it turns.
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
    int *components = NEW(int, grid->side * grid->side);
    int *outline_numbers = NEW(int, cell_grid_label(grid, components)); // By component, from 1.
    WallOutlines outlines = {0};
    for (int i = 0; i < cell_count; i++) {
        Cell corner = {i % side, i / side};
        if (tracer.fine.walls[i] && !tracer.walked[i] && is_edge(&tracer, corner, EAST)) {
            int *number =
                &outline_numbers[components[corner.row / 2 * grid->side + corner.column / 2]];
            if (*number == 0) {
                ARRAY_PUSH(&outlines, (WallOutline){0});
                *number = outlines.count;
            }
            walk_ring(&tracer, corner, &outlines.items[*number - 1]);
        }
    }
    free(outline_numbers);
    free(components);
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

#include "level/arena/grid/floor_plan.h"

#include <assert.h>

// The cells of wall that stay at each end of a stretch with a door in it.
enum { JAMB = 2 };

// Of the doors that are not needed to reach a room.
static const float NARROW_SHARE = 0.6F;

static int width_of(Room room) {
    return room.last.column - room.first.column;
}

static int depth_of(Room room) {
    return room.last.row - room.first.row;
}

static int capacity_of(Room room) {
    return (width_of(room) / SMALLEST_ROOM) * (depth_of(room) / SMALLEST_ROOM);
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
    int play = max_int(width_of(room), depth_of(room)) - 2 * SMALLEST_ROOM;
    int offset = SMALLEST_ROOM + random_below(random, play + 1);
    Room halves[2];
    cut(room, offset, halves);
    int waste = capacity_of(room) - capacity_of(halves[0]) - capacity_of(halves[1]);
    if (waste > *spare) {
        cut(room, offset - offset % SMALLEST_ROOM, halves);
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

static int group_of(const int *joined_to, int room) {
    while (joined_to[room] != room) {
        room = joined_to[room];
    }
    return room;
}

// Kruskal's spanning tree: a door is wide if its two rooms are not yet joined by wide doors.
static void open_doors(FloorPlan *plan, CellGrid *grid, Random *random) {
    int *joined_to = NEW(int, plan->rooms.count);
    for (int i = 0; i < plan->rooms.count; i++) {
        joined_to[i] = i;
    }
    for (int i = 0; i < plan->doors.count; i++) {
        Door *door = &plan->doors.items[i];
        int a = group_of(joined_to, door->rooms[0]);
        int b = group_of(joined_to, door->rooms[1]);
        joined_to[a] = b;
        door->narrow = a == b && random_chance(random, NARROW_SHARE);
        place_door(door, random);
        cell_grid_fill(grid, door->first, door->last, false);
    }
    free(joined_to);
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

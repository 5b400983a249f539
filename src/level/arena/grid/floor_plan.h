// Divides a grid into rooms, and joins them with doors so that every room can be reached.
#pragma once

#include "base/random.h"
#include "level/arena/grid/cell_grid.h"

enum {
    SMALLEST_ROOM = 12, // Cells from one wall to the next.
    WIDE_DOOR = 4,      // Cells left open.
    NARROW_DOOR = 1,
};

// Its corners are cells of the walls round it, which it shares with its neighbours.
typedef struct Room {
    Cell first, last;
} Room;

typedef struct Door {
    Cell first, last; // The cells left open.
    int rooms[2];
    bool narrow; // Every room can be reached by wide doors alone.
} Door;

typedef struct FloorPlan {
    ARRAY(Room) rooms;
    ARRAY(Door) doors;
} FloorPlan;

// The most rooms that a grid with this many cells a side can be divided into.
int floor_plan_capacity(int side);

// Draws the walls on an empty grid, which must have the capacity.
FloorPlan floor_plan_draw(CellGrid *grid, int room_count, Random *random);
void floor_plan_free(FloorPlan *plan);

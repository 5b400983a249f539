#include "level/arena.h"
#include "support/test.h"

static int index_at(const CellGrid *grid, Vec3 place) {
    float middle = (float)(grid->side - 1) / 2;
    Cell cell = {(int)roundf(place.x / grid->cell_size + middle),
                 (int)roundf(place.z / grid->cell_size + middle)};
    return cell.row * grid->side + cell.column;
}

static int count_walls(const CellGrid *grid) {
    int count = 0;
    for (int i = 0; i < grid->side * grid->side; i++) {
        count += grid->walls[i];
    }
    return count;
}

// With the narrow doors bricked up, all floor is still one patch, and each spot stands on it.
static void check_reach(Arena *arena) {
    CellGrid *grid = &arena->grid;
    for (int i = 0; i < arena->plan.doors.count; i++) {
        const Door *door = &arena->plan.doors.items[i];
        cell_grid_fill(grid, door->first, door->last, door->narrow);
    }
    int *components = NEW(int, grid->side * grid->side);
    cell_grid_label(grid, components);
    int floor = components[grid->side + 1];
    for (int i = 0; i < grid->side * grid->side; i++) {
        ASSERT_THAT(grid->walls[i] || components[i] == floor, "seed %d: floor is cut off",
                    (int)arena->seed);
    }
    for (int kind = MARKER_HAZARD; kind < MARKER_KIND_COUNT; kind++) {
        for (int i = 0; kind != MARKER_CRATE && i < arena->markers[kind].count; i++) {
            const ArenaMarker *spot = &arena->markers[kind].items[i];
            ASSERT_THAT(components[index_at(grid, spot->position)] == floor &&
                            arena_room_at(arena, spot->position) == spot->room,
                        "seed %d: a spot of kind %d is out of reach", (int)arena->seed, kind);
        }
    }
    free(components);
}

// The largest enemy fits in each gate, and no craft starts in a hazard or a crate.
static void check_room_to_start(const Arena *arena) {
    for (int i = 0; i < arena->markers[MARKER_GATE].count; i++) {
        Vec3 gate = arena->markers[MARKER_GATE].items[i].position;
        for (int bar = 0; bar < arena->bars.count; bar++) {
            Aabb box = arena->bars.items[bar];
            ASSERT_THAT(vec3_distance(gate, vec3_max(box.min, vec3_min(gate, box.max))) > 5,
                        "seed %d: a gate is cramped", (int)arena->seed);
        }
    }
    for (int i = 0; i < arena->markers[MARKER_WAYPOINT].count; i++) {
        Vec3 start = arena->markers[MARKER_WAYPOINT].items[i].position;
        ASSERT_THAT(arena_marker_at(arena, MARKER_HAZARD, start) < 0 &&
                        arena_marker_at(arena, MARKER_CRATE, start) < 0 &&
                        arena_marker_at(arena, MARKER_WAYPOINT, start) == i,
                    "seed %d: a start is taken", (int)arena->seed);
    }
}

// Posts, the bars between two, and the fillings among four.
static double wall_area(const CellGrid *grid, double thickness) {
    double space = grid->cell_size - thickness;
    double area = 0;
    for (int i = 0; i < grid->side * grid->side; i++) {
        Cell cell = {i % grid->side, i / grid->side};
        if (grid->walls[i]) {
            bool east = cell_grid_is_wall(grid, (Cell){cell.column + 1, cell.row});
            bool south = cell_grid_is_wall(grid, (Cell){cell.column, cell.row + 1});
            bool beyond = cell_grid_is_wall(grid, (Cell){cell.column + 1, cell.row + 1});
            area += thickness * thickness + (east + south) * thickness * space +
                    (east && south && beyond) * space * space;
        }
    }
    return area;
}

// Notes, in each row that a face crosses, the first cell beyond it.
static void mark_crossings(const CellGrid *grid, WallFace face, int *crossings) {
    for (int row = 0; face.from.x == face.to.x && row < grid->side; row++) {
        Vec2 first = cell_grid_centre(grid, (Cell){0, row});
        int column = (int)ceilf((face.from.x - first.x) / grid->cell_size);
        if ((face.from.y < first.y) != (face.to.y < first.y) && column < grid->side) {
            crossings[row * grid->side + column] += face.to.y < face.from.y ? 1 : -1;
        }
    }
}

// The outlines wind once round each wall cell's centre and never round another, and have its area.
static void check_outlines(const CellGrid *grid, const WallOutlines *outlines, float thickness) {
    int *crossings = NEW(int, grid->side * grid->side);
    double area = 0;
    for (int wall = 0; wall < outlines->count; wall++) {
        for (int i = 0; i < outlines->items[wall].points.count; i++) {
            WallFace face = outline_face(&outlines->items[wall], i);
            area += vec2_cross(face.from, face.to) / 2;
            mark_crossings(grid, face, crossings);
        }
    }
    for (int i = 0, winding = 0; i < grid->side * grid->side; i++) {
        winding = crossings[i] + (i % grid->side == 0 ? 0 : winding);
        ASSERT_THAT(winding == grid->walls[i], "cell %d is wound round %d times", i, winding);
    }
    ASSERT_NEAR(area, wall_area(grid, thickness), 1e-3);
    free(crossings);
}

PROPERTY(a_thousand_levels_are_reachable_and_outlined_exactly, 4) {
    for (uint64_t seed = 250 * SEED; seed < 250 * (SEED + 1); seed++) {
        Error error;
        Arena *arena = arena_generate((ArenaSize){0}, seed, &error);
        ASSERT_THAT(arena->plan.rooms.count == 9, "too few rooms");
        ASSERT_THAT(8 * arena->walls.count < count_walls(&arena->grid), "too many colliders");
        ASSERT_THAT(
            arena->markers[MARKER_SHELTER].count > 0 && arena->markers[MARKER_HAZARD].count >= 3 &&
                arena->markers[MARKER_COVER].count > 0 && arena->markers[MARKER_CRATE].count > 0,
            "seed %d is bare", (int)seed);
        check_outlines(&arena->grid, &arena->walls, ARENA_WALL_THICKNESS);
        check_room_to_start(arena);
        check_reach(arena);
        arena_destroy(arena);
    }
}

PROPERTY(any_scatter_of_walls_is_outlined_exactly, 10) {
    Random random = random_seeded(SEED);
    CellGrid grid = cell_grid_create(20, 2);
    for (int i = 0; i < 400; i++) {
        grid.walls[i] = random_chance(&random, 0.1F * (float)(SEED + 1));
    }
    WallOutlines outlines = outlines_trace(&grid, 0.5F);
    check_outlines(&grid, &outlines, 0.5F);
    outlines_free(&outlines);
    cell_grid_free(&grid);
}

TEST(a_closed_room_is_one_wall_with_an_outer_and_an_inner_ring) {
    CellGrid grid = cell_grid_create(9, 2);
    cell_grid_fill(&grid, (Cell){0, 0}, (Cell){8, 8}, true);
    cell_grid_fill(&grid, (Cell){1, 1}, (Cell){7, 7}, false);
    WallOutlines outlines = outlines_trace(&grid, 1);
    ck_assert_int_eq(outlines.count, 1);
    ck_assert_int_eq(outlines.items[0].ring_sizes.count, 2);
    ck_assert_int_eq(outlines.items[0].points.count, 8);
    ck_assert_float_eq(fabsf(outlines.items[0].points.items[0].x), 8.5F);
    ck_assert_float_eq(fabsf(outlines.items[0].points.items[4].x), 7.5F);
    outlines_free(&outlines);
    cell_grid_free(&grid);
}

PROPERTY(a_level_holds_all_the_rooms_that_fit_and_refuses_one_more, 10) {
    Error error;
    Arena *arena = arena_generate((ArenaSize){200, 9}, SEED, &error);
    ck_assert_int_eq(arena->plan.rooms.count, 9);
    check_reach(arena);
    arena_destroy(arena);
    ck_assert_ptr_null(arena_generate((ArenaSize){200, 10}, SEED, &error));
    ASSERT_CONTAINS(error.message, "200 m across is too small for 10 rooms");
    ck_assert_ptr_null(arena_generate((ArenaSize){59, 0}, SEED, &error));
    ASSERT_CONTAINS(error.message, "too small for 1 room:");
}

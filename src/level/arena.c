// Generates an arena from a seed, furnishes its rooms, and answers questions about it.
#include "level/arena.h"

// ---- Rooms, doors and markers

Aabb arena_room_bounds(const Arena *arena, int room) {
    const Room *cells = &arena->plan.rooms.items[room];
    return (Aabb){vec3_from_plan(cell_grid_centre(&arena->grid, cells->first), 0),
                  vec3_from_plan(cell_grid_centre(&arena->grid, cells->last), ARENA_WALL_HEIGHT)};
}

int arena_room_at(const Arena *arena, Vec3 place) {
    for (int room = 0; room < arena->plan.rooms.count; room++) {
        if (aabb_contains(arena_room_bounds(arena, room), (Vec3){place.x, 0, place.z})) {
            return room;
        }
    }
    return -1;
}

Vec3 arena_door_centre(const Arena *arena, const Door *door) {
    Vec2 first = cell_grid_centre(&arena->grid, door->first);
    return vec3_from_plan(vec2_lerp(first, cell_grid_centre(&arena->grid, door->last), 0.5F), 0);
}

Vec3 arena_door_along(const Arena *arena, const Door *door) {
    Cell beside = {door->first.column - 1, door->first.row};
    return cell_grid_is_wall(&arena->grid, beside) ? VEC3_RIGHT : VEC3_FORWARD;
}

Aabb arena_roof(const ArenaMarker *shelter) {
    Vec3 centre =
        vec3_add_scaled(shelter->position, VEC3_UP, ARENA_WALL_HEIGHT + ROOF_THICKNESS / 2);
    return aabb_around(centre, (Vec3){SHELTER_EDGE / 2, ROOF_THICKNESS / 2, SHELTER_EDGE / 2});
}

bool arena_is_sheltered(const Arena *arena, Vec3 place) {
    const ArenaMarkers *shelters = &arena->markers[MARKER_SHELTER];
    for (int i = 0; i < shelters->count; i++) {
        Aabb below = arena_roof(&shelters->items[i]);
        below.min.y = -INFINITY;
        if (aabb_contains(below, place)) {
            return true;
        }
    }
    return false;
}

int arena_marker_at(const Arena *arena, MarkerKind kind, Vec3 place) {
    for (int i = 0; i < arena->markers[kind].count; i++) {
        const ArenaMarker *marker = &arena->markers[kind].items[i];
        if (vec2_distance(vec3_to_plan(place), vec3_to_plan(marker->position)) < marker->radius) {
            return i;
        }
    }
    return -1;
}

// ---- Furnishing the rooms
// Each item goes to the best of some random placements. Whatever is solid stands well clear of all
// else, so furniture never cuts a room in two.

enum { MAX_TRIES = 40, CRATES_IN_A_DOOR = 4, CRATES_IN_A_HEAP = 3 };

#define CRATE_PITCH 1.8F // m between the centres of crates in a row

// One row of the list of what a room is given.
typedef struct Furniture {
    MarkerKind kind;
    int count;
    int one_room_in; // Of each run of this many rooms, one has it.
    float radius;    // m
    float gap;       // m that it needs between itself and all else, or it is left out.
    int cells;       // Along each side of the square that it is built on.
} Furniture;

// Those with no gap always find a place. Solids come first, while there is room for them.
static const Furniture FURNITURE[] = {
    {MARKER_SHELTER, .count = 1, .one_room_in = 3, .radius = 12.4F, .gap = 9, .cells = 4},
    {MARKER_LANDMARK, .count = 1, .one_room_in = 1, .radius = 5.4F, .gap = 0, .cells = 2},
    {MARKER_COVER, .count = 2, .one_room_in = 1, .radius = 7.5F, .gap = 9, .cells = 3},
    {MARKER_HAZARD, .count = 1, .one_room_in = 1, .radius = 7, .gap = 4, .cells = 1},
    {MARKER_GATE, .count = 1, .one_room_in = 1, .radius = 5, .gap = 0, .cells = 1},
    {MARKER_REPAIR, .count = 1, .one_room_in = 2, .radius = 3.5F, .gap = 0, .cells = 1},
    {MARKER_WEAPON, .count = 2, .one_room_in = 1, .radius = 2, .gap = 0, .cells = 1},
    {MARKER_SUPPLY, .count = 2, .one_room_in = 1, .radius = 2, .gap = 0, .cells = 1},
    {MARKER_CRATE, .count = 1, .one_room_in = 1, .radius = 3, .gap = 3, .cells = 1},
    {MARKER_WAYPOINT, .count = 8, .one_room_in = 1, .radius = 1, .gap = 0, .cells = 1},
};

typedef struct Furnisher {
    Arena *arena;
    Random *random;
    int room;
    ArenaMarkers placed; // In this room.
} Furnisher;

// From a place to the nearest wall of the room, or to the nearest thing in it.
static float clearance_at(const Furnisher *furnisher, Vec3 place) {
    Aabb bounds = arena_room_bounds(furnisher->arena, furnisher->room);
    Vec3 to_walls = vec3_min(vec3_sub(place, bounds.min), vec3_sub(bounds.max, place));
    float clearance = min_float(to_walls.x, to_walls.z) - ARENA_WALL_THICKNESS / 2;
    for (int i = 0; i < furnisher->placed.count; i++) {
        const ArenaMarker *other = &furnisher->placed.items[i];
        clearance = min_float(clearance, vec3_distance(place, other->position) - other->radius);
    }
    return clearance;
}

// A place for a square of cells, by its first cell.
typedef struct Placement {
    Cell cell;
    Vec3 centre;     // m
    float clearance; // m
} Placement;

static Placement random_placement(const Furnisher *furnisher, int cells) {
    Room room = furnisher->arena->plan.rooms.items[furnisher->room];
    Placement placement = {room.first};
    placement.cell.column +=
        1 + random_below(furnisher->random, room.last.column - room.first.column - cells);
    placement.cell.row +=
        1 + random_below(furnisher->random, room.last.row - room.first.row - cells);
    float to_centre = ARENA_CELL_SIZE * (float)(cells - 1) / 2;
    Vec2 first = cell_grid_centre(&furnisher->arena->grid, placement.cell);
    placement.centre = (Vec3){first.x + to_centre, 0, first.y + to_centre};
    placement.clearance = clearance_at(furnisher, placement.centre);
    return placement;
}

// The first placement that is roomy enough, or else the roomiest of those tried.
static Placement find_placement(const Furnisher *furnisher, const Furniture *furniture) {
    const float roomy = 9; // m
    Placement best = random_placement(furnisher, furniture->cells);
    for (int i = 1; i < MAX_TRIES && best.clearance < furniture->radius + roomy; i++) {
        Placement placement = random_placement(furnisher, furniture->cells);
        if (placement.clearance > best.clearance) {
            best = placement;
        }
    }
    return best;
}

// Cover is a bar across its square, one way or the other, or an L along two of its sides.
static void build_cover(CellGrid *grid, Cell first, Cell last, Random *random) {
    int row = first.row + random_below(random, 3);
    int side_column = first.column + 2 * random_below(random, 2);
    bool along_x = random_chance(random, 0.5F);
    bool bent = row != first.row + 1;
    if (bent || along_x) {
        cell_grid_fill(grid, (Cell){first.column, row}, (Cell){last.column, row}, true);
    }
    if (bent || !along_x) {
        int column = bent ? side_column : first.column + 1;
        cell_grid_fill(grid, (Cell){column, first.row}, (Cell){column, last.row}, true);
    }
}

static void build_solids(const Furnisher *furnisher, const Furniture *furniture, Cell first) {
    CellGrid *grid = &furnisher->arena->grid;
    Cell last = {first.column + furniture->cells - 1, first.row + furniture->cells - 1};
    if (furniture->kind == MARKER_LANDMARK) {
        cell_grid_fill(grid, first, last, true);
    } else if (furniture->kind == MARKER_COVER) {
        build_cover(grid, first, last, furnisher->random);
    } else if (furniture->kind == MARKER_SHELTER) {
        const Cell posts[] = {first, {first.column, last.row}, {last.column, first.row}, last};
        for (int i = 0; i < COUNT_OF(posts); i++) {
            cell_grid_fill(grid, posts[i], posts[i], true);
        }
    }
}

static void add_crate_row(Arena *arena, ArenaMarker middle, Vec3 along, int count) {
    for (int i = 0; i < count; i++) {
        float offset = CRATE_PITCH * ((float)i - (float)(count - 1) / 2);
        ArenaMarker crate = {vec3_add_scaled(middle.position, along, offset), CRATE_PITCH / 2,
                             middle.room};
        ARRAY_PUSH(&arena->markers[MARKER_CRATE], crate);
    }
}

static void place(Furnisher *furnisher, const Furniture *furniture) {
    Placement placement = find_placement(furnisher, furniture);
    if (furniture->gap > 0 && placement.clearance < furniture->radius + furniture->gap) {
        return;
    }
    ArenaMarker marker = {placement.centre, furniture->radius, furnisher->room};
    ARRAY_PUSH(&furnisher->placed, marker);
    build_solids(furnisher, furniture, placement.cell);
    if (furniture->kind == MARKER_CRATE) {
        add_crate_row(furnisher->arena, marker, VEC3_RIGHT, CRATES_IN_A_HEAP);
    } else {
        ARRAY_PUSH(&furnisher->arena->markers[furniture->kind], marker);
    }
}

static void furnish_room(Furnisher *furnisher) {
    furnisher->placed.count = 0;
    for (int row = 0; row < COUNT_OF(FURNITURE); row++) {
        bool wanted = furnisher->room % FURNITURE[row].one_room_in == 0;
        for (int i = 0; wanted && i < FURNITURE[row].count; i++) {
            place(furnisher, &FURNITURE[row]);
        }
    }
}

// Every other narrow door is a short cut that must first be cleared.
static void barricade_doors(Arena *arena) {
    int narrow_doors = 0;
    for (int i = 0; i < arena->plan.doors.count; i++) {
        const Door *door = &arena->plan.doors.items[i];
        if (door->narrow && narrow_doors++ % 2 == 0) {
            ArenaMarker middle = {.position = arena_door_centre(arena, door),
                                  .room = door->rooms[0]};
            add_crate_row(arena, middle, arena_door_along(arena, door), CRATES_IN_A_DOOR);
        }
    }
}

static void furnish(Arena *arena, Random *random) {
    Furnisher furnisher = {.arena = arena, .random = random};
    for (int room = 0; room < arena->plan.rooms.count; room++) {
        furnisher.room = room;
        furnish_room(&furnisher);
    }
    barricade_doors(arena);
    ARRAY_FREE(&furnisher.placed);
}

// ---- Generating an arena

// The side of a room that suits a drifting craft.
#define DEFAULT_ROOM_SIDE 86.0F // m

static bool check_size(ArenaSize size, int side, Error *error) {
    if (size.span < 0 || size.span > ARENA_MAX_SPAN) {
        return error_set(error, "an arena may span at most %d m, not %d", ARENA_MAX_SPAN,
                         size.span);
    }
    if (size.rooms < 0 || size.rooms > ARENA_MAX_ROOMS) {
        return error_set(error, "an arena may have at most %d rooms, not %d", ARENA_MAX_ROOMS,
                         size.rooms);
    }
    if (size.rooms > floor_plan_capacity(side)) {
        return error_set(error,
                         "an arena %d m across is too small for %d room%s: each needs %d m a "
                         "side, so it holds %d",
                         size.span, size.rooms, size.rooms == 1 ? "" : "s",
                         MIN_ROOM_CELLS * (int)ARENA_CELL_SIZE, floor_plan_capacity(side));
    }
    return true;
}

static void add_bars(Arena *arena) {
    const float half = ARENA_WALL_THICKNESS / 2;
    WallRuns runs = cell_grid_wall_runs(&arena->grid);
    for (int i = 0; i < runs.count; i++) {
        Vec2 first = cell_grid_centre(&arena->grid, runs.items[i].first);
        Vec2 last = cell_grid_centre(&arena->grid, runs.items[i].last);
        ARRAY_PUSH(&arena->bars, (Aabb){{first.x - half, 0, first.y - half},
                                        {last.x + half, ARENA_WALL_HEIGHT, last.y + half}});
    }
    ARRAY_FREE(&runs);
}

Arena *arena_generate(ArenaSize size, uint64_t seed, Error *error) {
    if (size.span == 0) {
        size.span = ARENA_DEFAULT_SPAN;
    }
    int side = size.span / (int)ARENA_CELL_SIZE + 1;
    if (size.rooms == 0) {
        float suitable = min_float(square((float)size.span / DEFAULT_ROOM_SIDE), ARENA_MAX_ROOMS);
        size.rooms = max_int((int)suitable, 1);
    }
    if (!check_size(size, side, error)) {
        return NULL;
    }
    Random random = random_seeded(seed);
    Arena *arena = NEW(Arena, 1);
    arena->seed = seed;
    arena->half_span = ARENA_CELL_SIZE * (float)(side - 1) / 2;
    arena->grid = cell_grid_create(side, ARENA_CELL_SIZE);
    arena->plan = floor_plan_draw(&arena->grid, size.rooms, &random);
    furnish(arena, &random);
    arena->walls = outlines_trace(&arena->grid, ARENA_WALL_THICKNESS);
    add_bars(arena);
    return arena;
}

void arena_destroy(Arena *arena) {
    if (arena == NULL) {
        return;
    }
    for (int kind = 0; kind < MARKER_KIND_COUNT; kind++) {
        ARRAY_FREE(&arena->markers[kind]);
    }
    ARRAY_FREE(&arena->bars);
    outlines_free(&arena->walls);
    floor_plan_free(&arena->plan);
    cell_grid_free(&arena->grid);
    free(arena);
}

// ---- Debug lines

#define LIFT 0.3F // m above the floor

static const Colour OUTLINE_COLOUR = {1, 1, 1, 1};
static const Colour WIDE_DOOR_COLOUR = {0.3F, 1, 0.4F, 1};
static const Colour NARROW_DOOR_COLOUR = {1, 0.6F, 0.1F, 1};
static const Colour MARKER_COLOUR = {0.6F, 0.6F, 1, 0.8F};

static Vec3 lifted(Vec3 place) {
    return (Vec3){place.x, LIFT, place.z};
}

static void draw_outline(const WallOutline *outline, DebugLines *lines) {
    for (int i = 0; i < outline->points.count; i++) {
        WallFace face = outline_face(outline, i);
        debug_line(lines, vec3_from_plan(face.from, LIFT), vec3_from_plan(face.to, LIFT),
                   OUTLINE_COLOUR);
    }
}

// A door is drawn as the way through it, from the middle of one room to the middle of the other.
static void draw_door(const Arena *arena, const Door *door, DebugLines *lines) {
    for (int side = 0; side < 2; side++) {
        Vec3 middle = aabb_centre(arena_room_bounds(arena, door->rooms[side]));
        debug_line(lines, lifted(arena_door_centre(arena, door)), lifted(middle),
                   door->narrow ? NARROW_DOOR_COLOUR : WIDE_DOOR_COLOUR);
    }
}

void arena_debug_lines(const Arena *arena, DebugLines *lines) {
    for (int i = 0; i < arena->walls.count; i++) {
        draw_outline(&arena->walls.items[i], lines);
    }
    for (int i = 0; i < arena->plan.doors.count; i++) {
        draw_door(arena, &arena->plan.doors.items[i], lines);
    }
    for (int kind = 0; kind < MARKER_KIND_COUNT; kind++) {
        for (int i = 0; i < arena->markers[kind].count; i++) {
            const ArenaMarker *marker = &arena->markers[kind].items[i];
            debug_circle(lines, lifted(marker->position), VEC3_UP, marker->radius, MARKER_COLOUR);
        }
    }
}

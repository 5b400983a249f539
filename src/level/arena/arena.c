#include "level/arena/arena.h"

#include "level/arena/furnish.h"

// The side of a room that suits a drifting craft.
static const float USUAL_ROOM = 86; // m

static bool check_size(ArenaSize size, int side, Error *error) {
    if (size.span < 0 || size.span > ARENA_LARGEST_SPAN) {
        return error_set(error, "an arena may span at most %d m, not %d", ARENA_LARGEST_SPAN,
                         size.span);
    }
    if (size.rooms < 0 || size.rooms > ARENA_MOST_ROOMS) {
        return error_set(error, "an arena may have at most %d rooms, not %d", ARENA_MOST_ROOMS,
                         size.rooms);
    }
    if (size.rooms > floor_plan_capacity(side)) {
        return error_set(error,
                         "an arena %d m across is too small for %d room%s: each needs %d m a "
                         "side, so it holds %d",
                         size.span, size.rooms, size.rooms == 1 ? "" : "s",
                         SMALLEST_ROOM * (int)ARENA_CELL_SIZE, floor_plan_capacity(side));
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
        size.span = ARENA_USUAL_SPAN;
    }
    int side = size.span / (int)ARENA_CELL_SIZE + 1;
    if (size.rooms == 0) {
        float suitable = min_float(square((float)size.span / USUAL_ROOM), ARENA_MOST_ROOMS);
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
    arena_furnish(arena, &random);
    arena->walls = outlines_trace(&arena->grid, ARENA_WALL_THICKNESS);
    add_bars(arena);
    return arena;
}

void arena_destroy(Arena *arena) {
    if (arena == NULL) {
        return;
    }
    for (int kind = 0; kind < SPOT_KINDS; kind++) {
        ARRAY_FREE(&arena->spots[kind]);
    }
    ARRAY_FREE(&arena->bars);
    outlines_free(&arena->walls);
    floor_plan_free(&arena->plan);
    cell_grid_free(&arena->grid);
    free(arena);
}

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

Aabb arena_roof(const Spot *shelter) {
    Vec3 centre =
        vec3_add_scaled(shelter->position, VEC3_UP, ARENA_WALL_HEIGHT + ROOF_THICKNESS / 2);
    return aabb_around(centre, (Vec3){SHELTER_EDGE / 2, ROOF_THICKNESS / 2, SHELTER_EDGE / 2});
}

bool arena_is_sheltered(const Arena *arena, Vec3 place) {
    const Spots *shelters = &arena->spots[SPOT_SHELTER];
    for (int i = 0; i < shelters->count; i++) {
        Aabb below = arena_roof(&shelters->items[i]);
        below.min.y = -INFINITY;
        if (aabb_contains(below, place)) {
            return true;
        }
    }
    return false;
}

int arena_spot_at(const Arena *arena, SpotKind kind, Vec3 place) {
    for (int i = 0; i < arena->spots[kind].count; i++) {
        const Spot *spot = &arena->spots[kind].items[i];
        if (vec2_distance(vec3_to_plan(place), vec3_to_plan(spot->position)) < spot->radius) {
            return i;
        }
    }
    return -1;
}

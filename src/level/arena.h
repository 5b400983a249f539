// An arena: a flat, square floor at y = 0 with rooms, walls and furniture, all drawn from a seed.
#pragma once

#include "base/debug_lines.h"
#include "base/error.h"
#include "level/floor_plan.h"

#define ARENA_CELL_SIZE 5.0F      // m
#define ARENA_WALL_THICKNESS 2.5F // m: a narrow door is 7.5 m wide, and a wide one 22.5 m.
#define ARENA_WALL_HEIGHT 6.0F    // m
#define SHELTER_EDGE 17.5F        // m
#define ROOF_THICKNESS 0.8F       // m; a roof rests on the walls' height.
#define LANDMARK_HEIGHT 34.0F     // m
#define LANDMARK_RADIUS 2.5F      // m, above its plinth

enum { ARENA_DEFAULT_SPAN = 260, ARENA_MAX_SPAN = 2000, ARENA_MAX_ROOMS = 400 };

// Zeroed, it asks for the default arena.
typedef struct ArenaSize {
    int span;  // m along each side, rounded down to whole cells.
    int rooms; // 0 takes as many as suit the span.
} ArenaSize;

// A marker is a point of interest, where a mode or the view puts something.
typedef enum MarkerKind {
    MARKER_LANDMARK, // A tower on a plinth of wall. Each room has one.
    MARKER_SHELTER,  // A roof on four posts.
    MARKER_COVER,    // A short wall that stands free.
    MARKER_HAZARD,
    MARKER_GATE, // Where enemies come in. Each room has one.
    MARKER_WEAPON,
    MARKER_SUPPLY,
    MARKER_REPAIR,
    MARKER_CRATE,
    MARKER_WAYPOINT, // Open floor.
    MARKER_KIND_COUNT,
} MarkerKind;

typedef struct ArenaMarker {
    Vec3 position; // m, on the floor
    float radius;  // m
    int room;
} ArenaMarker;

typedef ARRAY(ArenaMarker) ArenaMarkers;

typedef struct Arena {
    uint64_t seed;
    float half_span; // m from the origin to the middle of the outer walls
    CellGrid grid;
    FloorPlan plan;
    WallOutlines walls;
    ARRAY(Aabb) bars; // The same walls as overlapping boxes, for maps and cameras.
    ArenaMarkers
        markers[MARKER_KIND_COUNT]; // A mode deals out sorts of weapon, supply and hazard by index.
} Arena;

// NULL if the size is out of range, or too small for its rooms.
Arena *arena_generate(ArenaSize size, uint64_t seed, Error *error);

// Accepts NULL.
void arena_destroy(Arena *arena);

// The room whose floor lies under a place, or -1 outside the arena.
int arena_room_at(const Arena *arena, Vec3 place);

// A room's box, from the floor to the top of its walls and to their middles.
Aabb arena_room_bounds(const Arena *arena, int room);

Vec3 arena_door_centre(const Arena *arena, const Door *door);

// The unit direction in which a door's wall runs.
Vec3 arena_door_along(const Arena *arena, const Door *door);

// The slab over a shelter.
Aabb arena_roof(const ArenaMarker *shelter);
bool arena_is_sheltered(const Arena *arena, Vec3 place);

// The index of the first marker of this kind whose circle holds the place, or -1.
int arena_marker_at(const Arena *arena, MarkerKind kind, Vec3 place);

// The outlines of the walls, the doors and the markers.
void arena_debug_lines(const Arena *arena, DebugLines *lines);

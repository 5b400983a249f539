#include "level/arena/arena.h"

static const float LIFT = 0.3F; // m above the floor

static const Colour OUTLINE = {1, 1, 1, 1};
static const Colour WIDE = {0.3F, 1, 0.4F, 1};
static const Colour NARROW = {1, 0.6F, 0.1F, 1};
static const Colour SPOT = {0.6F, 0.6F, 1, 0.8F};

static Vec3 lifted(Vec3 place) {
    return (Vec3){place.x, LIFT, place.z};
}

static void draw_outline(const WallOutline *outline, DebugLines *lines) {
    for (int i = 0; i < outline->points.count; i++) {
        WallFace face = outline_face(outline, i);
        debug_line(lines, vec3_from_plan(face.from, LIFT), vec3_from_plan(face.to, LIFT), OUTLINE);
    }
}

// A door is drawn as the way through it, from the middle of one room to the middle of the other.
static void draw_door(const Arena *arena, const Door *door, DebugLines *lines) {
    for (int side = 0; side < 2; side++) {
        Vec3 middle = aabb_centre(arena_room_bounds(arena, door->rooms[side]));
        debug_line(lines, lifted(arena_door_centre(arena, door)), lifted(middle),
                   door->narrow ? NARROW : WIDE);
    }
}

void arena_debug_lines(const Arena *arena, DebugLines *lines) {
    for (int i = 0; i < arena->walls.count; i++) {
        draw_outline(&arena->walls.items[i], lines);
    }
    for (int i = 0; i < arena->plan.doors.count; i++) {
        draw_door(arena, &arena->plan.doors.items[i], lines);
    }
    for (int kind = 0; kind < SPOT_KINDS; kind++) {
        for (int i = 0; i < arena->spots[kind].count; i++) {
            const Spot *spot = &arena->spots[kind].items[i];
            debug_circle(lines, lifted(spot->position), VEC3_UP, spot->radius, SPOT);
        }
    }
}

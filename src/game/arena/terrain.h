// An arena in the engine: its walls and navmesh, its crates and its repair pads.
#pragma once

#include "game/engine.h"
#include "game/object.h"
#include "hover/ai.h"
#include "hover/crowd.h"
#include "hover/nav.h"
#include "level/arena.h"
#include "level/stash.h"

// ---- Terrain
// An arena as the physics and the navmesh know it.

typedef struct Terrain {
    ARRAY(Collider *) colliders;
    NavMesh *mesh;
    NavQuery *query;
    Vec3Array waypoints; // The level's own, and one in each door.
} Terrain;

// Adds the floor, walls, roofs and towers to the engine, which must be destroyed first.
Terrain terrain_build(GameEngine *engine, const Arena *arena);
void terrain_free(Terrain *terrain);

// The walls that crowd_choose_velocity should know of; returns how many.
int terrain_walls_near(const Terrain *terrain, Vec3 place, float range,
                       CrowdWall walls[CROWD_MOST_WALLS]);

static inline Transform marker_pose(const ArenaMarker *marker) {
    return (Transform){marker->position, QUAT_IDENTITY};
}

static inline Vec3 on_floor(Vec3 place) {
    return (Vec3){place.x, 0, place.z};
}

static inline float distance_in_plan(Vec3 a, Vec3 b) {
    return vec2_distance(vec3_to_plan(a), vec3_to_plan(b));
}

// ---- Crates
// The arena's crates. Each blocks paths wherever it lies, and goes to the stash when no craft is
// near.

// m from the nearest craft. The gap between them stops a thing from going to and fro.
#define STASH_RANGE 170.0F
#define RETURN_RANGE 150.0F

enum { STASH_TICKS = 30 }; // Between looks at what should come and go.

typedef struct Fight Fight;

typedef struct LiveCrate {
    Handle object;
    Vec3 marked; // m: where it was when its footprint was last moved.
} LiveCrate;

typedef struct Crates {
    ARRAY(LiveCrate) live;
    Stash stash;
    StashedList returning;
} Crates;

void crates_begin(Fight *fight);
void crates_update(Fight *fight);
void crates_free(Crates *crates);

// Puts a new crate in the stash, from which it comes when a craft is near.
void crates_add(Crates *crates, Vec3 floor);

// ---- For anything else that is stashed

// Removes an object from the engine, and keeps what is needed to bring it back.
void stash_object(Stash *stash, GameEngine *engine, GameObject *object);

// Fills the list with the things that are within RETURN_RANGE of a craft.
void stash_take_near_craft(Stash *stash, const GameEngine *engine, StashedList *returning);

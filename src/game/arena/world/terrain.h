// An arena as the physics and the navmesh know it.
#pragma once

#include "game/engine.h"
#include "hover/ai.h"
#include "hover/crowd.h"
#include "hover/nav.h"
#include "level/arena/arena.h"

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

static inline Transform spot_pose(const Spot *spot) {
    return (Transform){spot->position, QUAT_IDENTITY};
}

static inline Vec3 on_floor(Vec3 place) {
    return (Vec3){place.x, 0, place.z};
}

static inline float distance_in_plan(Vec3 a, Vec3 b) {
    return vec2_distance(vec3_to_plan(a), vec3_to_plan(b));
}

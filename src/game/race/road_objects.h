// The road as the drivers know it: its navmesh, and the objects on it.
#pragma once

#include "game/engine.h"
#include "game/race/sweeper.h"
#include "hover/nav.h"
#include "level/track/track.h"

// ---- Track navmesh
// The unrolled track as a navmesh: the road as sheets, its pads as areas, and its jumps as one-way
// links.

// Indices into a request's weights. Where two overlap, the later one counts.
typedef enum TrackArea {
    TRACK_AREA_ROAD,
    TRACK_AREA_SLIPPERY,
    TRACK_AREA_PAD,
} TrackArea;

// The mesh is ready for queries. It holds no crates or bumpers: the race adds those that it has.
// `features` may be NULL. Release with nav_mesh_destroy.
NavMesh *track_navmesh_build(const Track *track, const TrackFeatures *features);

// ---- Road objects
// The things on the road that a driver steers for or round, each with its place on the track, and
// the navmesh that says what is free of them now.

#define STRIP_ENERGY 0.35F // The fraction of a full store of boost that a whole strip gives.
#define STRIP_REACH 2.25F  // m from a strip's middle line within which a craft's centre must be

typedef enum RoadObjectKind {
    ROAD_PAD,
    ROAD_PICK_UP,
    ROAD_OBSTACLE,
    ROAD_STRIP_TILE,
    ROAD_SWEEPER,
} RoadObjectKind;

// An obstacle is a bumper, a crate, or a craft while it lies wrecked or idle.
typedef struct RoadObject {
    RoadObjectKind kind;
    Handle object;
    TrackPlace place;
    Swing swing;  // Of a sweeper.
    bool present; // False while it is taken, broken, flying or fit to race.
} RoadObject;

typedef struct RoadObjects {
    ARRAY(RoadObject) list;
    NavMesh *navmesh;
    Collider *tile_shape; // Of the recharge strips.
    Collider *sweeper_shape;
} RoadObjects;

// Puts the features' objects into the engine, whose craft are there already.
void road_objects_build(RoadObjects *road, GameEngine *engine, const Track *track,
                        const TrackFeatures *features);

// Before each step: moves the sweepers.
void road_objects_move(const RoadObjects *road, GameEngine *engine, const Track *track);

// Follows what has been moved, broken, taken or wrecked.
void road_objects_update(RoadObjects *road, GameEngine *engine, const Track *track);

void road_objects_free(RoadObjects *road);

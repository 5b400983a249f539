// The things on the road that a driver steers for or round, each with its place on the track, and
// the navmesh that says what is free of them now.
#pragma once

#include "game/engine.h"
#include "hover/nav.h"
#include "level/track/track.h"

typedef enum RoadObjectKind { ROAD_PAD, ROAD_PICK_UP, ROAD_OBSTACLE } RoadObjectKind;

// An obstacle is a bumper, a crate, or a craft while it lies wrecked or idle.
typedef struct RoadObject {
    RoadObjectKind kind;
    Handle object;
    TrackPlace place;
    bool present;     // False while it is taken, broken, flying or fit to race.
    Handle footprint; // An obstacle's shape in the navmesh.
} RoadObject;

typedef struct RoadObjects {
    ARRAY(RoadObject) list;
    NavMesh *navmesh;
} RoadObjects;

// Puts the features' objects into the engine, whose craft are there already.
void road_objects_build(RoadObjects *road, GameEngine *engine, const Track *track,
                        const TrackFeatures *features);

// Follows what has been moved, broken, taken or wrecked.
void road_objects_update(RoadObjects *road, GameEngine *engine, const Track *track);

void road_objects_free(RoadObjects *road);

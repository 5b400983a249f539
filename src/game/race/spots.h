// The things on the road that a driver steers for or round, each with its place on the track, and
// the navmesh that says what is free of them now.
#pragma once

#include "game/engine.h"
#include "game/race/course.h"
#include "hover/nav.h"

typedef enum SpotKind { SPOT_PAD, SPOT_PICK_UP, SPOT_OBSTACLE } SpotKind;

// An obstacle is a bumper, a crate, or a craft while it lies wrecked.
typedef struct Spot {
    SpotKind kind;
    Handle object;
    TrackPlace place;
    bool present;     // False while it is taken, broken, flying or fit to race.
    Handle footprint; // An obstacle's shape in the navmesh.
} Spot;

typedef struct Spots {
    ARRAY(Spot) list;
    NavMesh *navmesh;
} Spots;

// Puts the features' objects into the engine, whose craft are there already.
void spots_build(Spots *spots, GameEngine *engine, const Track *track,
                 const TrackFeatures *features);

// Follows what has been moved, broken, taken or wrecked.
void spots_update(Spots *spots, GameEngine *engine, const Track *track);

void spots_free(Spots *spots);

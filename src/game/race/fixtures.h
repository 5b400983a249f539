// The things on the road that a driver steers for or round, each with its place on the track, and
// the navmesh that says what is free of them now.
#pragma once

#include "game/engine.h"
#include "game/race/course.h"
#include "hover/nav.h"

typedef enum FixtureKind { FIXTURE_PAD, FIXTURE_PICK_UP, FIXTURE_OBSTACLE } FixtureKind;

// An obstacle is a bumper, a crate, or a craft while it lies wrecked.
typedef struct Fixture {
    FixtureKind kind;
    Handle object;
    TrackPlace place;
    bool present;     // False while it is taken, broken, flying or fit to race.
    Handle footprint; // An obstacle's shape in the navmesh.
} Fixture;

typedef struct Fixtures {
    ARRAY(Fixture) list;
    NavMesh *navmesh;
} Fixtures;

// Puts the features' objects into the engine, whose craft are there already.
void fixtures_build(Fixtures *fixtures, GameEngine *engine, const Track *track,
                    const TrackFeatures *features);

// Follows what has been moved, broken, taken or wrecked.
void fixtures_update(Fixtures *fixtures, GameEngine *engine, const Track *track);

void fixtures_free(Fixtures *fixtures);

// The arena's crates. Each blocks paths wherever it lies, and goes to the stash when no craft is
// near.
#pragma once

#include "game/object.h"
#include "level/arena/stash.h"

// m from the nearest craft. The gap between them stops a thing from going to and fro.
#define STASH_RANGE 170.0F
#define RETURN_RANGE 150.0F

enum { STASH_TICKS = 30 }; // Between looks at what should come and go.

typedef struct Fight Fight;

typedef struct LiveCrate {
    Handle object;
    Handle obstacle; // In the navmesh,
    Vec3 marked;     // where the crate was when that was last moved.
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

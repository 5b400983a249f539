// A sweeper: a column of plasma that swings across the road on a rail. It is not solid, so nothing
// can be wedged behind it, but it slows and burns a craft that passes through.
#pragma once

#include "game/engine.h"
#include "level/track/track.h"

#define SWEEPER_RADIUS 1.6F   // m
#define SWEEPER_HEIGHT 6.0F   // m
#define SWEEPER_SPEED 8.0F    // m/s, at the middle of its swing
#define SWEEPER_SLOWING 0.35F // The fraction of its speed that a craft loses.
#define SWEEPER_DAMAGE 8.0F   // Hull points.

typedef struct Swing {
    float middle;    // m to the right of the road's centre
    float amplitude; // m to the right of the middle, at the start signal
} Swing;

extern const ObjectClass SWEEPER_CLASS;

// From this place to its mirror image in the middle of the road.
Swing swing_from(const Track *track, TrackPlace place);

// m to the right of the road's centre, this many seconds after the start signal.
float swing_offset(Swing swing, float time);

// The caller destroys it after the engine.
Collider *sweeper_shape_create(void);

// Adds the column and its rail. NULL if the engine has no room.
GameObject *sweeper_add(GameEngine *engine, const Collider *shape, const Track *track,
                        TrackPlace place);

// Puts the column where the engine's tick says that it is, moving as it then does.
void sweeper_move(GameEngine *engine, const GameObject *sweeper, const Track *track,
                  TrackPlace place, Swing swing);

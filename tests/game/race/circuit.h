// A race that a test can look into and meddle with.
#pragma once

#include "game/race/race_state.h"

typedef struct Circuit {
    Track *track;
    Race *race;
    Craft *craft; // The list of them.
    Command commands[MAX_CRAFT];
} Circuit;

// One lap for `count` craft of the first kind, all with this pilot, at expert level with no items.
MatchSetup circuit_setup(int count, Pilot pilot);

// Past the countdown, on a built-in track, or with NULL on a flat oval.
Circuit circuit_start(const char *track_name, const MatchSetup *setup);

// Likewise on a track that the circuit then owns.
Circuit circuit_start_on(Track *track, const MatchSetup *setup);
void circuit_free(Circuit *circuit);

// Takes the recharge strips away, so that they lure no driver off its line.
void circuit_remove_strips(Circuit *circuit);

void circuit_step(Circuit *circuit);
void circuit_run(Circuit *circuit, float seconds);

// Until the race is over; the test fails if that takes more than 400 s.
void circuit_finish(Circuit *circuit);

// The place on the main route, `along` m from the line and `offset` m to the right.
TrackPlace circuit_place(const Circuit *circuit, float along, float offset);

// Stands a craft there, as if it had driven there, turned `turn` rad to the left of the road's
// direction and going along the road at `speed`.
void circuit_put(Circuit *circuit, int id, TrackPlace place, float turn, float speed);

// Who is listening to a match, and how a sound in the world reaches them.
#pragma once

#include "view/sound/sound.h"

enum { MOST_EARS = 2 };

// Fainter sounds than this are not worth a voice.
#define FAINTEST_GAIN 0.01F

typedef struct Ear {
    Transform pose; // The camera's.
    Vec3 velocity;  // m/s
    int craft;      // Whose calls it hears.
} Ear;

typedef struct Hearing {
    Ear ears[MOST_EARS];
    int ear_count;
    bool is_backdrop; // Behind a menu: quieter, and with no calls or music of its own.
} Hearing;

// Takes an emission from the world's frame to that of the nearest ear. So the two players of a
// split screen share one pair of speakers, and each hears their own surroundings.
Emission hearing_receive(const Hearing *hearing, Emission emission);

bool hearing_follows(const Hearing *hearing, int craft);

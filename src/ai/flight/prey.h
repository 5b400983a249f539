// What all hunters share about their prey. What each has seen for itself is in its own AiMemory,
// whose awareness is the sight timer that takes a prey from noticed to known, or forgets it.
#pragma once

#include "base/debug_lines.h"
#include "hover/ai.h"

enum { MOST_PREY = 64, NO_PREY = -1 };

typedef struct Prey {
    float value; // 0 for one that is not worth hunting, or not there.
    bool hidden; // Under cover.
    int hunters; // How many have claimed it.
} Prey;

typedef struct PreyRegister {
    Prey prey[MOST_PREY]; // By the id of its AiBody.
    int most_hunters;     // On any one prey.
} PreyRegister;

// The most valuable prey that the hunter knows of, that is not hidden and has room for one more
// hunter; or NO_PREY.
int prey_choose(const PreyRegister *listing, const AiMemory *memory);

// Moves a hunter's claim, which it keeps in `claim`, to another prey or to NO_PREY.
void prey_claim(PreyRegister *listing, int *claim, int prey);

// Over a prey: a post as tall as its value, grey if it is hidden, with a ring for each hunter.
void prey_debug_lines(const Prey *prey, Vec3 position, DebugLines *lines);

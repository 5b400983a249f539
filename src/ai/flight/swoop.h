// A flier's attack, seen from the side:
//
//     entry
//          `-.                         .-' exit
//             `-. decision         .-'
//                `-.__  strike __.'
#pragma once

#include "base/debug_lines.h"
#include "hover/ai.h"

typedef struct SwoopShape {
    float run;     // m in plan from the entry to the strike, and from there to the exit
    float height;  // m of the entry and the exit above the strike
    float commit;  // The share of the way down at which the decision point lies.
    uint32_t mask; // The host's layers that are in a flier's way.
} SwoopShape;

typedef struct Swoop {
    Vec3 entry, decision, strike, exit; // m
} Swoop;

// An attack on a target, flown along a level unit heading.
Swoop swoop_lay_out(SwoopShape shape, Vec3 target, Vec3 heading);

// Tries headings all round, the flier's own way to the target first, for one that is clear from
// the flier to the entry and on to the decision point. False if none is.
bool swoop_find_approach(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target,
                         Swoop *swoop);

// At the decision point: whether both the way to the target and the way out beyond it are clear.
bool swoop_is_open(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target);

// The level unit vector from a flier toward its target.
Vec3 swoop_heading(Vec3 flier, Vec3 target);

void swoop_debug_lines(const Swoop *swoop, DebugLines *lines);

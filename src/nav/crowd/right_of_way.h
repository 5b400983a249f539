// Breaks the deadlocks that avoidance alone cannot. Two agents that stand nose to nose in a door
// each keep clear of the other for ever, so one must back away, and so must those behind it.
#pragma once

#include "base/maths.h"
#include "hover/crowd.h"

// Where an agent wants to go, and on whose authority.
typedef struct Claim {
    Vec2 wish;      // m/s
    float priority; // Of the agent that made the claim, times its haste.
    int owner;      // That agent's index: of equal priorities, the lower index wins.
    int hops;       // How many agents have passed the claim on.
    bool stalled;   // The agent is making little headway toward its wish.
} Claim;

Claim claim_own(const CrowdDisc *self, int index, Vec2 preferred, float top_speed);

// If the other agent is held up by this one and has the better claim, this one takes the claim
// over, and wishes to be out of the way.
void claim_give_way(Claim *claim, const CrowdDisc *self, const Claim *others_claim,
                    const CrowdDisc *other);

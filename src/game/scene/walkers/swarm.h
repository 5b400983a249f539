// All the walkers of a scene, with their avoidance and their senses.
#pragma once

#include "game/scene/walkers/walker.h"
#include "hover/crowd.h"

struct Swarm {
    ARRAY(Walker) walkers;
    Crowd *avoidance;

    // Working room.
    AiManager *manager;
    ARRAY(AiBody) bodies; // The walkers in their order, then the quarries.
};

Swarm *swarm_create(void);

// Accepts NULL.
void swarm_destroy(Swarm *swarm);

void swarm_copy(Swarm *to, const Swarm *from);
size_t swarm_bytes(const Swarm *swarm);
uint64_t swarm_digest(uint64_t digest, const Swarm *swarm);

// Stands one of the scene's crowds at its start, as far as there is floor and the limit allows.
void swarm_send(SceneWorld *world, int crowd);

void swarm_advance(SceneWorld *world);

int swarm_count(const Swarm *swarm, WalkerState state);
bool swarm_has_crowd(const Swarm *swarm, int crowd);

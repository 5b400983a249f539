// The walkers of a scene's crowds, with their avoidance and their senses.
#pragma once

#include "ai/path_follower.h"
#include "game/minds.h"
#include "game/scene/scene_world.h"

// One member of a scene's crowd: it walks to its goal, and leaves that to chase what it sees.
typedef enum WalkerState {
    WALKER_WALKING,
    WALKER_ARRIVED,
    WALKER_CHASING,
    WALKER_SEARCHING,
    WALKER_STATE_COUNT,
} WalkerState;

typedef struct Walker {
    int crowd;                        // In the scene's list.
    int rank;                         // Its place in that crowd, from 0.
    Handle disc;                      // In the avoidance.
    Vec3 position, previous_position; // m
    Vec3 facing;
    Vec3 home, goal; // m

    AiSenses senses;
    AiMemory memory;
    AiMachine machine;
    Vec3 destination; // m: where its present state wants it.
    PathFollower path;
} Walker;

const char *walker_state_name(const Walker *walker);

// What it knows of its crowd's quarry; NULL unless it is sure that it has seen or heard it.
const AiContact *walker_quarry(const Walker *walker);

// All the walkers of a scene.
struct Swarm {
    ARRAY(Walker) walkers;
    Crowd *avoidance;
    Minds minds; // Working room.
};

Swarm *swarm_create(void);

// Accepts NULL.
void swarm_destroy(Swarm *swarm);

void swarm_copy(Swarm *to, const Swarm *from);
size_t swarm_bytes(const Swarm *swarm);
uint64_t swarm_hash(uint64_t hash, const Swarm *swarm);

// Stands one of the scene's crowds at its start, as far as there is floor and the limit allows.
void swarm_send(SceneWorld *world, int crowd);

void swarm_advance(SceneWorld *world);

int swarm_count(const Swarm *swarm, WalkerState state);
bool swarm_has_crowd(const Swarm *swarm, int crowd);

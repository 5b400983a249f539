// One member of a scene's crowd: it walks to its goal, and leaves that to chase what it sees.
#pragma once

#include "game/scene/world.h"
#include "hover/ai.h"

typedef enum WalkerState {
    WALKER_WALKING,
    WALKER_ARRIVED,
    WALKER_CHASING,
    WALKER_SEARCHING,
    WALKER_STATE_COUNT,
} WalkerState;

enum { WALKER_CORNERS = 4 };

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

    Vec3 corners[WALKER_CORNERS]; // m: the next few of its path.
    int corner_count;
    bool path_ends_there;
} Walker;

const char *walker_state_name(const Walker *walker);

// What it knows of its crowd's quarry; NULL unless it is sure that it has seen or heard it.
const AiContact *walker_quarry(const Walker *walker);

// Every few ticks: chooses a state and finds the path afresh.
void walker_think(Walker *walker, SceneWorld *world, float elapsed);

// Every tick: the velocity that it would like, in m/s.
Vec3 walker_steer(Walker *walker, const SceneCrowd *crowd);

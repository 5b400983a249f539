// Avoidance by optimal reciprocal collision avoidance (ORCA), for discs of any size in the plan.
// Plan (x, y) is world (x, z). A host that moves its own bodies calls crowd_choose_velocity; one
// that wants them moved for it makes a Crowd.
#pragma once

#include "hover/base.h"
#include "hover/nav.h"

HOVER_API_BEGIN

// ---- One agent

enum { CROWD_MOST_NEIGHBOURS = 16, CROWD_MOST_WALLS = 16 }; // Any more are ignored.

typedef struct CrowdDisc {
    HoverVec2 position; // m
    HoverVec2 velocity; // m/s
    float radius;       // m
    // Above 0. A pair shares the swerve in inverse proportion to their priorities. Give INFINITY
    // to a neighbour that will not swerve at all.
    float priority;
    // s: top speed over acceleration, or 0. Agents that state it keep room to brake, and so never
    // overlap however dense the crowd. Those that do not may follow closer, with no such promise.
    float stopping_time;
} CrowdDisc;

// Blocks from both sides.
typedef struct CrowdWall {
    HoverVec2 from, to; // m
} CrowdWall;

typedef struct CrowdChoice {
    CrowdDisc self;
    HoverVec2 preferred; // m/s
    // The velocities that the agent can reach in time: those within `reach` of `reach_centre`.
    // With an acceleration limit a, they are its present velocity and a * time_step.
    HoverVec2 reach_centre; // m/s
    float reach;            // m/s
    float top_speed;        // m/s
    float horizon;          // s for which the answer must be free of neighbours.
    float wall_horizon;     // s for which it must be free of walls.
    float time_step;        // s within which to undo an overlap.
    const CrowdDisc *neighbours;
    int neighbour_count;
    const CrowdWall *walls;
    int wall_count;
} CrowdChoice;

// The reachable velocity nearest to the preferred one that hits nothing; an agent that a
// neighbour blocks keeps to its right. Where there is no such velocity, walls come before
// neighbours and near neighbours before far ones, and the answer intrudes as little as it can.
HoverVec2 crowd_choose_velocity(const CrowdChoice *choice);

// ---- Many agents

typedef struct Crowd Crowd;

typedef struct CrowdAgentDef {
    HoverVec2 position; // m
    float radius;       // m
    float top_speed;    // m/s
    float acceleration; // m/s^2
    float priority;
} CrowdAgentDef;

// Writes up to `most` of the walls within `range` of a place, nearest first; returns how many.
typedef int CrowdWallFinder(void *context, HoverVec2 place, float range, CrowdWall *walls,
                            int most);

CrowdAgentDef crowd_default_agent(void);

Crowd *crowd_create(void);
void crowd_destroy(Crowd *crowd);

// Makes `to` a snapshot of `from`, with the same handles.
void crowd_copy(Crowd *to, const Crowd *from);

// Gives a handle of zeros unless every figure is finite, and all but the position above zero.
// Calls with a stale handle do nothing, and read zeros.
HoverHandle crowd_add(Crowd *crowd, const CrowdAgentDef *definition);
void crowd_remove(Crowd *crowd, HoverHandle agent);

// The velocity that the agent takes when nothing is in its way, until it is given another.
void crowd_prefer(Crowd *crowd, HoverHandle agent, HoverVec2 velocity);

CrowdDisc crowd_agent(const Crowd *crowd, HoverHandle agent);

// Chooses every agent's velocity and moves it. No centre ever crosses a wall, and in a jam those
// of lower priority back away. `find_walls` may be NULL on open ground.
void crowd_step(Crowd *crowd, float time_step, CrowdWallFinder *find_walls, void *context);

// ---- Many agents on floors above floors

// The height in metres of the floor that an agent stands on; 0 at first. Agents avoid those within
// 1 m of their own height, and never those more than 2 m from it.
void crowd_set_height(Crowd *crowd, HoverHandle agent, float height);
float crowd_height(const Crowd *crowd, HoverHandle agent);

// The same step on a navmesh: each agent heeds the walls of its own floor, and its height follows
// that floor. One that a door has closed on is put out at the nearer side.
void crowd_step_on_mesh(Crowd *crowd, float time_step, NavQuery *query);

HOVER_API_END

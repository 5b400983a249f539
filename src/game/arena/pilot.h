// An opponent or autopilot in the arena. Ten times a second a tree chooses what to do and a state
// works out where to go; on every tick the controller turns that into a Command.
#pragma once

#include "ai/path_follower.h"
#include "game/autopilot.h"
#include "hover/ai.h"

typedef struct Fight Fight;

enum { NO_TARGET = -1 };

typedef enum PilotState {
    PILOT_PATROL,
    PILOT_HUNT, // Goes to where a target was last seen or heard.
    PILOT_ATTACK,
    PILOT_COLLECT,
    PILOT_REPAIR,
    PILOT_BACK_OUT,
} PilotState;

// Something for a pilot to fetch. Zeroed, there is nothing.
typedef struct PickUpGoal {
    ObjectKind kind;
    unsigned variants; // A bit for each that will do.
    bool urgent;       // It comes before a fight.
} PickUpGoal;

// What the controller is to do until the next thought.
typedef struct PilotOrder {
    Vec3 heading; // A unit vector for the nose.
    float speed;  // m/s; negative backs out.
    bool fire;
} PilotOrder;

typedef struct ArenaPilot {
    PickUpGoal pick_up_goal; // The mode sets it.

    Skill skill;
    AiSenses senses;
    AiMemory memory;
    AiMachine machine;
    PathFollower path;
    int target;      // The id of the body that it fights, or NO_TARGET.
    float aim_error; // rad
    Gunner gunner;
    Vec3 goal;        // m: of its patrol, or what it is fetching.
    float goal_wait;  // s until it chooses that again
    float stuck_time; // s
    PilotOrder order;
} ArenaPilot;

ArenaPilot pilot_start(const Skill *skill, MatchMode mode);

// Clears its mind, as after a respawn.
void pilot_forget(ArenaPilot *pilot);

void pilot_think(Fight *fight, const AiBody *body, float elapsed);

Command pilot_command(const ArenaPilot *pilot, const Craft *craft);

// A pilot is plain data, so a copy of it is a snapshot.
uint64_t pilot_hash(uint64_t hash, const ArenaPilot *pilot);

void pilot_debug_lines(const Fight *fight, int craft, unsigned overlays, DebugLines *lines);

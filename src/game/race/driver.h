// One opponent in a race. Ten times a second it thinks: it fills its blackboard with what it has
// perceived, chooses a tactic, and plans a lane and a speed. Sixty times a second it follows that
// plan, with the same Command that a keyboard sends.
#pragma once

#include "game/autopilot.h"
#include "game/minds.h"
#include "game/race/course.h"
#include "game/race/race_rules.h"
#include "game/race/road_objects.h"

typedef enum DriverState {
    STATE_RACE,
    STATE_OVERTAKE,
    STATE_DEFEND,
    STATE_EVADE,
    STATE_COLLECT,
    STATE_ATTACK,
    STATE_RECOVER,
    STATE_COUNT,
} DriverState;

// Interruptions, in rising order of priority.
typedef enum ActionKind { ACTION_SWERVE, ACTION_REJOIN, ACTION_BACK_OUT } ActionKind;

// Something that a driver knows of, in road coordinates.
typedef struct Percept {
    int id;              // A craft's.
    float ahead;         // m along the road; negative behind
    float offset;        // m to the right of the road's centre
    float speed;         // m/s along the road
    float lateral_speed; // m/s to the right
    TrackPlace place;
    Vec3 position; // m
    Vec3 velocity; // m/s
} Percept;

enum { MAX_PERCEPTS = AI_MOST_CONTACTS };

typedef struct Percepts {
    Percept items[MAX_PERCEPTS];
    int count;
} Percepts;

// A lane's Frenet frame where it passes a craft, and the craft's cross-track error in it.
typedef struct LaneFrame {
    Vec3 forward, right; // Unit vectors, level.
    float error;         // m that the craft is to the lane's right
    float error_rate;    // m/s
} LaneFrame;

// What the steps of one thought share. Each thought fills it afresh.
typedef struct Blackboard {
    Percept self;
    LaneFrame lane_frame; // On the lane that it was following.
    Percepts rivals, mines, missiles, obstacles, pads, pick_ups, strip_tiles;
    Percepts sweepers; // Each where it will be when the driver gets there.
    bool hears_firing; // From a craft that it cannot see.
    float clear_time;  // s, up to a limit, for which it need not slow for a bend.
} Blackboard;

// Where the present state would like to be, traffic allowing.
typedef struct LaneGoal {
    float offset;    // m to the right of the road's centre,
    float ahead;     // m further on.
    float weight;    // 0 for no goal; 1 counts as much as a pad.
    float eagerness; // m/s by which it means to gain on the craft ahead.
} LaneGoal;

typedef struct DriverPlan {
    int route;
    float lane;
    float speed_cap;                            // m/s, for the traffic ahead
    float min_lateral_speed, max_lateral_speed; // m/s to the lane's right, for the craft alongside
    Vec3 waypoint;                              // m; in recovery, the next corner of the way back.
    bool boost, fire, rescue;
} DriverPlan;

typedef struct Driver {
    // What it is given.
    const Craft *craft;
    const Racer *racer;
    const Course *course;
    const Personality *personality;
    const GameEngine *engine;
    NavQuery *navigation;
    Skill skill;
    float talent; // Levels of difficulty by which it is better than the field.
    AiSenses senses;

    // What each thought works out afresh.
    Blackboard blackboard;
    LaneGoal goal;
    bool may_fire;

    // What it keeps from one thought to the next, all of which is hashed.
    AiMemory memory;
    AiMachine machine;
    AiActions actions;
    DriverPlan plan;
    Random random;
    TrackPlace place;   // On the route that it means to take.
    float settled_lane; // Follows the plan's lane about as fast as the craft does.
    Gunner gunner;
    float defence_cooldown; // s until it defends again
    float pressure;         // 0 to 1, from rivals that stay close
    float mistake_time;     // s left of a mistake
    float own_steering;     // Of full lock, smoothed: an outside pilot's,
    float correction;       // and what the assist adds to it.
    float reliance;         // 0 to 1: how much of late the assist has steered for an outside pilot.
    float slow_time;        // s for which it has been all but stopped
    float stalled_time;     // s since it last made progress beyond:
    float best_progress;    // m
} Driver;

static inline bool driver_is_doing(const Driver *driver, ActionKind kind) {
    const AiAction *action = ai_actions_current(&driver->actions);
    return action != NULL && action->kind == (int)kind;
}

// ---- Following the plan: driver_control.c

enum { TICKS_PER_COMMAND = 2 }; // As often as a player's keys are read.

// Keeps `place` on the route that the driver means to take, or has been pushed on to.
void driver_locate(Driver *driver);

// Where the driver is, and how it moves, against this lane.
LaneFrame driver_lane_frame(const Driver *driver, float lane);

// m/s: the most that this driver dares on each line, at a place.
AcrossLanes driver_speed_limits(const Driver *driver, TrackPlace place);

// The lateral speed to the right, in m/s, that closes an error of this many metres to the path's
// right.
float lateral_speed_toward_path(float error, float speed);

Command driver_command(Driver *driver);

// ---- Planning: driver_planning.c

// Hulls this far apart along the road are clear of each other.
#define NOSE_TO_TAIL (CRAFT_LENGTH + 1.0F) // m

// Sets the blackboard, from what the driver has perceived and what it knows of the track.
void driver_update_blackboard(Driver *driver, const RoadObjects *road_objects);

// Sets the plan's route: whether to take the next short cut.
void driver_choose_route(Driver *driver);

// Sets the plan's lane: the one that best meets the goal, the traffic and the road.
void driver_choose_lane(Driver *driver);

// Sets the plan's speed cap and its limits on moving sideways toward other craft.
void driver_avoid_traffic(Driver *driver);

// The nearest of a list from `nearest` to `furthest` metres ahead, or NULL.
const Percept *percepts_nearest(const Percepts *list, float nearest, float furthest);

// ---- Deciding: driver_tactics.c

// Queues the way out of a spin, a wall or a jam, and asks for a rescue when all else has failed.
void driver_check_for_trouble(Driver *driver, float elapsed);

// Builds up pressure from the rivals close by, and while a mistake lasts spoils the driver's skill.
void driver_feel_pressure(Driver *driver, float elapsed);

// The behaviour tree chooses a state, and the state sets the goal.
void driver_choose_tactic(Driver *driver, float elapsed);

// Sets whether the plan boosts, and whether it uses the item.
void driver_use_boost_and_item(Driver *driver, float elapsed);

// Interrupts its goal with a move to one side, unless it has worse to deal with.
void driver_swerve(Driver *driver);

// One opponent in a race: what it knows, what it plans, and how it drives.
#pragma once

#include "game/craft.h"
#include "game/race/course.h"
#include "game/race/race_rules.h"
#include "game/race/road_objects.h"
#include "hover/ai.h"

// ---- Helm
// The helm turns what a driver wants into the command that a keyboard could have sent. It knows
// the craft's equations and runs them backward, so it asks only for what the craft can do.

// The steering that gives a moving craft this acceleration to its right, in m/s^2.
float controller_steer_for_acceleration(const Craft *craft, float acceleration);

// The steering that turns the nose toward a direction.
float controller_steer_toward(const Craft *craft, Vec3 direction);

// Sets the thrust and the brake that bring the craft to a speed in m/s.
void controller_hold_speed(const Craft *craft, float speed, Command *command);

// The whole command for a wanted velocity. For one behind it, the craft slows and turns.
Command controller_command_for_velocity(const Craft *craft, Vec3 velocity);

// ---- Driver
// One opponent. Ten times a second its mind looks round and makes a DriverPlan; sixty times a second its
// hands turn that plan into the same Command that a keyboard sends.

// What drivers perceive: the bits of AiBody.kind. A craft's AiBody.id is its own id.
enum { SEEN_CRAFT = 1 << 0, SEEN_MINE = 1 << 1, SEEN_MISSILE = 1 << 2 };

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

// Something that a driver knows of, in the road's terms.
typedef struct Percept {
    int id;       // A craft's.
    float ahead;  // m along the road; negative behind
    float offset; // m to the right of the road's centre
    float speed;  // m/s along the road
    float drift;  // m/s to the right
    TrackPlace place;
    Vec3 position; // m
    Vec3 velocity; // m/s
} Percept;

enum { MAX_SIGHTINGS = AI_MOST_CONTACTS };

typedef struct Percepts {
    Percept items[MAX_SIGHTINGS];
    int count;
} Percepts;

// A lane as it passes a craft.
typedef struct LaneFix {
    Vec3 forward, right; // Unit vectors, level.
    float error;         // m that the craft is to the lane's right
    float error_rate;    // m/s
} LaneFix;

// The road as a driver last saw it.
typedef struct Blackboard {
    Percept self;
    LaneFix fix; // On the lane that it was following.
    Percepts rivals, mines, missiles, obstacles, pads, pick_ups;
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
    float speed_cap;               // m/s, for the traffic ahead
    float least_drift, most_drift; // m/s to the lane's right, for the craft alongside
    Vec3 heading_for;              // m; in recovery, the next corner of the way back.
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

    // What it knows.
    AiSenses senses;
    AiMemory memory;
    Blackboard blackboard;
    TrackPlace place;   // On the route that it means to take.
    float settled_lane; // Follows the plan's lane about as fast as the craft does.
    bool may_fire;

    // What it is doing.
    AiMachine machine;
    AiActions actions;
    LaneGoal goal;
    DriverPlan plan;
    Random random;

    // Its clocks, in s.
    float item_time;     // For which it has held its item.
    float hold_fire;     // Until it attacks again.
    float burst_time;    // For which it has fired in this attack.
    float hold_defence;  // Until it defends again.
    float slow_time;     // For which it has been all but stopped.
    float stalled_time;  // Since it last made progress beyond:
    float best_progress; // m
} Driver;

static inline bool driver_is_doing(const Driver *driver, ActionKind kind) {
    const AiAction *action = ai_actions_current(&driver->actions);
    return action != NULL && action->kind == (int)kind;
}

// ---- The hands

enum { TICKS_PER_COMMAND = 2 }; // As often as a player's keys are read.

// Keeps `place` on the route that the driver means to take, or has been pushed on to.
void driver_locate(Driver *driver);

// Where the driver is, and how it moves, against this lane.
LaneFix driver_fix_on_lane(const Driver *driver, float lane);

// m/s: the most that this driver dares on each line, at a place.
AcrossLanes driver_speed_limits(const Driver *driver, TrackPlace place);

// The drift to the right, in m/s, that closes an error of this many metres to the path's right.
float drift_toward_path(float error, float speed);

Command driver_command(Driver *driver);

// ---- Mind
// The steps of one thought, in their order. Each reads what the earlier ones left in the Driver.

// Hulls this far apart along the road are clear of each other.
#define NOSE_TO_TAIL (CRAFT_LENGTH + 1.0F) // m

// Sets the blackboard, from what the driver has perceived and what it knows of the track.
void survey_take(Driver *driver, const RoadObjects *road_objects);

// Sets the plan's route: whether to take the next short cut.
void route_choose(Driver *driver);

// Queues the way out of a spin, a wall or a jam, and asks for a rescue when all else has failed.
void trouble_notice(Driver *driver, float elapsed);

// The behaviour tree chooses a state, and the state sets the goal.
void tactics_step(Driver *driver, float elapsed);

// Sets the plan's lane: the one that best meets the goal, the traffic and the road.
void lanes_choose(Driver *driver);

// Sets the plan's speed cap and its limits on drifting toward other craft.
void traffic_keep_clear(Driver *driver);

// Sets whether the plan boosts, and whether it uses the item.
void gunnery_step(Driver *driver, float elapsed);

// ---- Shared between the steps

extern const AiState DRIVER_STATES[STATE_COUNT];

// Interrupts whatever it wished with a move to one side, unless it has worse to deal with.
void tactics_swerve(Driver *driver);

// The state that carries out what trouble_notice queued.
int trouble_recover(void *agent, float elapsed);

// Whether the two hulls overlap along the road, or are about to, side by side.
bool traffic_is_alongside(const Percept *self, const Percept *rival);

// The rival that the driver's weapon could reach, or NULL.
const Percept *gunnery_target(const Driver *driver);

// The nearest of a list from `nearest` to `furthest` metres ahead, or NULL.
const Percept *sightings_nearest(const Percepts *list, float nearest, float furthest);

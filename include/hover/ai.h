// Perception, decisions and steering for any game. The library sees its host only through AiHost.
//
// What an agent knows and does (AiMemory, AiMachine, AiActions) is plain data that the host keeps:
// zeroed it is ready, and a copy is a snapshot. Trees and states are constant tables.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

// ---- Perception

enum { AI_MOST_CONTACTS = 8 };

typedef struct AiSenses {
    uint32_t notices;   // The kinds of body that it looks and listens for.
    uint32_t ray_mask;  // The host's layers that block sight. Leave out the one who looks.
    float sight_range;  // m
    float cone_cosine;  // The cosine of half the cone's angle; -1 sees all round.
    float near_range;   // m: anything this close is in the cone, whichever way the agent faces.
    float hearing;      // Scales the range of every sound; 0 is deaf.
    float build_time;   // s in sight that take awareness from 0 to 1.
    float fade_time;    // s out of sight that take it from 1 to 0.
    float ray_interval; // s for which a clear line of sight is trusted without a new ray.
} AiSenses;

// What an agent remembers of one body. It is forgotten when awareness fades to 0.
typedef struct AiContact {
    int32_t id;
    uint32_t kind;
    HoverVec3 position; // m, where it was last seen or heard.
    HoverVec3 velocity; // m/s, when it was last seen.
    float age;          // s since it was last seen or heard.
    float ray_age;      // s since a ray last reached it.
    float awareness;    // 0 to 1
    bool known;         // Awareness has reached 1; until then the body is only noticed.
    bool in_sight;
} AiContact;

typedef struct AiMemory {
    AiContact contacts[AI_MOST_CONTACTS];
    int32_t count;
} AiMemory;

// Anything that perceives or can be perceived.
typedef struct AiBody {
    int32_t id;    // The host's name for it, 0 or more. Consecutive ids think on different ticks.
    uint32_t kind; // One bit of the host's choosing; 0 if nothing needs to find it.
    HoverVec3 position;     // m
    HoverVec3 velocity;     // m/s
    HoverVec3 facing;       // A unit vector.
    const AiSenses *senses; // Both are NULL for a body that does not think.
    AiMemory *memory;
} AiBody;

typedef struct AiSound {
    int32_t source; // The id and kind of the body that made it.
    uint32_t kind;
    HoverVec3 position; // m
    float range;        // m
} AiSound;

AiSenses ai_default_senses(void);

// NULL if the agent knows nothing of that body.
const AiContact *ai_memory_find(const AiMemory *memory, int32_t id);

// Makes a body known at a place without its being seen, as when its shot strikes the agent.
void ai_memory_alert(AiMemory *memory, int32_t id, uint32_t kind, HoverVec3 position);

// Where the body is now if it has kept its velocity.
HoverVec3 ai_contact_predict(const AiContact *contact);

// ---- The manager

typedef struct AiHost {
    void *context;
    bool (*ray_is_blocked)(void *context, HoverVec3 from, HoverVec3 to, uint32_t mask);
    // Called just after bodies[index] has perceived, `elapsed` s after its last turn. May be NULL.
    void (*think)(void *context, int index, float elapsed);
} AiHost;

// The world on one tick. The arrays must last until the next update.
typedef struct AiScene {
    int64_t tick;
    float tick_time;    // s
    int think_interval; // Each agent looks and thinks on one tick in this many.
    const AiBody *bodies;
    int body_count;
    const AiSound *sounds; // Those made since the last update; all agents hear them at once.
    int sound_count;
} AiScene;

// Holds working room only, so a snapshot need not include it.
typedef struct AiManager AiManager;

AiManager *ai_manager_create(void);
void ai_manager_destroy(AiManager *manager);

// Files the bodies by place, delivers the sounds, and gives the agents that are due their turn.
void ai_manager_update(AiManager *manager, const AiHost *host, const AiScene *scene);

// Writes the indices of up to `most` (32 at most) bodies within `range` in plan, nearest first,
// and returns how many. It knows the truth: an agent that plays fair reads its memory instead.
int ai_manager_nearby(const AiManager *manager, HoverVec3 place, float range, int *indices,
                      int most);

// ---- A behaviour tree chooses

enum { AI_NO_CHOICE = -1 };

typedef enum AiNodeType {
    AI_SELECTOR, // Succeeds with the first child that does.
    AI_SEQUENCE, // Fails with the first child that does.
    AI_IF,       // Succeeds when its test holds.
    AI_UNLESS,   // Succeeds when its test does not.
    AI_CHOOSE,   // Succeeds, and makes its choice the tree's.
} AiNodeType;

// A tree is written like an outline, one row a node, with children one level deeper:
//
//     {0, AI_SELECTOR},
//     {1, AI_SEQUENCE}, {2, AI_IF, sees_enemy}, {2, AI_CHOOSE, .choice = CHASE},
//     {1, AI_CHOOSE, .choice = WANDER},
typedef struct AiNode {
    int depth;
    AiNodeType type;
    bool (*test)(const void *agent);
    int choice;
} AiNode;

// The last choice made on the branch that succeeds, or AI_NO_CHOICE.
int ai_tree_choose(const AiNode *nodes, int node_count, const void *agent);

// ---- A state machine carries out

typedef struct AiState {
    const char *name;
    void (*enter)(void *agent); // May be NULL, as may exit.
    // Returns the state to go to, or AI_NO_CHOICE to stay.
    int (*update)(void *agent, float time_step);
    void (*exit)(void *agent);
    bool committed; // Only its own update can end it.
} AiState;

typedef struct AiMachine {
    int32_t state; // An index into the table of states; the machine starts in state 0.
    float time;    // s spent in that state.
    bool entered;
} AiMachine;

// Goes to the `wanted` state, unless that is AI_NO_CHOICE or the present state is committed, then
// updates the state that it is in and follows that state's answer.
void ai_machine_step(AiMachine *machine, const AiState *states, int wanted, void *agent,
                     float time_step);

// ---- An action queue takes interruptions

enum { AI_MOST_ACTIONS = 6 };

typedef struct AiAction {
    int32_t kind; // Kind, target and place mean whatever the host likes.
    int32_t target;
    HoverVec3 place; // m
    int32_t priority;
    float time_left; // s, counted only while the action is current. INFINITY runs until finished.
} AiAction;

typedef struct AiActions {
    AiAction actions[AI_MOST_ACTIONS];
    int32_t count;
} AiActions;

// Queues the action behind all of its priority or higher, so that it interrupts any lower one,
// which resumes afterwards. A full queue drops its last action: false if that is the new one.
bool ai_actions_add(AiActions *queue, AiAction action);

// NULL when there is nothing to do.
const AiAction *ai_actions_current(const AiActions *queue);

void ai_actions_finish(AiActions *queue);

// Spends time on the current action, and finishes it when none is left.
void ai_actions_advance(AiActions *queue, float time_step);

// ---- Steering: each gives the velocity to aim for, in m/s

HoverVec3 ai_seek(HoverVec3 position, HoverVec3 target, float speed);

// Like seek, but never faster than braking at `deceleration` m/s^2 can stop at the target.
HoverVec3 ai_arrive(HoverVec3 position, HoverVec3 target, float speed, float deceleration);

// Seeks the place where the target can be met, or the target itself if it cannot be caught.
HoverVec3 ai_pursue(HoverVec3 position, HoverVec3 target, HoverVec3 target_velocity, float speed);

// Finds where to aim so that a shot meets a target at `offset` from the gun. `aim` is also an
// offset from the gun, and the flight takes |aim| / shot_speed. If shots inherit the gun's
// velocity, give the target's velocity relative to the gun. False if no shot can catch it.
bool ai_lead_shot(HoverVec3 offset, HoverVec3 velocity, float shot_speed, HoverVec3 *aim);

HOVER_API_END

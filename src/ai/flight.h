// Flying hunters: what they know of their prey, how they soar, and how they swoop.
#pragma once

#include "base/debug_lines.h"
#include "hover/ai.h"

// ---- Prey
// What all hunters fraction about their prey. What each has seen for itself is in its own AiMemory,
// whose awareness is the sight timer that takes a prey from noticed to known, or forgets it.

enum { MAX_PREY = 64, NO_PREY = -1 };

typedef struct Prey {
    float value; // 0 for one that is not worth hunting, or not there.
    bool hidden; // Under cover.
    int hunters; // How many have claimed it.
} Prey;

typedef struct PreyRegister {
    Prey prey[MAX_PREY]; // By the id of its AiBody.
    int max_hunters;     // On any one prey.
} PreyRegister;

// The most valuable prey that the hunter knows of, that is not hidden and has room for one more
// hunter; or NO_PREY.
int prey_choose(const PreyRegister *registry, const AiMemory *memory);

// Moves a hunter's claim, which it keeps in `claim`, to another prey or to NO_PREY.
void prey_claim(PreyRegister *registry, int *claim, int prey);

// Over a prey: a post as tall as its value, grey if it is hidden, with a ring for each hunter.
void prey_debug_lines(const Prey *prey, Vec3 position, DebugLines *lines);

// ---- Soaring
// Flight with nothing to hunt: circling nodes, gliding and climbing, and patrolling their chains.

typedef struct FlightNode {
    Vec3 centre;     // m; its height is not used.
    float radius;    // m
    float low, high; // m: a flier glides down to the one, then climbs to the other.
    int next;        // The node that follows it in its chain; itself if it stands alone.
} FlightNode;

typedef struct Wings {
    float speed;      // m/s in plan
    float sink_rate;  // m/s, gliding
    float climb_rate; // m/s
} Wings;

// Zeroed, it glides toward node 0.
typedef struct Soarer {
    int node;
    float circled; // rad round this node; after a whole turn it goes on to the next.
    bool climbing;
} Soarer;

// The velocity to fly at for the next `time_step` seconds.
Vec3 soaring_step(Soarer *soarer, const FlightNode *nodes, Wings wings, Vec3 position,
                  float time_step);

// Each node's two rings, and an arrow to the next.
void soaring_debug_lines(const FlightNode *nodes, int count, DebugLines *lines);

// ---- Swooping
// A flier's attack, seen from the side:
//
//     entry
//          `-.                         .-' exit
//             `-. decision         .-'
//                `-.__  strike __.'

typedef struct SwoopShape {
    float run;     // m in plan from the entry to the strike, and from there to the exit
    float height;  // m of the entry and the exit above the strike
    float commit;  // The fraction of the way down at which the decision point lies.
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

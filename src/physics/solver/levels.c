#include "physics/solver/levels.h"

// At level 0:
#define FEWEST_SUB_STEPS 4
#define LONGEST_SUB_STEP 0.0042F // s, a little over 1/240
#define MOST_LOAD_RATIO 12.0F    // The island's mass over its lightest body's.
#define MOST_PHASE 0.05F         // rad that a spring swings or a body tumbles in a sub-step

// An island goes up a level only while its constraints, doubled for each, stay under this. A great
// pile is then solved as fast as it can be, and a small hard case as well as it can be.
enum { WORK_BUDGET = 4096 };

int level_sub_steps(int level, float time_step) {
    return max_int(FEWEST_SUB_STEPS, (int)ceilf(time_step / LONGEST_SUB_STEP)) << level;
}

// A contact's stiffness goes as its lighter body's mass over the sub-step squared, so each level
// carries four times the load with the same give.
static int choose_level(const Island *island, float sub_step) {
    float load_ratio = island->mass / island->least_mass;
    float phase = island->pace * sub_step;
    int level = 0;
    while (level < MOST_LEVEL && island->constraints <= WORK_BUDGET >> (level + 1) &&
           (load_ratio > MOST_LOAD_RATIO || phase > MOST_PHASE)) {
        level++;
        load_ratio /= 4;
        phase /= 2;
    }
    return level;
}

unsigned levels_choose(PhysicsWorld *world) {
    float time_step = world->state.settings.time_step;
    float sub_step = time_step / (float)level_sub_steps(0, time_step);
    unsigned in_use = 0;
    for (int i = 0; i < world->awake.count; i++) {
        int index = world->awake.items[i];
        Island *island = &world->islands.items[index];
        if (island->parent == index) {
            island->level = choose_level(island, sub_step);
            in_use |= 1U << island->level;
        } else if (island->parent == NO_INDEX) {
            in_use |= 1; // A kinematic body moves with level 0.
        }
    }
    return in_use;
}

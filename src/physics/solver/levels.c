#include "physics/solver/levels.h"

// At level 0:
#define FEWEST_SUB_STEPS 4
#define LONGEST_SUB_STEP 0.0042F // s, a little over 1/240
#define MOST_STRAIN 6.0F
#define MOST_PHASE 0.05F // rad that a spring swings or a body tumbles in a sub-step

// The strain is 1 for a body this large under an equal one, at this sub-step.
#define USUAL_RADIUS 0.5F           // m
#define USUAL_SUB_STEP (1.0F / 480) // s

// An island goes up a level only while its constraints, doubled for each, stay under this. A great
// pile is then solved as fast as it can be, and a small hard case as well as it can be.
enum { WORK_BUDGET = 4096 };

int level_sub_steps(int level, float time_step) {
    return max_int(FEWEST_SUB_STEPS, (int)ceilf(time_step / LONGEST_SUB_STEP)) << level;
}

// How far the lightest body could be squeezed, for its size. A contact's stiffness goes as its
// lighter body's mass over the sub-step squared, so each level leaves a quarter of the strain.
static float strain_of(const Island *island, float sub_step) {
    float load_ratio = island->mass / island->least_mass - 1;
    float smallness = max_float(1, USUAL_RADIUS / island->least_radius);
    return load_ratio * smallness * square(sub_step / USUAL_SUB_STEP);
}

static int choose_level(const Island *island, float sub_step) {
    float strain = strain_of(island, sub_step);
    float phase = island->pace * sub_step;
    int level = 0;
    while (level < MOST_LEVEL && island->constraints <= WORK_BUDGET >> (level + 1) &&
           (strain > MOST_STRAIN || phase > MOST_PHASE)) {
        level++;
        strain /= 4;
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

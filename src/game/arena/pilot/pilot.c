// What a pilot decides to do.
#include "ai/debug.h"
#include "ai/ways/roaming.h"
#include "game/arena/pilot/thought.h"

static const float SIGHT_RANGE = 130;    // m
static const float NEAR_RANGE = 20;      // m within which it knows what is behind it
static const float LOW_HULL = 0.4F;      // It breaks off to repair below this.
static const float FIGHTING_RANGE = 16;  // m that it tries to keep from its target
static const float TOO_CLOSE = 8;        // m: it backs off, out of its own missile's blast.
static const float CLOSING_RATE = 1.2F;  // m/s for each metre beyond the fighting range
static const float SLOWEST_PASS = 10;    // m/s
static const float ARRIVED = 12;         // m from a patrol's or a hunt's goal
static const float LONGEST_PATROL = 15;  // s
static const float STUCK_SPEED = 1.5F;   // m/s
static const float STUCK_TIME = 1.2F;    // s
static const float BACK_OUT_TIME = 0.7F; // s

static const float BACKING_OUT = -1; // Any speed below 0 orders the helm to reverse.

static const Errand REPAIRS = {.kind = OBJECT_REPAIR_PAD, .variants = 1U << 0};

ArenaPilot pilot_start(const Skill *skill, MatchMode mode) {
    ArenaPilot pilot = {.skill = *skill, .senses = ai_default_senses(), .target = NO_TARGET};
    pilot.senses.notices = mode == MODE_BATTLE ? BODY_CRAFT : BODY_ENEMY;
    pilot.senses.ray_mask = LAYER_WALL;
    pilot.senses.sight_range = SIGHT_RANGE;
    pilot.senses.near_range = NEAR_RANGE;
    pilot.senses.cone_cosine = 0;
    pilot.senses.build_time = skill->reaction;
    pilot.senses.ray_interval = 0;
    return pilot;
}

void pilot_forget(ArenaPilot *pilot) {
    *pilot = (ArenaPilot){.skill = pilot->skill, .senses = pilot->senses, .target = NO_TARGET};
}

// ---- The tree

static bool is_stuck(const void *agent) {
    const PilotThought *thought = agent;
    return thought->pilot->stuck_time > STUCK_TIME;
}

static bool needs_repair(const void *agent) {
    const PilotThought *thought = agent;
    return craft_hull(thought->fight->engine, thought->craft) < LOW_HULL &&
           errand_is_possible(thought->fight, REPAIRS);
}

static bool has_errand(const void *agent) {
    const PilotThought *thought = agent;
    return errand_is_possible(thought->fight, thought->pilot->errand);
}

static bool errand_is_urgent(const void *agent) {
    const PilotThought *thought = agent;
    return thought->pilot->errand.urgent;
}

static bool can_engage(const void *agent) {
    return pilot_can_engage(agent);
}

static bool has_a_lead(const void *agent) {
    const PilotThought *thought = agent;
    return thought->target != NULL &&
           distance_in_plan(thought->position, thought->target->position) > ARRIVED;
}

// clang-format off
static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_SEQUENCE}, {2, AI_IF, is_stuck}, {2, AI_CHOOSE, .choice = PILOT_BACK_OUT},
    {1, AI_SEQUENCE}, {2, AI_IF, needs_repair}, {2, AI_CHOOSE, .choice = PILOT_REPAIR},
    {1, AI_SEQUENCE}, {2, AI_IF, errand_is_urgent}, {2, AI_IF, has_errand},
                      {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, can_engage}, {2, AI_CHOOSE, .choice = PILOT_ATTACK},
    {1, AI_SEQUENCE}, {2, AI_IF, has_errand}, {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, has_a_lead}, {2, AI_CHOOSE, .choice = PILOT_HUNT},
    {1, AI_CHOOSE, .choice = PILOT_PATROL},
};
// clang-format on

// ---- The states

static void drop_goal(void *agent) {
    const PilotThought *thought = agent;
    thought->pilot->goal_wait = 0;
}

static int patrol(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    ArenaPilot *pilot = thought->pilot;
    if (pilot->goal_wait <= 0 || distance_in_plan(thought->position, pilot->goal) < ARRIVED) {
        const Spots *places = &thought->fight->arena->spots[SPOT_WAYPOINT];
        pilot->goal =
            places->items[random_below(&thought->fight->engine->random, places->count)].position;
        pilot->goal_wait = LONGEST_PATROL;
    }
    pilot_travel(thought, pilot->goal, elapsed);
    return AI_NO_CHOICE;
}

static int hunt(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    pilot_travel(thought, thought->target->position, elapsed);
    return AI_NO_CHOICE;
}

static int attack(void *agent, float elapsed) {
    (void)elapsed;
    const PilotThought *thought = agent;
    float distance = distance_in_plan(thought->position, thought->target->position);
    float target_speed = vec3_dot(thought->target->velocity, thought->craft->motion.forward);
    pilot_face(thought, pilot_aim_point(thought),
               max_float(target_speed + CLOSING_RATE * (distance - FIGHTING_RANGE), SLOWEST_PASS));
    if (distance < TOO_CLOSE) {
        thought->pilot->order.speed = BACKING_OUT;
    }
    return AI_NO_CHOICE;
}

static int collect(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    errand_run(thought, thought->pilot->errand, elapsed);
    return AI_NO_CHOICE;
}

static int repair(void *agent, float elapsed) {
    errand_run(agent, REPAIRS, elapsed);
    return AI_NO_CHOICE;
}

static int back_out(void *agent, float elapsed) {
    (void)elapsed;
    ArenaPilot *pilot = ((const PilotThought *)agent)->pilot;
    pilot->order.speed = BACKING_OUT;
    pilot->stuck_time = 0;
    pilot->route.count = 0;
    return pilot->machine.time > BACK_OUT_TIME ? PILOT_PATROL : AI_NO_CHOICE;
}

static const AiState STATES[] = {
    [PILOT_PATROL] = {"patrol", .enter = drop_goal, .update = patrol},
    [PILOT_HUNT] = {"hunt", .update = hunt},
    [PILOT_ATTACK] = {"attack", .update = attack},
    [PILOT_COLLECT] = {"collect", .enter = drop_goal, .update = collect},
    [PILOT_REPAIR] = {"repair", .enter = drop_goal, .update = repair},
    [PILOT_BACK_OUT] = {"back out", .update = back_out, .committed = true},
};

void pilot_think(Fight *fight, int body, float elapsed) {
    int id = fight->bodies.items[body].id;
    ArenaPilot *pilot = &fight->fighters[id].pilot;
    const Craft *craft = &fight->engine->craft[id];
    PilotThought thought = {.fight = fight,
                            .pilot = pilot,
                            .craft = craft,
                            .body = body,
                            .position = craft->motion.pose.position};
    thought.target = pilot_pick_target(&thought);
    pilot->target = thought.target != NULL ? thought.target->id : NO_TARGET;
    pilot->stuck_time = craft->motion.speed < STUCK_SPEED ? pilot->stuck_time + elapsed : 0;
    pilot->goal_wait -= elapsed;
    pilot_waver(&thought);
    int wanted = ai_tree_choose(TREE, COUNT_OF(TREE), &thought);
    ai_machine_step(&pilot->machine, STATES, wanted, &thought, elapsed);
    pilot->order.fire = pilot_wants_to_fire(&thought);
}

void pilot_debug_lines(const Fight *fight, int craft, unsigned overlays, DebugLines *lines) {
    const ArenaPilot *pilot = &fight->fighters[craft].pilot;
    const CraftMotion *motion = &fight->engine->craft[craft].motion;
    if (overlays & OVERLAY_LINE) {
        route_debug_lines(&pilot->route, motion->pose.position, lines);
        roaming_debug_feelers(fight->terrain.query, motion->pose.position, motion->forward,
                              FEELER_REACH, lines);
    }
    if (overlays & OVERLAY_MINDS) {
        AiMemory memory = pilot->memory;
        AiBody body = {.position = motion->pose.position,
                       .facing = motion->forward,
                       .senses = &pilot->senses,
                       .memory = &memory};
        ai_debug_perception(&body, lines);
    }
}

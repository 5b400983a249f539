// What to do about the others. The tree chooses a state; the state says where it wishes to be.
#include "game/drivers/mind/mind.h"
#include "game/items/items.h"

#define PASSING_RANGE 35.0F     // m
#define PULL_OUT_GAP 14.0F      // m behind a rival at which the tow ends and the pass begins.
#define LONGEST_WAIT 8.0F       // s behind a rival, for the most patient
#define EASY_PASS 4.0F          // m/s of closing speed, at which nobody waits.
#define MOST_EAGERNESS 6.0F     // m/s
#define DEFENCE_RANGE 22.0F     // m
#define DEFENCE_TIME 1.5F       // s
#define DEFENCE_REST 4.0F       // s: one move, and then it holds its line.
#define LEAST_PICK_UP_TIME 0.3F // s
#define MISSILE_PATH 3.0F       // m to either side of a missile's own
#define SWERVE_WIDTH 4.0F       // m
#define SWERVE_TIME 0.9F        // s
#define WISH_TIME 0.8F          // s ahead
#define PULL_OUT_TIME 2.0F      // s of closing on a rival, on top of that gap.
#define TOW_CLEAR_TIME 1.0F     // s of road without a bend that make a tow worth taking.

// How much each state's wish counts. A pad counts 1.
#define TOW_WEIGHT 0.5F
#define AIMING_WEIGHT 0.7F
#define BLOCKING_WEIGHT 1.5F
#define SWERVING_WEIGHT 2.0F

static const Sighting *rival_to_pass(const Driver *driver) {
    return sightings_nearest(&driver->survey.rivals, -NOSE_TO_TAIL, PASSING_RANGE);
}

static const Sighting *pursuer(const Driver *driver) {
    return sightings_nearest(&driver->survey.rivals, -DEFENCE_RANGE, -2 * NOSE_TO_TAIL);
}

static const Sighting *missile_behind(const Driver *driver) {
    const Sighting *missile = sightings_nearest(&driver->survey.missiles, -INFINITY, 0);
    bool is_coming = missile != NULL && missile->speed > driver->survey.self.speed &&
                     fabsf(missile->offset - driver->survey.self.offset) < MISSILE_PATH;
    return is_coming ? missile : NULL;
}

// The one that asks for the least change of line.
static const Sighting *pick_up_to_take(const Driver *driver) {
    const Survey *survey = &driver->survey;
    const Sighting *best = NULL;
    float least_detour = INFINITY;
    for (int i = 0; i < survey->pick_ups.count; i++) {
        const Sighting *pick_up = &survey->pick_ups.items[i];
        float line = lane_blend(course_offsets(driver->course, pick_up->place), driver->plan.lane);
        float detour = fabsf(pick_up->offset - line);
        if (pick_up->ahead > LEAST_PICK_UP_TIME * survey->self.speed && detour < least_detour) {
            best = pick_up;
            least_detour = detour;
        }
    }
    return best;
}

// ---- The tree

static bool is_in_trouble(const void *agent) {
    return driver_is_doing(agent, ACTION_REJOIN) || driver_is_doing(agent, ACTION_BACK_OUT);
}

static bool is_under_fire(const void *agent) {
    return driver_is_doing(agent, ACTION_SWERVE) || missile_behind(agent) != NULL;
}

static bool has_target(const void *agent) {
    return gunnery_target(agent) != NULL;
}

static bool wants_pick_up(const void *agent) {
    const Driver *driver = agent;
    return item_has_room(driver->craft) && pick_up_to_take(driver) != NULL;
}

static bool has_rival_ahead(const void *agent) {
    return rival_to_pass(agent) != NULL;
}

static bool should_defend(const void *agent) {
    const Driver *driver = agent;
    return driver->hold_defence <= 0 && driver->survey.clear_time > 0 && pursuer(driver) != NULL;
}

// clang-format off
static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_SEQUENCE}, {2, AI_IF, is_in_trouble},   {2, AI_CHOOSE, .choice = STATE_RECOVER},
    {1, AI_SEQUENCE}, {2, AI_IF, is_under_fire},   {2, AI_CHOOSE, .choice = STATE_EVADE},
    {1, AI_SEQUENCE}, {2, AI_IF, has_target},      {2, AI_CHOOSE, .choice = STATE_ATTACK},
    {1, AI_SEQUENCE}, {2, AI_IF, wants_pick_up},   {2, AI_CHOOSE, .choice = STATE_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, should_defend},   {2, AI_CHOOSE, .choice = STATE_DEFEND},
    {1, AI_SEQUENCE}, {2, AI_IF, has_rival_ahead}, {2, AI_CHOOSE, .choice = STATE_OVERTAKE},
    {1, AI_CHOOSE, .choice = STATE_RACE},
};
// clang-format on

// ---- The states

// A wish to be, a moment from now, on the same lane as the other.
static Wish wish_in_line_with(const Driver *driver, const Sighting *other, float weight) {
    float lane = lane_of_offset(course_offsets(driver->course, other->place), other->offset);
    float ahead = WISH_TIME * driver->survey.self.speed;
    TrackPlace there = course_ahead(driver->course, driver->place, ahead);
    float offset = lane_blend(course_offsets(driver->course, there), lane);
    return (Wish){.offset = offset, .ahead = ahead, .weight = weight};
}

// It has no wish, and so takes the lane that costs least.
static int race(void *agent, float elapsed) {
    (void)agent;
    (void)elapsed;
    return AI_NO_CHOICE;
}

// A patient driver first sits behind a rival that is about as quick.
// Any driver takes the tow while the rival is some way off, then asks for a lane with room to go
// by.
static int overtake(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    const Sighting *rival = rival_to_pass(driver);
    float closing = max_float(driver->survey.self.speed - rival->speed, 0);
    float patience = LONGEST_WAIT * (1 - driver->personality->passing);
    if (driver->machine.time < patience && closing < EASY_PASS && rival->ahead > NOSE_TO_TAIL) {
        driver->wish = wish_in_line_with(driver, rival, TOW_WEIGHT);
        return AI_NO_CHOICE;
    }
    float pull_out_at = PULL_OUT_GAP + PULL_OUT_TIME * closing;
    if (rival->ahead > pull_out_at && driver->survey.clear_time > TOW_CLEAR_TIME) {
        driver->wish = wish_in_line_with(driver, rival, TOW_WEIGHT);
    }
    driver->wish.eagerness = MOST_EAGERNESS * driver->personality->passing;
    return AI_NO_CHOICE;
}

// Whether it blocks this time is drawn as the state begins.
static void begin_defence(void *agent) {
    Driver *driver = agent;
    float blocking = driver->personality->blocking * driver->skill.aggression;
    driver->hold_defence = random_chance(&driver->random, blocking) ? 0 : DEFENCE_REST;
}

static int defend(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    if (driver->hold_defence > 0 || driver->machine.time > DEFENCE_TIME) {
        driver->hold_defence = DEFENCE_REST;
        return STATE_RACE;
    }
    driver->wish = wish_in_line_with(driver, pursuer(driver), BLOCKING_WEIGHT);
    return AI_NO_CHOICE;
}

static int evade(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    const Sighting *self = &driver->survey.self;
    if (!driver_is_doing(driver, ACTION_SWERVE)) {
        tactics_swerve(driver);
    }
    const AiAction *swerve = ai_actions_current(&driver->actions);
    driver->wish = (Wish){
        .offset = swerve->place.x, .ahead = WISH_TIME * self->speed, .weight = SWERVING_WEIGHT};
    return AI_NO_CHOICE;
}

static int collect(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    const Sighting *pick_up = pick_up_to_take(driver);
    driver->wish = (Wish){.offset = pick_up->offset,
                          .ahead = pick_up->ahead,
                          .weight = driver->personality->pick_up_weight};
    return AI_NO_CHOICE;
}

static int attack(void *agent, float elapsed) {
    (void)elapsed;
    Driver *driver = agent;
    driver->wish = wish_in_line_with(driver, gunnery_target(driver), AIMING_WEIGHT);
    return AI_NO_CHOICE;
}

const AiState DRIVER_STATES[STATE_COUNT] = {
    [STATE_RACE] = {"race", .update = race},
    [STATE_OVERTAKE] = {"overtake", .update = overtake},
    [STATE_DEFEND] = {"defend", .enter = begin_defence, .update = defend},
    [STATE_EVADE] = {"evade", .update = evade},
    [STATE_COLLECT] = {"collect", .update = collect},
    [STATE_ATTACK] = {"attack", .update = attack},
    [STATE_RECOVER] = {"recover", .update = trouble_recover},
};

// The action keeps, as its place's x, the offset to make for: toward the road's middle.
void tactics_swerve(Driver *driver) {
    if (driver->actions.count == 0) {
        float offset = driver->place.offset;
        AiAction swerve = {.kind = ACTION_SWERVE,
                           .place = {.x = offset - sign_of(offset) * SWERVE_WIDTH},
                           .priority = ACTION_SWERVE,
                           .time_left = SWERVE_TIME};
        ai_actions_add(&driver->actions, swerve);
    }
}

void tactics_step(Driver *driver, float elapsed) {
    driver->wish = (Wish){0};
    driver->hold_defence -= elapsed;
    ai_actions_advance(&driver->actions, elapsed);
    int choice = ai_tree_choose(TREE, COUNT_OF(TREE), driver);
    ai_machine_step(&driver->machine, DRIVER_STATES, choice, driver, elapsed);
}

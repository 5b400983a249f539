#include "hover/ai.h"
#include "support/test.h"

enum { REST, CHASE, STRIKE, FLEE };

typedef struct Guard {
    bool sees, hurt;
    AiMachine machine;
    char diary[32];
} Guard;

static bool sees(const void *guard) {
    return ((const Guard *)guard)->sees;
}

static bool hurt(const void *guard) {
    return ((const Guard *)guard)->hurt;
}

TEST(a_tree_takes_the_first_branch_that_succeeds) {
    const AiNode tree[] = {
        {0, AI_SELECTOR},
        {1, AI_SEQUENCE},
        {2, AI_CHOOSE, .choice = FLEE},
        {2, AI_IF, hurt},
        {2, AI_IF, sees},
        {1, AI_SEQUENCE},
        {2, AI_IF, sees},
        {2, AI_CHOOSE, .choice = CHASE},
        {1, AI_UNLESS, hurt},
        {1, AI_CHOOSE, .choice = REST},
    };
    ck_assert_int_eq(ai_tree_choose(tree, COUNT_OF(tree), &(Guard){true, true}), FLEE);
    ck_assert_int_eq(ai_tree_choose(tree, COUNT_OF(tree), &(Guard){true, false}), CHASE);
    ck_assert_int_eq(ai_tree_choose(tree, COUNT_OF(tree), &(Guard){false, true}), REST);
    ck_assert_int_eq(ai_tree_choose(tree, COUNT_OF(tree), &(Guard){false, false}), AI_NO_CHOICE);
}

static void note(Guard *guard, char what) {
    guard->diary[strlen(guard->diary)] = what;
}

static void enter(void *guard) {
    note(guard, '(');
}

static void leave(void *guard) {
    note(guard, ')');
}

static int update(void *agent, float time_step) {
    Guard *guard = agent;
    note(guard, "rcs"[guard->machine.state]);
    return guard->machine.state == STRIKE && guard->machine.time >= 3 * time_step ? REST
                                                                                  : AI_NO_CHOICE;
}

TEST(states_are_entered_and_left_in_order_and_a_committed_one_runs_to_its_end) {
    const AiState states[] = {{"rest", enter, update, leave},
                              {"chase", enter, update, leave},
                              {"strike", enter, update, leave, .committed = true}};
    const int wanted[] = {AI_NO_CHOICE, CHASE, CHASE, STRIKE, CHASE, CHASE, AI_NO_CHOICE};
    Guard guard = {0};
    for (int i = 0; i < COUNT_OF(wanted); i++) {
        ai_machine_step(&guard.machine, states, wanted[i], &guard, 1);
    }
    ck_assert_str_eq(guard.diary, "(r)(cc)(sss)(r");
}

TEST(an_urgent_action_interrupts_and_the_first_resumes) {
    AiActions queue = {0};
    ai_actions_add(&queue, (AiAction){.kind = CHASE, .time_left = 3});
    ai_actions_advance(&queue, 1);
    ai_actions_add(&queue, (AiAction){.kind = FLEE, .priority = 1, .time_left = 1});
    ck_assert_int_eq(ai_actions_current(&queue)->kind, FLEE);
    ai_actions_advance(&queue, 1);
    ck_assert_float_eq(ai_actions_current(&queue)->time_left, 2);
    ai_actions_finish(&queue);
    ck_assert_ptr_null(ai_actions_current(&queue));
}

TEST(a_full_queue_drops_its_least_urgent_action) {
    AiActions queue = {0};
    for (int i = 0; i < AI_MOST_ACTIONS; i++) {
        ck_assert(ai_actions_add(&queue, (AiAction){.kind = i, .priority = 1}));
    }
    ck_assert(!ai_actions_add(&queue, (AiAction){.priority = 1}));
    ck_assert(ai_actions_add(&queue, (AiAction){.priority = 2}));
    ck_assert_int_eq(queue.actions[AI_MOST_ACTIONS - 1].kind, AI_MOST_ACTIONS - 2);
}

PROPERTY(a_led_shot_meets_its_target, 10) {
    Random random = random_seeded(SEED);
    Vec3 offset = random_in_ball(&random, 100);
    Vec3 velocity = random_in_ball(&random, 50);
    Vec3 aim;
    ck_assert(ai_lead_shot(offset, velocity, 60, &aim));
    ASSERT_VEC3_NEAR(aim, vec3_add_scaled(offset, velocity, vec3_length(aim) / 60), 0.01F);
    ck_assert(!ai_lead_shot(offset, vec3_scale(vec3_unit(offset), 61), 60, &aim));
}

TEST(steering_arrives_no_faster_than_it_can_stop_and_pursues_the_meeting_point) {
    ASSERT_VEC3_NEAR(ai_arrive(VEC3_ZERO, (Vec3){8, 0, 0}, 50, 4), (Vec3){8, 0, 0}, 1e-5F);
    ASSERT_VEC3_NEAR(ai_arrive(VEC3_ZERO, (Vec3){8, 0, 0}, 5, 4), (Vec3){5, 0, 0}, 1e-5F);
    ASSERT_VEC3_NEAR(ai_pursue(VEC3_ZERO, (Vec3){8, 0, 0}, (Vec3){0, 0, 3}, 5), (Vec3){4, 0, 3},
                     1e-5F);
}

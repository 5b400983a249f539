#include "ai/needs.h"
#include "support/test.h"

TEST(a_need_passes_through_its_stages_as_it_drains) {
    Need need = {.gauge = 1};
    const int stages[] = {0, 1, 2, NEED_WORST_STAGE, NEED_WORST_STAGE};
    for (int i = 0; i < COUNT_OF(stages); i++) {
        need_drain(&need, 0.25F, 1);
        ck_assert_int_eq(need_stage(need.gauge), stages[i]);
    }
    ck_assert_int_eq(need_most_pressing((Need[]){{0.5F}, need, {1}}, 3), 1);
}

TEST(topping_up_past_full_gives_a_bonus_in_proportion) {
    Need need = {.gauge = 0.25F};
    need_top_up(&need, 0.5F, 20);
    ck_assert_float_eq(need.bonus_time, 0);
    need_top_up(&need, 0.5F, 20);
    ck_assert_float_eq(need.bonus_time, 5);
    need_drain(&need, 0.1F, 2);
    need_top_up(&need, 0.5F, 20);
    ck_assert_float_eq(need.bonus_time, 5 - 2 + 10);
    ck_assert_float_eq(need.gauge, 1);
}

TEST(gear_breaks_down_a_grade_at_a_time_and_is_mended) {
    Gear gear = {GEAR_BEST_GRADE, 1};
    for (int use = 0; use < 12; use++) {
        ck_assert_int_eq(gear_grade(gear), 3 - use / 4);
        gear_wear(&gear, 0.25F);
    }
    ck_assert(gear_grade(gear) == 0 && gear.perks == 0);
    gear_mend(&gear, 9);
    ck_assert_float_eq(gear.condition, GEAR_BEST_GRADE);
}

PROPERTY(joining_gives_a_perk_keeps_the_old_ones_and_stops_at_two, 8) {
    Random random = random_seeded(SEED);
    Gear plain = {1, 0};
    Gear once = gear_join(plain, plain, 4, &random);
    ck_assert(once.condition == 2 && __builtin_popcount(once.perks) == 1);
    Gear twice = gear_join(plain, once, 4, &random);
    ck_assert(__builtin_popcount(twice.perks) == 2 && (twice.perks & once.perks) != 0);
    ck_assert_uint_eq(gear_join(twice, (Gear){1, ~twice.perks & 15}, 4, &random).perks,
                      twice.perks);
    ck_assert_uint_eq(gear_join((Gear){1, 1}, (Gear){1, 8}, 4, &random).perks, 9);
    ck_assert_uint_eq(gear_join((Gear){0}, plain, 4, &random).perks, 0);
}

#include "level/stash.h"
#include "support/test.h"

PROPERTY(exactly_the_things_in_range_come_back_as_they_were_left, 5) {
    Random random = random_seeded(SEED);
    Stash stash = stash_create(100);
    Stashed things[300];
    Vec3 player = random_in_ball(&random, 100);
    int in_range = 0;
    for (int i = 0; i < COUNT_OF(things); i++) {
        things[i] = (Stashed){
            .number = i, .pose.position = random_in_ball(&random, 130), .health = (float)i};
        in_range += vec2_distance(vec3_to_plan(things[i].pose.position), vec3_to_plan(player)) < 50;
        stash_put(&stash, things[i]);
    }
    StashedList taken = {0};
    stash_take_near(&stash, player, 50, &taken);
    stash_take_near(&stash, player, 50, &taken);
    ck_assert_int_eq(taken.count, in_range);
    for (int i = 0; i < taken.count; i++) {
        ck_assert_mem_eq(&taken.items[i], &things[taken.items[i].number], sizeof(Stashed));
    }
    DebugLines lines = {0};
    stash_debug_lines(&stash, &lines);
    ck_assert_int_eq(lines.count, COUNT_OF(things) - in_range);
    ARRAY_FREE(&lines);
    ARRAY_FREE(&taken);
    stash_free(&stash);
}

#include "ai/horde.h"
#include "support/test.h"

enum { HEAVY, DRONE };

static bool is_free(void *taken, int point) {
    return (*(unsigned *)taken & (1U << point)) == 0;
}

static Spawner owing(int heavies, int drones) {
    return (Spawner){
        .kinds = {{.cap = 5, .owed = heavies}, {.cap = 50, .leader_every = 5, .owed = drones}},
        .interval = 1};
}

TEST(points_rotate_heavies_come_first_every_fifth_drone_leads_and_caps_hold) {
    Spawner spawner = owing(7, 70);
    unsigned taken = 0;
    SpawnPoints points = {3, is_free, &taken};
    SpawnOrder order;
    for (int i = 0; i < 55; i++) {
        ck_assert(spawner_update(&spawner, points, 0.5F, &order));
        ck_assert_int_eq(order.point, i % 3);
        ck_assert_int_eq(order.kind, i < 5 ? HEAVY : DRONE);
        ck_assert_int_eq(order.leader, i >= 5 && i % 5 == 0);
        ck_assert(!spawner_update(&spawner, points, 0.5F, &order));
    }
    ck_assert(!spawner_update(&spawner, points, 9, &order));
    spawner.kinds[DRONE].alive--;
    spawner.kinds[HEAVY].alive--;
    ck_assert(spawner_update(&spawner, points, 9, &order));
    ck_assert_int_eq(order.kind, HEAVY);
}

TEST(with_no_free_point_the_spawner_waits_and_loses_nobody) {
    Spawner spawner = owing(0, 1);
    unsigned taken = 7;
    SpawnOrder order;
    ck_assert(!spawner_update(&spawner, (SpawnPoints){0}, 9, &order));
    ck_assert(!spawner_update(&spawner, (SpawnPoints){3, is_free, &taken}, 9, &order));
    taken = 3;
    ck_assert(spawner_update(&spawner, (SpawnPoints){3, is_free, &taken}, 9, &order));
    ck_assert_int_eq(order.point, 2);
}

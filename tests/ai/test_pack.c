#include "ai/pack.h"
#include "support/test.h"

static int add(Packs *packs, PackRole role, float x) {
    ARRAY_PUSH(packs, (PackMember){.role = role, .position = {x, 0, 0}});
    return packs->count - 1;
}

static int add_pack(Packs *packs, float x, int followers) {
    int leader = add(packs, PACK_LEADER, x);
    for (int i = 0; i < followers; i++) {
        ck_assert(pack_join(packs, add(packs, PACK_LONER, x + 1), 5));
    }
    return leader;
}

TEST(a_sixth_follower_goes_to_the_next_nearest_leader) {
    Packs packs = {0};
    add_pack(&packs, 90, 0);
    int full = add_pack(&packs, 0, 5);
    int roomy = add_pack(&packs, 40, 2);
    int sixth = add(&packs, PACK_LONER, 1);
    ck_assert(!pack_join(&packs, sixth, 30));
    ck_assert(pack_join(&packs, sixth, 100));
    ck_assert_int_eq(packs.items[sixth].leader, roomy);
    pack_leave(&packs, full + 1);
    ck_assert_int_eq(pack_nearest_leader(&packs, VEC3_ZERO, 100), full);
    ARRAY_FREE(&packs);
}

TEST(orphans_fill_other_packs_and_then_one_of_them_takes_over) {
    Packs packs = {0};
    int other = add_pack(&packs, 50, 3);
    int dying = add_pack(&packs, 0, 5);
    pack_remove(&packs, dying);
    ck_assert_int_eq(packs.items[dying].role, PACK_OUTSIDER);
    ck_assert_int_eq(pack_follower_count(&packs, dying), 0);
    ck_assert_int_eq(pack_follower_count(&packs, other), 5);
    ck_assert_int_eq(packs.items[dying + 3].role, PACK_LEADER);
    ck_assert_int_eq(pack_follower_count(&packs, dying + 3), 2);
    ARRAY_FREE(&packs);
}

TEST(followers_fan_out_behind_the_leader) {
    Packs packs = {0};
    add_pack(&packs, 0, 3);
    ASSERT_VEC3_NEAR(pack_formation_slot(&packs, 1, VEC3_FORWARD, 2), (Vec3){-2, 0, 2}, 0);
    ASSERT_VEC3_NEAR(pack_formation_slot(&packs, 2, VEC3_FORWARD, 2), (Vec3){2, 0, 2}, 0);
    ASSERT_VEC3_NEAR(pack_formation_slot(&packs, 3, VEC3_FORWARD, 2), (Vec3){-4, 0, 4}, 0);
    ARRAY_FREE(&packs);
}

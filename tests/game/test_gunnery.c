#include "game/autopilot.h"
#include "support/test.h"

#define THOUGHT 0.125F // s

static const GunneryStyle EAGER = {.keenness = 1, .max_miss = 2};

static Craft craft_holding(ItemKind item) {
    return (Craft){.motion.forward = VEC3_FORWARD, .item = {.kind = item, .speed = 100}};
}

static GunneryTarget target_ahead(float distance) {
    return (GunneryTarget){.position = vec3_scale(VEC3_FORWARD, distance), .acceleration = 16};
}

static bool fires_at(const Craft *craft, GunneryTarget target) {
    Random random = random_seeded(1);
    return gunner_update(&(Gunner){0}, craft, &(GunnerySituation){&target}, &EAGER, &random,
                         THOUGHT);
}

// a t^2 / 2 = 2 m at t = 0.5 s, in which the shot flies 50 m.
TEST(a_gunner_fires_only_when_the_target_cannot_get_out_of_the_way) {
    Craft craft = craft_holding(ITEM_GUN);
    ck_assert(fires_at(&craft, target_ahead(49)));
    ck_assert(!fires_at(&craft, target_ahead(51)));
    ck_assert(!fires_at(&craft, target_ahead(-20)));
}

TEST(a_gunner_keeps_out_of_its_own_blast) {
    Craft craft = craft_holding(ITEM_MISSILE);
    craft.item.blast_radius = 8;
    ck_assert(fires_at(&craft, target_ahead(9)));
    ck_assert(!fires_at(&craft, target_ahead(7)));
}

// In 0.5 s the target crosses 30 m and the shot flies 50 m: a 3-4-5 triangle.
TEST(the_aim_leads_the_target_in_the_frame_of_the_craft) {
    Craft craft = craft_holding(ITEM_GUN);
    craft.motion.velocity = vec3_scale(VEC3_RIGHT, -20);
    GunneryTarget target = target_ahead(40);
    target.velocity = vec3_scale(VEC3_RIGHT, 40);
    ASSERT_VEC3_NEAR(gunnery_aim(&craft, &target), vec3_add_scaled(target.position, VEC3_RIGHT, 30),
                     1e-3F);
}

TEST(a_gunner_rests_between_missiles_and_uses_a_shield_that_it_has_held_too_long) {
    GunneryStyle style = {.keenness = 1, .max_miss = 2, .rest_time = 1, .max_hold_time = 2};
    GunneryTarget target = target_ahead(30);
    GunnerySituation situation = {&target};
    Craft armed = craft_holding(ITEM_MISSILE);
    Craft shielded = craft_holding(ITEM_SHIELD);
    Gunner gunners[2] = {0};
    Random random = random_seeded(1);
    for (int i = 0; i <= 16; i++) {
        ck_assert(gunner_update(&gunners[0], &armed, &situation, &style, &random, THOUGHT) ==
                  (i % 8 == 0));
        ck_assert(gunner_update(&gunners[1], &shielded, &situation, &style, &random, THOUGHT) ==
                  (i == 16));
    }
}

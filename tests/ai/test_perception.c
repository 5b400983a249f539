#include "ai/perception.h"
#include "support/test.h"

enum { LAYER_WALLS = 1, LAYER_BODIES = 2, KIND_GUARD = 1, KIND_THIEF = 2 };

// A guard at the origin faces -z. A wall may stand across z = -20.
typedef struct Watch {
    AiSenses senses;
    AiMemory memory;
    AiBody bodies[41];
    AiScene scene;
    bool wall;
    int rays, thoughts;
} Watch;

// Every ray starts inside a body, so one that may hit bodies always does.
static bool ray_is_blocked(void *context, Vec3 from, Vec3 to, uint32_t mask) {
    Watch *watch = context;
    watch->rays++;
    return (mask & LAYER_BODIES) ||
           ((mask & LAYER_WALLS) && watch->wall && (from.z < -20) != (to.z < -20));
}

static void think(void *context, int index, float elapsed) {
    Watch *watch = context;
    watch->thoughts++;
    ck_assert_int_eq(index, 0);
    ASSERT_NEAR(elapsed, 0.1, 1e-6);
}

static void begin_watch(Watch *watch, Vec3 thief) {
    *watch = (Watch){.senses = ai_default_senses()};
    watch->senses.notices = KIND_THIEF;
    watch->senses.build_time = 1;
    watch->bodies[0] = (AiBody){.kind = KIND_GUARD,
                                .facing = VEC3_FORWARD,
                                .senses = &watch->senses,
                                .memory = &watch->memory};
    watch->bodies[1] = (AiBody){.id = 1, .kind = KIND_THIEF, .position = thief};
    watch->scene = (AiScene){
        .tick_time = 0.025F, .think_interval = 4, .bodies = watch->bodies, .body_count = 2};
}

static const AiContact *watch_for(Watch *watch, float seconds) {
    AiManager *manager = ai_manager_create();
    AiHost host = {watch, ray_is_blocked, think};
    for (int i = 0; i < (int)roundf(seconds / 0.025F); i++, watch->scene.tick++) {
        ai_manager_update(manager, &host, &watch->scene);
        watch->scene.sound_count = 0;
    }
    ai_manager_destroy(manager);
    return ai_memory_find(&watch->memory, 1);
}

PROPERTY(the_cone_has_a_range_and_a_half_angle, 10) {
    Random random = random_seeded(SEED);
    AiSenses senses = ai_default_senses();
    float half_angle = random_between(&random, 0.2F, 2.8F);
    senses.cone_cosine = cosf(half_angle);
    Vec3 eye = random_in_ball(&random, 100);
    Vec3 inside = {sinf(half_angle - 0.02F), 0, -cosf(half_angle - 0.02F)};
    Vec3 outside = {sinf(half_angle + 0.02F), 0, -cosf(half_angle + 0.02F)};
    ck_assert(perception_in_cone(&senses, eye, VEC3_FORWARD, vec3_add_scaled(eye, inside, 99)));
    ck_assert(!perception_in_cone(&senses, eye, VEC3_FORWARD, vec3_add_scaled(eye, inside, 101)));
    ck_assert(!perception_in_cone(&senses, eye, VEC3_FORWARD, vec3_add_scaled(eye, outside, 50)));
    ck_assert(perception_in_cone(&senses, eye, VEC3_FORWARD, vec3_add_scaled(eye, outside, 4)));
}

TEST(a_body_is_noticed_then_known_then_remembered_then_forgotten) {
    Watch watch;
    begin_watch(&watch, (Vec3){0, 0, -30});
    watch.bodies[1].velocity = (Vec3){2, 0, 0};
    const AiContact *thief = watch_for(&watch, 0.5F);
    ASSERT_NEAR(thief->awareness, 0.5, 1e-5);
    ck_assert(thief->in_sight && !thief->known);
    ck_assert(watch_for(&watch, 0.6F)->known);
    watch.bodies[1].position.z = 30;
    thief = watch_for(&watch, 2);
    ck_assert(thief->known && !thief->in_sight);
    ASSERT_NEAR(thief->awareness, 1 - 2 / 4.0, 1e-4);
    ASSERT_VEC3_NEAR(ai_contact_predict(thief), (Vec3){4, 0, -30}, 1e-3F);
    ck_assert_ptr_null(watch_for(&watch, 2.1F));
}

TEST(a_wall_hides_a_body_but_not_its_sound) {
    Watch watch;
    begin_watch(&watch, (Vec3){0, 0, -30});
    watch.wall = true;
    ck_assert_ptr_null(watch_for(&watch, 1));
    AiSound sound = {1, KIND_THIEF, {0, 0, -30}, 31};
    watch.scene.sounds = &sound;
    watch.scene.sound_count = 1;
    const AiContact *thief = watch_for(&watch, 0.2F);
    ck_assert(thief != NULL && !thief->known && !thief->in_sight);
    sound.range = 29;
    ck_assert(!perception_hears(&watch.senses, VEC3_ZERO, &sound));
    watch.senses.hearing = 0;
    ck_assert(!perception_hears(&watch.senses, sound.position, &sound));
}

TEST(a_shot_from_behind_makes_its_source_known) {
    AiMemory memory = {0};
    ai_memory_alert(&memory, 7, KIND_THIEF, (Vec3){1, 2, 3});
    ck_assert(ai_memory_find(&memory, 7)->known);
    ASSERT_VEC3_NEAR(ai_memory_find(&memory, 7)->position, (Vec3){1, 2, 3}, 0);
}

TEST(thinking_and_rays_are_spread_over_ticks) {
    Watch watch;
    begin_watch(&watch, (Vec3){0, 0, -30});
    watch.senses.ray_interval = 0.45F;
    watch_for(&watch, 2);
    ck_assert_int_eq(watch.thoughts, 20);
    ck_assert_int_eq(watch.rays, 4);
}

TEST(a_crowd_of_friends_does_not_hide_a_foe) {
    Watch watch;
    begin_watch(&watch, (Vec3){0, 0, -50});
    for (int i = 2; i < COUNT_OF(watch.bodies); i++) {
        watch.bodies[i] = (AiBody){.id = i, .kind = KIND_GUARD, .position = {(float)i, 0, 0}};
    }
    watch.scene.body_count = COUNT_OF(watch.bodies);
    ck_assert_ptr_nonnull(watch_for(&watch, 0.2F));
}

TEST(the_overlay_draws_a_line_to_each_contact) {
    Watch watch;
    begin_watch(&watch, (Vec3){0, 0, -30});
    watch_for(&watch, 0.2F);
    DebugLines lines = {0};
    const AiBody *agent = &watch.bodies[0];
    perception_debug_lines(agent->senses, agent->memory, agent->position, agent->facing, &lines);
    ASSERT_VEC3_NEAR(ARRAY_LAST(&lines).to, watch.bodies[1].position, 0);
    ARRAY_FREE(&lines);
}

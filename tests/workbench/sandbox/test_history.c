#include "support/scenes.h"
#include "support/test.h"
#include "workbench/sandbox/session.h"

static uint64_t hash_of(const Session *session) {
    return engine_state_hash(session_world(session)->engine);
}

static void run_ticks(Session *session, int ticks) {
    for (int i = 0; i < ticks; i++) {
        session_step(session);
    }
}

// One of all that a user can do, to any body.
static void meddle(Session *session, Random *random) {
    const SceneWorld *world = session_world(session);
    int body = random_below(random, world->scene.bodies.count);
    Vec3 place = vec3_add(random_in_ball(random, 4), (Vec3){0, 5, 0});
    SceneSettings settings = world->state.settings;
    settings.rate = random_chance(random, 0.5F) ? 90 : 120;
    const SceneEdit edits[] = {
        {EDIT_REMOVE, body},
        {EDIT_LAUNCH, body, .launch = {place}},
        {EDIT_PLACE, body, .pose = {place, QUAT_IDENTITY}},
        {EDIT_GRAB, body, .grab = {body, VEC3_ZERO, place}},
        {EDIT_DRIVE, body, .command = {.thrust = 1, .fire = true}},
        {EDIT_SETTINGS, .settings = settings},
    };
    int choice = random_below(random, COUNT_OF(edits) + PREFAB_COUNT);
    Error error;
    if (choice < COUNT_OF(edits)) {
        session_edit(session, edits[choice], EFFORT_WORK);
    } else {
        ck_assert(building_add(session, (SpawnDef){choice - COUNT_OF(edits), 1, 1, place}, &error));
    }
}

PROPERTY(rewinding_and_running_on_gives_the_same_hash, 6) {
    enum { TICKS = 200 };
    Random random = random_seeded(SEED);
    Session session = session_start(test_world_from_file(SEED % 2 ? "guards" : "playground"));
    uint64_t hashes[TICKS + 1];
    for (int tick = 0; tick <= TICKS; tick++) {
        run_ticks(&session, tick > 0);
        if (random_chance(&random, 0.1F)) {
            meddle(&session, &random);
        }
        hashes[tick] = hash_of(&session);
    }
    for (int jump = 0; jump < 8; jump++) {
        int tick = random_below(&random, TICKS);
        session_seek(&session, tick);
        ASSERT_THAT(hash_of(&session) == hashes[tick], "tick %d differs", tick);
    }
    run_ticks(&session, TICKS - session_world(&session)->engine->tick);
    ck_assert(hash_of(&session) == hashes[TICKS]);
    session_free(&session);
}

PROPERTY(undoing_everything_and_redoing_it_gives_the_same_hash, 3) {
    Random random = random_seeded(SEED);
    Session session = session_start(test_world_from_file("playground"));
    uint64_t untouched = hash_of(&session);
    for (int i = 0; i < 6; i++) {
        run_ticks(&session, 17 * (i % 3));
        meddle(&session, &random);
    }
    uint64_t edited = hash_of(&session);
    while (history_undo(&session.history)) {
    }
    ck_assert(hash_of(&session) == untouched && history_work_mark(&session.history) == 0);
    while (history_redo(&session.history)) {
    }
    ck_assert(hash_of(&session) == edited);
    session_free(&session);
}

TEST(a_change_in_the_past_leaves_the_earlier_run_for_comparison) {
    Session session = session_start(test_world_from_file("projectile"));
    int ball = session.selected;
    run_ticks(&session, 240);
    session_seek(&session, 120);
    session_edit(&session, (SceneEdit){EDIT_LAUNCH, ball}, EFFORT_PLAY);
    ck_assert_int_eq(session.history.timeline.end_tick, 120);
    run_ticks(&session, 120);
    // At 11 m/s from x = -15: stopped after 1 s, or left to fly for 2.
    ASSERT_NEAR(record_sample(&session.history.record, 240, ball).position.x, -4, 1e-3);
    ASSERT_NEAR(record_sample(&session.history.ghost, 240, ball).position.x, 7, 1e-3);
    session_free(&session);
}

TEST(a_restart_keeps_new_gravity_and_the_theory_follows_it) {
    Session session = session_start(test_world_from_file("projectile"));
    run_ticks(&session, 60);
    SceneEdit moon = {EDIT_SETTINGS, .settings = session_world(&session)->state.settings};
    moon.settings.gravity.y = -1.62F;
    session_edit(&session, moon, EFFORT_WORK);
    session_edit(&session, (SceneEdit){EDIT_LAUNCH, session.selected}, EFFORT_PLAY);
    history_restart(&session.history);
    run_ticks(&session, 120);
    CurveReading height = record_reading(&session.history.record, 120, 0);
    ASSERT_NEAR(height.theory, 0.5 + 13 - 1.62 / 2, 1e-4);
    ASSERT_NEAR(height.measured, height.theory, 0.01);
    session_free(&session);
}

TEST(a_long_run_can_rewind_over_a_minute_and_stops_growing) {
    Session session = session_start(test_world_from_file("pendulum"));
    const int minute = 60 * 120;
    run_ticks(&session, 4 * minute);
    uint64_t then = hash_of(&session);
    size_t bytes = history_bytes(&session.history);
    run_ticks(&session, minute + 120);
    ck_assert_uint_le(history_bytes(&session.history), bytes);
    session_seek(&session, 4 * minute);
    ck_assert(hash_of(&session) == then);
    history_restart(&session.history);
    ck_assert_int_eq(session.history.record.rows.items[0].tick, 0);
    session_free(&session);
}

TEST(a_tick_with_too_many_contacts_pauses_the_run_just_before_it) {
    Session session = session_start(
        test_world_from_text("[world]\ngravity = 0 0 0\n[body]\nshape = sphere\nradius = 0.1\n"
                             "repeat = 10 10 10\nspacing = 1 1 1\n"));
    run_ticks(&session, 5);
    history_begin_gesture(&session.history);
    for (int body = 0; body < 1000; body++) {
        SceneEdit gather = {EDIT_PLACE, body, .pose = TRANSFORM_IDENTITY};
        history_edit(&session.history, gather, EFFORT_WORK);
    }
    uint64_t before = hash_of(&session);
    session_step(&session);
    ck_assert(session.is_paused && session.is_refused && hash_of(&session) == before);
    ck_assert_ptr_nonnull(
        strstr(session.refusal.message, "more contacts than the limit of 250000"));
    ck_assert(history_undo(&session.history));
    session_step(&session);
    ck_assert(!session.is_refused && session_world(&session)->engine->tick == 6);
    session_free(&session);
}

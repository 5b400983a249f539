#include "game/scene/walkers.h"
#include "io/scene_file.h"
#include "support/scenes.h"
#include "support/test.h"
#include "workbench/sandbox/scene_source.h"
#include "workbench/sandbox/session.h"

// On a slope: N = m g cos a; friction holds m g sin a at rest, and is mu N while sliding.
TEST(the_free_body_diagram_is_the_textbooks) {
    SceneWorld *world = test_world_from_file("incline");
    test_world_run(world, 0.3);
    const double weight = 2 * 9.81;
    const double slope = 25 * M_PI / 180;
    FreeBody resting = free_body_of(world, scene_find_body(&world->scene, "resting"));
    FreeBody sliding = free_body_of(world, scene_find_body(&world->scene, "nudged"));
    ASSERT_NEAR(vec3_length(resting.forces[CAUSE_NORMAL]), weight * cos(slope), 0.02);
    ASSERT_NEAR(vec3_length(resting.forces[CAUSE_FRICTION]), weight * sin(slope), 0.02);
    ASSERT_NEAR(vec3_length(sliding.forces[CAUSE_FRICTION]), 0.3 * weight * cos(slope), 0.02);
    ASSERT_NEAR(vec3_length(sliding.net), weight * (sin(slope) - 0.3 * cos(slope)), 0.02);

    test_world_run(world, 2); // The resting block is asleep by now, and still held.
    resting = free_body_of(world, scene_find_body(&world->scene, "resting"));
    ASSERT_NEAR(vec3_length(resting.forces[CAUSE_FRICTION]), weight * sin(slope), 0.02);
    scene_world_destroy(world);
}

TEST(slow_motion_owes_fewer_ticks_and_the_lesson_pauses_at_its_end) {
    Session session = session_start(test_world_from_file("bounce"));
    session.pace = 0.25F;
    ck_assert_int_eq(session_ticks_due(&session, 0.21F), 6);
    while (!session.is_paused) {
        session_step(&session);
    }
    ASSERT_NEAR(session_world(&session)->state.time, 6, 1e-9);
    session_free(&session);
}

TEST(all_that_can_be_built_is_saved_and_opens_again) {
    setenv("XDG_STATE_HOME", test_scratch_path("state"), 1);
    Session session = session_start(test_world_from_file("paths"));
    SceneSource source;
    Error error;
    ck_assert(source_load(&source, session_world(&session)->scene.file, &error));
    int before = session_world(&session)->scene.bodies.count;
    for (int prefab = 0; prefab < PREFAB_COUNT; prefab++) {
        ck_assert(
            building_add(&session, (SpawnDef){prefab, 1, 1, {6.0F * prefab - 20, 0, -14}}, &error));
        ck_assert(building_copy(&session, session.selected, &error));
    }
    ck_assert(building_send_crowd(&session, (Vec3){-18, 0, 0}, (Vec3){18, 0, 0}, &error));
    ck_assert(source_is_built_in(&source) && source_is_unsaved(&source, &session));

    Path path = path_format("%s", test_scratch_path("mine.ini"));
    ck_assert(source_save(&source, &session, path, &error));
    ck_assert(!source_is_unsaved(&source, &session) && !source_was_changed(&source));
    SceneWorld *again = test_world_from_file(path.text);
    ck_assert_int_eq(again->scene.bodies.count, before + 2 * PREFAB_COUNT);
    ck_assert_int_eq(again->scene.crowds.count, 1);

    test_scratch_file("mine.ini", "[world]\n");
    ck_assert(source_was_changed(&source) && !source_was_changed(&source));
    scene_world_destroy(again);
    source_free(&source);
    session_free(&session);
}

TEST(a_model_opens_as_a_level_and_is_saved_as_a_scene_that_names_it) {
    setenv("XDG_STATE_HOME", test_scratch_path("state"), 1);
    const char *deck =
        test_scratch_file("deck.obj", "v 0 5 0\nv 0 5 9\nv 30 5 9\nv 30 5 0\nf 1 2 3 4\n");
    Session session = session_start(test_world_from_file(deck));
    SceneSource source;
    Error error;
    ck_assert(source_load(&source, deck, &error) && source_is_read_only(&source));
    ck_assert(source_matches(&source, &session_world(&session)->scene));

    Path path = path_format("%s", test_scratch_path("elsewhere/deck.ini"));
    ck_assert(source_save(&source, &session, path, &error) && !source_is_read_only(&source));
    SceneWorld *again = test_world_from_file(path.text);
    ck_assert(again->scene.route.exists && !again->scene.floor.has_ground);
    ck_assert_int_eq(again->swarm->walkers.count, again->scene.crowds.items[0].count);
    ASSERT_NEAR(again->swarm->walkers.items[0].position.y, 5, 1e-4);
    scene_world_destroy(again);
    source_free(&source);
    session_free(&session);
}

TEST(the_export_has_each_curve_with_its_theory_and_keeps_names_as_text) {
    Session session = session_start(test_world_from_text(
        "[world]\ngravity = 0 0 0\nrate = 4\n[body ball]\nshape = sphere\nradius = 1\n"
        "velocity = 2 0 0\n[curve =x]\nunit = m\nbody = ball\nmeasure = x\ntheory = 1 + t\n"));
    session_step(&session);
    char table[1024] = "";
    FILE *file = fmemopen(table, sizeof table, "w");
    export_write_table(file, &session);
    fclose(file);
    ASSERT_CONTAINS(table, "time (s),\"'=x measured (m)\",\"'=x theory (m)\",\"'=x error (m)\",");
    ASSERT_CONTAINS(table, "\n0,0,1,-1,0,0,0,2,2,2\n0.25,");
    session_free(&session);
}

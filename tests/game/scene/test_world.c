#include "game/scene/gauges.h"
#include "game/scene/scene_navmesh.h"
#include "game/scene/scene_world.h"
#include "game/scene/walkers.h"
#include "io/scene_file.h"
#include "nav/nav_debug.h"
#include "support/scenes.h"
#include "support/test.h"

#define WEIGHTLESS_BALL                                                                            \
    "[world]\ngravity = 0 0 0\n[body ball]\nshape = sphere\nradius = 1\nmass = 2\n"

static void hold_to_theory(const char *name, int *curves_held) {
    SceneWorld *world = test_world_from_file(name);
    const SceneLesson *lesson = &world->scene.lesson;
    ASSERT_THAT(lesson->caption[0] != '\0' && strchr(lesson->question, '?') != NULL,
                "%s lacks a caption or a question", name);
    bool has_theory = false;
    for (int i = 0; i < world->scene.curves.count; i++) {
        has_theory |= world->scene.curves.items[i].theory[0] != '\0';
    }
    Gauges gauges = gauges_create(&world->scene);
    double seconds = has_theory && lesson->duration > 0 ? lesson->duration : 0.5;
    for (; !scene_world_has_reached(world, seconds); engine_step(world->engine, NULL)) {
        for (int i = 0; i < gauges.count; i++) {
            gauges_read(&gauges, world, i);
        }
    }
    for (int i = 0; i < gauges.count; i++) {
        const SceneCurve *curve = &world->scene.curves.items[i];
        *curves_held += curve->theory[0] != '\0';
        ASSERT_THAT(curve->theory[0] == '\0' || gauges.items[i].worst_error <= curve->tolerance,
                    "%s: %s is %g from theory", name, curve->label.name,
                    gauges.items[i].worst_error);
    }
    gauges_free(&gauges);
    scene_world_destroy(world);
}

TEST(every_built_in_scene_keeps_to_its_theory) {
    NameList names = {0};
    folder_list(&names, data_path("models/scenes").text, ".ini");
    int curves_held = 0;
    for (int i = 0; i < names.count; i++) {
        hold_to_theory(names.items[i], &curves_held);
    }
    ck_assert_int_ge(names.count, 12);
    ck_assert_int_ge(curves_held, names.count);
    name_list_free(&names);
}

// v = F t / m = 6 x 0.5 / 2, along the body's own x, which has been turned onto -z.
TEST(a_force_acts_in_its_axes_and_between_its_times) {
    SceneWorld *world = test_world_from_text(
        WEIGHTLESS_BALL
        "rotation = 0 1 0 90\n"
        "[force]\nbody = ball\nforce = 6 0 0\naxes = body\nfrom = 0.25\nuntil = 0.75\n");
    test_world_run(world, 1);
    ASSERT_VEC3_NEAR(test_world_body(world, "ball").velocity, (Vec3){0, 0, -1.5F}, 1e-4F);
    scene_world_destroy(world);
}

TEST(a_body_lasts_exactly_its_lifetime) {
    SceneWorld *world = test_world_from_text(WEIGHTLESS_BALL "lifetime = 0.5\n");
    test_world_run(world, 0.5);
    ck_assert(scene_world_has(world, 0));
    engine_step(world->engine, NULL);
    ck_assert(!scene_world_has(world, 0));
    scene_world_destroy(world);
}

TEST(a_change_of_tick_rate_keeps_time_true) {
    SceneWorld *world = test_world_from_text(WEIGHTLESS_BALL "velocity = 1 0 0\n");
    test_world_run(world, 1);
    SceneEdit edit = {EDIT_SETTINGS, .settings = world->state.settings};
    edit.settings.rate = 30;
    scene_edit_apply(world, &edit);
    test_world_run(world, 2);
    ck_assert_int_eq(world->engine->tick, 120 + 30);
    ASSERT_NEAR(test_world_body(world, "ball").centre_of_mass.x, 2, 1e-4);
    scene_world_destroy(world);
}

TEST(a_captured_scene_goes_on_as_the_world_does) {
    SceneWorld *world = test_world_from_file("pendulum");
    test_world_run(world, 1);
    Scene captured = scene_world_capture(world);
    SceneWorld *copy = test_world_from_scene(&captured);
    test_world_run(world, 2);
    test_world_run(copy, 1);
    ASSERT_VEC3_NEAR(test_world_body(copy, "bob").centre_of_mass,
                     test_world_body(world, "bob").centre_of_mass, 1e-3F);
    ASSERT_VEC3_NEAR(test_world_body(copy, "weight").centre_of_mass,
                     test_world_body(world, "weight").centre_of_mass, 1e-3F);
    scene_free(&captured);
    scene_world_destroy(copy);
    scene_world_destroy(world);
}

// Round the end of the wall: 5 + 2 + 5 m. With the wall gone, 8 m straight.
TEST(the_route_follows_the_static_bodies) {
    SceneWorld *world = test_world_from_text(
        "[nav]\nbounds = -20 -20 20 20\n[path]\nstart = -4 0\ngoal = 4 0\n"
        "[body wall]\nshape = box\nsize = 2 2 8\nposition = 0 1 0\nstatic = yes\n");
    ASSERT_NEAR(world->navigation->route_length, 12, 0.01);
    scene_edit_apply(world, &(SceneEdit){EDIT_REMOVE, 0});
    ASSERT_NEAR(world->navigation->route_length, 8, 0.01);
    scene_world_destroy(world);
}

TEST(a_floor_is_baked_only_once_it_is_used) {
    SceneWorld *world = test_world_from_text(
        "[nav]\nbounds = -20 -20 20 20\n"
        "[body wall]\nshape = box\nsize = 2 2 8\nposition = 0 1 0\nstatic = yes\n");
    test_world_run(world, 0.1F);
    ck_assert_int_eq(nav_statistics(world->navigation->mesh).chunks_built, 0);
    scene_edit_apply(world, &(SceneEdit){EDIT_ROUTE, .route = {true, {-4, 0, 0}, {4, 0, 0}}});
    ASSERT_NEAR(world->navigation->route_length, 12, 0.01);
    scene_world_destroy(world);
}

TEST(the_two_crowds_pass_and_all_arrive) {
    SceneWorld *world = test_world_from_file("crowd");
    test_world_run(world, world->scene.lesson.duration);
    ck_assert_int_eq(swarm_count(world->swarm, WALKER_ARRIVED), world->swarm->walkers.count);
    scene_world_destroy(world);
}

TEST(a_guard_that_sees_the_intruder_brings_the_pack_and_they_forget_it_once_it_has_gone) {
    SceneWorld *world = test_world_from_file("guards");
    test_world_run(world, 2);
    ck_assert_int_eq(swarm_count(world->swarm, WALKER_CHASING), 0);
    test_world_run(world, 5);
    ck_assert_int_ge(swarm_count(world->swarm, WALKER_CHASING), 3);
    scene_edit_apply(world, &(SceneEdit){EDIT_REMOVE, scene_find_body(&world->scene, "intruder")});
    test_world_run(world, 6.5);
    ck_assert_int_ge(swarm_count(world->swarm, WALKER_SEARCHING), 3);
    test_world_run(world, 11);
    ck_assert_int_eq(swarm_count(world->swarm, WALKER_WALKING), 5);
    scene_world_destroy(world);
}

TEST(every_body_is_a_game_object_and_a_restore_brings_back_one_that_was_removed) {
    SceneWorld *world = test_world_from_file("pyramid");
    int objects = 0;
    FOR_EACH_OBJECT(object, world->engine) {
        ck_assert_int_eq(scene_body_of_handle(world, object->body), objects++);
    }
    ck_assert_int_eq(objects, physics_counts(world->engine->world).bodies);
    ck_assert_int_eq(objects, world->scene.bodies.count);

    EngineSnapshot snapshot = {0};
    engine_save(world->engine, &snapshot);
    uint64_t hash = engine_state_hash(world->engine);
    scene_edit_apply(world, &(SceneEdit){EDIT_REMOVE, 7});
    engine_step(world->engine, NULL);
    ck_assert(!scene_world_has(world, 7));
    engine_restore(world->engine, &snapshot);
    ck_assert(scene_world_has(world, 7) && engine_state_hash(world->engine) == hash);
    engine_snapshot_free(&snapshot);
    scene_world_destroy(world);
}

TEST(a_scene_may_have_more_objects_than_a_match) {
    SceneWorld *world =
        test_world_from_text(WEIGHTLESS_BALL "repeat = 42 42 42\nspacing = 3 3 3\n");
    int last = 42 * 42 * 42 - 1;
    ck_assert_int_eq(scene_body_of_handle(world, scene_world_handle(world, last)), last);
    scene_world_destroy(world);
}

TEST(the_hash_sees_what_has_not_yet_moved_anything) {
    SceneWorld *world = test_world_from_text(WEIGHTLESS_BALL);
    SceneEdit edits[] = {
        {EDIT_PROPERTIES, 0, .properties = scene_body_live(world, 0)->properties},
        {EDIT_SETTINGS, .settings = world->state.settings},
        {EDIT_GRAB, 0, .grab = {0, VEC3_ZERO, VEC3_UP}},
        {EDIT_ROUTE, .route = {.exists = true}},
    };
    edits[0].properties.restitution = 0.9F;
    edits[1].settings.rate = 60;
    for (int i = 0; i < COUNT_OF(edits); i++) {
        uint64_t before = engine_state_hash(world->engine);
        scene_edit_apply(world, &edits[i]);
        ASSERT_THAT(engine_state_hash(world->engine) != before, "edit %d is not hashed", i);
    }
    scene_world_destroy(world);
}

#define CRATE(name, x) "[body " name "]\nshape = box\nsize = 1 1 1\nposition = " x " 0.5 0\n"

// The belt's speed is reached after u / mu g = 0.2 s. The others fall freely for 1 s.
TEST(a_scene_has_conveyors_groups_and_pairs_that_pass_through) {
    SceneWorld *world = test_world_from_text(
        "[body belt]\nshape = box\nsize = 40 1 4\nposition = 0 -0.5 0\nstatic = yes\n"
        "surface_velocity = 1 0 0\ngroup = 3\n" CRATE("carried", "0")
            CRATE("grouped", "4") "group = 3\n" CRATE("named", "8") "passes_through = belt\n");
    test_world_run(world, 1);
    ASSERT_VEC3_NEAR(test_world_body(world, "carried").velocity, (Vec3){1, 0, 0}, 0.001F);
    ASSERT_NEAR(test_world_body(world, "grouped").velocity.y, -STANDARD_GRAVITY, 0.001);
    ASSERT_NEAR(test_world_body(world, "named").velocity.y, -STANDARD_GRAVITY, 0.001);
    scene_world_destroy(world);
}

// With mu = sqrt(0.08 * 0.5) = 0.2, from a part of the floor or of the slider. Saving keeps that.
PROPERTY(a_part_of_a_mesh_or_a_compound_has_its_own_friction, 2) {
    const char *const parts[] = {"[part]\ntriangles = 1 1\nfriction = 0.08\n", "", "",
                                 "friction = 0.08\n"};
    char text[SCENE_PROSE_SIZE];
    snprintf(text, sizeof text,
             "[body floor]\nshape = mesh\npoint = -50 0 -50\npoint = -50 0 50\npoint = 50 0 0\n"
             "triangle = 1 2 3\n%s[body slider]\nshape = compound\nposition = 0 0.1 0\n"
             "velocity = 5 0 0\n[part]\nshape = box\nsize = 1 0.2 1\n%s",
             parts[2 * SEED], parts[2 * SEED + 1]);
    SceneWorld *first = test_world_from_text(text);
    Error error;
    const char *copy = test_scratch_path("copy.ini");
    ASSERT_THAT(scene_save(&first->scene, copy, &error), "%s", error.message);
    scene_world_destroy(first);
    SceneWorld *world = test_world_from_file(copy);
    test_world_run(world, 1);
    ASSERT_NEAR(test_world_body(world, "slider").velocity.x, 5 - 0.2 * STANDARD_GRAVITY, 0.005);
    scene_world_destroy(world);
}

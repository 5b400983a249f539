// Joining, turning and resizing bodies and moving sliders: each can be undone, and what is saved
// runs as a restart does.
#include "support/scenes.h"
#include "support/test.h"
#include "workbench/sandbox/scene_source.h"

#define BODIES                                                                                     \
    "[world]\nsleep = no\n[body one]\nshape = box\nsize = 1 0.5 0.5 # measured\nposition = 2 3 "   \
    "0\n"                                                                                          \
    "[body two]\nshape = sphere\nradius = 0.3\nposition = -1 3 0\nvelocity = 0 1 0\nmass = 2\n"
#define SLIDERS                                                                                    \
    "[slider heavy]\nvalue = 2 # kg\nmin = 0\nmax = 9\n[slider lift]\nvalue = 0\nmin = 0\nmax = "  \
    "9\n"                                                                                          \
    "[world]\ngravity = 0 0 0\n[body ball]\nshape = sphere\nradius = 1\nmass = {heavy}\n"          \
    "[force]\nbody = ball\nforce = 4 {lift} 0\n"

typedef struct Building {
    Session session;
    SceneSource source;
} Building;

static Building open_text(const char *text) {
    Building building = {session_start(test_world_from_text(text))};
    Error error;
    ck_assert(source_load(&building.source, session_world(&building.session)->scene.file, &error));
    return building;
}

static void close_building(Building *building) {
    source_free(&building->source);
    session_free(&building->session);
}

static void run(Building *building, int ticks) {
    for (int i = 0; i < ticks; i++) {
        session_step(&building->session);
    }
}

// It lasts until the next call.
static const char *saved_text(Building *building) {
    static char text[4096];
    Document revised = revision_write(&building->source.original, &building->session.history,
                                      building->source.path.text);
    ByteArray bytes = document_bytes(&revised);
    snprintf(text, sizeof text, "%.*s", bytes.count, (const char *)bytes.items);
    ARRAY_FREE(&bytes);
    document_free(&revised);
    return text;
}

static void assert_saved_runs_as_restart(Building *building) {
    const char *text = saved_text(building);
    SceneWorld *saved = test_world_from_file(test_scratch_file("saved.ini", text));
    history_restart(&building->session.history);
    run(building, 60);
    test_world_run(saved, 0.5);
    for (int i = 0; i < saved->scene.bodies.count; i++) {
        const char *name = saved->scene.bodies.items[i].label.name;
        PhysicsBodyState live = test_world_body(session_world(&building->session), name);
        PhysicsBodyState read = test_world_body(saved, name);
        ASSERT_THAT(vec3_distance(live.centre_of_mass, read.centre_of_mass) < 1e-3F &&
                        vec3_distance(live.spin, read.spin) < 1e-2F,
                    "%s differs in:\n%s", name, text);
    }
    scene_world_destroy(saved);
}

static void join(Building *building, SceneJointType type, int to) {
    SceneJoint joint = scene_joint_defaults();
    joint.type = type;
    joint.b.index = 0;
    joint.a.index = to;
    joint.anchor_b = (Vec3){scene_joint_has_length(type) ? 1.75F : 2, 3, 0};
    joint.anchor_a = (Vec3){-1, 3, 0};
    joint.cone_angle = type == SCENE_CONE ? 0.5F : 0;
    if (type == SCENE_PULLEY) {
        joint.hook_wheel = (Vec3){2, 6, 0};
        joint.anchor_wheel = (Vec3){-1, 6, 0};
    }
    Error error;
    ck_assert_msg(building_join(&building->session, joint, &error), "%s", error.message);
}

static void work(Building *building, SceneEdit edit) {
    session_edit(&building->session, edit, EFFORT_WORK);
}

TEST(every_joint_is_saved_as_it_restarts_and_is_undone) {
    for (int i = 0; i < 2 * (SCENE_PULLEY + 1); i++) {
        Building building = open_text(BODIES);
        History *history = &building.session.history;
        join(&building, (SceneJointType)(i / 2), i % 2 == 0 ? NO_BODY : 1);
        assert_saved_runs_as_restart(&building);
        ck_assert_int_eq(physics_counts(history->world->engine->world).joints, 1);

        Transform pose = {{1.5F, 3.2F, 0}, quat_from_axis_angle((Vec3){0, 0, 1}, 0.3F)};
        work(&building, (SceneEdit){EDIT_PLACE, 0, .pose = pose});
        work(&building, (SceneEdit){EDIT_RESIZE, 0,
                                    .shape = {SCENE_BOX, {2, 0.5F, 1}, .geometry = NO_GEOMETRY}});
        assert_saved_runs_as_restart(&building);
        ASSERT_CONTAINS(saved_text(&building), "size = 2 0.5 1 # measured\n");

        ck_assert(history_undo(history) && history_undo(history) && history_undo(history));
        ck_assert_int_eq(physics_counts(history->world->engine->world).joints, 0);
        ck_assert_str_eq(saved_text(&building), BODIES);
        close_building(&building);
    }
}

TEST(a_joint_that_is_made_in_mid_run_is_there_only_from_then_on) {
    Building building = open_text(BODIES);
    const SceneWorld *world = session_world(&building.session);
    run(&building, 40);
    join(&building, SCENE_SPRING, 1);
    run(&building, 60);
    uint64_t hash = engine_state_hash(world->engine);
    PhysicsJointState state;
    session_seek(&building.session, 35);
    ck_assert(!scene_joint_state(world, 0, &state));
    session_seek(&building.session, 100);
    ck_assert(scene_joint_state(world, 0, &state) && engine_state_hash(world->engine) == hash);
    assert_saved_runs_as_restart(&building);
    close_building(&building);
}

TEST(a_spring_and_a_motor_change_their_own_lines) {
    Building building =
        open_text(BODIES "[joint s]\ntype = spring\nbody = two\nanchor = -1 5 0\n"
                         "stiffness = 50 # soft\n[joint h]\ntype = hinge\nbody = one\n"
                         "[curve]\njoint = s\nmeasure = tension\n");
    SceneChange stiffer = scene_change_defaults(), driven = stiffer, cut = stiffer;
    stiffer.joint.index = cut.joint.index = 0;
    stiffer.stiffness = 80;
    driven.joint.index = 1;
    driven.motor_speed = 3;
    driven.motor_limit = 100;
    cut.cuts = true;
    work(&building, (SceneEdit){EDIT_CHANGE_JOINT, .change = stiffer});
    work(&building, (SceneEdit){EDIT_CHANGE_JOINT, .change = driven});
    assert_saved_runs_as_restart(&building);
    ASSERT_NEAR(test_world_body(session_world(&building.session), "one").spin.z, 3, 1e-3);
    ASSERT_CONTAINS(saved_text(&building), "stiffness = 80 # soft\n");
    work(&building, (SceneEdit){EDIT_CHANGE_JOINT, .change = cut});
    assert_saved_runs_as_restart(&building);
    ck_assert_ptr_null(strstr(saved_text(&building), "[joint s]"));
    close_building(&building);
}

TEST(a_body_that_is_made_sticky_holds_what_it_rests_on_and_raises_the_format) {
    Building building =
        open_text("# hover scene format 1\n[body ball]\nshape = sphere\nradius = 1\n"
                  "[body floor]\nshape = box\nsize = 9 2 9\nposition = 0 -2 0\nstatic = yes\n");
    run(&building, 120);
    BodyProperties sticky = scene_body_live(session_world(&building.session), 0)->properties;
    sticky.is_sticky = true;
    work(&building, (SceneEdit){EDIT_PROPERTIES, 0, .properties = sticky});
    run(&building, 5);
    ck_assert_int_eq(physics_counts(session_world(&building.session)->engine->world).joints, 1);
    ASSERT_CONTAINS(saved_text(&building), "# hover scene format 2\n");
    close_building(&building);
}

static bool follow(Building *building, Error *error) {
    return !source_lags_sliders(&building->source, &building->session) ||
           source_follow_sliders(&building->source, &building->session, error);
}

static bool slide(Building *building, int slider, float value, Error *error) {
    session_edit(&building->session, (SceneEdit){EDIT_SLIDER, slider, .value = value}, EFFORT_PLAY);
    return follow(building, error);
}

static PhysicsBodyState ball_of(const Building *building) {
    return test_world_body(session_world(&building->session), "ball");
}

// v = F t / m, with the lift acting for the second half of the time.
TEST(a_forces_slider_acts_from_its_tick_and_again_after_a_rewind) {
    Building building = open_text(SLIDERS);
    Error error;
    run(&building, 60);
    ck_assert(slide(&building, 1, 8, &error));
    run(&building, 60);
    session_seek(&building.session, 10);
    ASSERT_NEAR(session_world(&building.session)->state.sliders[1], 0, 0);
    session_seek(&building.session, 120);
    ASSERT_VEC3_NEAR(ball_of(&building).velocity, (Vec3){2, 2, 0}, 1e-4F);
    assert_saved_runs_as_restart(&building);
    close_building(&building);
}

TEST(a_bodys_slider_restarts_the_scene_with_the_users_work) {
    Building building = open_text(SLIDERS);
    Error error;
    BodyProperties rough = scene_body_live(session_world(&building.session), 0)->properties;
    rough.friction = rough.static_friction = 1;
    work(&building, (SceneEdit){EDIT_PROPERTIES, 0, .properties = rough});
    ck_assert(
        building_add(&building.session, (SpawnDef){PREFAB_ROCK, 1, 1, {-1, 2.5F, 0}}, &error));
    join(&building, SCENE_SPRING, 1);
    run(&building, 60);
    ck_assert(slide(&building, 0, 5, &error));
    ASSERT_NEAR(ball_of(&building).mass, 5, 0);
    ck_assert_int_eq(building.session.history.ghost.rows.count, 61);
    assert_saved_runs_as_restart(&building);
    ASSERT_CONTAINS(saved_text(&building), "value = 5 # kg\n");
    ASSERT_CONTAINS(saved_text(&building), "mass = {heavy}\nfriction = 1\n");

    ck_assert(!slide(&building, 0, 0, &error));
    ASSERT_CONTAINS(error.message, "mass: it must be at least");
    ck_assert(history_undo(&building.session.history) && follow(&building, &error));
    ASSERT_NEAR(ball_of(&building).mass, 2, 0);
    ck_assert(history_redo(&building.session.history) && follow(&building, &error));
    ASSERT_NEAR(ball_of(&building).mass, 5, 0);
    close_building(&building);
}

TEST(hidden_theory_is_left_out_of_the_export) {
    Building building = open_text(BODIES "[lesson]\nhide_theory = yes\n"
                                         "[curve H]\nmeasure = y\ntheory = 12345\n");
    char table[1024] = "";
    FILE *file = fmemopen(table, sizeof table, "w");
    export_write_table(file, &building.session);
    fclose(file);
    ASSERT_CONTAINS(table, "H measured");
    ck_assert(strstr(table, "theory") == NULL && strstr(table, "1234") == NULL);
    close_building(&building);
}

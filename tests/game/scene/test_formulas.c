// Forces as formulas, sliders, sticking, and the quantities that curves may measure.
#include "game/scene/gauges.h"
#include "io/scene_file.h"
#include "support/scenes.h"
#include "support/test.h"

#define BALL "[body ball]\nshape = sphere\nradius = 0.5\nmass = 2\n"
#define SPACE "[world]\ngravity = 0 0 0\nsleep = no\n"
#define SLIDER "[slider k]\nvalue = 8\nmin = 1\nmax = 50\n"

static double value_of(const char *text, FormulaUse use, double x) {
    Quantities quantities = {.now[QUANTITY_X] = x};
    FormulaFault fault;
    Formula *formula = formula_create(text, (FormulaScope){use, &(Scene){0}, &quantities}, &fault);
    ASSERT_THAT(formula != NULL, "%s: %s", text, fault.error.message);
    double value = formula_value(formula);
    formula_destroy(formula);
    return value;
}

TEST(a_forces_own_functions_agree_with_libm) {
    const char *texts[] = {
        "sin(300*x)",   "cos(x)",  "tan(x/3)", "asin(x/4)",  "acos(x/4)", "atan(x)",
        "atan2(x, -1)", "sinh(x)", "cosh(x)",  "tanh(x)",    "exp(5*x)",  "ln(abs(x))",
        "-x^2",         "2^x^2",   "x^-3",     "abs(x)^1.5", "2*x^3/4",   "min(x, 1) + sign(x)"};
    Random random = random_seeded(1);
    for (int i = 0; i < 10 * COUNT_OF(texts); i++) {
        const char *text = texts[i % COUNT_OF(texts)];
        double x = (double)random_between(&random, -4, 4);
        double expected = value_of(text, FORMULA_OF_CURVE, x);
        ASSERT_THAT(fabs(value_of(text, FORMULA_OF_FORCE, x) - expected) <=
                        2e-6 * (1 + fabs(expected)),
                    "%s at %g", text, x);
    }
}

// x = cos(w t) with w = sqrt(k / m) = 2, and after 20 cycles it has neither grown nor shrunk.
TEST(a_force_of_place_makes_an_oscillator) {
    SceneWorld *world =
        test_world_from_text(SPACE SLIDER BALL "position = 0 0 1\n"
                                               "[force]\nbody = ball\nforce = 0, 0, {-k * z}\n");
    test_world_run(world, 20 * M_PI);
    ASSERT_VEC3_NEAR(test_world_body(world, "ball").centre_of_mass, (Vec3){0, 0, 1}, 0.01F);
    scene_world_destroy(world);
}

// v = v0 exp(-c t / m), and w = t^2 / 2 I with I = 0.2.
TEST(forces_of_velocity_and_time_go_on_in_a_saved_moment) {
    SceneWorld *world = test_world_from_text(SPACE BALL "velocity = 3 0 0\n[force]\nbody = ball\n"
                                                        "force = {-vx} 0 0\ntorque = 0 {t} 0\n");
    test_world_run(world, 1);
    Scene moment = scene_world_capture(world);
    Error error;
    ck_assert(scene_save(&moment, test_scratch_path("moment.ini"), &error));
    SceneWorld *again = test_world_from_file(test_scratch_path("moment.ini"));
    test_world_run(again, 1);
    ASSERT_NEAR(test_world_body(again, "ball").velocity.x, 3 * exp(-1), 0.005);
    ASSERT_NEAR(test_world_body(again, "ball").spin.y, 10, 0.05);
    scene_free(&moment);
    scene_world_destroy(again);
    scene_world_destroy(world);
}

TEST(a_sticky_body_keeps_momentum_and_never_lets_go) {
    SceneWorld *world = test_world_from_text(
        SPACE BALL
        "sticky = yes\nrestitution = 1\n"
        "[body dart]\nshape = sphere\nradius = 0.5\nposition = -2 0 0\nvelocity = 6 0 0\n");
    test_world_run(world, 1);
    ASSERT_NEAR(test_world_body(world, "ball").velocity.x, 2, 1e-3);
    ASSERT_NEAR(test_world_body(world, "dart").velocity.x, 2, 1e-3);
    ck_assert_int_eq(physics_counts(world->engine->world).joints, 1);

    Scene moment = scene_world_capture(world);
    Error error;
    ck_assert(scene_save(&moment, test_scratch_path("moment.ini"), &error));
    SceneWorld *again = test_world_from_file(test_scratch_path("moment.ini"));
    test_world_run(again, 0.1);
    ck_assert(again->joints.count == 1 && physics_counts(again->engine->world).joints == 1);
    scene_free(&moment);
    scene_world_destroy(again);
    scene_world_destroy(world);
}

// Released level, a pendulum has T = 3 m g cos(swing).
TEST(a_pendulums_tension_follows_its_swing) {
    SceneWorld *world =
        test_world_from_text("[world]\nrate = 960\n" BALL "position = 2 0 0\n"
                             "[joint]\ntype = distance\nbody = ball\nanchor = 0 0 0\n");
    ASSERT_NEAR(scene_measure_dynamics(world, 0, NO_BODY, NO_JOINT).swing, M_PI / 2, 1e-5);
    for (int tenths = 1; tenths < 15; tenths++) {
        test_world_run(world, tenths / 10.0);
        Dynamics now = scene_measure_dynamics(world, 0, NO_BODY, NO_JOINT);
        double across = sin((double)now.swing), down = cos((double)now.swing);
        ASSERT_NEAR(now.tension, 3 * 2 * 9.81 * down, 0.2);
        ASSERT_NEAR(vec3_length(now.acceleration), 9.81 * hypot(across, 2 * down), 0.1);
    }
    scene_world_destroy(world);
}

static SceneWorld *open_with(const char *name, SceneNumbers numbers) {
    Scene scene;
    Error error;
    ASSERT_THAT(scene_load_with(&scene, name, numbers, &error), "%s", error.message);
    SceneWorld *world = test_world_from_scene(&scene);
    scene_free(&scene);
    return world;
}

// Each scene must keep to its theory for any student, and not only with the numbers in its file.
TEST(the_scenes_keep_to_their_theory_with_students_numbers) {
    const char *names[] = {"atwood",       "ballistic-pendulum", "resonance", "gyroscope",
                           "rolling-race", "banked-turn",        "bridge"};
    for (int i = 0; i < 6 * COUNT_OF(names); i++) {
        char student[NAME_SIZE];
        snprintf(student, sizeof student, "s%d", i);
        SceneWorld *world = open_with(names[i % COUNT_OF(names)], (SceneNumbers){student});
        Gauges gauges = gauges_create(&world->scene);
        double seconds = fmin((double)world->scene.lesson.duration, 4);
        for (; !scene_world_has_reached(world, seconds); engine_step(world->engine, NULL)) {
            for (int curve = 0; curve < gauges.count; curve++) {
                CurveReading now = gauges_read(&gauges, world, curve);
                ASSERT_THAT(!(fabsf(now.measured - now.theory) >
                              world->scene.curves.items[curve].tolerance),
                            "%s for %s: %g is not %g", world->scene.file, student, now.measured,
                            now.theory);
            }
        }
        gauges_free(&gauges);
        scene_world_destroy(world);
    }
}

// The slow mode has w^2 = (2 - sqrt 2) g / l, and its lower arm swings sqrt 2 times as far.
TEST(the_double_pendulum_has_its_normal_mode) {
    const float angles[MAX_SCENE_SLIDERS] = {2, 2 * (float)M_SQRT2};
    SceneWorld *world = open_with("double-pendulum", (SceneNumbers){.sliders = angles});
    double start = (double)test_world_body(world, "first").centre_of_mass.x;
    for (int seconds = 1; seconds <= 3; seconds++) {
        test_world_run(world, seconds);
        ASSERT_NEAR(test_world_body(world, "first").centre_of_mass.x,
                    start * cos(sqrt((2 - M_SQRT2) * 9.81 / 1.5) * seconds), 0.005 * start);
    }
    scene_world_destroy(world);
}

TEST(each_student_has_numbers_of_their_own_on_the_sliders_steps) {
    float first[2] = {0};
    int like_the_first = 0;
    for (int i = 0; i < 20; i++) {
        char student[NAME_SIZE];
        snprintf(student, sizeof student, i == 1 ? "S 1000" : "s%d", 1000 + i);
        SceneWorld *world = open_with("atwood", (SceneNumbers){student});
        float light = world->state.sliders[0], extra = world->state.sliders[1];
        first[0] = i == 0 ? light : first[0];
        first[1] = i == 0 ? extra : first[1];
        like_the_first += light == first[0] && extra == first[1];
        ck_assert(light >= 0.5F && light <= 3);
        ASSERT_NEAR(remainder((double)light, 0.05), 0, 1e-6);
        test_world_run(world, 1);
        ASSERT_NEAR(test_world_body(world, "light").velocity.y, 9.81F * extra / (2 * light + extra),
                    1e-3);
        scene_world_destroy(world);
    }
    ck_assert_int_eq(like_the_first, 2); // Case and spaces do not make another student.
}

TEST(an_older_scene_keeps_a_name_that_has_become_a_quantity) {
    SceneWorld *world =
        test_world_from_text("# hover scene format 1\n[lesson]\ncaption = {a}\n" BALL
                             "[curve]\nmeasure = angle\nwhere = angle = 7\n");
    Gauges gauges = gauges_create(&world->scene);
    ASSERT_NEAR(gauges_read(&gauges, world, 0).measured, 7, 0);
    ck_assert_str_eq(world->scene.lesson.caption, "{a}");
    gauges_free(&gauges);
    scene_world_destroy(world);
}

TEST(the_sample_of_format_2_opens_whole_and_is_written_again) {
    SceneWorld *world = test_world_from_file("tests/samples/scene-2.ini");
    Error error;
    ck_assert(scene_save(&world->scene, test_scratch_path("again.ini"), &error));
    SceneWorld *again = test_world_from_file(test_scratch_path("again.ini"));
    const Scene *scene = &again->scene;
    ck_assert(scene->lesson.hides_theory && scene->bodies.items[0].properties.is_sticky);
    ck_assert(scene->sliders.count == 2 && scene->laws.count == 3);
    ck_assert_str_eq(scene->curves.items[0].across, "x");
    ASSERT_NEAR(scene->bodies.items[0].properties.mass, 3, 0);
    test_world_run(world, 1);
    test_world_run(again, 1);
    ck_assert(engine_state_hash(world->engine) == engine_state_hash(again->engine));
    scene_world_destroy(again);
    scene_world_destroy(world);
}

TEST(a_wrong_slider_or_formula_is_refused_at_its_line) {
    static const char *const cases[][2] = {
        {BALL "drag = {k}\n", ":5: drag: there is no [slider k]"},
        {SLIDER BALL "drag = {t}\n", ":9: drag: unknown slider \"t\""},
        {SLIDER BALL "drag = 2{k}\n", ":9: drag: a formula goes in braces"},
        {SLIDER BALL "drag = {k\n", ":9: drag: a formula goes in braces"},
        {SLIDER BALL "drag = {1/(k - 8)}\n", ":9: drag: {1/(k - 8)} has no value"},
        {SLIDER BALL "drag = {-k}\n", ":9: drag: -8 is out of range"},
        {SLIDER SLIDER, ":5: there is already a slider"},
        {"[slider m]\n", ":1: \"m\" means something"},
        {"[slider two words]\n", ":1: a slider's name"},
        {"[slider k]\nvalue = 0\nmin = 1\nmax = 2\n", ":2: value"},
        {BALL "[force]\nbody = ball\nforce = {energy} 0 0\n", ":7: force: unknown quantity"},
        {BALL "[force]\nbody = ball\nforce = 0 0 0 {t}\n", ":7: force: it takes 3"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scene scene;
        Error error;
        ck_assert(!scene_load(&scene, test_scratch_file("bad.ini", cases[i][0]), &error));
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

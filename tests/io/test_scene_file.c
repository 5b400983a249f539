#include "io/scene_file.h"
#include "io/tuning_file.h"
#include "support/scenes.h"
#include "support/test.h"

#define BALL "[body ball]\nshape = sphere\nradius = 0.5\n"
#define JOINT(type) "[joint pin]\ntype = " type "\nbody = ball\n"

static uint64_t hash_after_a_while(SceneWorld *world) {
    test_world_run(world, 0.5);
    uint64_t hash = engine_state_hash(world->engine);
    scene_world_destroy(world);
    return hash;
}

TEST(the_sample_of_format_1_opens) {
    Scene scene;
    Error error;
    ASSERT_THAT(scene_load(&scene, "tests/samples/scene-1.ini", &error), "%s", error.message);
    ck_assert_int_eq(scene.bodies.count, 8);
    ck_assert_str_eq(scene.lesson.caption, "One of each section; # and ; are text here.");
    ck_assert_str_eq(scene.bodies.items[scene.lesson.selected.index].label.name, "bille d'été");
    ck_assert(scene.bodies.items[0].properties.is_static);
    ASSERT_VEC3_NEAR(scene.joints.items[0].anchor_a, (Vec3){-5, 1, 1}, 0);
    ASSERT_NEAR(scene.tweaks.items[0].value, to_radians(80), 1e-6);
    scene_free(&scene);
}

TEST(a_scene_that_is_saved_and_read_again_runs_to_the_same_bits) {
    static const char *const scenes[] = {"tests/samples/scene-1.ini",
                                         "tests/samples/scene-1-machines.ini", "shapes",
                                         "racing-line", "cylinders"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Scene scene;
        Error error;
        const char *copy = test_scratch_path("copy.ini");
        ASSERT_THAT(scene_load(&scene, scenes[i], &error) && scene_save(&scene, copy, &error), "%s",
                    error.message);
        ck_assert(hash_after_a_while(test_world_from_file(copy)) ==
                  hash_after_a_while(test_world_from_scene(&scene)));
        scene_free(&scene);
    }
}

TEST(a_title_capitals_and_decimal_commas_change_nothing) {
    SceneWorld *clean = test_world_from_text(BALL "velocity = 1.5 2 0\n");
    SceneWorld *typed = test_world_from_text(
        "My first scene\r\n\r\n[BODY ball]\r\n  Shape = SPHERE\r\n  radius: 0,5 ; m\r\n"
        "  velocity = 1,5; 2; 0\r\n");
    ck_assert(hash_after_a_while(clean) == hash_after_a_while(typed));
}

#define FIELD "[body hill]\nshape = height_field\ncell = 2\n"

TEST(a_height_field_has_its_rows_however_they_are_parted_and_is_saved_as_rows) {
    Scene scene, again;
    Error error;
    const char *text =
        FIELD "row = 1 2.5 3\nROW = 4,5.5,6\nrow = 7; 8,5; 9\nrow = [10, 11.5, 12]\n";
    const char *copy = test_scratch_path("copy.ini");
    ASSERT_THAT(scene_load(&scene, test_scratch_file("hill.ini", text), &error) &&
                    scene_save(&scene, copy, &error) && scene_load(&again, copy, &error),
                "%s", error.message);
    const Vec3Array *points = &again.geometries.items[0].triangles.points;
    ck_assert_int_eq(points->count, 12);
    for (int i = 0; i < points->count; i++) {
        int row = i / 3, column = i % 3;
        Vec3 wanted = {2 * column - 2, i + (column == 1 ? 1.5F : 1), 2 * row - 3};
        ASSERT_VEC3_NEAR(points->items[i], wanted, 0);
    }
    ck_assert(again.bodies.items[0].properties.is_static);
    scene_free(&scene);
    scene_free(&again);
}

static const char *const FAULTS[][2] = {
    {"", "scene.ini: the scene is empty"},
    {"mass = 1\n", ":1: a heading such as"},
    {"[wrold]\n", ":1: unknown section \"wrold\"; did you mean \"world\"?"},
    {"[world]\n[world]\n", ":2: there is already a [world], on line 1"},
    {"[world]\nrate = 0\n", ":2: rate: 0 is out of range"},
    {"[body a]\nshape = shpere\n", ":2: shape: unknown value \"shpere\"; did you mean \"sphere\"?"},
    {"[body a]\nshape = box\n", ":2: a box needs the key \"size\""},
    {BALL "size = 1 1 1\n", ":4: a sphere has no size"},
    {BALL "mass = 0\n", ":4: mass: it must be at least"},
    {BALL "position = 0 1e9 0\n", ":4: position: 1e+09 is out of range"},
    {BALL "rotation = 0 0 0 30\n", ":4: the rotation's axis has no length"},
    {BALL "static = yes\nspin = 0 1 0\n", ":5: a static body cannot move"},
    {BALL "repeat = 1000 1000 1000\n", ":4: more bodies than the limit of 200000"},
    {BALL BALL, ":4: there is already a body called \"ball\", on line 1"},
    {BALL "passes_through = bell\n", ":4: unknown body \"bell\"; did you mean \"ball\"?"},
    {"[body a]\nshape = mesh\npoint = 0 0 0\npoint = 1 0 0\npoint = 0 0 1\ntriangle = 1 2 3\n"
     "[part]\ntriangles = 1 2\n",
     ":8: triangles: it takes the first and the last, from 1 to 1"},
    {FIELD, ":2: a height_field needs the key \"row\""},
    {FIELD "row = 0 1\n", ":4: a height_field needs at least 2 rows"},
    {FIELD "row = 0 1\nrow = 0 1 2\n", ":5: row: it has 3 heights, and the first has 2"},
    {FIELD "row = 0 1\nrow = 0 x\n", ":5: row: "},
    {FIELD "row = 0 1e30\nrow = 0 1\n", ":4: row: 1e+30 is not from"},
    {"[body a]\nshape = cylinder\nradius = 1\nlength = 1\nbore_radius = 1\n",
     ":5: bore_radius: it must be less than the radius"},
    {"[body a]\nshape = cylinder\nradius = 1\nlength = 0\n", ":1: "},
    {BALL "[part]\n", ":4: a [part] must follow"},
    {BALL "[force]\nbody = bal\n", ":5: unknown body \"bal\"; did you mean \"ball\"?"},
    {BALL "[joint]\ntype = hinge\nbody = ball\naxis = 0 0 0\n", ":7: the axis has no length"},
    {BALL "mass = 2\ndensity = 9\n", ":5: give a mass or a density, not both"},
    {BALL "density = 1e-6\n", ":4: density: a volume of 0.523599 m^3 gives"},
    {BALL "lock = x spin_w\n", ":4: unknown lock \"spin_w\""},
    {BALL "inertia = 1 0 1\n", ":4: inertia: 0 is out of range"},
    {BALL "inertia = 1 1 1\ninertia_products = 2 0 0\n", ":1: the inertia tensor must be"},
    {BALL JOINT("weld") "limits = 0 1\n", ":7: a weld joint has no limits"},
    {BALL JOINT("cone"), ":5: a cone joint needs the key \"cone_angle\""},
    {BALL JOINT("pulley") "hook_wheel = 0 1 0\nanchor_wheel = 1 1 0\n",
     ":5: a pulley's rope needs"},
    {BALL JOINT("slider") "limits = 2 1\n", ":7: limits: the lower comes first"},
    {BALL JOINT("hinge") "limits = -200 200\n", ":7: limits: angles are from"},
    {BALL JOINT("hinge") "motor_speed = 1\n", ":7: a motor needs a \"motor_limit\""},
    {BALL JOINT("rope") "[change]\njoint = pinn\nat = 1\n",
     ":8: unknown joint \"pinn\"; did you mean \"pin\"?"},
    {BALL JOINT("rope") "[change]\njoint = pin\nat = 1\nmotor_limit = 1\n",
     ":10: a rope joint has no motor_limit"},
    {BALL JOINT("rope") JOINT("ball") "[curve]\nmeasure = t\njoint = pin\n",
     ":12: the joints on lines 4 and 7 are both"},
    {BALL "[move]\nbody = ball\nposition = 1 0 0\nuntil = 1\n",
     ":5: only a body with \"kinematic = yes\""},
    {BALL "[move]\nbody = ball\nposition = 1 0 0\nfrom = 2\nuntil = 1\n",
     ":8: until: it must not be before"},
    {BALL "[curve]\nmeasure = sped\n",
     ":5: measure: unknown quantity \"sped\"; did you mean \"speed\""},
    {BALL "[curve]\nmeasure = y\ntheory = 9,81*t\n", ":6: theory: a formula is one value"},
    {BALL "[curve]\nmeasure = y\nwhere = g = 1\n", ":6: where: \"g\" is a quantity already"},
    {"[body a]\nshape = mesh\nfile = gone.obj\n", ":3: "},
    {"[body a]\nshape = mesh\npoint = 0 0 0\ntriangle = 1 1 2\n",
     ":4: 2 is not one of the 1 points"},
    {"[body a]\nshape = hull\npoint = 0 0 0\npoint = 1 0 0\npoint = 0 1 0\npoint = 1 1 0\n",
     "flat"},
    {"[crowd]\nstart = 0 0\ngoal = 1 1\n", ":1: a [crowd] needs a [nav] floor"},
    {"# hover scene format 3\n" BALL, ":1: scene format 3 needs a newer Hover"},
};

TEST(a_wrong_scene_is_refused_with_its_line_and_cause) {
    Tuning tuning;
    Error error;
    ck_assert(tuning_load(&tuning, NULL, &error));
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        Scene scene;
        bool is_accepted =
            scene_load(&scene, test_scratch_file("scene.ini", FAULTS[i][0]), &error) &&
            scene_world_create(&scene, &tuning, &error) != NULL;
        ASSERT_THAT(!is_accepted, "this passed: %s", FAULTS[i][0]);
        ASSERT_CONTAINS(error.message, FAULTS[i][1]);
        scene_free(&scene);
    }
}

// The name is 61 bytes long, and each accent takes two.
TEST(a_long_name_is_cut_between_characters_to_number_its_copies) {
    SceneWorld *world = test_world_from_text("[body aéééééééééééééééééééééééééééééé]\n"
                                             "shape = sphere\nradius = 0.1\nrepeat = 2 1 1\n");
    ck_assert_str_eq(world->scene.bodies.items[1].label.name, "aéééééééééééééééééééééééé 2");
    scene_world_destroy(world);
}

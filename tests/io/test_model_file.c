#include "io/model_file.h"
#include "support/test.h"

// A flat plate, 2,000 by 4,000 units, lying as a z-up program would save it.
#define PLATE "v 0 0 0\nv 2000 0 0\nv 2000 4000 0\nv 0 4000 0\nf 1 2 3 4\n"

TEST(missing_normals_and_textures_are_made_up_for) {
    test_scratch_file("plate.mtl", "newmtl paint\nKd 1 0 0\nmap_Kd C:\\art\\gone.png\n");
    const char *path = test_scratch_file("plate.obj", "mtllib plate.mtl\nusemtl paint\n" PLATE);
    Model model;
    ModelNotes notes;
    Error error;
    ASSERT_THAT(model_load(&model, path, &notes, &error), "%s", error.message);
    ck_assert_int_eq(notes.stored_triangles, 2);
    ck_assert_int_eq(notes.missing_textures, 1);
    ck_assert(model.parts.items[0].colour.r == 1 && model.parts.items[0].colour.g == 0);
    ASSERT_VEC3_NEAR(model.parts.items[0].vertices.items[0].normal, (Vec3){0, 0, 1}, 1e-6F);
    model_free(&model);
}

TEST(a_model_in_other_units_and_axes_is_fitted_to_its_box) {
    Model model;
    Error error;
    ck_assert(model_load(&model, test_scratch_file("plate.obj", PLATE), NULL, &error));
    model_fit(&model, (ModelFit){.to_upright = rotation_to_y_up(UP_AXIS_Z), .size = {2, 1, 3}});
    ASSERT_VEC3_NEAR(model_bounds(&model).max, (Vec3){0.75F, 0, 1.5F}, 1e-5F);
    ASSERT_VEC3_NEAR(model.parts.items[0].vertices.items[0].normal, VEC3_UP, 1e-6F);
    model_free(&model);
}

TEST(bare_triangles_share_their_equal_points) {
    TriangleList triangles;
    Error error;
    ck_assert(model_load_triangles(&triangles, test_scratch_file("plate.obj", PLATE), &error));
    ck_assert_int_eq(triangles.points.count, 4);
    ck_assert_int_eq(triangles.corners.count, 6);
    triangle_list_free(&triangles);
}

TEST(a_model_with_nothing_to_draw_is_refused) {
    Model model;
    Error error;
    const char *path = test_scratch_file("wire.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    ck_assert(!model_load(&model, path, NULL, &error));
    ASSERT_CONTAINS(error.message, "wire.obj: the model has no triangles");
}

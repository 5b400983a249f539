// The pinhole camera.
#include "base/matrix.h"
#include "render/camera.h"
#include "support/test.h"

static const Viewport WIDE = {0, 0, 1280, 720};

static Camera any_camera(Random *random) {
    Vec3 eye = random_in_ball(random, 50);
    return camera_looking_at(eye, random_in_ball(random, 50), WIDE);
}

TEST(with_a_right_angled_view_the_top_edge_is_at_45_degrees) {
    Camera camera = camera_looking_at(VEC3_ZERO, VEC3_FORWARD, WIDE);
    camera.field_of_view = PI / 2;
    Vec2 pixel;
    ck_assert(camera_project(&camera, (Vec3){5, 10, -10}, &pixel));
    ASSERT_NEAR(pixel.x, 640 + 180, 0.01);
    ASSERT_NEAR(pixel.y, 0, 0.01);
    ck_assert(!camera_project(&camera, (Vec3){0, 0, 10}, &pixel));
}

PROPERTY(a_ray_through_a_pixel_lands_on_it_by_the_matrix_too, 10) {
    Random random = random_seeded(SEED);
    Camera camera = any_camera(&random);
    Vec2 pixel = {random_between(&random, 0, 1280)};
    pixel.y = random_between(&random, 0, 720);
    CameraRay ray = camera_ray_through(&camera, pixel);
    Vec3 point = vec3_add_scaled(ray.origin, ray.direction, 30);

    Vec2 projected;
    ck_assert(camera_project(&camera, point, &projected));
    ASSERT_NEAR(vec2_distance(projected, pixel), 0, 0.02);
    vec4s clip = glms_mat4_mulv(camera_matrix(&camera), glms_vec4(to_cglm(point), 1));
    ASSERT_NEAR(640 * (1 + clip.x / clip.w), pixel.x, 0.02);
    ASSERT_NEAR(360 * (1 - clip.y / clip.w), pixel.y, 0.02);
}

PROPERTY(the_frustum_holds_just_the_points_that_are_in_the_picture, 5) {
    Random random = random_seeded(SEED);
    Camera camera = any_camera(&random);
    Frustum frustum = frustum_from_matrix(camera_matrix(&camera));
    for (int i = 0; i < 200; i++) {
        Vec3 point = random_in_ball(&random, 200);
        Vec2 pixel;
        bool shown = camera_project(&camera, point, &pixel) && fabsf(pixel.x - 640) < 640 &&
                     fabsf(pixel.y - 360) < 360;
        ASSERT_THAT(frustum_touches(&frustum, point, 0) == shown, "point %d", i);
    }
}

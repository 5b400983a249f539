// Generated shapes and textures.
#include "render/mesh_builder.h"
#include "render/noise.h"
#include "render/sky.h"
#include "support/test.h"

// By the divergence theorem, V = sum of a . (b x c) / 6: right only if the surface is closed and
// every triangle faces outward. Frees the builder.
static double volume_of(MeshBuilder *builder) {
    double volume = 0;
    for (int i = 0; i < builder->indices.count; i += 3) {
        const MeshVertex *a = &builder->vertices.items[builder->indices.items[i]];
        Vec3 b = builder->vertices.items[builder->indices.items[i + 1]].position;
        Vec3 c = builder->vertices.items[builder->indices.items[i + 2]].position;
        Vec3 area = vec3_cross(vec3_sub(b, a->position), vec3_sub(c, a->position));
        ASSERT_THAT(vec3_dot(area, a->normal) > -1e-5, "triangle %d's normal points inward", i / 3);
        volume += vec3_dot(a->position, vec3_cross(b, c)) / 6;
    }
    builder_free(builder);
    return volume;
}

TEST(boxes_and_beams_enclose_their_volumes) {
    MeshBuilder builder = builder_start();
    builder_box(&builder, (Vec3){1, 2, 3}, (Vec3){2, 3, 4});
    ASSERT_NEAR(volume_of(&builder), 24, 1e-4);
    builder_beam(&builder, (Vec3){1, 0, 0}, (Vec3){4, 4, 0}, 2);
    ASSERT_NEAR(volume_of(&builder), 5 * 2 * 2, 1e-4);
}

TEST(a_four_sided_lathe_makes_a_pyramid) {
    MeshBuilder builder = builder_start();
    builder_lathe(&builder, (Vec2[]){{0, 0}, {1, 0}, {0, 3}}, 3, 4);
    ASSERT_NEAR(volume_of(&builder), 2.0 * 3 / 3, 1e-5);
}

TEST(a_fine_capsule_is_a_sphere_and_a_cylinder) {
    MeshBuilder builder = builder_start();
    builder_capsule(&builder, 1, 2, 24, 0);
    ASSERT_NEAR(volume_of(&builder), 4 * PI / 3 + 2 * PI, 0.02);
}

TEST(a_fine_cylinder_is_closed_with_or_without_a_bore) {
    MeshBuilder builder = builder_start();
    for (int bore = 0; bore < 2; bore++) {
        builder_cylinder(&builder, 2, bore, 3, 48, 0);
        ASSERT_NEAR(volume_of(&builder), PI * 4 * 3, 0.01);
    }
}

TEST(every_value_is_equally_common_in_the_grunge_mask) {
    ByteArray mask = grunge_mask();
    int counts[256] = {0};
    for (int i = 0; i < mask.count; i++) {
        counts[mask.items[i]]++;
    }
    for (int value = 0; value < 256; value++) {
        ASSERT_NEAR(counts[value], GRUNGE_SIDE * GRUNGE_SIDE / 256.0, 0);
    }
    ARRAY_FREE(&mask);
}

// Eased blending is at most 1.5 steep along an axis, on either side of zero too.
PROPERTY(noise_has_no_steps, 3) {
    Random random = random_seeded(SEED);
    Vec3 point = vec3_add((Vec3){-3, -3, -3}, random_in_ball(&random, 1));
    const Vec3 step = {0.01F, 0.01F, 0.01F};
    for (int i = 0; i < 600; i++, point = vec3_add(point, step)) {
        ASSERT_NEAR(noise_at(vec3_add(point, step)), noise_at(point), 3 * 1.5 * 0.01);
    }
}

TEST(two_faces_of_the_sky_agree_along_their_seam) {
    const int side = 16;
    SkyDescription sky = {7, .clouds = {{1, 0, 0, 1}, {0, 0, 1, 1}}, .toward_sun = {1, 1, 0}};
    Image front = skybox_paint(&sky, (SkyCard){{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, side);
    Image right = skybox_paint(&sky, (SkyCard){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, side);
    int light = 0;
    for (int row = 0; row < side; row++) {
        for (int channel = 0; channel < 3; channel++) {
            int value = right.pixels[4 * row * side + channel];
            ASSERT_NEAR(front.pixels[4 * (row * side + side - 1) + channel], value, 1);
            light += value;
        }
    }
    ck_assert_int_gt(light, 0);
    free(front.pixels);
    free(right.pixels);
}

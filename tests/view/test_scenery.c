// The road's meshes, particles, trails and liveries.
#include "io/model_file.h"
#include "platform/files.h"
#include "support/test.h"
#include "view/art.h"
#include "view/effects.h"
#include "view/race/road.h"

// 500 m of straight, then 125 m of bend, then straight again. Only the curvatures are filled in.
static TrackRoute route_with_bend(float curvature) {
    TrackRoute route = {0};
    for (int i = 0; i < 400; i++) {
        ARRAY_PUSH(&route.sections,
                   (TrackSection){.curvature = i >= 200 && i < 250 ? curvature : 0});
    }
    return route;
}

TEST(the_edges_warn_of_a_corner_before_it_comes) {
    TrackRoute left = route_with_bend(-1 / 50.0F);
    ck_assert(bend_ahead(&left, 100) == 0);
    ck_assert(bend_ahead(&left, 180) < -0.5F); // 50 m before it.
    ck_assert(bend_ahead(&left, 220) == -1);
    ck_assert(bend_ahead(&left, 270) == 0);
    ARRAY_FREE(&left.sections);

    TrackRoute flat_out = route_with_bend(1 / 500.0F);
    ck_assert(bend_ahead(&flat_out, 220) == 0);
    ARRAY_FREE(&flat_out.sections);
}

// A chord of length c strays from a circle of radius r by c^2 / 8r.
TEST(a_span_is_the_longest_chord_within_the_tolerance) {
    const float radius = 100;
    TrackRoute circle = {0};
    for (int i = 0; i < 40; i++) {
        float angle = i * TRACK_SECTION_SPACING / radius;
        Vec3 point = {radius * cosf(angle), 0, radius * sinf(angle)};
        ARRAY_PUSH(&circle.sections, (TrackSection){.left_edge = point, .right_edge = point});
    }
    ck_assert_int_eq(span_end(&circle, 0, 39, 0.55F),
                     (int)(sqrtf(8 * radius * 0.55F) / TRACK_SECTION_SPACING));
    circle.sections.items[3].flags = SECTION_TUNNEL;
    ck_assert_int_eq(span_end(&circle, 0, 39, 0.55F), 3);
    ARRAY_FREE(&circle.sections);
}

TEST(a_spark_goes_where_small_steps_of_newtons_law_take_it) {
    const float drag = 1.6F;
    const float step = 1e-4F;
    EffectParticle spark = {PARTICLE_SPARK, .position = {1, 2, 3}, .velocity = {10, 5, 0}};
    Vec3 position = spark.position;
    Vec3 velocity = spark.velocity;
    for (int i = 0; i < 5000; i++) {
        velocity = vec3_add_scaled(
            velocity, vec3_add_scaled((Vec3){0, -STANDARD_GRAVITY, 0}, velocity, -drag), step);
        position = vec3_add_scaled(position, velocity, step);
    }
    ASSERT_VEC3_NEAR(particle_position(&spark, 0.5F), position, 0.005F);
}

TEST(an_explosion_gives_fire_smoke_sparks_and_a_ring_where_it_happened) {
    GameEvent blast = {EVENT_EXPLOSION, NO_CRAFT, NO_CRAFT, {5, 6, 7}, .value = 3};
    Particles *particles = NEW(Particles, 1);
    particles_emit(particles, &(GameFrame){.time = 2, .events = {&blast, 1}});
    int counts[PARTICLE_RING + 1] = {0};
    for (int i = 0; i < particles->next; i++) {
        counts[particles->items[i].kind]++;
        ASSERT_VEC3_NEAR(particle_position(&particles->items[i], 0), blast.position, 1e-6F);
    }
    ck_assert(counts[PARTICLE_FIRE] && counts[PARTICLE_SMOKE] && counts[PARTICLE_SPARK] &&
              counts[PARTICLE_RING]);
    free(particles);
}

TEST(a_rescue_breaks_the_trail) {
    Trail trail = {0};
    CraftFrame craft = {.pose = TRANSFORM_IDENTITY, .hull = 1};
    for (int i = 0; i < 2 * TRAIL_LENGTH; i++) {
        craft.pose.position.z -= 2;
        trail_extend(&trail, &craft, i);
    }
    ck_assert_int_eq(trail.count, TRAIL_LENGTH);
    craft.pose.position.x += 30;
    trail_extend(&trail, &craft, 99);
    ck_assert_int_eq(trail.count, 1);
}

static float colour_distance(Colour a, Colour b) {
    return vec3_distance((Vec3){a.r, a.g, a.b}, (Vec3){b.r, b.g, b.b});
}

TEST(no_two_craft_share_a_livery) {
    for (int a = 0; a < MAX_CRAFT; a++) {
        for (int b = 0; b < a; b++) {
            Livery first = livery_of(a);
            Livery second = livery_of(b);
            ASSERT_THAT(colour_distance(first.body, second.body) +
                                colour_distance(first.stripe, second.stripe) >
                            0.1F,
                        "craft %d and %d look alike", a, b);
        }
    }
}

TEST(each_craft_has_its_own_number_of_engines_at_its_tail) {
    const char *const by_engines[] = {"wasp", "dart", "manta", "ox"};
    for (int i = 0; i < COUNT_OF(by_engines); i++) {
        Model model;
        Error error;
        ck_assert(model_load(&model, path_format("models/craft/%s.obj", by_engines[i]).text, NULL,
                             &error));
        Nozzle nozzles[MAX_NOZZLES];
        ck_assert_int_eq(art_find_nozzles(&model, nozzles), i + 1);
        ASSERT_NEAR(nozzles[i].position.z, 1.8, 0.3);
        ASSERT_NEAR(aabb_size(model_bounds(&model)).z, 3.6, 0.5);
        model_free(&model);
    }
}

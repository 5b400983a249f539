#include "level/track/bending_solver.h"
#include "support/test.h"

enum { GATE_COUNT = 16 };

// Gates round a circle of 100 m, with offsets measured outward.
static Gates ring_of(Gate items[GATE_COUNT], double half_width) {
    for (int i = 0; i < GATE_COUNT; i++) {
        float angle = 2 * PI * (float)i / GATE_COUNT;
        Vec3 outward = {cosf(angle), 0, sinf(angle)};
        items[i] = (Gate){
            vec3_scale(outward, 100), outward, VEC3_UP, -half_width, half_width, .weight = 1};
    }
    return (Gates){items, GATE_COUNT, .closed = true};
}

static Gates slalom_of(Gate items[GATE_COUNT], uint64_t seed) {
    Random random = random_seeded(seed);
    Gates gates = ring_of(items, 5);
    for (int i = 0; i < GATE_COUNT; i++) {
        items[i].centre = vec3_scale(items[i].across, random_between(&random, 90, 110));
    }
    return gates;
}

TEST(three_points_on_a_circle_give_its_curvature) {
    ASSERT_NEAR(curvature_through((Vec2){5, 0}, (Vec2){3, 4}, (Vec2){-4, 3}), 1.0 / 5, 1e-6);
    ASSERT_NEAR(curvature_through((Vec2){-4, 3}, (Vec2){3, 4}, (Vec2){5, 0}), -1.0 / 5, 1e-6);
    ASSERT_NEAR(curvature_through((Vec2){0, 0}, (Vec2){1, 1}, (Vec2){3, 3}), 0, 1e-9);
    ASSERT_NEAR(curvature_through((Vec2){1, 1}, (Vec2){1, 1}, (Vec2){3, 0}), 0, 1e-9);
}

// A circle has curvature 1/r for 2 pi r metres. A polygon of 16 sides is within 4% of that.
TEST(the_bending_of_a_circle_is_two_pi_over_its_radius) {
    Gate items[GATE_COUNT];
    Gates gates = ring_of(items, 5);
    ASSERT_NEAR(bending_energy(&gates) / (2 * M_PI / 100), 1, 0.04);
}

PROPERTY(a_bends_slopes_match_finite_differences, 8) {
    const double nudge = 1e-5; // m
    Gate items[GATE_COUNT];
    Gates gates = slalom_of(items, SEED);
    Residual residual = bending_residual(&gates, 1);
    for (int i = 0; i < 3; i++) {
        items[i].offset = nudge;
        ASSERT_NEAR(residual.slopes[i],
                    (bending_residual(&gates, 1).value - residual.value) / nudge, 1e-7);
        items[i].offset = 0;
    }
}

PROPERTY(relaxing_lowers_the_bending_and_keeps_within_the_gates, 8) {
    Gate items[GATE_COUNT];
    Gates gates = slalom_of(items, SEED);
    for (int sweep = 0; sweep < 3; sweep++) {
        double before = bending_energy(&gates);
        bending_relax(&gates);
        ck_assert(bending_energy(&gates) < before);
    }
    for (int i = 0; i < GATE_COUNT; i++) {
        ck_assert(fabs(items[i].offset) <= 5);
    }
}

PROPERTY(the_tuned_solver_finds_the_line_that_relaxing_reaches, 6) {
    Gate plain_items[GATE_COUNT];
    Gate tuned_items[GATE_COUNT];
    Gates plain = slalom_of(plain_items, SEED);
    Gates tuned = slalom_of(tuned_items, SEED);
    for (int sweep = 0; sweep < 2000; sweep++) {
        bending_relax(&plain);
    }
    bending_minimise(&tuned);
    for (int i = 0; i < GATE_COUNT; i++) {
        ASSERT_NEAR(tuned_items[i].offset, plain_items[i].offset, 0.02);
    }
}

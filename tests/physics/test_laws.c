// The laws that the engine is built from, each on its own.
#include "physics/forces.h"
#include "physics/impulse.h"
#include "physics/integrators.h"
#include "physics/support/rig.h"

// a = -x - c v
static Vec3 oscillator(Particle particle, const void *damping) {
    return vec3_add_scaled(vec3_negate(particle.position), particle.velocity,
                           -*(const float *)damping);
}

static Particle oscillate(Integrator *integrate, float damping, int steps, float dt) {
    Particle particle = {VEC3_RIGHT, VEC3_ZERO};
    for (int i = 0; i < steps; i++) {
        particle = integrate(particle, (AccelerationField){oscillator, &damping}, dt);
    }
    return particle;
}

// With c = 1.2: x = exp(-0.6 t) (cos 0.8 t + 0.75 sin 0.8 t) and v = -1.25 exp(-0.6 t) sin 0.8 t.
static float error_at_two_seconds(Integrator *integrate, int steps) {
    Particle end = oscillate(integrate, 1.2F, steps, 2 / (float)steps);
    return hypotf(end.position.x - expf(-1.2F) * (cosf(1.6F) + 0.75F * sinf(1.6F)),
                  end.velocity.x + 1.25F * expf(-1.2F) * sinf(1.6F));
}

static float order_of(Integrator *integrate, int steps) {
    return log2f(error_at_two_seconds(integrate, steps) /
                 error_at_two_seconds(integrate, 2 * steps));
}

TEST(each_integrator_converges_at_its_order) {
    ASSERT_NEAR(order_of(integrate_explicit_euler, 100), 1, 0.05);
    ASSERT_NEAR(order_of(integrate_semi_implicit_euler, 100), 1, 0.05);
    ASSERT_NEAR(order_of(integrate_verlet, 50), 2, 0.05);
    ASSERT_NEAR(order_of(integrate_runge_kutta, 6), 4, 0.2);
}

static float energy_fraction_after_1000_steps(Integrator *integrate) {
    Particle end = oscillate(integrate, 0, 1000, 0.05F);
    return square(end.position.x) + square(end.velocity.x);
}

// Each step of explicit Euler multiplies it by 1 + (w dt)^2.
TEST(only_explicit_euler_feeds_an_oscillator) {
    ASSERT_RELATIVE(energy_fraction_after_1000_steps(integrate_explicit_euler), pow(1.0025, 1000),
                    0.001);
    ASSERT_NEAR(energy_fraction_after_1000_steps(integrate_semi_implicit_euler), 1, 0.03);
    ASSERT_NEAR(energy_fraction_after_1000_steps(integrate_verlet), 1, 0.001);
    ASSERT_NEAR(energy_fraction_after_1000_steps(integrate_runge_kutta), 1, 1e-5);
}

TEST(forces_have_the_right_size_and_sign) {
    ASSERT_VEC3_NEAR(newton_acceleration((Vec3){6}, 3, (Vec3){0, -G}), (Vec3){2, -G, 0}, 1e-6F);
    ASSERT_NEAR(spring_tension(100, 4, 0.5F, -2), 42, 1e-5);
    ASSERT_VEC3_NEAR(drag_force(2, (Vec3){3, 4}), (Vec3){-30, -40, 0}, 1e-5F);
    ASSERT_VEC3_NEAR(damped_velocity((Vec3){10}, 1000, 1), (Vec3){0.00999F, 0, 0}, 1e-6F);
}

TEST(friction_stops_a_slip_if_it_can_and_opposes_it_if_not) {
    Vec3 slip = {3, 4, 0};
    ASSERT_VEC3_NEAR(friction_impulse(VEC3_ZERO, slip, 2, 0.5F, 100), (Vec3){-6, -8, 0}, 1e-6F);
    ASSERT_VEC3_NEAR(friction_impulse(VEC3_ZERO, slip, 2, 0.5F, 10), (Vec3){-3, -4, 0}, 1e-6F);
}

PROPERTY(the_bounce_impulse_reverses_the_approach_by_the_restitution, 10) {
    Random random = random_seeded(SEED);
    const Mat3 own = {{2, 0, 0}, {0, 0.5F, 0}, {0, 0, 1}};
    InverseMass inverse = {0.25F, tensor_in_world(&own, rig_random_rotation(&random))};
    const InverseMass wall = {0};
    Vec3 arm = random_in_ball(&random, 1);
    Motion motion = {{0, -5, 0}, random_in_ball(&random, 3)};
    float before = point_velocity(&motion, arm).y;
    float impulse =
        bounce_impulse(effective_mass(&wall, arm, &inverse, arm, VEC3_UP), before, 0.6F);
    motion = motion_after_impulse(motion, &inverse, (Vec3){0, impulse, 0}, arm);
    ASSERT_RELATIVE(point_velocity(&motion, arm).y, -0.6F * before, 1e-5);
    ASSERT_NEAR(bounce_impulse(1, 2, 0.6F), 0, 0);
}

PROPERTY(a_tensor_turns_with_its_body, 10) {
    Random random = random_seeded(SEED);
    const Mat3 own = {{2, 0.1F, 0}, {0.1F, 3, -0.4F}, {0, -0.4F, 4}};
    Quat rotation = rig_random_rotation(&random);
    Vec3 spin = random_in_ball(&random, 1);
    Mat3 turned = tensor_in_world(&own, rotation);
    Vec3 by_hand = quat_rotate(rotation, mat3_apply(&own, quat_unrotate(rotation, spin)));
    ASSERT_VEC3_NEAR(mat3_apply(&turned, spin), by_hand, 1e-5F);
    Mat3 inverse = mat3_invert_symmetric(&turned);
    ASSERT_VEC3_NEAR(mat3_apply(&inverse, by_hand), spin, 1e-5F);
}

// I_1 dw_1/dt = (I_2 - I_3) w_2 w_3, and so on round.
TEST(the_gyroscopic_term_is_eulers_equations) {
    const Mat3 inertia = {{1, 0, 0}, {0, 2, 0}, {0, 0, 4}};
    Mat3 inverse = mat3_invert_symmetric(&inertia);
    ASSERT_VEC3_NEAR(gyroscopic_acceleration(&inertia, &inverse, (Vec3){1, 2, 3}),
                     (Vec3){-12, 4.5F, -0.5F}, 1e-5F);
}

#include "grading/harness/cases.h"

#include "physics/impulse.h"

CASE(time_to_impact, "is the gap over the closing speed") {
    float seconds = draw(0.1F, 3), closing = draw(2, 60);
    GIVEN("a gap of %g m, and a parting speed of %g m/s", seconds * closing, -closing);
    EXPECT_NEAR(time_to_impact(seconds * closing, -closing), seconds);
}

CASE(time_to_impact, "is 0 for an overlap, and never for a gap that is not closing") {
    float gap = draw(0.1F, 3), speed = draw(2, 60);
    GIVEN("a gap of %g m, and a speed of %g m/s", gap, speed);
    EXPECT_NEAR(time_to_impact(-gap, -speed), 0);
    SUSPECT(time_to_impact(gap, speed) < 0,
            "bodies that part are given an impact in the past; they never meet");
    EXPECT_NEAR(time_to_impact(gap, speed), INFINITY);
    EXPECT_NEAR(time_to_impact(gap, 0), INFINITY);
}

// A body that is as easy to turn about every axis, like a ball.
static InverseMass ball(float mass, float inertia) {
    float ease = 1 / inertia;
    return (InverseMass){1 / mass, {{ease, 0, 0}, {0, ease, 0}, {0, 0, ease}}};
}

CASE(motion_after_impulse, "adds to the momentum, and keeps the motion across the impulse") {
    float mass = draw(2, 50);
    InverseMass body = ball(mass, 1);
    Motion before = {.linear = vec3_scale(draw_direction(), 10)};
    Vec3 change = vec3_scale(draw_direction(), draw(1, 10)), impulse = vec3_scale(change, mass);
    GIVEN("%g kg at " VEC3_FORMAT ", and the impulse " VEC3_FORMAT " at its centre", mass,
          VEC3_PARTS(before.linear), VEC3_PARTS(impulse));
    Motion after = motion_after_impulse(before, &body, impulse, VEC3_ZERO);
    SUSPECT(near_vec3(after.linear, vec3_negate(before.linear)),
            "the motion is simply flipped, so a graze would send a craft back the way it came; "
            "a bounce is an impulse along the normal, added to the momentum");
    EXPECT_VEC3(after.linear, vec3_add(before.linear, change));
}

CASE(motion_after_impulse, "spins a body that is hit off its centre") {
    Vec3 axis = draw_direction(), outward = draw_direction_across(axis);
    float inertia = draw(2, 9), reach = draw(0.5F, 2), spin = draw(1, 5);
    InverseMass body = ball(5, inertia);
    Vec3 arm = vec3_scale(outward, reach);
    Vec3 impulse = vec3_scale(vec3_cross(axis, outward), inertia * spin / reach);
    Motion before = {.angular = draw_vec3(0.5F)};
    GIVEN("inertia %g, and the impulse " VEC3_FORMAT " at " VEC3_FORMAT, inertia,
          VEC3_PARTS(impulse), VEC3_PARTS(arm));
    Motion after = motion_after_impulse(before, &body, impulse, arm);
    SUSPECT(near_vec3(after.angular, vec3_add_scaled(before.angular, axis, -spin)),
            "it spins the wrong way; the order matters, and it is r x J");
    EXPECT_VEC3(after.angular, vec3_add_scaled(before.angular, axis, spin));
}

CASE(effective_mass, "is the reduced mass, head on") {
    float mass_a = draw(1, 20), mass_b = draw(1, 20);
    InverseMass a = ball(mass_a, 1), b = ball(mass_b, 1), wall = {0};
    Vec3 normal = draw_direction();
    GIVEN("%g kg and %g kg, with their arms along the normal", mass_a, mass_b);
    float mass = effective_mass(&a, normal, &b, vec3_negate(normal), normal);
    SUSPECT(near(mass, mass_a + mass_b),
            "the masses are added, but both bodies give way; it is their inverses that add");
    EXPECT_NEAR(mass, mass_a * mass_b / (mass_a + mass_b));
    GIVEN("%g kg against an immovable wall", mass_a);
    EXPECT_NEAR(effective_mass(&a, normal, &wall, VEC3_ZERO, normal), mass_a);
}

// A rod has I = m L^2 / 12, so at its end it feels like a quarter of its mass.
CASE(effective_mass, "is less at the end of a rod, whichever body that is") {
    float rod_mass = draw(1, 20), length = draw(1, 4);
    InverseMass rod = ball(rod_mass, rod_mass * square(length) / 12), wall = {0};
    Vec3 normal = draw_direction(), end = vec3_scale(draw_direction_across(normal), length / 2);
    GIVEN("a rod of %g kg and %g m, whose end hits a wall squarely", rod_mass, length);
    float mass = draw_bool() ? effective_mass(&rod, end, &wall, normal, normal)
                             : effective_mass(&wall, normal, &rod, end, normal);
    SUSPECT(near(mass, rod_mass), "a body that is hit off its centre turns as well, and feels "
                                  "lighter; add each body's turning term");
    EXPECT_NEAR(mass, rod_mass / 4);
}

CASE(bounce_impulse, "parts the bodies at e times the speed of their approach") {
    float mass = draw(1, 50), approach_speed = draw(1, 30), restitution = draw(0.2F, 0.9F);
    GIVEN("%g kg, a parting speed of %g m/s, and e = %g", mass, -approach_speed, restitution);
    float speed_after = bounce_impulse(mass, -approach_speed, restitution) / mass - approach_speed;
    SUSPECT(near(speed_after, (restitution - 1) * approach_speed),
            "the bodies are still closing; it takes m v to stop them, and e m v more to part");
    SUSPECT(near(speed_after, approach_speed),
            "the speed is just reversed, so nothing ever settles; use the restitution");
    EXPECT_NEAR(speed_after, restitution * approach_speed);
}

CASE(bounce_impulse, "pushes, but never pulls") {
    float mass = draw(1, 50), speed = draw(1, 30), restitution = draw(0, 1);
    GIVEN("%g kg, parting speeds of %g and %g m/s, and e = %g", mass, -speed, speed, restitution);
    EXPECT(bounce_impulse(mass, -speed, restitution) > 0, "there is no push");
    SUSPECT(true, "bodies that are already parting get an impulse too, and so stick together");
    EXPECT_NEAR(bounce_impulse(mass, speed, restitution), 0);
}

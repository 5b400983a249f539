// Measures a running scene: the quantities of a body or of them all, and the scene's curves.
#pragma once

#include "game/scene/scene_world.h"
#include "level/formula.h"

// Of one body, or the sum for several.
typedef struct Measures {
    double mass;           // kg
    Vec3 centre;           // m
    Vec3 velocity;         // m/s
    Vec3 spin, own_spin;   // rad/s, in the world's axes and the body's; of one body only
    Vec3 angular_momentum; // kg m^2/s: a body's about its centre, a sum's about the origin
    double kinetic;        // J
    double potential;      // J: gravity's, from the origin, and that of springs
} Measures;

// Zeros for a body that is not present; NO_BODY gives all that move by forces, together.
Measures scene_measure(const SceneWorld *world, int body);

// How one body is turned, and what acted on it over the last tick. Each is not a number where it
// has no meaning, as loads have none before the first tick.
typedef struct Dynamics {
    Vec3 acceleration; // m/s^2
    Vec3 torque;       // N m about its centre of mass, in all
    float angle;       // rad about z, anticlockwise, from -pi to pi
    float swing;       // rad about z from straight down, of the line from its joint to it
    float tilt;        // rad between its own y and the world's
    float normal;      // N
    float friction;    // N
    float tension;     // N; negative in a rod or a spring that is compressed
} Dynamics;

// `against` picks the contacts with one body, and NO_BODY all. NO_JOINT picks the body's first.
Dynamics scene_measure_dynamics(const SceneWorld *world, int body, int against, int joint);

// Not a number where a formula has no value.
typedef struct CurveReading {
    float measured, theory;
    float across; // Its place on the horizontal axis.
} CurveReading;

typedef struct Gauge {
    Quantities quantities;
    Formula *measure, *theory, *across;
    float worst_error; // The largest that it has read.
} Gauge;

// One gauge for each of the scene's curves.
typedef struct Gauges {
    Gauge *items;
    int count;
} Gauges;

Gauges gauges_create(const Scene *scene);
void gauges_free(Gauges *gauges);

// What it reads at tick 0 becomes the start from which the theory is worked out.
CurveReading gauges_read(Gauges *gauges, const SceneWorld *world, int curve);

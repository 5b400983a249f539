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

// Not a number where a formula has no value.
typedef struct CurveReading {
    float measured, theory;
} CurveReading;

typedef struct Gauge {
    Quantities quantities;
    Formula *measure, *theory;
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

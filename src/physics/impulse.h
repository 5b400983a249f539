// Impulses: forces so brief that they change velocities and nothing else.
#pragma once

#include "physics/inertia.h"

// How easily a body is moved. Zeros throughout make it immovable.
typedef struct InverseMass {
    float linear; // 1/kg
    Mat3 angular; // 1/(kg m^2), in world axes
} InverseMass;

// A body's motion after an impulse, in N s, at `arm` from its centre of mass.
Motion motion_after_impulse(Motion motion, const InverseMass *inverse, Vec3 impulse, Vec3 arm);

// The mass, in kg, that is felt by pushing two bodies apart along a unit direction at the point
// where they touch. At least one of them must be movable.
float effective_mass(const InverseMass *a, Vec3 arm_a, const InverseMass *b, Vec3 arm_b,
                     Vec3 direction);

// The impulse along the normal, in N s, that ends a collision. `parting_speed` is how fast the
// surfaces move apart before it, in m/s; if they are already parting, there is no impulse.
float bounce_impulse(float mass, float parting_speed, float restitution);

// Seconds until a gap closes: INFINITY if it is not closing, or else 0 if it is closed already.
float time_to_impact(float gap, float parting_speed);

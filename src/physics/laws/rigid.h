// How a rigid body turns. An `arm` runs from the centre of mass to a point of the body, in m.
#pragma once

#include "physics/laws/mat3.h"

// A rate or an amount of movement: a velocity with a spin, or a displacement with an angle.
typedef struct Motion {
    Vec3 linear;     // m/s or m
    Vec3 angular;    // rad/s or rad
    float unused[2]; // Makes eight floats, which a vector instruction loads at once.
} Motion;

// The velocity of the point of a body that lies at `arm`.
Vec3 point_velocity(const Motion *motion, Vec3 arm);

// The torque, in N m, of a force that acts at `arm`.
Vec3 torque_of_force(Vec3 force, Vec3 arm);

// A symmetric tensor that is given in a body's axes, such as its inertia, in the world's axes.
Mat3 tensor_in_world(const Mat3 *tensor, Quat rotation);

// The unit rotation after turning for `dt` seconds at a spin in world axes.
Quat rotation_advance(Quat rotation, Vec3 spin, float dt);

// How fast a free body's spin changes, in rad/s^2. Everything is in the body's axes.
Vec3 gyroscopic_acceleration(const Mat3 *inertia, const Mat3 *inverse_inertia, Vec3 spin);

// In joules. The spin and the inertia must be in the same axes.
float kinetic_energy(float mass, Vec3 velocity, const Mat3 *inertia, Vec3 spin);

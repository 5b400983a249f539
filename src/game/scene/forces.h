// What a scene adds to the physics: its own forces, the hand, and the particles' integrators.
#pragma once

#include "game/scene/world.h"

// A force and where it acts.
typedef struct Push {
    Vec3 force;  // N
    Vec3 point;  // m
    Vec3 torque; // N m
} Push;

// As things stand now; each is zero while it does not act.
Push scene_force_push(const SceneWorld *world, const SceneForce *force);
Push scene_grab_push(const SceneWorld *world);

// Before the physics steps.
void scene_forces_apply(SceneWorld *world);

// After it.
void scene_particles_advance(SceneWorld *world);

// J/kg of a particle at this place, from its spring and its planet.
float scene_particle_potential(SceneParticle particle, Vec3 position);

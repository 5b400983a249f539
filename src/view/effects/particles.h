// Sparks, fire, smoke and shock rings. A particle is never stepped: where it is follows from its
// birth and its age, so it can be drawn at any time, at any frame rate and in slow motion.
#pragma once

#include "render/renderer.h"

enum { MOST_PARTICLES = 1024 };

typedef enum ParticleKind {
    PARTICLE_SPARK, // A streak that falls.
    PARTICLE_FIRE,  // A ball of light that swells and reddens.
    PARTICLE_SMOKE,
    PARTICLE_RING, // A level shock wave.
} ParticleKind;

typedef struct Particle {
    ParticleKind kind;
    float born;     // s
    float lifetime; // s
    Vec3 position;  // m, at birth
    Vec3 velocity;  // m/s, at birth
    float size;     // m of radius, at its largest
    Colour colour;
} Particle;

// Zeroed, there are none. When it is full, a new one takes the place of the oldest.
typedef struct Particles {
    Particle items[MOST_PARTICLES];
    int next;
} Particles;

void particles_add(Particles *particles, Particle particle);
void particles_draw(const Particles *particles, Renderer *renderer, float time);

// Under linear drag k and gravity g, after t seconds: x = x0 + (v0 - g / k) (1 - e^-kt) / k + g t /
// k.
Vec3 particle_position(const Particle *particle, float age);

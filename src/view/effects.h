// Particles, dust and engine trails.
#pragma once

#include "view/art.h"

// ---- Particles
// Sparks, fire, smoke and shock rings. A particle is never stepped: where it is follows from its
// birth and its age, so it can be drawn at any time, at any frame rate and in slow motion.

enum { MAX_PARTICLES = 1024 };

typedef enum ParticleKind {
    PARTICLE_SPARK, // A streak that falls.
    PARTICLE_FIRE,  // A ball of light that swells and reddens.
    PARTICLE_SMOKE,
    PARTICLE_RING, // A level shock wave.
} ParticleKind;

typedef struct EffectParticle {
    ParticleKind kind;
    float born;     // s
    float lifetime; // s
    Vec3 position;  // m, at birth
    Vec3 velocity;  // m/s, at birth
    float size;     // m of radius, at its largest
    Colour colour;
} EffectParticle;

// Zeroed, there are none. When it is full, a new one takes the place of the oldest.
typedef struct Particles {
    EffectParticle items[MAX_PARTICLES];
    int next;
} Particles;

void particles_draw(const Particles *particles, Renderer *renderer, float time);

// Under linear drag k and gravity g, after t seconds:
//     x = x0 + (v0 - g / k) (1 - e^-kt) / k + g t / k
Vec3 particle_position(const EffectParticle *particle, float age);

// Emits for one tick's events, and for what scrapes, drifts, smokes or flies. The tick is the seed.
void particles_emit(Particles *particles, const GameFrame *frame);

// ---- Dust
// Motes that hang in space and streak past the camera: what makes speed felt on an open road.

// `velocity` is the viewer's, in m/s. They show from about 50 m/s, and are bright under boost.
void dust_draw(Renderer *renderer, Vec3 velocity);

// Lines of air that close round a craft in another's slipstream.
void slipstream_draw(Renderer *renderer, const CraftFrame *craft, float time);

// ---- Trails
// The ribbons of light that a craft's engines leave behind.

enum { TRAIL_LENGTH = 14, TICKS_PER_TRAIL_MARK = 4 };

typedef struct TrailMark {
    Transform pose;
    float time;     // s
    float strength; // 0 to 2
} TrailMark;

// Zeroed, it is empty.
typedef struct Trail {
    TrailMark marks[TRAIL_LENGTH]; // Newest first.
    int count;
} Trail;

// A craft that has been moved by hand, as in a rescue, starts a new trail.
void trail_extend(Trail *trail, const CraftFrame *craft, float time);

void trail_draw(const Trail *trail, Renderer *renderer, const CraftLook *look,
                const CraftFrame *craft);

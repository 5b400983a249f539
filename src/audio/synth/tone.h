// A Tone describes one wave through one filter under one envelope. Every sound is a few of them.
#pragma once

#include "audio/synth/clip.h"

typedef enum Wave { WAVE_SINE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE } Wave;

typedef enum Pass { PASS_ALL, PASS_LOW, PASS_BAND, PASS_HIGH } Pass;

// A frequency that slides:  f(t) = to + (from - to) e^(-t / time).  With no time it stays at
// `from`.
typedef struct Sweep {
    float from, to; // Hz
    float time;     // s
} Sweep;

// A field that is left at 0 has no effect.
typedef struct Tone {
    Wave wave;
    float gain;
    Sweep pitch;
    float beat; // Hz by which a second, equal wave lies above the first.

    // A sine's phase is bent by another at `ratio` times its frequency: bells and metal.
    float ratio;
    float bend; // rad, at full loudness

    Pass pass;
    Sweep cutoff;
    float resonance; // Q

    float start;   // s into the clip
    float length;  // s from its start to its release
    float attack;  // s to reach full loudness
    float decay;   // s in which it falls to 1 / e
    float release; // s to fade out after its length
} Tone;

enum { MOST_TONES = 5 };

// Tones that sound together. The unused ones have no gain.
typedef struct Patch {
    Tone tones[MOST_TONES];
} Patch;

// The loudness, from 0 to 1, at a time since the tone's start. It begins and ends at 0.
float tone_envelope(const Tone *tone, float time);

// A mono clip that is just long enough.
Clip patch_render(const Patch *patch);

// A mono clip of the tones held steady, with no envelopes. It has no seam if each wave fits into
// it a whole number of times.
Clip patch_render_loop(const Patch *patch, float seconds);

// Sound as samples in memory, while it is being made.
//
// A clip is a ring: whatever is added past its end comes round to its start. So the tail of a
// loop's last note sounds under its first, and the loop has no seam.
#pragma once

#include "base/maths.h"

#include <stdint.h>

enum { SYNTH_RATE = 32000 }; // Frames a second.

typedef struct Clip {
    float *samples; // By frame, and within a frame left before right.
    int frames;
    int channels; // 1 or 2
} Clip;

// A finished clip, as a device takes it. Release the samples with free().
typedef struct Recording {
    int16_t *samples;
    int frames;
    int channels;
} Recording;

static inline int frames_in(float seconds) {
    return (int)lroundf(seconds * SYNTH_RATE);
}

// Silence.
Clip clip_create(int frames, int channels);
void clip_free(Clip *clip);

// The factors on a mono sound's left and right, which keep its power: left^2 + right^2 = 1.
// `pan` runs from -1 (left) to 1 (right).
Vec2 pan_gains(float pan);

// Adds a mono clip to a stereo one, from the frame `start` on.
void clip_mix(Clip *stereo, const Clip *mono, int start, Vec2 gains);

// Adds echoes to a stereo clip: `delay` frames apart, from side to side, each `feedback` times as
// strong as the last.
void clip_echo(Clip *stereo, int delay, float feedback);

// Dips the level by `depth` at the start of every `period` frames, to leave room for a drum.
void clip_pump(Clip *clip, int period, float depth);

// Frees the clip, and returns it scaled so that its peak is just under full scale.
Recording clip_finish(Clip *clip);

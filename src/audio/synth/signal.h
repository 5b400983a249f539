// The two parts of a subtractive synthesiser: a wave that is rich in harmonics, and a filter that
// takes some of them away.
#pragma once

// A sawtooth from -1 to 1 at `phase` (0 to 1), which moves on by `step` with each sample. Its jump
// is rounded off, because harmonics above half the sample rate would fold back as false notes.
float signal_saw(float phase, float step);

// Two integrators in a loop. Zeroed, it is at rest; tune it before use, and as often as wanted.
typedef struct Filter {
    float gain;    // Of each integrator.
    float damping; // 1 / Q
    float band_memory, low_memory;
} Filter;

typedef struct FilterOutput {
    float low, band, high;
} FilterOutput;

// At the cutoff, in Hz, each output has the gain `resonance`. 0.707 gives the flattest pass band.
void filter_tune(Filter *filter, float cutoff, float resonance);

// One sample in, and one out of each kind.
FilterOutput filter_step(Filter *filter, float input);

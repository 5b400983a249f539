#include "audio/synth/signal.h"

#include "audio/synth/clip.h"

#define HIGHEST_CUTOFF (0.45F * SYNTH_RATE) // Hz

// A polynomial band-limited step: at t samples from the jump, |t| < 1, the wave is drawn toward 0
// by (1 - |t|)^2.
float signal_saw(float phase, float step) {
    float value = 2 * phase - 1;
    if (phase < step) {
        return value + square(1 - phase / step);
    }
    if (phase > 1 - step) {
        return value - square(1 - (1 - phase) / step);
    }
    return value;
}

// g = tan(pi f / rate) makes the trapezoidal rule exact at the cutoff.
void filter_tune(Filter *filter, float cutoff, float resonance) {
    filter->gain = tanf(PI * min_float(cutoff, HIGHEST_CUTOFF) / SYNTH_RATE);
    filter->damping = 1 / resonance;
}

// A driven mass on a damped spring, with `low` its position, stepped by the trapezoidal rule:
//     high = input - band / Q - low,    band' = w high,    low' = w band.
FilterOutput filter_step(Filter *filter, float input) {
    float g = filter->gain;
    float drag = filter->damping + g;
    float high = (input - drag * filter->band_memory - filter->low_memory) * (1 / (1 + g * drag));
    float band = g * high + filter->band_memory;
    float low = g * band + filter->low_memory;
    filter->band_memory = band + g * high;
    filter->low_memory = low + g * band;
    return (FilterOutput){low, band, high};
}

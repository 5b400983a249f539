#include "audio/listening.h"

Audio *open_loopback(void) {
    Error error;
    Audio *audio = audio_open_loopback(&error);
    ASSERT_THAT(audio != NULL, "%s", error.message);
    return audio;
}

float listen_for_peak(Audio *audio, float seconds) {
    int frames = (int)(seconds * LOOPBACK_RATE);
    float *samples = NEW(float, 2 * frames);
    audio_render(audio, samples, frames);
    float peak = 0;
    for (int i = 0; i < 2 * frames; i++) {
        ASSERT_THAT(isfinite(samples[i]), "sample %d is not a number", i);
        peak = max_float(peak, fabsf(samples[i]));
    }
    free(samples);
    return peak;
}

const Take *listen_to(Audio *audio) {
    static Take take;
    audio_render(audio, (float *)take.samples, TAKE_FRAMES);
    return &take;
}

double take_level(const Take *take, int side) {
    double sum = 0;
    for (int i = 0; i < TAKE_FRAMES; i++) {
        sum += square(take->samples[i][side]);
    }
    return sqrt(sum / TAKE_FRAMES);
}

double take_frequency(const Take *take, double low, double high) {
    const int steps = 200;
    double best = low;
    double strongest = 0;
    for (int i = 0; i <= steps; i++) {
        double frequency = low + (high - low) * i / steps;
        double amplitude =
            amplitude_at((const float *)take->samples, TAKE_FRAMES, 2, frequency / LOOPBACK_RATE);
        best = amplitude > strongest ? frequency : best;
        strongest = fmax(amplitude, strongest);
    }
    return best;
}

// Goertzel's recurrence for one term of the Fourier transform.
double amplitude_at(const float *samples, int count, int stride, double frequency) {
    double factor = 2 * cos(2 * M_PI * frequency);
    double last = 0;
    double before = 0;
    for (int i = 0; i < count; i++) {
        double next = samples[i * stride] + factor * last - before;
        before = last;
        last = next;
    }
    return 2 * sqrt(fabs(last * last + before * before - factor * last * before)) / count;
}

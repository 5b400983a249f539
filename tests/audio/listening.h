// Measures what the loopback device plays.
#pragma once

#include "audio/audio.h"
#include "support/test.h"

enum { LEFT, RIGHT, TAKE_FRAMES = LOOPBACK_RATE / 2 };

#define TAKE_SECONDS 0.5F
#define FULL_SCALE 1.000001F // With room for the limiter's rounding.

// A stretch of a device's output.
typedef struct Take {
    float samples[TAKE_FRAMES][2];
} Take;

Audio *open_loopback(void);

// Lets this much time pass, and returns the greatest sample in it.
float listen_for_peak(Audio *audio, float seconds);

// The take lasts until the next call.
const Take *listen_to(Audio *audio);

// The root mean square of one side.
double take_level(const Take *take, int side);

// The frequency, within a range in Hz, at which the left side is strongest.
double take_frequency(const Take *take, double low, double high);

// The amplitude of one frequency, in cycles a sample, among samples that are `stride` apart.
double amplitude_at(const float *samples, int count, int stride, double frequency);

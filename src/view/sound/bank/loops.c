// Every frequency is a multiple of 1 / LOOP_SECONDS, so that each wave closes on itself.
#include "view/sound/bank/loops.h"

// clang-format off

// Two waves, `throb` Hz apart, with their harmonics above `bright` Hz taken off.
#define BUZZ(wave, level, hertz, throb, bright) \
    {wave, level, {hertz}, throb, .pass = PASS_LOW, .cutoff = {bright}, .resonance = 1.3F}

// A turbine's blades.
#define WHINE(level, hertz, throb) {WAVE_SINE, level, {hertz}, throb}

// A band of noise; the greater `narrow` is, the more it sings.
#define HISS(level, hertz, narrow) \
    {WAVE_NOISE, level, .pass = PASS_BAND, .cutoff = {hertz}, .resonance = (narrow)}

#define RUMBLE(level, hertz) {WAVE_NOISE, level, .pass = PASS_LOW, .cutoff = {hertz}}

enum { DART = LOOP_ENGINE, WASP, MANTA, OX };

// Gain, reach, and tones.
const Recipe LOOP_RECIPES[LOOPS] = {
    // An even growl; a thin, quick buzz; a smooth turbine; and a slow, heavy throb.
    [DART] = {0.34F, 8, {{BUZZ(WAVE_SAW, 1, 82, 1.5F, 620), WHINE(0.1F, 656, 3),
        RUMBLE(1.6F, 700)}}},
    [WASP] = {0.33F, 8, {{BUZZ(WAVE_SAW, 1, 123, 6, 950), WHINE(0.08F, 1107, 7),
        RUMBLE(1, 1100)}}},
    [MANTA] = {0.29F, 8, {{BUZZ(WAVE_SQUARE, 0.7F, 98, 0.5F, 260), WHINE(0.16F, 588, 2),
        WHINE(0.09F, 882, 2.5F), HISS(0.6F, 900, 3), RUMBLE(1.4F, 500)}}},
    [OX] = {0.36F, 8, {{BUZZ(WAVE_SQUARE, 0.8F, 55, 4, 380), BUZZ(WAVE_SAW, 0.6F, 110, 1, 520),
        RUMBLE(3, 320)}}},

    [LOOP_BOOST] = {0.5F, 9, {{RUMBLE(3, 260), HISS(0.7F, 1300, 1),
        BUZZ(WAVE_SAW, 0.15F, 46, 11, 500)}}},
    [LOOP_SCRAPE] = {0.7F, 10, {{HISS(0.5F, 1700, 14), HISS(0.4F, 2900, 18), HISS(0.3F, 4300, 6),
        RUMBLE(2, 450), BUZZ(WAVE_SAW, 0.2F, 67, 17, 2400)}}},
    [LOOP_AIR_BRAKE] = {0.16F, 8, {{HISS(1, 2600, 1.5F)}}},
    [LOOP_SHIELD] = {0.12F, 8, {{WHINE(1, 330, 5), WHINE(0.6F, 494, 7), WHINE(0.2F, 988, 3)}}},
    [LOOP_RUSH] = {0.14F, 0, {{HISS(1, 700, 0.8F), RUMBLE(1.5F, 200)}}},
    [LOOP_MISSILE] = {0.45F, 10, {{HISS(1, 1900, 2), BUZZ(WAVE_SAW, 0.3F, 310, 13, 1800),
        RUMBLE(1.5F, 400)}}},
    [LOOP_BOLT] = {0.2F, 5, {{BUZZ(WAVE_SQUARE, 1, 620, 45, 1800)}}},
    [LOOP_ENEMY] = {0.2F, 7, {{BUZZ(WAVE_SQUARE, 1, 147, 9, 700), WHINE(0.3F, 415, 13)}}},
    [LOOP_WIND_UP] = {0.3F, 16, {{BUZZ(WAVE_SAW, 1, 330, 16, 1500)}}},
};

// clang-format on

// The calls are in E minor, as the music is.
#include "view/sound/bank/effects.h"

// clang-format off

// Each of these is a Tone that dies away by itself; `fade` is its decay time.
#define DYING(fade) .decay = (fade), .length = 3 * (fade), .release = 2 * (fade)

// A sine that drops: the weight of a blow.
#define THUMP(level, from, to, fade) {WAVE_SINE, level, {from, to, (fade) / 3}, DYING(fade)}

// Noise that grows duller.
#define BLAST(level, from, to, fade) \
    {WAVE_NOISE, level, .pass = PASS_LOW, .cutoff = {from, to, (fade) / 2}, DYING(fade)}

// A band of noise that swells and slides.
#define WHOOSH(level, from, to, fade) \
    {WAVE_NOISE, level, .pass = PASS_BAND, .cutoff = {from, to, fade}, .resonance = 2.5F, \
     .attack = (fade) / 5, DYING(fade)}

// Overtones that are not harmonics: struck metal.
#define CLANG(level, hertz, fade) \
    {WAVE_SINE, level, {hertz}, .ratio = 1.41F, .bend = 4, DYING(fade)}

// A sawtooth that slides.
#define ZAP(level, from, to, fade) \
    {WAVE_SAW, level, {from, to, fade}, .beat = 9, .pass = PASS_LOW, .cutoff = {3200}, DYING(fade)}

#define CHIME(hertz, at, fade) \
    {WAVE_SINE, 1, {hertz}, .ratio = 2, .bend = 1.3F, .start = (at), DYING(fade)}

#define BEEP(hertz, at, held, fade) \
    {WAVE_SQUARE, 1, {hertz}, .pass = PASS_LOW, .cutoff = {2600}, .start = (at), .length = (held), \
     .release = (fade)}

#define HORN(hertz, at, held) \
    {WAVE_SAW, 1, {hertz}, .beat = 3, .pass = PASS_LOW, .cutoff = {4500, 1500, 0.3F}, \
     .start = (at), .length = (held), .attack = 0.015F, .decay = 1, .release = 0.5F}

// Hz
#define E3 164.81F
#define B3 246.94F
#define E4 329.63F
#define G4 392.00F
#define B4 493.88F
#define D5 587.33F
#define E5 659.26F
#define G5 783.99F
#define B5 987.77F
#define E6 1318.5F

// Gain, reach, and tones.
const Recipe EFFECT_RECIPES[EFFECTS] = {
    [EFFECT_KNOCK] = {0.9F, 10, {{THUMP(1, 190, 70, 0.06F), BLAST(1, 2500, 500, 0.035F),
        CLANG(0.25F, 240, 0.07F)}}},
    [EFFECT_CRASH] = {0.9F, 12, {{THUMP(1, 160, 48, 0.13F), BLAST(1.1F, 8000, 900, 0.12F),
        CLANG(0.4F, 173, 0.2F), CLANG(0.25F, 587, 0.12F)}}},
    [EFFECT_BUMPER] = {0.7F, 10, {{THUMP(1, 110, 330, 0.14F), CLANG(0.35F, 440, 0.1F)}}},
    [EFFECT_PAD] = {0.6F, 9, {{WHOOSH(1, 500, 4500, 0.2F), ZAP(0.3F, 160, 900, 0.17F)}}},
    [EFFECT_GUN] = {0.5F, 12, {{ZAP(0.7F, 1900, 140, 0.04F), THUMP(0.8F, 260, 90, 0.03F),
        BLAST(0.7F, 9000, 2000, 0.015F)}}},
    [EFFECT_MISSILE] = {0.8F, 14, {{THUMP(0.9F, 150, 50, 0.1F), WHOOSH(1.3F, 3500, 600, 0.28F),
        ZAP(0.25F, 120, 520, 0.22F)}}},
    [EFFECT_MINE] = {0.5F, 10, {{THUMP(2, 240, 80, 0.05F), CLANG(1, 310, 0.05F),
        BEEP(E6, 0.12F, 0.03F, 0.02F), BEEP(E6, 0.22F, 0.03F, 0.02F)}}},
    [EFFECT_SHIELD] = {0.5F, 9, {{ZAP(1, 80, E4, 0.2F), CHIME(B4, 0.08F, 0.22F),
        CHIME(E5, 0.16F, 0.22F)}}},
    [EFFECT_TURBO] = {0.8F, 11, {{THUMP(0.8F, 130, 45, 0.18F), WHOOSH(1.2F, 300, 3800, 0.35F),
        ZAP(0.35F, 70, 620, 0.33F)}}},
    [EFFECT_REPAIR] = {0.45F, 9, {{CHIME(G4, 0, 0.1F), CHIME(B4, 0.08F, 0.1F),
        CHIME(D5, 0.16F, 0.1F), CHIME(G5, 0.24F, 0.18F)}}},
    [EFFECT_RICOCHET] = {0.3F, 10, {{THUMP(1, 3200, 1300, 0.05F), BLAST(1, 9000, 3000, 0.012F)}}},
    [EFFECT_HIT] = {0.6F, 12, {{CLANG(0.8F, 410, 0.06F), BLAST(1, 7000, 1200, 0.04F),
        THUMP(0.8F, 220, 80, 0.05F)}}},
    [EFFECT_EXPLOSION] = {1, 24, {{THUMP(0.8F, 120, 36, 0.25F), BLAST(1.2F, 6000, 350, 0.3F),
        BLAST(3, 400, 90, 0.45F)}}},
    [EFFECT_CRATE] = {0.7F, 12, {{BLAST(1.2F, 5000, 900, 0.07F), THUMP(0.7F, 280, 120, 0.04F),
        WHOOSH(0.5F, 2200, 900, 0.11F)}}},
    [EFFECT_WRECK] = {1, 24, {{THUMP(0.8F, 100, 32, 0.3F), BLAST(1.6F, 7000, 200, 0.45F),
        CLANG(0.3F, 131, 0.35F), ZAP(0.22F, 700, 40, 0.45F)}}},
    [EFFECT_RETURN] = {0.4F, 9, {{THUMP(1, E3, E5, 0.2F), WHOOSH(0.8F, 6000, 1200, 0.16F),
        CHIME(B5, 0.18F, 0.12F)}}},

    [EFFECT_PICK_UP] = {0.4F, 0, {{CHIME(E5, 0, 0.05F), CHIME(B5, 0.05F, 0.05F),
        CHIME(E6, 0.1F, 0.1F)}}},
    [EFFECT_COUNT] = {0.35F, 0, {{BEEP(B4, 0, 0.16F, 0.08F)}}},
    [EFFECT_GO] = {0.5F, 0, {{BEEP(B5, 0, 0.4F, 0.4F), BEEP(E5, 0, 0.4F, 0.4F)}}},
    [EFFECT_SECTOR] = {0.18F, 0, {{CHIME(B5, 0, 0.05F)}}},
    [EFFECT_LAP] = {0.5F, 0, {{CHIME(B4, 0, 0.14F), CHIME(E5, 0.12F, 0.25F)}}},
    [EFFECT_LAST_LAP] = {0.6F, 0, {{CHIME(E5, 0, 0.1F), CHIME(G5, 0.11F, 0.1F),
        CHIME(B5, 0.22F, 0.1F), CHIME(G5, 0.33F, 0.1F), CHIME(E6, 0.44F, 0.3F)}}},
    [EFFECT_FINISH] = {0.9F, 0, {{HORN(G4, 0, 1.2F), HORN(B4, 0.13F, 1.1F), HORN(D5, 0.26F, 1),
        HORN(G5, 0.39F, 0.9F), CHIME(B5, 0.39F, 0.35F)}}},
    [EFFECT_WAVE] = {0.7F, 0, {{HORN(E3, 0, 0.9F), HORN(B3, 0.25F, 0.65F), HORN(E4, 0.5F, 0.4F),
        THUMP(2, 110, 41, 0.3F)}}},
    [EFFECT_SCORE] = {0.22F, 0, {{CHIME(B5, 0, 0.03F), CHIME(E6, 0.05F, 0.06F)}}},
    [EFFECT_PERK] = {0.5F, 0, {{CHIME(G5, 0.15F, 0.2F), CHIME(B5, 0.25F, 0.2F),
        CHIME(E6, 0.35F, 0.3F)}}},
    [EFFECT_WARNING] = {0.28F, 0, {{BEEP(G4, 0, 0.1F, 0.03F), BEEP(E4, 0.16F, 0.16F, 0.06F)}}},
    [EFFECT_MENU_MOVE] = {0.22F, 0, {{CHIME(B5, 0, 0.015F)}}},
    [EFFECT_MENU_CHOOSE] = {0.3F, 0, {{CHIME(E5, 0, 0.03F), CHIME(B5, 0.05F, 0.06F)}}},
    [EFFECT_MENU_BACK] = {0.3F, 0, {{CHIME(B4, 0, 0.03F), CHIME(E4, 0.05F, 0.06F)}}},
};

// clang-format on

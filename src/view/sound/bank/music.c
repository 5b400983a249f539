#include "view/sound/bank/music.h"

#include "base/memory.h"

#define E1 41.203F // Hz

// ---- Instruments

// clang-format off
static const Patch KICK = {{
    {WAVE_SINE, 1, {190, 50, 0.022F}, .length = 0.12F, .decay = 0.16F, .release = 0.14F},
    {WAVE_NOISE, 0.25F, .pass = PASS_BAND, .cutoff = {3000}, .length = 0.02F, .decay = 0.006F},
}};

static const Patch SNARE = {{
    {WAVE_NOISE, 1.3F, .pass = PASS_BAND, .cutoff = {2400}, .length = 0.15F, .decay = 0.07F,
     .release = 0.15F},
    {WAVE_SINE, 0.6F, {280, 185, 0.015F}, .length = 0.1F, .decay = 0.045F, .release = 0.05F},
}};

static const Patch HAT = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {8500}, .resonance = 1.5F, .length = 0.05F,
     .decay = 0.016F, .release = 0.02F},
}};

static const Patch OPEN_HAT = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {7500}, .resonance = 1.5F, .length = 0.1F,
     .decay = 0.07F, .release = 0.08F},
}};

static const Patch CYMBAL = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {7000, 4500, 1}, .length = 1.2F, .decay = 0.6F,
     .release = 1},
}};

// Noise that climbs for two bars, into the next section.
static const Patch RISER = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {200, 9000, 5}, .resonance = 3, .length = 3.4F,
     .attack = 3.4F, .release = 0.1F},
}};

static const Patch BASS = {{
    {WAVE_SAW, 0.8F, {1}, .pass = PASS_LOW, .cutoff = {2000, 260, 0.055F}, .resonance = 1.8F,
     .decay = 0.3F, .release = 0.015F},
    {WAVE_SINE, 0.35F, {2}, .decay = 0.2F, .release = 0.015F},
}};

static const Patch DEEP_BASS = {{
    {WAVE_SQUARE, 1, {1}, .pass = PASS_LOW, .cutoff = {170}, .attack = 0.03F, .decay = 2.5F,
     .release = 0.2F},
}};

static const Patch PLUCK = {{
    {WAVE_SQUARE, 1, {1}, .beat = 2, .pass = PASS_LOW, .cutoff = {4200, 600, 0.05F},
     .resonance = 1.6F, .decay = 0.1F, .release = 0.06F},
}};

static const Patch LEAD = {{
    {WAVE_SAW, 1, {0.98F, 1, 0.02F}, .beat = 3.5F, .pass = PASS_LOW, .cutoff = {5000, 2200, 0.2F},
     .resonance = 1.1F, .attack = 0.008F, .decay = 1.2F, .release = 0.09F},
    {WAVE_SQUARE, 0.4F, {0.5F}, .pass = PASS_LOW, .cutoff = {1200}, .attack = 0.008F,
     .decay = 1.2F, .release = 0.09F},
}};

static const Patch PAD = {{
    {WAVE_SAW, 1, {1}, .beat = 1.3F, .pass = PASS_LOW, .cutoff = {500, 1700, 1}, .attack = 0.35F,
     .release = 0.6F},
}};

static const Patch SOFT_PAD = {{
    {WAVE_SAW, 1, {1}, .beat = 0.7F, .pass = PASS_LOW, .cutoff = {300, 1100, 2}, .attack = 0.9F,
     .release = 1.4F},
}};

static const Patch BELL = {{
    {WAVE_SINE, 1, {1}, .ratio = 3, .bend = 1.2F, .decay = 0.3F, .release = 0.5F},
}};

static const Patch FLUTE = {{
    {WAVE_SINE, 1, {1}, .ratio = 1, .bend = 0.9F, .attack = 0.06F, .decay = 2, .release = 0.35F},
}};
// clang-format on

// ---- The race: groove, arpeggio, theme, answer, break, theme, answer. A line of text is a bar.

#define REST "................"
#define STROKE "X..............."
#define WHOLE(note) note "---------------"

#define VERSE "00552266"
#define CHORUS "35063544"

static const char *const RACE_CHORDS[] = {"00000056", VERSE, VERSE, CHORUS,
                                          "55330066", VERSE, CHORUS};

static const char THEME[] = "4--4--7-6-4-2-3-"
                            "4-------..2-3-4-"
                            "5--5--9-7-5-4-2-"
                            "2-------..0-2-3-"
                            "4--4--9-8-6-4-6-"
                            "9-------..8-7-6-"
                            "8--8--a-8-6-3-6-"
                            "8-----7-6---3---";

static const char ANSWER[] = "a-----9-7---5---"
                             "9-----7-5---7---"
                             "7-----4-7-9-b---"
                             "a-------8---6---"
                             "a-----9-7---a---"
                             "c-----b-9---7---"
                             "b-----a-8---6---"
                             "8-----------....";

static const char BACKBEAT[] = "....X.......X..."
                               "....X.......X..x"
                               "....X.......X..."
                               "....X..x..x.X.xX";

static const char BUILD_UP[] = "................"
                               "................"
                               "................"
                               "................"
                               "................"
                               "x...x...x...x..."
                               "x.x.x.x.x.x.x.x."
                               "xxxxxxxxXxXxXXXX";

// Patch, pattern, sections, layer, gain, pan, octave, and whether it follows the chord.
static const Part RACE_PARTS[] = {
    {&KICK, "X...", "####.##", LAYER_DRUMS, 0.85F},
    {&SNARE, BACKBEAT, "####.##", LAYER_DRUMS, 0.75F},
    {&SNARE, BUILD_UP, "....#..", LAYER_DRUMS, 0.45F},
    {&HAT, "xxXx", "####.##", LAYER_DRUMS, 0.36F, 0.35F},
    {&OPEN_HAT, "..X.", "..##.##", LAYER_DRUMS, 0.24F, -0.35F},
    {&CYMBAL, STROKE REST REST REST REST REST REST REST, "#.#####", LAYER_DRUMS, 0.3F},
    {&RISER, REST REST REST REST REST REST STROKE REST, ".#..#.#", LAYER_DRUMS, 0.2F},
    {&BASS, ".000.007.000.047", "###..#.", LAYER_PUMPED, 0.65F, 0, 1, true},
    {&BASS, "0-70-70-0-70-747", "...#..#", LAYER_PUMPED, 0.6F, 0, 1, true},
    {&DEEP_BASS, WHOLE("0"), "....#..", LAYER_PUMPED, 0.2F, 0, 1, true},
    {&PLUCK, "7..7..4...7..4..", "#......", LAYER_ECHOED, 0.17F, -0.6F, 3, true},
    {&PLUCK, "0479479b74974742", ".#.####", LAYER_ECHOED, 0.1F, 0.6F, 3, true},
    {&PAD, WHOLE("0"), ".######", LAYER_ECHOED, 0.075F, 0, 2, true},
    {&PAD, WHOLE("4"), ".######", LAYER_ECHOED, 0.075F, -0.8F, 2, true},
    {&PAD, WHOLE("9"), "..#####", LAYER_ECHOED, 0.075F, 0.8F, 2, true},
    {&BELL, "7-----9-----b---9-----7-----4---", "....#..", LAYER_ECHOED, 0.22F, -0.5F, 3, true},
    {&LEAD, THEME, "..#..#.", LAYER_ECHOED, 0.23F, -0.25F, 3},
    {&LEAD, ANSWER, "...#..#", LAYER_ECHOED, 0.22F, -0.25F, 3},
    {&BELL, ANSWER, "......#", LAYER_ECHOED, 0.1F, 0.5F, 4},
};

// ---- The menus: bells over seventh chords, then a slow tune, then both with a pulse.

static const char *const MENU_CHORDS[] = {"00553344", "05260534", "05260534"};

static const char AIR[] = "4-------7---8---"
                          "9-----------7---"
                          "6-------4---6---"
                          "8-----------...."
                          "9-------b---9---"
                          "7-----------5---"
                          "7-------5---3---"
                          "4-----------....";

static const Part MENU_PARTS[] = {
    {&SOFT_PAD, WHOLE("2"), "###", LAYER_ECHOED, 0.1F, -0.7F, 2, true},
    {&SOFT_PAD, WHOLE("4"), "###", LAYER_ECHOED, 0.1F, 0.7F, 2, true},
    {&SOFT_PAD, WHOLE("6"), "#.#", LAYER_ECHOED, 0.07F, 0, 2, true},
    {&DEEP_BASS, "0---------0-----", "###", LAYER_PUMPED, 0.15F, 0, 1, true},
    {&BELL, "0-4-7-9-..7-4-..0-4-7-b-..9-7-4-", "#.#", LAYER_ECHOED, 0.14F, 0.5F, 3, true},
    {&PLUCK, "0..4..7...4..7..", ".#.", LAYER_ECHOED, 0.09F, 0.6F, 3, true},
    {&FLUTE, AIR, ".##", LAYER_ECHOED, 0.2F, -0.3F, 3},
    {&KICK, "X.........x.....", ".##", LAYER_DRUMS, 0.35F},
    {&HAT, "..X...X...X..xX.", ".##", LAYER_DRUMS, 0.16F, -0.4F},
    {&SNARE, "........x.......", "..#", LAYER_DRUMS, 0.5F, 0.2F},
};

const Song SONGS[MUSICS] = {
    [MUSIC_MENU] = {.tempo = 100,
                    .keynote = E1,
                    .echo = 0.45F,
                    .chords = MENU_CHORDS,
                    .section_count = COUNT_OF(MENU_CHORDS),
                    .parts = MENU_PARTS,
                    .part_count = COUNT_OF(MENU_PARTS)},
    [MUSIC_RACE] = {.tempo = 140,
                    .keynote = E1,
                    .echo = 0.36F,
                    .pump = 0.5F,
                    .chords = RACE_CHORDS,
                    .section_count = COUNT_OF(RACE_CHORDS),
                    .parts = RACE_PARTS,
                    .part_count = COUNT_OF(RACE_PARTS)},
};

// The instruments, and the score of each piece of music. A line of a tune is a bar.
#include "view/music.h"

#include "base/memory.h"

// ---- Instruments

// clang-format off
static const Instrument KICK = {{
    {WAVE_SINE, 1, {190, 50, 0.022F}, .length = 0.12F, .decay = 0.16F, .release = 0.14F},
    {WAVE_NOISE, 0.25F, .pass = PASS_BAND, .cutoff = {3000}, .length = 0.02F, .decay = 0.006F},
}};

static const Instrument SNARE = {{
    {WAVE_NOISE, 1.3F, .pass = PASS_BAND, .cutoff = {2400}, .length = 0.15F, .decay = 0.07F,
     .release = 0.15F},
    {WAVE_SINE, 0.6F, {280, 185, 0.015F}, .length = 0.1F, .decay = 0.045F, .release = 0.05F},
}};

static const Instrument HAT = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {8500}, .resonance = 1.5F, .length = 0.05F,
     .decay = 0.016F, .release = 0.02F},
}};

static const Instrument OPEN_HAT = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {7500}, .resonance = 1.5F, .length = 0.1F,
     .decay = 0.07F, .release = 0.08F},
}};

static const Instrument CYMBAL = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {7000, 4500, 1}, .length = 1.2F, .decay = 0.6F,
     .release = 1},
}};

// Noise that climbs for two bars, into the next section.
static const Instrument RISER = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {200, 9000, 5}, .resonance = 3, .length = 3.4F,
     .attack = 3.4F, .release = 0.1F},
}};

static const Instrument BASS = {{
    {WAVE_SAW, 0.8F, {1}, .pass = PASS_LOW, .cutoff = {2000, 260, 0.055F}, .resonance = 1.8F,
     .decay = 0.3F, .release = 0.015F},
    {WAVE_SINE, 0.35F, {2}, .decay = 0.2F, .release = 0.015F},
}};

static const Instrument DEEP_BASS = {{
    {WAVE_SQUARE, 1, {1}, .pass = PASS_LOW, .cutoff = {170}, .attack = 0.03F, .decay = 2.5F,
     .release = 0.2F},
}};

static const Instrument PLUCK = {{
    {WAVE_SQUARE, 1, {1}, .detune = 2, .pass = PASS_LOW, .cutoff = {4200, 600, 0.05F},
     .resonance = 1.6F, .decay = 0.1F, .release = 0.06F},
}};

static const Instrument LEAD = {{
    {WAVE_SAW, 1, {0.98F, 1, 0.02F}, .detune = 3.5F, .pass = PASS_LOW, .cutoff = {5000, 2200, 0.2F},
     .resonance = 1.1F, .attack = 0.008F, .decay = 1.2F, .release = 0.09F},
    {WAVE_SQUARE, 0.4F, {0.5F}, .pass = PASS_LOW, .cutoff = {1200}, .attack = 0.008F,
     .decay = 1.2F, .release = 0.09F},
}};

static const Instrument PAD = {{
    {WAVE_SAW, 1, {1}, .detune = 1.3F, .pass = PASS_LOW, .cutoff = {500, 1700, 1}, .attack = 0.35F,
     .release = 0.6F},
}};

static const Instrument SOFT_PAD = {{
    {WAVE_SAW, 1, {1}, .detune = 0.7F, .pass = PASS_LOW, .cutoff = {300, 1100, 2}, .attack = 0.9F,
     .release = 1.4F},
}};

static const Instrument BELL = {{
    {WAVE_SINE, 1, {1}, .ratio = 3, .fm_index = 1.2F, .decay = 0.3F, .release = 0.5F},
}};

static const Instrument FLUTE = {{
    {WAVE_SINE, 1, {1}, .ratio = 1, .fm_index = 0.9F, .attack = 0.06F, .decay = 2,
     .release = 0.35F},
}};

static const Instrument TOM = {{
    {WAVE_SINE, 1, {170, 92, 0.05F}, .length = 0.2F, .decay = 0.13F, .release = 0.12F},
    {WAVE_NOISE, 0.4F, .pass = PASS_LOW, .cutoff = {1500}, .length = 0.04F, .decay = 0.02F},
}};

static const Instrument SHAKER = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {5600}, .resonance = 2, .length = 0.05F,
     .attack = 0.018F, .decay = 0.03F, .release = 0.03F},
}};

// Several hands, not quite together.
static const Instrument CLAP = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {1400}, .length = 0.01F, .release = 0.003F},
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {1700}, .start = 0.013F, .length = 0.01F,
     .release = 0.003F},
    {WAVE_NOISE, 1.3F, .pass = PASS_BAND, .cutoff = {1500}, .start = 0.026F, .length = 0.2F,
     .decay = 0.08F, .release = 0.1F},
}};

static const Instrument ANVIL = {{
    {WAVE_SINE, 1, {740}, .ratio = 1.41F, .fm_index = 3.5F, .length = 0.2F, .decay = 0.07F,
     .release = 0.1F},
}};

static const Instrument WIND = {{
    {WAVE_NOISE, 1, .pass = PASS_BAND, .cutoff = {1500, 450, 2.5F}, .resonance = 5, .length = 2.5F,
     .attack = 2, .release = 3},
}};

// A steel string that is bent up to its note.
static const Instrument TWANG = {{
    {WAVE_SAW, 1, {0.95F, 1, 0.025F}, .detune = 0.8F, .pass = PASS_LOW,
     .cutoff = {5200, 1100, 0.09F}, .resonance = 2.6F, .decay = 0.55F, .release = 0.12F},
}};

static const Instrument STRUM = {{
    {WAVE_SAW, 1, {1}, .pass = PASS_BAND, .cutoff = {2200, 900, 0.05F}, .decay = 0.08F,
     .release = 0.04F},
    {WAVE_SAW, 0.8F, {1.498F}, .pass = PASS_BAND, .cutoff = {2600, 1100, 0.05F}, .start = 0.012F,
     .decay = 0.08F, .release = 0.04F},
}};

static const Instrument WHISTLE = {{
    {WAVE_SINE, 1, {0.94F, 1, 0.04F}, .attack = 0.04F, .decay = 3, .release = 0.15F},
    {WAVE_SINE, 0.2F, {1.006F}, .attack = 0.3F, .release = 0.15F},
}};

static const Instrument TRUMPET = {{
    {WAVE_SAW, 1, {0.97F, 1, 0.03F}, .detune = 1.6F, .pass = PASS_LOW, .cutoff = {700, 3400, 0.06F},
     .resonance = 1.5F, .attack = 0.03F, .decay = 2.5F, .release = 0.1F},
}};

static const Instrument UPRIGHT_BASS = {{
    {WAVE_SINE, 1, {1}, .ratio = 1, .fm_index = 2.2F, .decay = 0.2F, .release = 0.03F},
}};

static const Instrument ELECTRIC_PIANO = {{
    {WAVE_SINE, 1, {1}, .ratio = 1, .fm_index = 1.8F, .decay = 0.5F, .release = 0.08F},
    {WAVE_SINE, 0.15F, {7}, .decay = 0.04F, .release = 0.02F},
}};

static const Instrument REED = {{
    {WAVE_SQUARE, 1, {0.97F, 1, 0.03F}, .detune = 2.2F, .pass = PASS_LOW,
     .cutoff = {1200, 3000, 0.08F}, .resonance = 2, .attack = 0.015F, .decay = 1.5F,
     .release = 0.1F},
}};

static const Instrument GLASS = {{
    {WAVE_SINE, 1, {1}, .ratio = 3.5F, .fm_index = 0.9F, .decay = 0.22F, .release = 0.45F},
    {WAVE_SINE, 0.3F, {2}, .decay = 0.5F, .release = 0.45F},
}};

// The band of the filter stands for a vowel.
static const Instrument CHOIR = {{
    {WAVE_SAW, 1, {1}, .detune = 1.9F, .pass = PASS_BAND, .cutoff = {750}, .resonance = 2.5F,
     .attack = 0.5F, .release = 0.9F},
}};

// Two sawteeth that beat against each other, over a sine.
static const Instrument GROWL = {{
    {WAVE_SAW, 0.7F, {2}, .detune = 1.7F, .pass = PASS_LOW, .cutoff = {1500, 380, 0.25F},
     .resonance = 2.4F, .attack = 0.01F, .release = 0.04F},
    {WAVE_SINE, 0.4F, {1}, .attack = 0.01F, .release = 0.04F},
}};

static const Instrument BLIP = {{
    {WAVE_SQUARE, 1, {1}, .pass = PASS_BAND, .cutoff = {5000, 1200, 0.03F}, .resonance = 2,
     .decay = 0.05F, .release = 0.02F},
}};

static const Instrument SONAR = {{
    {WAVE_SINE, 1, {1}, .decay = 0.25F, .release = 0.6F},
}};
// clang-format on

// ---- The arena, in E minor: groove, arpeggio, theme, answer, break, theme, answer.

#define REST "................"
#define STROKE "X..............."
#define WHOLE(note) note "---------------"
#define FIRST_BAR STROKE REST REST REST REST REST REST REST
#define SEVENTH_BAR REST REST REST REST REST REST STROKE REST

#define VERSE "00552266"
#define CHORUS "35063544"

static const char *const ARENA_CHORDS[] = {"00000056", VERSE, VERSE, CHORUS,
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

// Instrument, pattern, sections, layer, gain, pan, octave, and whether it follows the chord.
static const SongPart ARENA_PARTS[] = {
    {&KICK, "X...", "####.##", LAYER_DRUMS, 0.85F},
    {&SNARE, BACKBEAT, "####.##", LAYER_DRUMS, 0.75F},
    {&SNARE, BUILD_UP, "....#..", LAYER_DRUMS, 0.45F},
    {&HAT, "xxXx", "####.##", LAYER_DRUMS, 0.36F, 0.35F},
    {&OPEN_HAT, "..X.", "..##.##", LAYER_DRUMS, 0.24F, -0.35F},
    {&CYMBAL, FIRST_BAR, "#.#####", LAYER_DRUMS, 0.3F},
    {&RISER, SEVENTH_BAR, ".#..#.#", LAYER_DRUMS, 0.2F},
    {&BASS, ".000.007.000.047", "###..#.", LAYER_DUCKED, 0.65F, 0, 1, true},
    {&BASS, "0-70-70-0-70-747", "...#..#", LAYER_DUCKED, 0.6F, 0, 1, true},
    {&DEEP_BASS, WHOLE("0"), "....#..", LAYER_DUCKED, 0.2F, 0, 1, true},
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

static const SongPart MENU_PARTS[] = {
    {&SOFT_PAD, WHOLE("2"), "###", LAYER_ECHOED, 0.1F, -0.7F, 2, true},
    {&SOFT_PAD, WHOLE("4"), "###", LAYER_ECHOED, 0.1F, 0.7F, 2, true},
    {&SOFT_PAD, WHOLE("6"), "#.#", LAYER_ECHOED, 0.07F, 0, 2, true},
    {&DEEP_BASS, "0---------0-----", "###", LAYER_DUCKED, 0.15F, 0, 1, true},
    {&BELL, "0-4-7-9-..7-4-..0-4-7-b-..9-7-4-", "#.#", LAYER_ECHOED, 0.14F, 0.5F, 3, true},
    {&PLUCK, "0..4..7...4..7..", ".#.", LAYER_ECHOED, 0.09F, 0.6F, 3, true},
    {&FLUTE, AIR, ".##", LAYER_ECHOED, 0.2F, -0.3F, 3},
    {&KICK, "X.........x.....", ".##", LAYER_DRUMS, 0.35F},
    {&HAT, "..X...X...X..xX.", ".##", LAYER_DRUMS, 0.16F, -0.4F},
    {&SNARE, "........x.......", "..#", LAYER_DRUMS, 0.5F, 0.2F},
};

// ---- The canyon, in D Dorian: a ride in, the guitar's tune, the trumpet's, a stand-off, and both
// tunes again with the whistler.

#define TRAIL "00330064"
#define VISTA "22662344"

static const char *const CANYON_CHORDS[] = {"00000064", TRAIL, VISTA, "00330044", TRAIL, VISTA};

static const char RIDER[] = "0--4--7---------"
                            "..7-6-4-6-7-4---"
                            "5--3--5---------"
                            "..5-6-7-5-3-1---"
                            "0--4--7-----9---"
                            "8-7-6-7-4-------"
                            "6--3--6-8-6-3---"
                            "4-----------....";

static const char SUNSET[] = "9-----9-b---9---"
                             "8-7-6-----4-6-7-"
                             "8-----8-a---8---"
                             "7-6-3-------...."
                             "9-----9-b---d---"
                             "c-----a-7---a---"
                             "b-------8---6-8-"
                             "b-----------....";

static const SongPart CANYON_PARTS[] = {
    {&KICK, "X.....x.X.......", "###.##", LAYER_DRUMS, 0.5F},
    {&SNARE, "x.xxX.xx", ".##.##", LAYER_DRUMS, 0.4F, 0.15F},
    {&TOM, "X.xx..x.X.xx..x.X.xx..x.X.X.XxXx", "#..#.#", LAYER_DRUMS, 0.26F, -0.3F},
    {&SHAKER, "X.xx", "######", LAYER_DRUMS, 0.3F, 0.5F},
    {&CYMBAL, FIRST_BAR, "..#.##", LAYER_DRUMS, 0.28F},
    {&WIND, STROKE REST REST REST, "#..#..", LAYER_DRUMS, 0.2F},
    {&UPRIGHT_BASS, "0-004-440-004-24", "###.##", LAYER_DUCKED, 0.45F, 0, 1, true},
    {&DEEP_BASS, WHOLE("0"), "...#..", LAYER_DUCKED, 0.15F, 0, 1, true},
    {&STRUM, "..00..0...00.0.0", "###.##", LAYER_DUCKED, 0.26F, 0.6F, 3, true},
    {&PAD, WHOLE("2"), "..#..#", LAYER_ECHOED, 0.07F, -0.7F, 3, true},
    {&PAD, WHOLE("4"), "..##.#", LAYER_ECHOED, 0.07F, 0.7F, 2, true},
    {&TWANG, "0-------........" REST, "#..#..", LAYER_ECHOED, 0.3F, -0.3F, 2, true},
    {&TWANG, RIDER, ".#..#.", LAYER_ECHOED, 0.32F, -0.3F, 2},
    {&WHISTLE,
     "........7b7b7---"
     "--------4---7---",
     "...#..", LAYER_ECHOED, 0.16F, 0.3F, 4, true},
    {&WHISTLE, RIDER, "....#.", LAYER_ECHOED, 0.13F, 0.4F, 4},
    {&TRUMPET, SUNSET, "..#..#", LAYER_ECHOED, 0.26F, -0.15F, 3},
    {&TWANG, SUNSET, ".....#", LAYER_ECHOED, 0.2F, 0.5F, 2},
};

// ---- The city, in B minor: a club beat, verse, chorus, a breakdown, verse and chorus.

#define AVENUE "05340566"
#define SKYLINE "56025644"
#define STABS(note) "..." note "-." note "-.." note "--." note "."

static const char *const CITY_CHORDS[] = {"00550034", AVENUE, SKYLINE, "33553344", AVENUE, SKYLINE};

static const char NIGHT_DRIVE[] = "..4-6-7--6-4-2--"
                                  "4--5--4-2-------"
                                  "..3-5-7--5-3-2--"
                                  "1--2--4---------"
                                  "..4-6-7--9-8-7--"
                                  "9--7--5-7-------"
                                  "8--6--3-6--8--a-"
                                  "8-----------....";

static const char NEON[] = "9--9--b-9---7---"
                           "8--8--a-8---6---"
                           "7--9--b---e---b-"
                           "d-----b-9-------"
                           "9--9--b-c---b---"
                           "a--a--8-a---d---"
                           "b-------8---b---"
                           "a-8-6---4---....";

static const SongPart CITY_PARTS[] = {
    {&KICK, "X...", "###.##", LAYER_DRUMS, 0.8F},
    {&CLAP, "....X.......X.......X.......X..x", "###.##", LAYER_DRUMS, 0.6F},
    {&OPEN_HAT, "..X.", "###.##", LAYER_DRUMS, 0.26F, 0.3F},
    {&HAT, "xx.x", "..#.##", LAYER_DRUMS, 0.34F, -0.4F},
    {&SNARE, BUILD_UP, "...#..", LAYER_DRUMS, 0.4F},
    {&RISER, SEVENTH_BAR, ".#.##.", LAYER_DRUMS, 0.18F},
    {&CYMBAL, FIRST_BAR, "..####", LAYER_DRUMS, 0.28F},
    {&BASS, "0-7-0-770-7-0747", "###.##", LAYER_DUCKED, 0.62F, 0, 1, true},
    {&DEEP_BASS, WHOLE("0"), "...#..", LAYER_DUCKED, 0.17F, 0, 1, true},
    {&ELECTRIC_PIANO, STABS("2"), "##.##.", LAYER_ECHOED, 0.13F, -0.5F, 3, true},
    {&ELECTRIC_PIANO, STABS("4"), "##.##.", LAYER_ECHOED, 0.12F, 0, 3, true},
    {&ELECTRIC_PIANO, STABS("6"), "##.##.", LAYER_ECHOED, 0.11F, 0.5F, 3, true},
    {&PAD, WHOLE("2"), "..##.#", LAYER_ECHOED, 0.11F, -0.8F, 3, true},
    {&PAD, WHOLE("4"), "..##.#", LAYER_ECHOED, 0.11F, 0.8F, 3, true},
    {&PLUCK, "7b9e7b9b", "...###", LAYER_ECHOED, 0.07F, 0.6F, 3, true},
    {&REED, NIGHT_DRIVE, ".#..#.", LAYER_ECHOED, 0.2F, -0.2F, 3},
    {&LEAD, NEON, "..#..#", LAYER_ECHOED, 0.25F, -0.2F, 3},
    {&ELECTRIC_PIANO, NEON, ".....#", LAYER_ECHOED, 0.12F, 0.5F, 4},
};

// ---- The ice moon, in C Lydian: bells, a slow air at half time, the aurora at full speed, a
// stillness, and both again.

#define SNOWFIELD "01010524"
#define CURTAINS "52015211"

static const char *const ICE_CHORDS[] = {"00110011", SNOWFIELD, CURTAINS, "55225511",
                                         SNOWFIELD,  CURTAINS,  CURTAINS};

static const char THIN_AIR[] = "4-------6---7---"
                               "8-----------a---"
                               "9-------7---4---"
                               "5-----------3---"
                               "4-------7---9---"
                               "c-------b---9---"
                               "9-----b-d---b---"
                               "8-----------....";

static const char AURORA[] = "c---b-9-7---9---"
                             "b---9-6-4---6---"
                             "7---9-b-e---d---"
                             "c-------a-------"
                             "c---b-9-c---e---"
                             "d---b-9-b---d---"
                             "f-------c---a---"
                             "8-----------....";

static const SongPart ICE_PARTS[] = {
    {&KICK, "X.....x...X.....", "##..#..", LAYER_DRUMS, 0.75F},
    {&KICK, "X...", "..#..##", LAYER_DRUMS, 0.7F},
    {&CLAP, "........X.......", ".#..#..", LAYER_DRUMS, 0.55F},
    {&SNARE, "....X...", "..#..##", LAYER_DRUMS, 0.5F},
    {&SHAKER, "x.Xx", "###.###", LAYER_DRUMS, 0.24F, -0.5F},
    {&OPEN_HAT, "..X.", ".....##", LAYER_DRUMS, 0.2F, 0.4F},
    {&WIND, STROKE REST REST REST, "#..#...", LAYER_DRUMS, 0.22F},
    {&RISER, SEVENTH_BAR, ".#..#..", LAYER_DRUMS, 0.16F},
    {&CYMBAL, FIRST_BAR, "..##.##", LAYER_DRUMS, 0.25F},
    {&DEEP_BASS, "0-----0---0-----", "##..#..", LAYER_DUCKED, 0.24F, 0, 1, true},
    {&BASS, "..0-..0-..0-.07-", "..#..##", LAYER_DUCKED, 0.55F, 0, 1, true},
    {&GLASS, "b74b74b74b74e974", "###.###", LAYER_ECHOED, 0.085F, 0.55F, 4, true},
    {&GLASS, "e.....b.....9......7....b.......", "...#...", LAYER_ECHOED, 0.17F, -0.4F, 4, true},
    {&CHOIR, WHOLE("0"), ".######", LAYER_ECHOED, 0.17F, 0, 3, true},
    {&CHOIR, WHOLE("2"), "..##.##", LAYER_ECHOED, 0.15F, -0.8F, 3, true},
    {&CHOIR, WHOLE("4"), "#######", LAYER_ECHOED, 0.15F, 0.8F, 3, true},
    {&FLUTE, THIN_AIR, ".#..#..", LAYER_ECHOED, 0.22F, -0.3F, 3},
    {&BELL, THIN_AIR, "....#..", LAYER_ECHOED, 0.12F, 0.3F, 4},
    {&BELL, AURORA, "..#..##", LAYER_ECHOED, 0.27F, -0.3F, 3},
    {&FLUTE, AURORA, "......#", LAYER_ECHOED, 0.13F, 0.3F, 4},
};

// ---- The orbital yard, in F sharp Phrygian: machinery, the bass, a signal, lift-off, free fall,
// and the last three again.

#define MACHINES "00100061"
#define LIFT "55663311"

static const char *const YARD_CHORDS[] = {"00000001", MACHINES, MACHINES, LIFT,
                                          "55331111", MACHINES, MACHINES, LIFT};

static const char SIGNAL[] = "7-..7-4-..7-8-7-"
                             "4-----..2-4-6-4-"
                             "8-..8-5-..8-a-8-"
                             "7-----------...."
                             "7-..7-4-..7-9-b-"
                             "9-----..7-9-b-9-"
                             "a-..8-6-..8-a-d-"
                             "c---a---8-------";

static const char ESCAPE[] = "c-------9---7---"
                             "9-----------b-c-"
                             "d-------a---8---"
                             "a-----------c-d-"
                             "e-------c---a---"
                             "c-----------e---"
                             "f-------c---a---"
                             "8-----------....";

static const SongPart YARD_PARTS[] = {
    {&KICK, "X.........X.....X.x.......X..x..", "####.###", LAYER_DRUMS, 0.8F},
    {&SNARE, "....X..x.x..X.......X..x....X.xx", "####.###", LAYER_DRUMS, 0.75F},
    {&HAT, "X.xxX.x.", "####.###", LAYER_DRUMS, 0.34F, 0.35F},
    {&ANVIL, "..x...X....x..X...x...X..x.x....", "##...##.", LAYER_DRUMS, 0.2F, -0.6F},
    {&SNARE, BUILD_UP, "....#...", LAYER_DRUMS, 0.45F},
    {&CYMBAL, FIRST_BAR, ".#.###.#", LAYER_DRUMS, 0.28F},
    {&RISER, SEVENTH_BAR, "#.#...#.", LAYER_DRUMS, 0.2F},
    {&GROWL, "0-----0---..7-0-0--0--0---4-2-0-", ".##..##.", LAYER_DUCKED, 0.36F, 0, 0, true},
    {&GROWL, "0---------0-----", "#..##..#", LAYER_DUCKED, 0.32F, 0, 0, true},
    {&SONAR, "7..............." REST, "##..##..", LAYER_ECHOED, 0.2F, 0.5F, 4},
    {&BLIP, "07470b470747e7b4", ".#.#####", LAYER_ECHOED, 0.15F, 0.6F, 2, true},
    {&SOFT_PAD, WHOLE("2"), "...##..#", LAYER_ECHOED, 0.12F, -0.8F, 2, true},
    {&SOFT_PAD, WHOLE("4"), "...##..#", LAYER_ECHOED, 0.12F, 0.8F, 2, true},
    {&PLUCK, SIGNAL, "..#...#.", LAYER_ECHOED, 0.3F, -0.3F, 3},
    {&REED, SIGNAL, "......#.", LAYER_ECHOED, 0.13F, 0.3F, 2},
    {&LEAD, ESCAPE, "...#...#", LAYER_ECHOED, 0.22F, -0.2F, 2},
    {&SONAR, ESCAPE, ".......#", LAYER_ECHOED, 0.13F, 0.4F, 3},
};

// ---- The pieces

// Hz
#define B0 30.868F
#define C1 32.703F
#define D1 36.708F
#define E1 41.203F
#define F_SHARP1 46.249F

#define SCORE(name)                                                                                \
    .chords = name##_CHORDS, .section_count = COUNT_OF(name##_CHORDS), .parts = name##_PARTS,      \
    .part_count = COUNT_OF(name##_PARTS)

// Tempo, tonic, echo and ducking.
const Song SONGS[MUSICS] = {
    [MUSIC_ARENA] = {140, E1, 0.36F, 0.5F, SCORE(ARENA)},
    [MUSIC_MENU] = {100, E1, 0.45F, 0, SCORE(MENU)},
    [MUSIC_CANYON] = {132, D1, 0.3F, 0.1F, SCORE(CANYON), .mode = SCALE_DORIAN},
    [MUSIC_CITY] = {122, B0, 0.34F, 0.6F, SCORE(CITY)},
    [MUSIC_ICE] = {150, C1, 0.52F, 0.25F, SCORE(ICE), .mode = SCALE_LYDIAN},
    [MUSIC_ORBIT] = {172, F_SHARP1, 0.4F, 0.15F, SCORE(YARD), .mode = SCALE_PHRYGIAN},
};

Music music_of_setting(Setting setting) {
    static const Music PIECES[SETTING_COUNT] = {[SETTING_CANYON] = MUSIC_CANYON,
                                                [SETTING_CITY] = MUSIC_CITY,
                                                [SETTING_ICE] = MUSIC_ICE,
                                                [SETTING_ORBIT] = MUSIC_ORBIT};
    return PIECES[setting];
}

// The synthesiser, against the spectra that theory gives.
#include "audio/listening.h"
#include "audio/synth.h"

static double clip_amplitude(const Clip *clip, double hertz) {
    return amplitude_at(clip->samples, clip->frames, clip->channels, hertz / SYNTH_RATE);
}

TEST(a_sawtooth_has_every_harmonic_and_a_square_the_odd_ones) {
    Clip saw = instrument_render_loop(&(Instrument){{{WAVE_SAW, 1, {100}}}}, 0.1F);
    Clip square_wave = instrument_render_loop(&(Instrument){{{WAVE_SQUARE, 1, {100}}}}, 0.1F);
    for (int n = 1; n <= 6; n++) {
        ASSERT_NEAR(clip_amplitude(&saw, 100 * n), 2 / (PI * n), 0.002);
        ASSERT_NEAR(clip_amplitude(&square_wave, 100 * n), n % 2 * 4 / (PI * n), 0.002);
    }
    clip_free(&saw);
    clip_free(&square_wave);
}

// The 10th harmonic of 3 kHz folds back to 2 kHz, where a plain sawtooth would have 2 / (10 pi).
TEST(a_sawtooth_hardly_aliases) {
    Clip saw = instrument_render_loop(&(Instrument){{{WAVE_SAW, 1, {3000}}}}, 0.1F);
    ck_assert_double_lt(clip_amplitude(&saw, 2000), 0.01 * 2 / (10 * PI));
    clip_free(&saw);
}

// With r the frequency over the cutoff, the low pass has 1 / sqrt((1 - r^2)^2 + (r / Q)^2). The
// band pass has r times that, and the high pass r^2 times.
PROPERTY(the_filter_responds_as_a_damped_spring_does, 9) {
    const double q = 2;
    double r = (double[]){0.5, 1, 2}[SEED / 3];
    int power = SEED % 3;
    Tone tone = {WAVE_SINE, 1, {200 * r}, .pass = PASS_LOW + power, .cutoff = {200}};
    tone.resonance = q;
    Clip clip = instrument_render_loop(&(Instrument){{tone}}, 0.1F);
    ASSERT_NEAR(clip_amplitude(&clip, 200 * r), pow(r, power) / hypot(1 - r * r, r / q), 0.005);
    clip_free(&clip);
}

TEST(an_envelope_rises_decays_and_is_released) {
    Tone tone = {.attack = 0.1F, .decay = 0.5F, .length = 1, .release = 0.2F};
    ASSERT_NEAR(tone_envelope(&tone, 0), 0, 0);
    ASSERT_NEAR(tone_envelope(&tone, 0.05F), 0.5 * exp(-0.1), 1e-6);
    ASSERT_NEAR(tone_envelope(&tone, 0.5F), exp(-1), 1e-6);
    ASSERT_NEAR(tone_envelope(&tone, 1.2F), 0, 1e-9);
}

TEST(echoes_cross_from_side_to_side_and_round_the_end_of_a_loop) {
    Clip clip = clip_create(1000, 2);
    clip.samples[2 * 985 + LEFT] = 1;
    clip_echo(&clip, 10, 0.5F);
    ASSERT_NEAR(clip.samples[2 * 995 + RIGHT], 0.5, 1e-6);
    ASSERT_NEAR(clip.samples[2 * 5 + LEFT], 0.25, 1e-6);
    ASSERT_NEAR(clip.samples[2 * 5 + RIGHT], 0, 1e-6);
    clip_free(&clip);
}

TEST(the_scale_is_a_minor_on_a_piano) {
    const double hertz[] = {196.00, 220.00, 246.94, 261.63, 293.66, 329.63, 349.23, 392.00, 440.00};
    for (int i = 0; i < COUNT_OF(hertz); i++) {
        ASSERT_NEAR(song_note_frequency(220, SCALE_MINOR, i - 1), hertz[i], 0.01);
    }
}

TEST(dorian_from_d_and_lydian_from_f_are_the_white_keys) {
    const float hertz[] = {293.66F, 329.63F, 349.23F, 392, 440, 493.88F, 523.25F, 587.33F};
    for (int i = 0; i < COUNT_OF(hertz); i++) {
        ASSERT_NEAR(song_note_frequency(293.665F, SCALE_DORIAN, i), hertz[i], 0.01);
        ASSERT_NEAR(song_note_frequency(349.228F, SCALE_LYDIAN, i - 2), hertz[i], 0.01);
    }
}

// At 240 beats a minute a bar lasts a second. The note is the fifth, held for half of it.
TEST(a_part_plays_its_pattern_over_each_bars_chord) {
    const Instrument sine = {{{WAVE_SINE, 1, {1}}}};
    const SongPart part = {&sine, "4-------........",   "#", LAYER_DUCKED, 1,
                           -1,    .follows_chord = true};
    Song song = {240, 220, 0.5F, 0, (const char *[]){"03000000"}, 1, &part, 1};
    Clip clip = song_render(&song);
    ck_assert_int_eq(clip.frames, 8 * SYNTH_RATE);
    Clip bars[] = {{clip.samples, SYNTH_RATE, 2}, {clip.samples + 2 * SYNTH_RATE, SYNTH_RATE, 2}};
    ASSERT_NEAR(clip_amplitude(&bars[0], 329.63), 0.5, 0.01);
    ASSERT_NEAR(clip_amplitude(&bars[1], 440), 0.5, 0.01);
    clip_free(&clip);
}

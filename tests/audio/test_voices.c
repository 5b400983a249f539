// A pure tone through the loopback device, against the laws of acoustics.
#include "audio/listening.h"
#include "audio/synth.h"

#define TONE 400.0F // Hz

static Audio *audio;
static Emission tone;

static void open_with_tone(void) {
    audio = open_loopback();
    Clip clip = instrument_render_loop(&(Instrument){{{WAVE_SINE, 1, {TONE}}}}, 0.1F);
    PcmClip pcm = clip_finish(&clip);
    tone = (Emission){audio_load(audio, &pcm), .gain = 0.5F, .pitch = 1, .reference_distance = 10};
    free(pcm.samples);
}

// Once it has swelled and settled.
static const Take *hear_tone_at(Vec3 position, Vec3 velocity) {
    tone.position = position;
    tone.velocity = velocity;
    audio_sustain(audio, 0, tone);
    audio_end_frame(audio, 1);
    listen_for_peak(audio, 0.05F);
    return listen_to(audio);
}

static double level_ahead(float distance) {
    return take_level(hear_tone_at((Vec3){0, 0, -distance}, VEC3_ZERO), LEFT);
}

TEST(beyond_its_reference_distance_a_sound_falls_off_as_one_over_the_distance) {
    open_with_tone();
    double full = level_ahead(10);
    ASSERT_NEAR(level_ahead(2) / full, 1, 0.005);
    ASSERT_NEAR(level_ahead(20) / full, 0.5, 0.005);
    ASSERT_NEAR(level_ahead(80) / full, 0.125, 0.002);
    ASSERT_NEAR(emission_heard_gain(&tone) / tone.gain, 0.125, 1e-6);
    audio_close(audio);
}

PROPERTY(a_moving_source_is_shifted_by_its_speed_toward_the_listener, 4) {
    Random random = random_seeded(SEED);
    Vec3 position = random_in_ball(&random, 50);
    Vec3 velocity = random_in_ball(&random, 100);
    double closing = -vec3_dot(velocity, vec3_unit(position));
    open_with_tone();
    double heard = take_frequency(hear_tone_at(position, velocity), 300, 600);
    ASSERT_NEAR(heard, TONE * 343 / (343 - closing), 1);
    audio_close(audio);
}

TEST(a_sound_is_louder_on_its_own_side) {
    open_with_tone();
    const Take *take = hear_tone_at((Vec3){-10, 0, 0}, VEC3_ZERO);
    double near_side = take_level(take, LEFT);
    ck_assert_double_gt(near_side, 4 * take_level(take, RIGHT));
    ASSERT_NEAR(take_level(hear_tone_at((Vec3){10, 0, 0}, VEC3_ZERO), RIGHT), near_side, 1e-3);
    take = hear_tone_at((Vec3){0, 0, -10}, VEC3_ZERO);
    ASSERT_NEAR(take_level(take, LEFT), take_level(take, RIGHT), 1e-4);
    audio_close(audio);
}

TEST(a_volume_scales_its_own_bus_alone) {
    open_with_tone();
    double full = level_ahead(1);
    audio_set_volume(audio, BUS_MUSIC, 0);
    ASSERT_NEAR(level_ahead(1) / full, 1, 0.005);
    audio_set_volume(audio, BUS_EFFECTS, 0.25F);
    ASSERT_NEAR(level_ahead(1) / full, 0.25, 0.005);
    audio_close(audio);
}

// A sine of amplitude A changes by at most 2 pi f A in a second; a click is anything faster.
TEST(a_loop_that_is_no_longer_sustained_fades_without_a_click) {
    enum { FRAMES = 30, FRAME_LENGTH = TAKE_FRAMES / FRAMES };
    static Take take;
    open_with_tone();
    double amplitude = sqrt(2) * level_ahead(1);
    for (int i = 0; i < FRAMES; i++) {
        audio_end_frame(audio, TAKE_SECONDS / FRAMES);
        audio_render(audio, take.samples[i * FRAME_LENGTH], FRAME_LENGTH);
    }
    for (int i = 1; i < TAKE_FRAMES; i++) {
        double slope = fabsf(take.samples[i][LEFT] - take.samples[i - 1][LEFT]) * LOOPBACK_RATE;
        ASSERT_THAT(slope < 1.1 * 2 * PI * TONE * amplitude, "a click at frame %d", i);
    }
    ck_assert_float_eq(listen_for_peak(audio, 0.1F), 0);
    audio_close(audio);
}

TEST(a_hundred_sounds_at_once_do_not_clip_and_leave_the_voices_free) {
    open_with_tone();
    double alone = level_ahead(1);
    for (int i = 0; i < 100; i++) {
        audio_play(audio, tone);
        audio_sustain(audio, i, tone);
    }
    audio_end_frame(audio, 1);
    float peak = listen_for_peak(audio, 0.2F);
    ASSERT_THAT(peak > 0.5F && peak <= FULL_SCALE, "the peak is %.9g", peak);
    for (int i = 0; i < 10; i++) {
        audio_end_frame(audio, 1);
        listen_for_peak(audio, 1);
    }
    ASSERT_NEAR(level_ahead(1) / alone, 1, 0.02);
    audio_close(audio);
}

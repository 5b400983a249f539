// Every sound that the game has, as samples.
#include "support/test.h"
#include "view/sound_bank.h"

// How sharply the left channel turns at a frame, counting round the loop.
static float kink_at(const Clip *clip, int frame) {
    float around[3];
    for (int i = 0; i < 3; i++) {
        around[i] = clip->samples[wrap_int(frame + i - 1, clip->frames) * clip->channels];
    }
    return fabsf(around[0] - 2 * around[1] + around[2]);
}

// The seam is no sharper than what comes shortly before it.
static void assert_seamless(const Clip *clip) {
    float sharpest = 0;
    for (int frame = -SYNTH_RATE / 20; frame < -1; frame++) {
        sharpest = max_float(sharpest, kink_at(clip, frame));
    }
    ck_assert_float_le(max_float(kink_at(clip, -1), kink_at(clip, 0)), 1.2F * sharpest);
}

TEST(every_effect_starts_and_ends_in_silence) {
    for (Effect effect = EFFECT_NONE + 1; effect < EFFECTS; effect++) {
        Clip clip = instrument_render(&EFFECT_DEFS[effect].instrument);
        ASSERT_THAT(clip.frames > 0 && EFFECT_DEFS[effect].gain > 0, "%d is missing", effect);
        PcmClip made = clip_finish(&clip);
        ck_assert_int_lt(abs(made.samples[0]), INT16_MAX / 50);
        ck_assert_int_lt(abs(made.samples[made.frames - 1]), INT16_MAX / 1000);
        free(made.samples);
    }
}

TEST(every_loop_closes_on_itself) {
    for (SoundLoop loop = 0; loop < LOOPS; loop++) {
        const Instrument *instrument = &LOOP_DEFS[loop].instrument;
        for (const Tone *tone = instrument->tones; tone < instrument->tones + MAX_TONES; tone++) {
            ASSERT_NEAR(fmodf(tone->pitch.from * LOOP_SECONDS, 1), 0, 0);
            ASSERT_NEAR(fmodf(tone->detune * LOOP_SECONDS, 1), 0, 0);
        }
        Clip clip = instrument_render_loop(instrument, LOOP_SECONDS);
        assert_seamless(&clip);
        clip_free(&clip);
    }
}

PROPERTY(a_score_is_in_whole_bars_and_loops_without_a_seam, MUSICS) {
    const Song *song = &SONGS[SEED];
    for (int i = 0; i < song->section_count; i++) {
        ck_assert_int_eq(strlen(song->chords[i]), BARS_PER_SECTION);
    }
    for (const SongPart *part = song->parts; part < song->parts + song->part_count; part++) {
        ck_assert_int_eq(strlen(part->sections), song->section_count);
        ck_assert_int_eq((BARS_PER_SECTION * STEPS_PER_BAR) % strlen(part->pattern), 0);
    }
    Clip clip = song_render(song);
    assert_seamless(&clip);
    clip_free(&clip);
}

PROPERTY(every_key_holds_the_notes_of_the_announcements, MUSICS) {
    const float hertz[] = {329.63F, 392, 493.88F, 587.33F}; // E, G, B and D
    const Song *song = &SONGS[SEED];
    for (int i = 0; i < COUNT_OF(hertz); i++) {
        float nearest = INFINITY;
        for (int degree = 0; degree < 40; degree++) {
            float note = song_note_frequency(song->tonic, song->mode, degree);
            nearest = min_float(nearest, fabsf(note - hertz[i]));
        }
        ASSERT_NEAR(nearest, 0, 0.05);
    }
}

static float peak_of_music(Audio *audio, SoundBank *bank, Music music) {
    enum { FRAMES = 4800 };
    static float samples[2 * FRAMES];
    float peak = 0;
    bank_await_music(bank, music);
    audio_sustain(audio, 0, bank_music(bank, music));
    audio_end_frame(audio, 1);
    audio_render(audio, samples, FRAMES);
    for (int i = 0; i < 2 * FRAMES; i++) {
        peak = max_float(peak, fabsf(samples[i]));
    }
    return peak;
}

TEST(a_piece_that_made_room_for_another_plays_again) {
    Error error;
    Audio *audio = audio_open_loopback(&error);
    ASSERT_THAT(audio != NULL, "%s", error.message);
    SoundBank *bank = bank_create(audio);
    float first = peak_of_music(audio, bank, MUSIC_CANYON);
    ck_assert(first > 0.1F && peak_of_music(audio, bank, MUSIC_ICE) > 0.1F);
    ASSERT_NEAR(peak_of_music(audio, bank, MUSIC_CANYON), first, 0.05);
    bank_destroy(bank);
    audio_close(audio);
}

#include "view/sound/bank/bank.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>

static const float MUSIC_GAINS[MUSICS] = {[MUSIC_MENU] = 0.8F, [MUSIC_RACE] = 1};

typedef struct Piece {
    const Song *song; // NULL until it is wanted.
    pthread_t thread;
    bool has_thread;
    Recording recording; // The thread's, until it sets `is_rendered`.
    atomic_bool is_rendered;
    AudioBuffer buffer;
} Piece;

struct Bank {
    Audio *audio;
    AudioBuffer effects[EFFECTS];
    AudioBuffer loops[LOOPS];
    Piece pieces[MUSICS];
};

static AudioBuffer load_clip(Audio *audio, Clip clip) {
    Recording recording = clip_finish(&clip);
    AudioBuffer buffer = audio_load(audio, &recording);
    free(recording.samples);
    return buffer;
}

Bank *bank_create(Audio *audio) {
    Bank *bank = NEW(Bank, 1);
    bank->audio = audio;
    for (int i = EFFECT_NONE + 1; i < EFFECTS; i++) {
        bank->effects[i] = load_clip(audio, patch_render(&EFFECT_RECIPES[i].patch));
    }
    for (int i = 0; i < LOOPS; i++) {
        bank->loops[i] = load_clip(audio, patch_render_loop(&LOOP_RECIPES[i].patch, LOOP_SECONDS));
    }
    return bank;
}

static void *render_piece(void *argument) {
    Piece *piece = argument;
    Clip clip = song_render(piece->song);
    piece->recording = clip_finish(&clip);
    atomic_store(&piece->is_rendered, true);
    return NULL;
}

static void begin_piece(Piece *piece, const Song *song) {
    if (piece->song != NULL) {
        return;
    }
    piece->song = song;
    piece->has_thread = pthread_create(&piece->thread, NULL, render_piece, piece) == 0;
    if (!piece->has_thread) {
        render_piece(piece);
    }
}

static void join_piece(Piece *piece) {
    if (piece->has_thread) {
        pthread_join(piece->thread, NULL);
        piece->has_thread = false;
    }
}

void bank_destroy(Bank *bank) {
    for (int i = 0; bank != NULL && i < MUSICS; i++) {
        join_piece(&bank->pieces[i]);
        free(bank->pieces[i].recording.samples);
    }
    free(bank);
}

static Emission emission_of(AudioBuffer buffer, const Recipe *recipe) {
    return (Emission){buffer, BUS_EFFECTS, recipe->gain, .pitch = 1, .reach = recipe->reach};
}

Emission bank_effect(const Bank *bank, Effect effect) {
    return emission_of(bank->effects[effect], &EFFECT_RECIPES[effect]);
}

Emission bank_loop(const Bank *bank, Loop loop) {
    return emission_of(bank->loops[loop], &LOOP_RECIPES[loop]);
}

Emission bank_music(Bank *bank, Music music) {
    Piece *piece = &bank->pieces[music];
    begin_piece(piece, &SONGS[music]);
    if (piece->buffer == 0 && atomic_load(&piece->is_rendered)) {
        piece->buffer = audio_load(bank->audio, &piece->recording);
        free(piece->recording.samples);
        piece->recording = (Recording){0};
    }
    return (Emission){piece->buffer, BUS_MUSIC, MUSIC_GAINS[music], .pitch = 1};
}

void bank_await_music(Bank *bank, Music music) {
    begin_piece(&bank->pieces[music], &SONGS[music]);
    join_piece(&bank->pieces[music]);
}

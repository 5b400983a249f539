// What sound costs in CPU time: its synthesis, and its mixing through a whole race of eight. It
// also gives the race's levels, at the default volumes.
#include "view/sound.h"

#include "app/run.h"
#include "app/settings.h"
#include "bench/bench.h"
#include "io/track_file.h"
#include "io/tuning_file.h"

enum { FRAME_RATE = 30, SAMPLES_PER_FRAME = 2 * LOOPBACK_RATE / FRAME_RATE };

typedef struct Meter {
    int frames;
    double cpu_ms;
    double power; // Summed over the frames.
    float peak;
} Meter;

static void hear_frame(Sound *sound, MatchSound *match, const GameFrame *frame, Meter *meter) {
    const CraftFrame *craft = &frame->craft.items[0];
    Listeners cockpit = {{{craft->pose, craft->velocity}}, 1};
    float samples[SAMPLES_PER_FRAME];
    double began = bench_cpu_ms();
    match_sound_play(match, sound, &cockpit, frame);
    sound_end_frame(sound, 1.0F / FRAME_RATE);
    audio_render(sound->audio, samples, SAMPLES_PER_FRAME / 2);
    meter->cpu_ms += bench_cpu_ms() - began;
    meter->frames++;
    for (int i = 0; i < SAMPLES_PER_FRAME; i++) {
        meter->power += square(samples[i]) / SAMPLES_PER_FRAME;
        meter->peak = max_float(meter->peak, fabsf(samples[i]));
    }
}

static void hear_race(Bench *bench, Sound *sound, Run *run) {
    Settings usual = settings_default();
    sound_set_volumes(sound,
                      (Volumes){usual.master_volume, usual.effects_volume, usual.music_volume});
    MatchSound match = {music_of_setting(track_setting(&run->def.track->description))};
    bank_await_music(sound->bank, match.music);
    Meter meter = {0};
    while (run->engine->phase != PHASE_OVER) {
        run_step(run, NULL);
        match_sound_notice(&match, &run->current);
        if (run->current.tick % (TICKS_PER_SECOND / FRAME_RATE) == 0) {
            hear_frame(sound, &match, &run->current, &meter);
        }
    }
    bench_figure(bench, "ours_ms", meter.cpu_ms / meter.frames);
    bench_figure(bench, "peak_db", 20 * log10(meter.peak));
    bench_figure(bench, "mean_db", 10 * log10(meter.power / meter.frames));
}

static Sound time_synthesis(Bench *bench) {
    const char *const names[MUSICS] = {"arena_music_ms", "menu_music_ms", "canyon_music_ms",
                                       "city_music_ms",  "ice_music_ms",  "orbit_music_ms"};
    double began = bench_cpu_ms();
    Sound sound = sound_create(audio_open_loopback(&bench->error));
    bench_figure(bench, "opening_ms", bench_cpu_ms() - began);
    for (Music music = 0; music < MUSICS && sound.audio != NULL; music++) {
        began = bench_cpu_ms();
        bank_await_music(sound.bank, music);
        bench_figure(bench, names[music], bench_cpu_ms() - began);
    }
    return sound;
}

BENCHMARK(sound_of_a_race, "sound") {
    Error *error = &bench->error;
    Track *track = track_load(NULL, 1, error);
    MatchDef def = {match_default_setup(1, 0, 8), .track = track};
    bool is_ready = track != NULL && tuning_load(&def.tuning, NULL, error);
    Run *run = is_ready ? run_start(&def, &(RunOptions){0}, error) : NULL;
    Sound sound = time_synthesis(bench);
    is_ready = run != NULL && sound.audio != NULL;
    if (is_ready) {
        hear_race(bench, &sound, run);
    }
    sound_free(&sound);
    run_free(run);
    track_free(track);
    return is_ready;
}

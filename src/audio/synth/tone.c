#include "audio/synth/tone.h"

#include "audio/synth/signal.h"
#include "base/random.h"

#define SHORTEST_FADE 0.002F // s; anything quicker is heard as a click.
#define FLAT_RESONANCE 0.707F

// Sweeps and envelopes are slow beside the wave, so they are worked out once for this many frames.
enum { BLOCK_FRAMES = 16 };

enum { SETTLING_FRAMES = SYNTH_RATE / 20 };

// A tone that is being played.
typedef struct Player {
    const Tone *tone;
    double phases[2]; // Turns. A float's rounding would add up to a seam in a loop.
    double steps[2];  // Turns a frame.
    Random noise;
    Filter filter;
} Player;

static float release_time(const Tone *tone) {
    return max_float(tone->release, SHORTEST_FADE);
}

// rise(t) * e^(-t / decay) * fall(t)
float tone_envelope(const Tone *tone, float time) {
    float rise = ramp(time, 0, max_float(tone->attack, SHORTEST_FADE));
    float fall = 1 - ramp(time, tone->length, tone->length + release_time(tone));
    return rise * square(fall) * (tone->decay > 0 ? expf(-time / tone->decay) : 1);
}

static float sweep_at(Sweep sweep, float time) {
    return sweep.time > 0 ? lerp(sweep.to, sweep.from, expf(-time / sweep.time)) : sweep.from;
}

static void player_tune(Player *player, float time) {
    const Tone *tone = player->tone;
    float frequency = sweep_at(tone->pitch, time);
    player->steps[0] = (double)frequency / SYNTH_RATE;
    player->steps[1] = (double)(frequency + tone->beat) / SYNTH_RATE;
    filter_tune(&player->filter, sweep_at(tone->cutoff, time),
                tone->resonance > 0 ? tone->resonance : FLAT_RESONANCE);
}

// For turns that are not negative.
static float part_of_turn(double turns) {
    return (float)(turns - (double)(int64_t)turns);
}

static float next_of_wave(Player *player, int which, float loudness) {
    const Tone *tone = player->tone;
    double turns = player->phases[which];
    player->phases[which] += player->steps[which];
    float phase = part_of_turn(turns);
    float step = (float)player->steps[which];
    if (tone->wave == WAVE_NOISE) {
        return random_between(&player->noise, -1, 1);
    }
    if (tone->wave == WAVE_SINE) {
        float other = tone->bend > 0 ? sinf(2 * PI * part_of_turn(turns * (double)tone->ratio)) : 0;
        return sinf(2 * PI * phase + tone->bend * loudness * other);
    }
    // A square wave is a sawtooth less the same one half a turn later.
    float later = tone->wave == WAVE_SQUARE ? signal_saw(part_of_turn(turns + 0.5), step) : 0;
    return signal_saw(phase, step) - later;
}

// The second wave is the weaker, so that the two never cancel.
static float next_sample(Player *player, float loudness) {
    const float second_wave = 0.6F;
    const Tone *tone = player->tone;
    float value = next_of_wave(player, 0, loudness);
    if (tone->beat != 0) {
        value += second_wave * next_of_wave(player, 1, loudness);
    }
    if (tone->pass != PASS_ALL) {
        FilterOutput out = filter_step(&player->filter, value);
        value = tone->pass == PASS_LOW ? out.low : tone->pass == PASS_BAND ? out.band : out.high;
    }
    return value * loudness * tone->gain;
}

static int tone_frames(const Tone *tone) {
    return frames_in(tone->length + release_time(tone)) + BLOCK_FRAMES;
}

static void add_tone(Clip *clip, const Tone *tone, uint64_t seed) {
    Player player = {tone, .noise = random_seeded(seed)};
    float *samples = clip->samples + frames_in(tone->start);
    int blocks = tone_frames(tone) / BLOCK_FRAMES;
    float from = 0;
    for (int block = 1; block <= blocks; block++) {
        float time = (float)(block * BLOCK_FRAMES) / SYNTH_RATE;
        float to = tone_envelope(tone, time);
        player_tune(&player, time);
        for (int i = 1; i <= BLOCK_FRAMES; i++) {
            *samples++ += next_sample(&player, lerp(from, to, (float)i / BLOCK_FRAMES));
        }
        from = to;
    }
}

static int count_tones(const Patch *patch) {
    int count = 0;
    while (count < MOST_TONES && patch->tones[count].gain > 0) {
        count++;
    }
    return count;
}

Clip patch_render(const Patch *patch) {
    int frames = 0;
    for (int i = 0; i < count_tones(patch); i++) {
        frames = max_int(frames, frames_in(patch->tones[i].start) + tone_frames(&patch->tones[i]));
    }
    Clip clip = clip_create(frames, 1);
    for (int i = 0; i < count_tones(patch); i++) {
        add_tone(&clip, &patch->tones[i], (uint64_t)i);
    }
    return clip;
}

// It plays a little more than one round, repeating its noise, and drops the beginning. So the
// filter has settled, and enters the loop in the state in which it leaves.
static void add_steady_tone(Clip *clip, const Tone *tone, uint64_t seed) {
    Player player = {tone};
    player_tune(&player, 0);
    for (int i = 0, at = 0; i < SETTLING_FRAMES + clip->frames; i++) {
        player.noise = at == 0 ? random_seeded(seed) : player.noise;
        float sample = next_sample(&player, 1);
        clip->samples[at] += i >= SETTLING_FRAMES ? sample : 0;
        at = at + 1 < clip->frames ? at + 1 : 0;
    }
}

Clip patch_render_loop(const Patch *patch, float seconds) {
    Clip clip = clip_create(frames_in(seconds), 1);
    for (int i = 0; i < count_tones(patch); i++) {
        add_steady_tone(&clip, &patch->tones[i], (uint64_t)i);
    }
    return clip;
}

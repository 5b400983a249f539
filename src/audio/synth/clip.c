#include "audio/synth/clip.h"

#include "base/memory.h"

#define FINISHED_PEAK 0.9F // Resampling overshoots a little.
#define FAINTEST_ECHO 1e-4F
#define PUMP_FALL 0.03F // Shares of the period.
#define PUMP_RISE 0.6F

Clip clip_create(int frames, int channels) {
    return (Clip){NEW(float, (frames * channels)), frames, channels};
}

void clip_free(Clip *clip) {
    free(clip->samples);
    *clip = (Clip){0};
}

// left = cos(a), right = sin(a), as a runs from 0 to a quarter turn.
Vec2 pan_gains(float pan) {
    float angle = (pan + 1) * PI / 4;
    return (Vec2){cosf(angle), sinf(angle)};
}

void clip_mix(Clip *stereo, const Clip *mono, int start, Vec2 gains) {
    int at = start % stereo->frames;
    for (int i = 0; i < mono->frames; i++) {
        stereo->samples[2 * at] += gains.x * mono->samples[i];
        stereo->samples[2 * at + 1] += gains.y * mono->samples[i];
        at = at + 1 < stereo->frames ? at + 1 : 0;
    }
}

// y[n] = x[n] + feedback * y[n - delay], with left and right swapped. The delay line is first
// filled from the clip's end, so that those echoes are already sounding at its start.
void clip_echo(Clip *stereo, int delay, float feedback) {
    int lead_in = delay * (int)ceilf(logf(FAINTEST_ECHO) / logf(feedback));
    Vec2 *line = NEW(Vec2, delay);
    for (int i = -lead_in, slot = 0; i < stereo->frames; i++) {
        float *frame = &stereo->samples[2 * (i < 0 ? wrap_int(i, stereo->frames) : i)];
        Vec2 heard = {frame[0] + feedback * line[slot].y, frame[1] + feedback * line[slot].x};
        line[slot] = heard;
        slot = slot + 1 < delay ? slot + 1 : 0;
        if (i >= 0) {
            frame[0] = heard.x;
            frame[1] = heard.y;
        }
    }
    free(line);
}

void clip_pump(Clip *clip, int period, float depth) {
    for (int i = 0; i < clip->frames; i++) {
        float share = (float)(i % period) / (float)period;
        float dip = ramp(share, 0, PUMP_FALL) - ease(ramp(share, PUMP_FALL, PUMP_RISE));
        for (int channel = 0; channel < clip->channels; channel++) {
            clip->samples[i * clip->channels + channel] *= 1 - depth * dip;
        }
    }
}

Recording clip_finish(Clip *clip) {
    int count = clip->frames * clip->channels;
    float peak = 0;
    for (int i = 0; i < count; i++) {
        peak = max_float(peak, fabsf(clip->samples[i]));
    }
    float scale = peak > 0 ? FINISHED_PEAK * INT16_MAX / peak : 0;
    Recording recording = {NEW(int16_t, count), clip->frames, clip->channels};
    for (int i = 0; i < count; i++) {
        recording.samples[i] = (int16_t)lrintf(clip->samples[i] * scale);
    }
    clip_free(clip);
    return recording;
}

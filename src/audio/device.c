// Opens and closes the device, and hands it samples.
#include "audio/mixer.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// ALSA, JACK and OpenAL each write to standard error while they look for a device, and share no
// switch to stop it. Returns the descriptor to go back to.
static int hush_standard_error(void) {
    fflush(stderr);
    int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = kept >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return kept;
}

static void restore_standard_error(int kept) {
    if (kept >= 0) {
        fflush(stderr);
        dup2(kept, STDERR_FILENO);
        close(kept);
    }
}

// Takes over the device, which may be NULL.
static Audio *start(ALCdevice *device, const ALCint *attributes) {
    if (device == NULL) {
        return NULL;
    }
    ALCcontext *context = alcCreateContext(device, attributes);
    if (context == NULL) {
        alcCloseDevice(device);
        return NULL;
    }
    alcMakeContextCurrent(context);
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    alSpeedOfSound(SPEED_OF_SOUND);
    Audio *audio = NEW(Audio, 1);
    *audio = (Audio){device, context, .volumes = {[BUS_EFFECTS] = 1, [BUS_MUSIC] = 1}};
    voices_create(audio);
    return audio;
}

// The limiter turns the whole mix down for a moment, where a pile-up would otherwise clip.
Audio *audio_open(Error *error) {
    const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    int kept = hush_standard_error();
    Audio *audio = start(alcOpenDevice(NULL), attributes);
    restore_standard_error(kept);
    if (audio == NULL) {
        error_set(error, "no sound device could be opened");
    }
    return audio;
}

Audio *audio_open_loopback(Error *error) {
    const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, LOOPBACK_RATE},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
        {0},
    };
    int kept = hush_standard_error();
    Audio *audio = start(alcLoopbackOpenDeviceSOFT(NULL), (const ALCint *)attributes);
    restore_standard_error(kept);
    if (audio == NULL) {
        error_set(error, "OpenAL's loopback device could not be opened");
    }
    return audio;
}

void audio_render(Audio *audio, float *samples, int frames) {
    alcRenderSamplesSOFT(audio->device, samples, frames);
}

void audio_close(Audio *audio) {
    if (audio == NULL) {
        return;
    }
    voices_destroy(audio);
    alDeleteBuffers(audio->buffers.count, audio->buffers.items);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(audio->context);
    alcCloseDevice(audio->device);
    ARRAY_FREE(&audio->buffers);
    free(audio);
}

AudioBuffer audio_load(Audio *audio, const Recording *recording) {
    ALuint buffer = 0;
    ALenum format = recording->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    int size = recording->frames * recording->channels * (int)sizeof *recording->samples;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, format, recording->samples, size, SYNTH_RATE);
    ARRAY_PUSH(&audio->buffers, buffer);
    return buffer;
}

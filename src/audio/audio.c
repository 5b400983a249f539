// The sound device, and the voices that play on it.
#include "audio/audio.h"

#include "base/memory.h"
#include "platform/platform.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

enum { ONE_SHOT_VOICES = 24, LOOP_VOICES = 32 };

// One of OpenAL's sources, and what it plays.
typedef struct Voice {
    ALuint source;
    Emission emission; // A loop's voice is free while this has no buffer.
    int owner;
    bool sustained; // In this frame.
    float level;    // Of a loop's fade, up to 1. It runs on below 0, in silence, before the stop.
} Voice;

struct Audio {
    ALCdevice *device;
    ALCcontext *context;
    char *default_output; // Its name when the device was opened; NULL for the loopback device.
    ARRAY(ALuint) buffers;
    float volumes[BUSES];
    Voice one_shots[ONE_SHOT_VOICES];
    int next_one_shot;
    Voice loops[LOOP_VOICES];
};

// ---- The device

// OpenAL Soft lists its resamplers from the worst to the best. Its default, a straight line between
// samples, adds a false treble to a sound whose pitch is changed.
enum { CUBIC_RESAMPLER = 2 };

static void voice_create(Voice *voice, bool loops) {
    alGenSources(1, &voice->source);
    alSourcei(voice->source, AL_LOOPING, loops);
    alSourcei(voice->source, AL_SOURCE_RESAMPLER_SOFT, CUBIC_RESAMPLER);
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE); // Stereo goes out as it is.
}

// Takes over the device, which may be NULL.
static Audio *start(ALCdevice *device, const ALCint *attributes) {
    if (device == NULL) {
        return NULL;
    }
    // A browser's OpenAL lacks the limiter, and refuses an attribute that it does not know.
    bool has_limiter = alcIsExtensionPresent(device, "ALC_SOFT_output_limiter");
    ALCcontext *context = alcCreateContext(device, has_limiter ? attributes : NULL);
    if (context == NULL) {
        alcCloseDevice(device);
        return NULL;
    }
    alcMakeContextCurrent(context);
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    alSpeedOfSound(SPEED_OF_SOUND);
    Audio *audio = NEW(Audio, 1);
    *audio = (Audio){device, context, .volumes = {[BUS_EFFECTS] = 1, [BUS_MUSIC] = 1}};
    for (int i = 0; i < ONE_SHOT_VOICES; i++) {
        voice_create(&audio->one_shots[i], false);
    }
    for (int i = 0; i < LOOP_VOICES; i++) {
        voice_create(&audio->loops[i], true);
    }
    return audio;
}

// OpenAL Soft looks at the outputs afresh only when it is asked for the whole list.
static const char *find_default_output(void) {
    alcGetString(NULL, ALC_ALL_DEVICES_SPECIFIER);
    const char *name = alcGetString(NULL, ALC_DEFAULT_ALL_DEVICES_SPECIFIER);
    return name != NULL ? name : "";
}

// The limiter turns the whole mix down for a moment, where a pile-up would otherwise clip.
// ALSA, JACK and OpenAL each write to standard error while they look for a device, and share no
// switch to stop it.
Audio *audio_open(Error *error) {
    const ALCint attributes[] = {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    int kept = platform_mute_stderr();
    char *output = memory_copy_text(find_default_output()); // First, so that no change is missed.
    Audio *audio = start(alcOpenDevice(NULL), attributes);
    platform_unmute_stderr(kept);
    if (audio == NULL) {
        free(output);
        error_set(error, "no sound device could be opened");
        return NULL;
    }
    audio->default_output = output;
    return audio;
}

bool audio_is_stale(const Audio *audio) {
    if (audio->default_output == NULL) {
        return false;
    }
    ALCint is_connected = ALC_TRUE;
    alcGetIntegerv(audio->device, ALC_CONNECTED, 1, &is_connected);
    int kept = platform_mute_stderr();
    bool is_stale = !is_connected || strcmp(find_default_output(), audio->default_output) != 0;
    platform_unmute_stderr(kept);
    return is_stale;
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
    int kept = platform_mute_stderr();
    Audio *audio = start(alcLoopbackOpenDeviceSOFT(NULL), (const ALCint *)attributes);
    platform_unmute_stderr(kept);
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
    for (int i = 0; i < ONE_SHOT_VOICES; i++) {
        alDeleteSources(1, &audio->one_shots[i].source);
    }
    for (int i = 0; i < LOOP_VOICES; i++) {
        alDeleteSources(1, &audio->loops[i].source);
    }
    alDeleteBuffers(audio->buffers.count, audio->buffers.items);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(audio->context);
    alcCloseDevice(audio->device);
    ARRAY_FREE(&audio->buffers);
    free(audio->default_output);
    free(audio);
}

AudioBuffer audio_load(Audio *audio, const PcmClip *pcm) {
    ALuint buffer = 0;
    ALenum format = pcm->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    int size = pcm->frames * pcm->channels * (int)sizeof *pcm->samples;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, format, pcm->samples, size, SYNTH_RATE);
    ARRAY_PUSH(&audio->buffers, buffer);
    return buffer;
}

// ---- Voices
// A fixed pool of OpenAL's sources plays the sounds that are asked for.

// s for a loop to swell or fade.
static const float FADE_TIMES[BUSES] = {[BUS_EFFECTS] = 0.1F, [BUS_MUSIC] = 0.5F};

// The mixer must have reached a gain of 0 before a source stops, or the stop is a click.
#define STOPPING_LEVEL (-0.5F)

// The inverse distance law, which OpenAL applies:  gain * d0 / max(d, d0), for a reference
// distance d0.
float emission_heard_gain(const Emission *emission) {
    if (emission->reference_distance == 0) {
        return emission->gain;
    }
    float distance = vec3_length(emission->position);
    return emission->gain * emission->reference_distance /
           max_float(distance, emission->reference_distance);
}

// A sound with no place stands 1 m ahead, within its reference distance.
static void voice_apply(const Audio *audio, const Voice *voice) {
    const Emission *emission = &voice->emission;
    bool placed = emission->reference_distance > 0;
    Vec3 position = placed ? emission->position : VEC3_FORWARD;
    Vec3 velocity = placed ? emission->velocity : VEC3_ZERO;
    float gain = emission->gain * audio->volumes[emission->bus] * max_float(voice->level, 0);
    alSourcef(voice->source, AL_GAIN, gain);
    alSourcef(voice->source, AL_PITCH, emission->pitch);
    alSourcef(voice->source, AL_REFERENCE_DISTANCE, placed ? emission->reference_distance : 1);
    alSource3f(voice->source, AL_POSITION, position.x, position.y, position.z);
    alSource3f(voice->source, AL_VELOCITY, velocity.x, velocity.y, velocity.z);
}

// `fraction` is how far into the buffer it starts.
static void voice_start(const Audio *audio, const Voice *voice, float fraction) {
    ALint size = 0;
    alGetBufferi(voice->emission.buffer, AL_SIZE, &size);
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, (ALint)voice->emission.buffer);
    alSourcei(voice->source, AL_BYTE_OFFSET, (ALint)(fraction * (float)size));
    voice_apply(audio, voice);
    alSourcePlay(voice->source);
}

static bool voice_is_playing(const Voice *voice) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

// OpenAL will not delete a buffer that a source still names, even one that has stopped.
static void voice_release(Voice *voice, AudioBuffer buffer) {
    ALint named = 0;
    alGetSourcei(voice->source, AL_BUFFER, &named);
    if ((AudioBuffer)named == buffer) {
        alSourceStop(voice->source);
        alSourcei(voice->source, AL_BUFFER, 0);
        *voice = (Voice){voice->source};
    }
}

void audio_unload(Audio *audio, AudioBuffer buffer) {
    for (int i = 0; i < audio->buffers.count; i++) {
        if (audio->buffers.items[i] != buffer) {
            continue;
        }
        for (int k = 0; k < ONE_SHOT_VOICES; k++) {
            voice_release(&audio->one_shots[k], buffer);
        }
        for (int k = 0; k < LOOP_VOICES; k++) {
            voice_release(&audio->loops[k], buffer);
        }
        alDeleteBuffers(1, &buffer);
        audio->buffers.items[i] = audio->buffers.items[--audio->buffers.count];
        return;
    }
}

void audio_set_volume(Audio *audio, Bus bus, float gain) {
    if (audio->volumes[bus] == gain) {
        return;
    }
    audio->volumes[bus] = gain;
    for (int i = 0; i < ONE_SHOT_VOICES; i++) {
        voice_apply(audio, &audio->one_shots[i]);
    }
}

// Voice stealing: the voices are taken in turn, so after a full round this is back at the oldest.
static Voice *take_one_shot_voice(Audio *audio) {
    for (int i = 0;
         i < ONE_SHOT_VOICES && voice_is_playing(&audio->one_shots[audio->next_one_shot]); i++) {
        audio->next_one_shot = (audio->next_one_shot + 1) % ONE_SHOT_VOICES;
    }
    Voice *voice = &audio->one_shots[audio->next_one_shot];
    audio->next_one_shot = (audio->next_one_shot + 1) % ONE_SHOT_VOICES;
    return voice;
}

void audio_play(Audio *audio, Emission emission) {
    if (emission.buffer != 0) {
        Voice *voice = take_one_shot_voice(audio);
        *voice = (Voice){voice->source, emission, .level = 1};
        voice_start(audio, voice, 0);
    }
}

// The voice that has this loop, or else a free one, or else NULL.
static Voice *find_loop_voice(Audio *audio, AudioBuffer buffer, int owner) {
    Voice *spare = NULL;
    for (Voice *voice = audio->loops; voice < audio->loops + LOOP_VOICES; voice++) {
        if (voice->emission.buffer == buffer && voice->owner == owner) {
            return voice;
        }
        spare = voice->emission.buffer == 0 ? voice : spare;
    }
    return spare;
}

// Copies of one loop that ran in step would add up to a single loud one. Multiples of the golden
// ratio spread their starts evenly, however many there are.
void audio_sustain(Audio *audio, int owner, Emission emission) {
    const float golden_ratio = 1.618034F;
    Voice *voice = emission.buffer != 0 ? find_loop_voice(audio, emission.buffer, owner) : NULL;
    if (voice == NULL) {
        return;
    }
    bool is_new = voice->emission.buffer == 0;
    *voice = (Voice){voice->source, emission, owner, true, max_float(voice->level, 0)};
    if (is_new) {
        voice_start(audio, voice, wrap_float((float)owner * golden_ratio, 1));
    }
}

static void fade_loop(const Audio *audio, Voice *voice, float seconds) {
    if (voice->level <= STOPPING_LEVEL) {
        alSourceStop(voice->source);
        voice->emission.buffer = 0;
        return;
    }
    float step = seconds / FADE_TIMES[voice->emission.bus];
    voice->level = approach(voice->level, voice->sustained ? 1 : 2 * STOPPING_LEVEL, step);
    voice->sustained = false;
    voice_apply(audio, voice);
}

void audio_end_frame(Audio *audio, float seconds) {
    for (int i = 0; i < LOOP_VOICES; i++) {
        if (audio->loops[i].emission.buffer != 0) {
            fade_loop(audio, &audio->loops[i], seconds);
        }
    }
}

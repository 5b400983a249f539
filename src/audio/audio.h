// Plays sounds through OpenAL Soft. It knows nothing of the game.
//
// The listener rests at the origin and faces -z, so places and velocities are given as the
// listener sees them. Loops work as immediate-mode widgets do: one sounds for as long as it is
// asked for in every frame, and then fades away. Nobody can forget to stop one.
//
// OpenAL has one current context in a process, so only one Audio may be open at a time.
#pragma once

#include "audio/synth.h"
#include "base/error.h"

#define SPEED_OF_SOUND 343.0F // m/s

enum { LOOPBACK_RATE = 48000 }; // Frames a second.

typedef struct Audio Audio;

// Samples that the device holds until it is closed. 0 names none, and is silent.
typedef unsigned AudioBuffer;

typedef enum Bus { BUS_EFFECTS, BUS_MUSIC, BUSES } Bus;

// How a buffer is to be heard.
typedef struct Emission {
    AudioBuffer buffer;
    Bus bus;
    float gain;
    float pitch; // 2 is an octave up.
    float
        reference_distance; // m within which it has its full gain; 0 for a sound that has no place.
    Vec3 position;          // m
    Vec3 velocity;          // m/s
} Emission;

// The system's default output. NULL if there is none; the drivers' own complaints are not shown.
Audio *audio_open(Error *error);

// Whether the device has been lost, or is no longer the default output. Then close it, and open
// again. This asks the system, which may take some milliseconds.
bool audio_is_stale(const Audio *audio);

// A device that plays nothing, and mixes only when audio_render asks it to.
Audio *audio_open_loopback(Error *error);

// The loopback device's next frames, each a left and a right sample.
void audio_render(Audio *audio, float *samples, int frames);

// NULL is allowed.
void audio_close(Audio *audio);

// Copies the samples. Only a mono buffer can be given a place.
AudioBuffer audio_load(Audio *audio, const PcmClip *pcm);

// Stops whatever is playing the buffer, and frees it. Buffer 0 is allowed.
void audio_unload(Audio *audio, AudioBuffer buffer);

// A factor on all that the bus plays, from now on; 1 at first.
void audio_set_volume(Audio *audio, Bus bus, float gain);

// Plays the buffer once. With no voice free, it takes the oldest one.
void audio_play(Audio *audio, Emission emission);

// Keeps a loop sounding through this frame. A loop is known by its buffer and its `owner`, which
// is any number; owner 0 starts at the buffer's beginning. With no voice free, it waits.
void audio_sustain(Audio *audio, int owner, Emission emission);

// Ends a frame: the loops that were sustained swell, and the others fade.
void audio_end_frame(Audio *audio, float seconds);

// The gain that is left at the listener, before the bus's volume.
float emission_heard_gain(const Emission *emission);

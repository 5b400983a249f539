// What the device and the voices share.
#pragma once

#include "audio/audio.h"
#include "base/array.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

enum { SHOT_VOICES = 24, LOOP_VOICES = 32 };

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
    ARRAY(ALuint) buffers;
    float volumes[BUSES];
    Voice shots[SHOT_VOICES];
    int next_shot;
    Voice loops[LOOP_VOICES];
};

void voices_create(Audio *audio);
void voices_destroy(Audio *audio);

// The game's sound: one device and its bank, which all the screens of a window share. Like the
// picture, it is asked for afresh in every frame, so a screen that asks for nothing falls silent.
#pragma once

#include "ui/ui.h"
#include "view/sound/bank/bank.h"

// Per cent, as the settings hold them.
typedef struct Volumes {
    float master, effects, music;
} Volumes;

// Zeroed, it is off: every function accepts it and does nothing.
typedef struct Sound {
    Audio *audio;
    Bank *bank;
    bool wants_music; // In this frame. If so:
    Music music;
    float music_level; // A share of its usual gain.
} Sound;

// Takes over the device. With NULL, the sound is off.
Sound sound_create(Audio *audio);
void sound_free(Sound *sound);

// The gain for a slider's setting.
float sound_gain_of_volume(float per_cent);

void sound_set_volumes(Sound *sound, Volumes volumes);

// The last call in a frame wins. At level 0 the piece is only made ready, and will later start
// from its beginning.
void sound_play_music(Sound *sound, Music music, float level);

void sound_play_cue(Sound *sound, UiCue cue);

void sound_end_frame(Sound *sound, float seconds);

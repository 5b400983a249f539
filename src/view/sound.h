// The game's sound: its device, its listeners, and the sound of a match.
#pragma once

#include "game/frame.h"
#include "ui/ui.h"
#include "view/sound_bank.h"

// ---- The device
// All the screens of a window share one device and its bank. Like the picture, sound is asked for
// afresh in every frame, so a screen that asks for nothing falls silent.

// Per cent, as the settings hold them.
typedef struct Volumes {
    float master, effects, music;
} Volumes;

// Zeroed, it is off: every function accepts it and does nothing.
typedef struct Sound {
    Audio *audio;
    SoundBank *bank;
    bool wants_music; // In this frame. If so:
    Music music;
    float music_level; // A fraction of its default gain.
} Sound;

// Takes over the device. With NULL, the sound is off.
Sound sound_create(Audio *audio);
void sound_free(Sound *sound);

void sound_set_volumes(Sound *sound, Volumes volumes);

// The last call in a frame wins. At level 0 the piece is only made ready, and will later start
// from its beginning.
void sound_play_music(Sound *sound, Music music, float level);

void sound_play_cue(Sound *sound, UiCue cue);

void sound_end_frame(Sound *sound, float seconds);

// ---- Listeners
// Each player is a listener, and a sound is heard from the nearest of them.

enum { MAX_LISTENERS = 2 };

typedef struct Listener {
    Transform pose; // The camera's.
    Vec3 velocity;  // m/s
    int craft;      // Whose announcements it hears.
} Listener;

typedef struct Listeners {
    Listener items[MAX_LISTENERS];
    int count;
    bool is_backdrop; // Behind a menu: quieter, and with no announcements or music of its own.
} Listeners;

// ---- The sound of a match
// It comes from the frames alone: live, in a demo or in a replay.
//
// It goes by the frames' own time. Where that stands still, as in a pause, the engines rest. Where
// it leaps, as in a seek or a restart, whatever happened on the way is not heard.

enum { MAX_UNHEARD_EVENTS = 128, MAX_KNOWN_SHOTS = 128 };

// Zeroed, it is ready for an arena.
typedef struct MatchSound {
    Music music;
    GameEvent waiting[MAX_UNHEARD_EVENTS]; // Since the last picture.
    int waiting_count;
    Handle shots[MAX_KNOWN_SHOTS]; // In flight at the last tick.
    int shot_count;
    bool has_played;
    float time;              // s, of the last picture
    float spools[MAX_CRAFT]; // The thrust that is heard.
} MatchSound;

// After each tick.
void match_sound_notice(MatchSound *match, const GameFrame *frame);

// With each picture, before sound_end_frame.
void match_sound_play(MatchSound *match, Sound *sound, const Listeners *listeners,
                      const GameFrame *frame);

// The sound of a match, from its frames alone: live, in a demo or in a replay.
//
// It goes by the frames' own time. Where that stands still, as in a pause, the engines rest. Where
// it leaps, as in a seek or a restart, whatever happened on the way is not heard.
#pragma once

#include "game/frame.h"
#include "view/sound/hearing.h"

enum { MOST_WAITING_EVENTS = 128, MOST_KNOWN_SHOTS = 128 };

// Zeroed, it is ready.
typedef struct MatchSound {
    GameEvent waiting[MOST_WAITING_EVENTS]; // Since the last picture.
    int waiting_count;
    Handle shots[MOST_KNOWN_SHOTS]; // In flight at the last tick.
    int shot_count;
    bool has_played;
    float time;               // s, of the last picture
    float spools[MOST_CRAFT]; // The thrust that is heard.
} MatchSound;

// After each tick.
void match_sound_notice(MatchSound *match, const GameFrame *frame);

// With each picture, before sound_end_frame.
void match_sound_play(MatchSound *match, Sound *sound, const Hearing *hearing,
                      const GameFrame *frame);

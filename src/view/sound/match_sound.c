#include "view/sound/match_sound.h"

#include "game/match.h"
#include "view/sound/event_sounds.h"
#include "view/sound/steady_sounds.h"

#define LONGEST_STEP 1.0F // s between two pictures; more is a leap.
#define PAUSED_MUSIC_LEVEL 0.45F

static void keep_for_next_picture(MatchSound *match, GameEvent event) {
    if (match->waiting_count < MOST_WAITING_EVENTS) {
        match->waiting[match->waiting_count++] = event;
    }
}

static bool was_in_flight(const MatchSound *match, Handle shot) {
    for (int i = 0; i < match->shot_count; i++) {
        if (handle_equal(match->shots[i], shot)) {
            return true;
        }
    }
    return false;
}

// An enemy fires with no event, so a new shot that no craft has fired is given one.
static void notice_shots(MatchSound *match, const GameFrame *frame, bool a_craft_fired) {
    Handle shots[MOST_KNOWN_SHOTS];
    int count = 0;
    for (int i = 0; i < frame->objects.count && count < MOST_KNOWN_SHOTS; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        if (object->kind != OBJECT_PROJECTILE) {
            continue;
        }
        shots[count++] = object->id;
        if (!a_craft_fired && !was_in_flight(match, object->id)) {
            keep_for_next_picture(match, (GameEvent){EVENT_ITEM_USED, NO_CRAFT, NO_CRAFT,
                                                     object->pose.position,
                                                     .value = (float)object->variant});
        }
    }
    COPY_ITEMS(match->shots, shots, count);
    match->shot_count = count;
}

void match_sound_notice(MatchSound *match, const GameFrame *frame) {
    bool a_craft_fired = false;
    for (int i = 0; i < frame->events.count; i++) {
        keep_for_next_picture(match, frame->events.items[i]);
        a_craft_fired = a_craft_fired || frame->events.items[i].kind == EVENT_ITEM_USED;
    }
    notice_shots(match, frame, a_craft_fired);
}

// The race's music starts with the start signal, and the menus' returns for the results.
static void choose_music(Sound *sound, const GameFrame *frame, bool is_paused) {
    if (frame->phase == PHASE_OVER) {
        sound_play_music(sound, MUSIC_MENU, 1);
    } else if (frame->phase == PHASE_COUNTDOWN) {
        sound_play_music(sound, MUSIC_RACE, 0);
    } else {
        sound_play_music(sound, MUSIC_RACE, is_paused ? PAUSED_MUSIC_LEVEL : 1);
    }
}

static void play_step(MatchSound *match, Sound *sound, const Hearing *hearing,
                      const GameFrame *frame, float step) {
    for (int i = 0; i < match->waiting_count && step < LONGEST_STEP; i++) {
        event_sound_play(sound, hearing, frame, &match->waiting[i]);
    }
    for (int id = 0; id < frame->craft.count; id++) {
        float thrust = ramp(frame->craft.items[id].command.thrust, 0, 1);
        match->spools[id] = engine_spool(match->spools[id], thrust, step);
    }
    if (step > 0 && frame->phase != PHASE_OVER) {
        steady_sounds_play(sound, hearing, frame, match->spools);
    }
}

void match_sound_play(MatchSound *match, Sound *sound, const Hearing *hearing,
                      const GameFrame *frame) {
    const float countdown_start = -(float)COUNTDOWN_TICKS / TICKS_PER_SECOND;
    float step = frame->time - (match->has_played ? match->time : countdown_start);
    if (sound->audio != NULL && step >= 0) {
        play_step(match, sound, hearing, frame, step);
    }
    if (!hearing->is_backdrop) {
        choose_music(sound, frame, step == 0);
    }
    // The first picture may come before the device opens; the countdown's first call waits for it.
    bool events_wait = sound->audio == NULL && !match->has_played && step < LONGEST_STEP;
    match->waiting_count = events_wait ? match->waiting_count : 0;
    match->has_played = true;
    match->time = frame->time;
}

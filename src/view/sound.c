#include "view/sound.h"

#include "game/match.h"

// ---- Sound

Sound sound_create(Audio *audio) {
    return (Sound){audio, audio != NULL ? bank_create(audio) : NULL};
}

void sound_free(Sound *sound) {
    bank_destroy(sound->bank);
    audio_close(sound->audio);
    *sound = (Sound){0};
}

// The gain for a slider's setting.
// Loudness grows about as amplitude^0.6, so this makes half the setting seem half as loud:
//     gain = (per cent / 100)^(1 / 0.6).
static float sound_gain_of_volume(float per_cent) {
    const float loudness_exponent = 0.6F;
    return powf(ramp(per_cent, 0, 100), 1 / loudness_exponent);
}

void sound_set_volumes(Sound *sound, Volumes volumes) {
    if (sound->audio != NULL) {
        float master = sound_gain_of_volume(volumes.master);
        audio_set_volume(sound->audio, BUS_EFFECTS, master * sound_gain_of_volume(volumes.effects));
        audio_set_volume(sound->audio, BUS_MUSIC, master * sound_gain_of_volume(volumes.music));
    }
}

void sound_play_music(Sound *sound, Music music, float level) {
    sound->music = music;
    sound->music_level = level;
    sound->wants_music = true;
}

void sound_play_cue(Sound *sound, UiCue cue) {
    static const Effect CUE_EFFECTS[] = {[UI_CUE_NONE] = EFFECT_NONE,
                                         [UI_CUE_MOVE] = EFFECT_MENU_MOVE,
                                         [UI_CUE_CHOOSE] = EFFECT_MENU_CHOOSE,
                                         [UI_CUE_BACK] = EFFECT_MENU_BACK};
    if (sound->audio != NULL) {
        audio_play(sound->audio, bank_effect(sound->bank, CUE_EFFECTS[cue]));
    }
}

void sound_end_frame(Sound *sound, float seconds) {
    if (sound->audio == NULL) {
        return;
    }
    Emission music = sound->wants_music ? bank_music(sound->bank, sound->music) : (Emission){0};
    music.gain *= sound->music_level;
    if (music.gain > 0) {
        audio_sustain(sound->audio, 0, music);
    }
    sound->wants_music = false;
    audio_end_frame(sound->audio, seconds);
}

// ---- Listeners

#define BACKDROP_GAIN 0.25F

// m/s. A missile that came on at nearly the speed of sound would be shifted without limit.
#define FASTEST_HEARD (SPEED_OF_SOUND / 2)

static const Listener *nearest_listener(const Listeners *listeners, Vec3 position) {
    const Listener *nearest = &listeners->items[0];
    for (const Listener *listener = nearest + 1; listener < listeners->items + listeners->count;
         listener++) {
        if (vec3_distance(listener->pose.position, position) <
            vec3_distance(nearest->pose.position, position)) {
            nearest = listener;
        }
    }
    return nearest;
}

// In the listener's frame only the source moves. Coming on at v, it is heard at  f c / (c - v).
Emission listeners_receive(const Listeners *listeners, Emission emission) {
    const Listener *listener = nearest_listener(listeners, emission.position);
    Vec3 velocity = vec3_limit(vec3_sub(emission.velocity, listener->velocity), FASTEST_HEARD);
    emission.position = transform_to_local(listener->pose, emission.position);
    emission.velocity = quat_unrotate(listener->pose.rotation, velocity);
    emission.gain *= listeners->is_backdrop ? BACKDROP_GAIN : 1;
    return emission;
}

bool listeners_follow(const Listeners *listeners, int craft) {
    for (int i = 0; i < listeners->count; i++) {
        if (listeners->items[i].craft == craft) {
            return true;
        }
    }
    return false;
}

// ---- Match sound

#define LONGEST_STEP 1.0F // s between two pictures; more is a leap.
#define PAUSED_MUSIC_LEVEL 0.45F

static void keep_for_next_picture(MatchSound *match, GameEvent event) {
    if (match->waiting_count < MAX_UNHEARD_EVENTS) {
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
    Handle shots[MAX_KNOWN_SHOTS];
    int count = 0;
    for (int i = 0; i < frame->objects.count && count < MAX_KNOWN_SHOTS; i++) {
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

static void play_step(MatchSound *match, Sound *sound, const Listeners *listeners,
                      const GameFrame *frame, float step) {
    for (int i = 0; i < match->waiting_count && step < LONGEST_STEP; i++) {
        event_sound_play(sound, listeners, frame, &match->waiting[i]);
    }
    for (int id = 0; id < frame->craft.count; id++) {
        float thrust = ramp(frame->craft.items[id].command.thrust, 0, 1);
        match->spools[id] = engine_spool(match->spools[id], thrust, step);
    }
    if (step > 0 && frame->phase != PHASE_OVER) {
        steady_sounds_play(sound, listeners, frame, match->spools);
    }
}

void match_sound_play(MatchSound *match, Sound *sound, const Listeners *listeners,
                      const GameFrame *frame) {
    const float countdown_start = -(float)COUNTDOWN_TICKS / TICKS_PER_SECOND;
    float step = frame->time - (match->has_played ? match->time : countdown_start);
    if (sound->audio != NULL && step >= 0) {
        play_step(match, sound, listeners, frame, step);
    }
    if (!listeners->is_backdrop) {
        choose_music(sound, frame, step == 0);
    }
    // The first picture may come before the device opens; the countdown's first call waits for it.
    bool events_wait = sound->audio == NULL && !match->has_played && step < LONGEST_STEP;
    match->waiting_count = events_wait ? match->waiting_count : 0;
    match->has_played = true;
    match->time = frame->time;
}

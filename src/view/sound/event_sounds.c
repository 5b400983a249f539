#include "view/sound/event_sounds.h"

#include "base/random.h"
#include "game/arena/arena_kinds.h"

#define SOFTEST_IMPACT 0.5F  // m/s
#define CRASH_SPEED 9.0F     // m/s, from which metal is heard to tear
#define HARDEST_IMPACT 20.0F // m/s
#define USUAL_BLAST 6.0F     // m of radius
#define PITCH_SPREAD 0.05F   // Keeps a burst of shots from sounding like one sample.
#define LOW_HULL 0.3F

// An effect, with factors on its usual gain and pitch.
typedef struct Cue {
    Effect effect;
    float gain, pitch;
} Cue;

static const Effect ITEM_EFFECTS[ITEM_KINDS] = {
    [ITEM_GUN] = EFFECT_GUN,       [ITEM_MISSILE] = EFFECT_MISSILE, [ITEM_MINE] = EFFECT_MINE,
    [ITEM_SHIELD] = EFFECT_SHIELD, [ITEM_TURBO] = EFFECT_TURBO,     [ITEM_REPAIR] = EFFECT_REPAIR,
};

// The events that always sound the same.
static const Effect PLAIN_EFFECTS[] = {
    [EVENT_BUMPED] = EFFECT_BUMPER,
    [EVENT_BOOSTED] = EFFECT_PAD,
    [EVENT_PICKED_UP] = EFFECT_PICK_UP,
    [EVENT_SHOT_LANDED] = EFFECT_RICOCHET,
    [EVENT_HIT] = EFFECT_HIT,
    [EVENT_CRATE_BROKEN] = EFFECT_CRATE,
    [EVENT_WRECKED] = EFFECT_WRECK,
    [EVENT_REVIVED] = EFFECT_RETURN,
    [EVENT_RESCUED] = EFFECT_RETURN,
    [EVENT_FINISHED] = EFFECT_FINISH,
    [EVENT_WAVE] = EFFECT_WAVE,
    [EVENT_WAVE_CLEARED] = EFFECT_FINISH,
    [EVENT_ENEMY_DESTROYED] = EFFECT_SCORE,
    [EVENT_REPAIRED] = EFFECT_REPAIR,
    [EVENT_SUPPLIED] = EFFECT_PICK_UP,
    [EVENT_AILING] = EFFECT_WARNING,
    [EVENT_WEAPON_WORN] = EFFECT_WARNING,
    [EVENT_PERK] = EFFECT_PERK,
};

// A fixed share of the energy, m v^2 / 2, becomes sound, and a sound's energy goes as the square of
// its amplitude. So the amplitude is in proportion to v.
float impact_loudness(float closing_speed) {
    return closing_speed < SOFTEST_IMPACT ? 0 : ramp(closing_speed, 0, HARDEST_IMPACT);
}

// A replay's file may hold any number where a table's index should be.
static Effect look_up(const Effect *table, int count, float index) {
    return index >= 0 && index < (float)count ? table[(int)index] : EFFECT_NONE;
}

// NULL if the event happened to none.
static const CraftFrame *craft_of(const GameFrame *frame, const GameEvent *event) {
    bool exists = event->craft >= 0 && event->craft < frame->craft.count;
    return exists ? &frame->craft.items[event->craft] : NULL;
}

// The finish has a call of its own.
static Effect lap_effect(const GameFrame *frame, const CraftFrame *craft) {
    if (craft == NULL || craft->race.finished) {
        return EFFECT_NONE;
    }
    return craft->race.lap == frame->laps ? EFFECT_LAST_LAP : EFFECT_LAP;
}

static Effect effect_of(const GameFrame *frame, const GameEvent *event) {
    switch (event->kind) {
    case EVENT_COUNTDOWN:
        return event->value > 0 ? EFFECT_COUNT : EFFECT_GO;
    case EVENT_IMPACT:
        return event->value < CRASH_SPEED ? EFFECT_KNOCK : EFFECT_CRASH;
    case EVENT_EXPLOSION:
        return EFFECT_EXPLOSION;
    case EVENT_ITEM_USED:
        return look_up(ITEM_EFFECTS, ITEM_KINDS, event->value);
    case EVENT_SECTOR:
        return event->other < SECTORS_PER_LAP - 1 ? EFFECT_SECTOR : EFFECT_NONE;
    case EVENT_LAP:
        return lap_effect(frame, craft_of(frame, event));
    default:
        return look_up(PLAIN_EFFECTS, COUNT_OF(PLAIN_EFFECTS), (float)event->kind);
    }
}

static Cue cue_of(const GameFrame *frame, const GameEvent *event) {
    Cue cue = {effect_of(frame, event), 1, 1};
    if (event->kind == EVENT_IMPACT) {
        // Two craft each tell of the same collision.
        cue.gain = event->other > event->craft ? 0 : impact_loudness(event->value);
    } else if (event->kind == EVENT_EXPLOSION) {
        float size = sqrtf(clamp_float(event->value / USUAL_BLAST, 0.3F, 1.5F));
        cue = (Cue){cue.effect, min_float(size, 1), 1 / size};
    }
    return cue;
}

// Calls are for the players to whom they happen, or for all if they happen to nobody.
static void call(Sound *sound, const Hearing *hearing, int craft, Emission emission) {
    if (!hearing->is_backdrop && (craft == NO_CRAFT || hearing_follows(hearing, craft))) {
        audio_play(sound->audio, emission);
    }
}

// It is over too soon to be followed, so it keeps its bearing and has no Doppler shift.
static void play_at(Sound *sound, const Hearing *hearing, Vec3 position, Emission emission) {
    emission.position = position;
    emission = hearing_receive(hearing, emission);
    emission.velocity = VEC3_ZERO;
    if (emission_heard_gain(&emission) >= FAINTEST_GAIN) {
        audio_play(sound->audio, emission);
    }
}

void event_sound_play(Sound *sound, const Hearing *hearing, const GameFrame *frame,
                      const GameEvent *event) {
    Cue cue = cue_of(frame, event);
    Emission emission = bank_effect(sound->bank, cue.effect);
    if (emission.reach == 0) {
        call(sound, hearing, event->craft, emission);
        return;
    }
    Random random = random_seeded((uint64_t)frame->tick * MOST_CRAFT + (uint64_t)event->craft);
    emission.gain *= cue.gain;
    emission.pitch = cue.pitch * random_between(&random, 1 - PITCH_SPREAD, 1 + PITCH_SPREAD);
    play_at(sound, hearing, event->position, emission);

    const CraftFrame *craft = craft_of(frame, event);
    if (event->kind == EVENT_HIT && craft != NULL && craft->hull > 0 && craft->hull < LOW_HULL) {
        call(sound, hearing, event->craft, bank_effect(sound->bank, EFFECT_WARNING));
    }
}

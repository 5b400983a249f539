// What each event sounds like, and the loops that a frame calls for.
#include "base/random.h"
#include "game/arena/arena_kinds.h"
#include "view/sound.h"

// ---- Event sounds

#define SOFTEST_IMPACT 0.5F  // m/s
#define CRASH_SPEED 9.0F     // m/s, from which metal is heard to tear
#define HARDEST_IMPACT 20.0F // m/s
#define DEFAULT_BLAST 6.0F   // m of radius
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

// The gain, from 0 to 1, of a collision at this closing speed in m/s.
// A fixed share of the energy, m v^2 / 2, becomes sound, and a sound's energy goes as the square of
// its amplitude. So the amplitude is in proportion to v.
static float impact_loudness(float closing_speed) {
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
        float size = sqrtf(clamp_float(event->value / DEFAULT_BLAST, 0.3F, 1.5F));
        cue = (Cue){cue.effect, min_float(size, 1), 1 / size};
    }
    return cue;
}

// Calls are for the players to whom they happen, or for all if they happen to nobody.
static void call(Sound *sound, const Listeners *listeners, int craft, Emission emission) {
    if (!listeners->is_backdrop && (craft == NO_CRAFT || listeners_follow(listeners, craft))) {
        audio_play(sound->audio, emission);
    }
}

// It is over too soon to be followed, so it keeps its bearing and has no Doppler shift.
static void play_at(Sound *sound, const Listeners *listeners, Vec3 position, Emission emission) {
    emission.position = position;
    emission = listeners_receive(listeners, emission);
    emission.velocity = VEC3_ZERO;
    if (emission_heard_gain(&emission) >= FAINTEST_GAIN) {
        audio_play(sound->audio, emission);
    }
}

void event_sound_play(Sound *sound, const Listeners *listeners, const GameFrame *frame,
                      const GameEvent *event) {
    Cue cue = cue_of(frame, event);
    Emission emission = bank_effect(sound->bank, cue.effect);
    if (emission.reach == 0) {
        call(sound, listeners, event->craft, emission);
        return;
    }
    Random random = random_seeded((uint64_t)frame->tick * MAX_CRAFT + (uint64_t)event->craft);
    emission.gain *= cue.gain;
    emission.pitch = cue.pitch * random_between(&random, 1 - PITCH_SPREAD, 1 + PITCH_SPREAD);
    play_at(sound, listeners, event->position, emission);

    const CraftFrame *craft = craft_of(frame, event);
    if (event->kind == EVENT_HIT && craft != NULL && craft->hull > 0 && craft->hull < LOW_HULL) {
        call(sound, listeners, event->craft, bank_effect(sound->bank, EFFECT_WARNING));
    }
}

// ---- Steady sounds

#define TOP_SPEED 70.0F // m/s
#define PITCH_BY_THRUST 0.4F
#define PITCH_BY_SPEED 0.8F
#define PITCH_BY_SURGE 0.2F
#define SPOOL_TIME 0.2F // s
#define IDLE_GAIN 0.5F
#define RIVAL_GAIN 0.7F // So that a player can tell their own engine in a pack.
#define RIVAL_DETUNE 0.012F
#define LOUDEST_SCRAPE 40.0F // m/s
#define ALERT_PITCH 1.25F
#define DEFAULT_ENEMY_SIZE 2.0F // m

// Half the loop voices, which leaves room for the music and for loops that are fading out.
enum { MAX_STEADY_SOUNDS = 16 };

typedef struct Steady {
    int owner;
    Emission emission; // As the nearest listener has it.
    float heard_gain;
} Steady;

// The loudest so far, the loudest first.
typedef struct Choir {
    const Bank *bank;
    const Listeners *listeners;
    Steady members[MAX_STEADY_SOUNDS + 1];
    int count;
} Choir;

// Whatever is making loops.
typedef struct Emitter {
    int owner;
    Vec3 position; // m
    Vec3 velocity; // m/s
} Emitter;

// The factor on an engine's frequency: 1 when it idles at rest. Thrust is from 0 to 1, as is surge,
// and the speed is in m/s.
// pitch = 1 + 0.4 thrust + 0.8 speed / top speed + 0.2 surge
static float engine_pitch(float thrust, float speed, float surge) {
    return 1 + PITCH_BY_THRUST * thrust + PITCH_BY_SPEED * speed / TOP_SPEED +
           PITCH_BY_SURGE * surge;
}

// A first-order lag:  heard' = (thrust - heard) / T.
float engine_spool(float heard, float thrust, float seconds) {
    return lerp(thrust, heard, expf(-seconds / SPOOL_TIME));
}

// One step of an insertion sort; whoever falls off the end is not heard.
static void offer(Choir *choir, Emitter emitter, SoundLoop loop, float gain, float pitch) {
    Emission emission = bank_loop(choir->bank, loop);
    emission.gain *= gain;
    emission.pitch = pitch;
    emission.position = emitter.position;
    emission.velocity = emitter.velocity;
    emission = listeners_receive(choir->listeners, emission);
    Steady steady = {emitter.owner, emission, emission_heard_gain(&emission)};
    if (steady.heard_gain >= FAINTEST_GAIN) {
        int at = choir->count;
        for (; at > 0 && choir->members[at - 1].heard_gain < steady.heard_gain; at--) {
            choir->members[at] = choir->members[at - 1];
        }
        choir->members[at] = steady;
        choir->count = min_int(choir->count + 1, MAX_STEADY_SOUNDS);
    }
}

// Rivals are each a little out of tune, or two of one model would sound like one.
static void offer_engine(Choir *choir, Emitter emitter, const CraftFrame *craft, float spool) {
    float pitch = engine_pitch(spool, vec3_length(craft->velocity), craft->surge);
    float gain = lerp(IDLE_GAIN, 1, spool);
    if (!listeners_follow(choir->listeners, emitter.owner)) {
        pitch *= 1 + RIVAL_DETUNE * ((float)(emitter.owner % 6) - 2.5F);
        gain *= RIVAL_GAIN;
    }
    SoundLoop loop = (SoundLoop)(LOOP_ENGINE + wrap_int(craft->variant, CRAFT_VARIANTS));
    offer(choir, emitter, loop, craft->hull > 0 ? gain : 0, pitch);
}

static void offer_craft(Choir *choir, int id, const CraftFrame *craft, float spool) {
    Emitter emitter = {id, craft->pose.position, craft->velocity};
    const Command *command = &craft->command;
    float pace = ramp(vec3_length(craft->velocity), 0, TOP_SPEED);
    float braking = command->left_air_brake || command->right_air_brake ? 1 : command->brake;
    offer_engine(choir, emitter, craft, spool);
    offer(choir, emitter, LOOP_BOOST, craft->surge, lerp(0.8F, 1.3F, pace));
    offer(choir, emitter, LOOP_AIR_BRAKE, braking * pace, lerp(0.6F, 1, pace));
    offer(choir, emitter, LOOP_SHIELD, ramp(craft->shield, 0, 1), 1);
    if (listeners_follow(choir->listeners, id) && !choir->listeners->is_backdrop) {
        offer(choir, emitter, LOOP_RUSH, square(pace), lerp(0.7F, 1.4F, pace) + craft->slipstream);
    }
    float scrape = ramp(craft->scrape, 0, LOUDEST_SCRAPE);
    emitter.position = craft->scrape_point;
    offer(choir, emitter, LOOP_SCRAPE, sqrtf(scrape), lerp(0.6F, 1.1F, scrape));
}

// A bigger enemy hums lower, one that has seen a craft higher, and its wind-up rises to the blow.
static void offer_object(Choir *choir, const ObjectFrame *object) {
    Emitter emitter = {object->id.index, object->pose.position, object->velocity};
    if (object->kind == OBJECT_PROJECTILE) {
        offer(choir, emitter, object->variant == ITEM_MISSILE ? LOOP_MISSILE : LOOP_BOLT, 1, 1);
    } else if (object->kind == OBJECT_ENEMY) {
        float pitch = clamp_float(DEFAULT_ENEMY_SIZE / object->size.x, 0.4F, 2);
        bool is_alert = (object->variant & MARK_ALERT) != 0;
        offer(choir, emitter, LOOP_ENEMY, 1, is_alert ? pitch * ALERT_PITCH : pitch);
        offer(choir, emitter, LOOP_WIND_UP, object->pulse, 1 + object->pulse);
    }
}

void steady_sounds_play(Sound *sound, const Listeners *listeners, const GameFrame *frame,
                        const float *spools) {
    Choir choir = {sound->bank, listeners};
    for (int id = 0; id < frame->craft.count; id++) {
        if (!frame->craft.items[id].absent) {
            offer_craft(&choir, id, &frame->craft.items[id], spools[id]);
        }
    }
    for (int i = 0; i < frame->objects.count; i++) {
        offer_object(&choir, &frame->objects.items[i]);
    }
    for (int i = 0; i < choir.count; i++) {
        audio_sustain(sound->audio, choir.members[i].owner, choir.members[i].emission);
    }
}

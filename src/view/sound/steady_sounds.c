#include "view/sound/steady_sounds.h"

#include "game/arena/arena_kinds.h"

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
#define USUAL_ENEMY_SIZE 2.0F // m

// Half the loop voices, which leaves room for the music and for loops that are fading out.
enum { MOST_STEADY_SOUNDS = 16 };

typedef struct Steady {
    int owner;
    Emission emission; // As the nearest ear has it.
    float heard_gain;
} Steady;

// The loudest so far, the loudest first.
typedef struct Choir {
    const Bank *bank;
    const Hearing *hearing;
    Steady members[MOST_STEADY_SOUNDS + 1];
    int count;
} Choir;

// Whatever is making loops.
typedef struct Emitter {
    int owner;
    Vec3 position; // m
    Vec3 velocity; // m/s
} Emitter;

// pitch = 1 + 0.4 thrust + 0.8 speed / top speed + 0.2 surge
float engine_pitch(float thrust, float speed, float surge) {
    return 1 + PITCH_BY_THRUST * thrust + PITCH_BY_SPEED * speed / TOP_SPEED +
           PITCH_BY_SURGE * surge;
}

// A first-order lag:  heard' = (thrust - heard) / T.
float engine_spool(float heard, float thrust, float seconds) {
    return lerp(thrust, heard, expf(-seconds / SPOOL_TIME));
}

// One step of an insertion sort; whoever falls off the end is not heard.
static void offer(Choir *choir, Emitter emitter, Loop loop, float gain, float pitch) {
    Emission emission = bank_loop(choir->bank, loop);
    emission.gain *= gain;
    emission.pitch = pitch;
    emission.position = emitter.position;
    emission.velocity = emitter.velocity;
    emission = hearing_receive(choir->hearing, emission);
    Steady steady = {emitter.owner, emission, emission_heard_gain(&emission)};
    if (steady.heard_gain >= FAINTEST_GAIN) {
        int at = choir->count;
        for (; at > 0 && choir->members[at - 1].heard_gain < steady.heard_gain; at--) {
            choir->members[at] = choir->members[at - 1];
        }
        choir->members[at] = steady;
        choir->count = min_int(choir->count + 1, MOST_STEADY_SOUNDS);
    }
}

// Rivals are each a little out of tune, or two of one model would sound like one.
static void offer_engine(Choir *choir, Emitter emitter, const CraftFrame *craft, float spool) {
    float pitch = engine_pitch(spool, vec3_length(craft->velocity), craft->surge);
    float gain = lerp(IDLE_GAIN, 1, spool);
    if (!hearing_follows(choir->hearing, emitter.owner)) {
        pitch *= 1 + RIVAL_DETUNE * ((float)(emitter.owner % 6) - 2.5F);
        gain *= RIVAL_GAIN;
    }
    Loop loop = (Loop)(LOOP_ENGINE + wrap_int(craft->variant, CRAFT_VARIANTS));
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
    if (hearing_follows(choir->hearing, id) && !choir->hearing->is_backdrop) {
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
        float pitch = clamp_float(USUAL_ENEMY_SIZE / object->size.x, 0.4F, 2);
        bool is_alert = (object->variant & MARK_ALERT) != 0;
        offer(choir, emitter, LOOP_ENEMY, 1, is_alert ? pitch * ALERT_PITCH : pitch);
        offer(choir, emitter, LOOP_WIND_UP, object->pulse, 1 + object->pulse);
    }
}

void steady_sounds_play(Sound *sound, const Hearing *hearing, const GameFrame *frame,
                        const float *spools) {
    Choir choir = {sound->bank, hearing};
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

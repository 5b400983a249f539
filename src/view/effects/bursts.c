#include "view/effects/bursts.h"

#include "base/random.h"
#include "view/things/object_look.h"

#define SMOKING_HULL 0.35F   // A craft smokes once its hull is weaker than this.
#define GENTLEST_SCRAPE 4.0F // m/s
#define WRECK_RADIUS 4.5F    // m
#define CRATE_RADIUS 1.6F    // m

static const Colour SPARK_COLOUR = {1, 0.62F, 0.18F, 1};
static const Colour FIRE_COLOUR = {1, 0.72F, 0.3F, 1};
static const Colour SOOT_COLOUR = {0.1F, 0.09F, 0.1F, 0.6F};
static const Colour VAPOUR_COLOUR = {0.7F, 0.7F, 0.76F, 0.35F};
static const Colour RESCUE_COLOUR = {0.6F, 0.9F, 1, 1};

// Where particles come from.
typedef struct Source {
    Particles *particles;
    Random random;
    float time;    // s
    Vec3 position; // m
    Vec3 velocity; // m/s
} Source;

// Copies of a particle, thrown every way at up to `speed`, each with a life of its own.
static void scatter(Source *source, int count, float speed, Particle model) {
    for (int i = 0; i < count; i++) {
        Particle particle = model;
        particle.born = source->time;
        particle.position = source->position;
        particle.velocity = vec3_add(source->velocity, random_in_ball(&source->random, speed));
        particle.lifetime *= random_between(&source->random, 0.6F, 1);
        particles_add(source->particles, particle);
    }
}

static void sparks(Source *source, int count, float speed, Colour colour) {
    scatter(source, count, speed,
            (Particle){PARTICLE_SPARK, .lifetime = 0.6F, .size = 0.08F, .colour = colour});
}

static void flash(Source *source, float radius) {
    scatter(source, 1, 0,
            (Particle){PARTICLE_FIRE, .lifetime = 0.16F, .size = radius, .colour = FIRE_COLOUR});
}

static void ring(Source *source, float radius, Colour colour) {
    scatter(source, 1, 0,
            (Particle){PARTICLE_RING, .lifetime = 0.45F, .size = radius, .colour = colour});
}

static void smoke(Source *source, int count, float radius, Colour colour) {
    scatter(source, count, 2 * radius,
            (Particle){PARTICLE_SMOKE, .lifetime = 1.1F, .size = radius, .colour = colour});
}

static void explode(Source *source, float radius) {
    smoke(source, 5, 0.55F * radius, SOOT_COLOUR);
    scatter(
        source, 12, 3.4F * radius,
        (Particle){PARTICLE_FIRE, .lifetime = 0.7F, .size = 0.5F * radius, .colour = FIRE_COLOUR});
    ring(source, 1.8F * radius, FIRE_COLOUR);
    sparks(source, 40, 7 * radius, SPARK_COLOUR);
}

static void show_event(Source *source, const GameEvent *event) {
    switch (event->kind) {
    case EVENT_IMPACT:
        sparks(source, (int)clamp_float(2 * event->value, 4, 40), 9, SPARK_COLOUR);
        flash(source, clamp_float(0.15F * event->value, 0.5F, 1.6F));
        break;
    case EVENT_HIT:
    case EVENT_SHOT_LANDED:
        sparks(source, 14, 12, SPARK_COLOUR);
        flash(source, 1.4F);
        break;
    case EVENT_BUMPED:
        ring(source, 2.5F, BUMPER_COLOUR);
        sparks(source, 16, 10, BUMPER_COLOUR);
        break;
    case EVENT_BOOSTED:
        sparks(source, 18, 6, PAD_COLOUR);
        break;
    case EVENT_PICKED_UP:
        sparks(source, 18, 8, PICK_UP_COLOUR);
        break;
    case EVENT_CRATE_BROKEN:
        explode(source, CRATE_RADIUS);
        break;
    case EVENT_EXPLOSION:
        explode(source, clamp_float(event->value, CRATE_RADIUS, WRECK_RADIUS));
        break;
    case EVENT_WRECKED:
        explode(source, WRECK_RADIUS);
        break;
    case EVENT_REVIVED:
    case EVENT_RESCUED:
        ring(source, 2.5F, RESCUE_COLOUR);
        break;
    default:
        break;
    }
}

// What happens to a craft travels on with it at first; a blast stays where it went off.
static Vec3 velocity_of_event(const GameFrame *frame, const GameEvent *event) {
    bool on_craft = event->craft >= 0 && event->craft < frame->craft.count &&
                    event->kind != EVENT_EXPLOSION && event->kind != EVENT_CRATE_BROKEN;
    return on_craft ? frame->craft.items[event->craft].velocity : VEC3_ZERO;
}

static void show_craft(Source *source, const CraftFrame *craft, int tick) {
    if (craft->scrape > GENTLEST_SCRAPE) {
        source->position = craft->scrape_point;
        source->velocity = vec3_add(vec3_scale(craft->velocity, 0.88F), (Vec3){0, 2, 0});
        sparks(source, 2, 5, SPARK_COLOUR);
        if (tick % 6 == 0) {
            flash(source, 0.6F);
        }
    }
    if (craft->hull < SMOKING_HULL && tick % 8 == 0) {
        source->position = transform_to_world(craft->pose, (Vec3){0, 0.3F, 1});
        source->velocity = vec3_add(vec3_scale(craft->velocity, 0.8F), (Vec3){0, 3, 0});
        smoke(source, 1, 0.8F, SOOT_COLOUR);
        sparks(source, 1, 4, SPARK_COLOUR);
    }
}

void bursts_from_frame(Particles *particles, const GameFrame *frame) {
    Source source = {particles, random_seeded((uint64_t)frame->tick), frame->time};
    for (int i = 0; i < frame->events.count; i++) {
        source.position = frame->events.items[i].position;
        source.velocity = velocity_of_event(frame, &frame->events.items[i]);
        show_event(&source, &frame->events.items[i]);
    }
    for (int i = 0; i < frame->craft.count; i++) {
        if (!frame->craft.items[i].absent) {
            show_craft(&source, &frame->craft.items[i], frame->tick);
        }
    }
    source.velocity = VEC3_ZERO;
    for (int i = 0; i < frame->objects.count && frame->tick % 2 == 0; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        if (object->kind == OBJECT_PROJECTILE && object->variant == ITEM_MISSILE) {
            source.position = object->pose.position;
            smoke(&source, 1, 0.7F, VAPOUR_COLOUR);
        }
    }
}

// Visual effects: a particle system (Reeves, "Particle Systems", 1983), dust and engine trails.
#include "view/effects.h"

#include "base/random.h"
#include "game/clock.h"

// ---- Particles

#define DRAG 1.6F // 1/s
#define PULL_IN_RADII 3.0F
#define STREAK_TIME 0.014F // s of its path that a spark shows

static const Colour EMBER = {0.9F, 0.16F, 0.03F, 1};

static void particles_add(Particles *particles, EffectParticle particle) {
    particles->items[particles->next] = particle;
    particles->next = (particles->next + 1) % MAX_PARTICLES;
}

Vec3 particle_position(const EffectParticle *particle, float age) {
    Vec3 terminal = {0, particle->kind == PARTICLE_SPARK ? -STANDARD_GRAVITY / DRAG : 0, 0};
    float coasted = (1 - expf(-DRAG * age)) / DRAG;
    Vec3 position = vec3_add_scaled(particle->position, terminal, age);
    return vec3_add_scaled(position, vec3_sub(particle->velocity, terminal), coasted);
}

static void draw_spark(Renderer *renderer, const EffectParticle *spark, float age, float left) {
    Vec3 head = particle_position(spark, age);
    Vec3 tail = particle_position(spark, age - STREAK_TIME);
    // Close to the eye it narrows, and so stays a fine line.
    float distance = vec3_distance(head, renderer_camera(renderer)->pose.position);
    float half_width = spark->size * ramp(distance, 1, 9);
    Colour hot =
        colour_with_alpha(colour_lerp(spark->colour, WHITE, 0.7F * left), min_float(3 * left, 1));
    RibbonPoint streak[] = {{head, 0, hot},
                            {vec3_lerp(head, tail, 0.2F), half_width, hot},
                            {tail, 0, colour_with_alpha(spark->colour, left)}};
    renderer_ribbon(renderer, streak, COUNT_OF(streak));
}

// `left` is the fraction of its life that is still to come.
static Glow glow_of(const EffectParticle *particle, float left) {
    Colour colour = particle->colour;
    if (particle->kind == PARTICLE_FIRE) {
        Colour cooled = colour_lerp(EMBER, colour, left);
        return (Glow){colour_with_alpha(cooled, min_float(2 * left, 1)), .hardness = 0.3F};
    }
    colour.a *= left;
    return particle->kind == PARTICLE_SMOKE ? (Glow){colour, .opacity = 1, .hardness = 0.3F}
                                            : (Glow){colour, .hollow = 0.82F};
}

static void draw_puff(Renderer *renderer, const EffectParticle *puff, float age, float left) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    Vec3 centre = particle_position(puff, age);
    float distance = max_float(vec3_distance(centre, eye), SHORTEST_DIRECTION);
    float radius = puff->size * (1 - 0.75F * left * square(left));
    Glow glow = glow_of(puff, left);
    if (puff->kind == PARTICLE_RING) {
        renderer_disc(renderer, centre, radius, glow);
        return;
    }
    // One that filled the screen would blind the player, and be slow to draw.
    glow.colour.a *= ramp(distance, 1.5F * radius + 1, 3 * radius + 2);
    // Nearer and smaller, it looks the same, but the ground no longer cuts through it.
    float pull = min_float(PULL_IN_RADII * radius / distance, 0.5F);
    renderer_sprite(renderer, vec3_lerp(centre, eye, pull), radius * (1 - pull), glow);
}

void particles_draw(const Particles *particles, Renderer *renderer, float time) {
    for (int i = 0; i < MAX_PARTICLES; i++) {
        const EffectParticle *particle = &particles->items[i];
        float age = time - particle->born;
        if (age < 0 || age >= particle->lifetime) {
            continue;
        }
        float left = 1 - age / particle->lifetime;
        if (particle->kind == PARTICLE_SPARK) {
            draw_spark(renderer, particle, age, left);
        } else {
            draw_puff(renderer, particle, age, left);
        }
    }
}

// ---- Emitters

#define SMOKING_HULL 0.35F    // A craft smokes once its hull is weaker than this.
#define MIN_SCRAPE_SPEED 4.0F // m/s
#define WRECK_RADIUS 4.5F     // m
#define CRATE_RADIUS 1.6F     // m

static const Colour SPARK_COLOUR = {1, 0.62F, 0.18F, 1};
static const Colour FIRE_COLOUR = {1, 0.72F, 0.3F, 1};
static const Colour SOOT_COLOUR = {0.1F, 0.09F, 0.1F, 0.6F};
static const Colour VAPOUR_COLOUR = {0.7F, 0.7F, 0.76F, 0.35F};
static const Colour RESCUE_COLOUR = {0.6F, 0.9F, 1, 1};
static const Colour GRAZE_COLOUR = {1, 0.92F, 0.7F, 1};

static const Vec3 TAIL = {0, 0, 1.8F}; // m, in the craft's frame

// Where particles come from.
typedef struct ParticleEmitter {
    Particles *particles;
    Random random;
    float time;    // s
    Vec3 position; // m
    Vec3 velocity; // m/s
} ParticleEmitter;

// Copies of a particle, thrown every way at up to `speed`, each with a life of its own.
static void scatter(ParticleEmitter *emitter, int count, float speed, EffectParticle model) {
    for (int i = 0; i < count; i++) {
        EffectParticle particle = model;
        particle.born = emitter->time;
        particle.position = emitter->position;
        particle.velocity = vec3_add(emitter->velocity, random_in_ball(&emitter->random, speed));
        particle.lifetime *= random_between(&emitter->random, 0.6F, 1);
        particles_add(emitter->particles, particle);
    }
}

static void sparks(ParticleEmitter *emitter, int count, float speed, Colour colour) {
    scatter(emitter, count, speed,
            (EffectParticle){PARTICLE_SPARK, .lifetime = 0.6F, .size = 0.08F, .colour = colour});
}

// Fine and brief, for what goes on tick after tick.
static void glints(ParticleEmitter *emitter, int count, float speed, Colour colour) {
    scatter(emitter, count, speed,
            (EffectParticle){PARTICLE_SPARK, .lifetime = 0.3F, .size = 0.05F, .colour = colour});
}

static void jet(ParticleEmitter *emitter, int count, float radius, Colour colour) {
    scatter(emitter, count, 5,
            (EffectParticle){PARTICLE_FIRE, .lifetime = 0.25F, .size = radius, .colour = colour});
}

static void flash(ParticleEmitter *emitter, float radius) {
    scatter(
        emitter, 1, 0,
        (EffectParticle){PARTICLE_FIRE, .lifetime = 0.16F, .size = radius, .colour = FIRE_COLOUR});
}

static void ring(ParticleEmitter *emitter, float radius, Colour colour) {
    scatter(emitter, 1, 0,
            (EffectParticle){PARTICLE_RING, .lifetime = 0.45F, .size = radius, .colour = colour});
}

static void smoke(ParticleEmitter *emitter, int count, float radius, Colour colour) {
    scatter(emitter, count, 2 * radius,
            (EffectParticle){PARTICLE_SMOKE, .lifetime = 1.1F, .size = radius, .colour = colour});
}

static void explode(ParticleEmitter *emitter, float radius) {
    smoke(emitter, 5, 0.55F * radius, SOOT_COLOUR);
    scatter(emitter, 12, 3.4F * radius,
            (EffectParticle){PARTICLE_FIRE, .lifetime = 0.7F, .size = 0.5F * radius,
                             .colour = FIRE_COLOUR});
    ring(emitter, 1.8F * radius, FIRE_COLOUR);
    sparks(emitter, 40, 7 * radius, SPARK_COLOUR);
}

static void show_event(ParticleEmitter *emitter, const GameEvent *event) {
    switch (event->kind) {
    case EVENT_IMPACT:
        sparks(emitter, (int)clamp_float(2 * event->value, 4, 40), 9, SPARK_COLOUR);
        flash(emitter, clamp_float(0.15F * event->value, 0.5F, 1.6F));
        break;
    case EVENT_HIT:
    case EVENT_SHOT_LANDED:
        sparks(emitter, 14, 12, SPARK_COLOUR);
        flash(emitter, 1.4F);
        break;
    case EVENT_BUMPED:
        ring(emitter, 2.5F, BUMPER_COLOUR);
        sparks(emitter, 16, 10, BUMPER_COLOUR);
        break;
    case EVENT_BOOSTED:
        sparks(emitter, 18, 6, PAD_COLOUR);
        break;
    case EVENT_PICKED_UP:
        sparks(emitter, 18, 8, PICK_UP_COLOUR);
        break;
    case EVENT_CRATE_BROKEN:
        explode(emitter, CRATE_RADIUS);
        break;
    case EVENT_EXPLOSION:
        explode(emitter, clamp_float(event->value, CRATE_RADIUS, WRECK_RADIUS));
        break;
    case EVENT_WRECKED:
        explode(emitter, WRECK_RADIUS);
        break;
    case EVENT_REVIVED:
    case EVENT_RESCUED:
        ring(emitter, 2.5F, RESCUE_COLOUR);
        break;
    default:
        break;
    }
}

static void move_to(ParticleEmitter *emitter, const CraftFrame *craft, Vec3 place, Vec3 velocity) {
    emitter->position = transform_to_world(craft->pose, place);
    emitter->velocity = vec3_add(craft->velocity, quat_rotate(craft->pose.rotation, velocity));
}

// The events that come of driving well or badly.
static void show_driving(ParticleEmitter *emitter, const GameEvent *event,
                         const CraftFrame *craft) {
    float amount = ramp(fabsf(event->value), 0, 1);
    if (event->kind == EVENT_WALL_CRASH) {
        sparks(emitter, (int)lerp(12, 60, amount), lerp(10, 20, amount), HULL_BURN_COLOUR);
        jet(emitter, (int)lerp(1, 7, amount), lerp(0.7F, 1.3F, amount), FIRE_COLOUR);
        smoke(emitter, (int)lerp(0, 4, amount), 1, SOOT_COLOUR);
    } else if (event->kind == EVENT_DRIFT_EXIT || event->kind == EVENT_LAUNCH) {
        Colour colour = drift_colour(amount);
        move_to(emitter, craft, (Vec3){0, -0.4F, 0}, (Vec3){0, 0, -8});
        ring(emitter, lerp(3, 5, amount), colour);
        move_to(emitter, craft, TAIL, (Vec3){0, 1, 4});
        sparks(emitter, (int)lerp(12, 40, amount), 9, colour);
    }
}

static bool is_on_a_craft(const GameFrame *frame, const GameEvent *event) {
    return event->craft >= 0 && event->craft < frame->craft.count;
}

// What happens to a craft travels on with it at first; a blast stays where it went off.
static Vec3 velocity_of_event(const GameFrame *frame, const GameEvent *event) {
    bool on_craft = is_on_a_craft(frame, event) && event->kind != EVENT_EXPLOSION &&
                    event->kind != EVENT_CRATE_BROKEN;
    return on_craft ? frame->craft.items[event->craft].velocity : VEC3_ZERO;
}

// A graze throws a few pale glints; the harder the craft leans on the wall, the redder the shower.
static void show_scrape(ParticleEmitter *emitter, const CraftFrame *craft, int tick) {
    const float costly = 0.1F;
    emitter->position = craft->scrape_point;
    emitter->velocity = vec3_add(vec3_scale(craft->velocity, 0.88F), (Vec3){0, 2, 0});
    if (craft->scrape_severity < costly) {
        glints(emitter, 1, 4, GRAZE_COLOUR);
        return;
    }
    sparks(emitter, 2, lerp(5, 10, craft->scrape_severity),
           colour_lerp(SPARK_COLOUR, HULL_BURN_COLOUR, craft->scrape_severity));
    if (tick % 6 == 0) {
        flash(emitter, 0.6F);
    }
}

// Each of these comes from the two corners of the tail in turn.
static void show_charge(ParticleEmitter *emitter, const CraftFrame *craft, int tick) {
    float side = tick % 2 == 0 ? -1 : 1;
    if (craft->drift_charge > 0 && craft->grounded) {
        move_to(emitter, craft, (Vec3){side, -0.6F, 1.5F}, (Vec3){2 * side, 2.5F, 4});
        glints(emitter, 1, lerp(2, 6, craft->drift_charge), drift_colour(craft->drift_charge));
    }
    if (craft->recharging) {
        move_to(emitter, craft, (Vec3){1.3F * side, -0.8F, random_between(&emitter->random, -2, 1)},
                (Vec3){0, 8, 0});
        glints(emitter, 1, 2, RECHARGE_COLOUR);
    }
    if (craft->burning_hull && tick % 3 == 0) {
        move_to(emitter, craft, (Vec3){0.6F * side, 0.3F, 0.8F}, (Vec3){side, 2, 5});
        jet(emitter, 1, 0.2F, FIRE_COLOUR);
        glints(emitter, 1, 5, SPARK_COLOUR);
    }
}

static void show_craft(ParticleEmitter *emitter, const CraftFrame *craft, int tick) {
    if (craft->scrape > MIN_SCRAPE_SPEED) {
        show_scrape(emitter, craft, tick);
    }
    show_charge(emitter, craft, tick);
    if (craft->hull < SMOKING_HULL && tick % 8 == 0) {
        emitter->position = transform_to_world(craft->pose, (Vec3){0, 0.3F, 1});
        emitter->velocity = vec3_add(vec3_scale(craft->velocity, 0.8F), (Vec3){0, 3, 0});
        smoke(emitter, 1, 0.8F, SOOT_COLOUR);
        sparks(emitter, 1, 4, SPARK_COLOUR);
    }
}

void particles_emit(Particles *particles, const GameFrame *frame) {
    ParticleEmitter emitter = {particles, random_seeded((uint64_t)frame->tick), frame->time};
    for (int i = 0; i < frame->events.count; i++) {
        const GameEvent *event = &frame->events.items[i];
        emitter.position = event->position;
        emitter.velocity = velocity_of_event(frame, event);
        show_event(&emitter, event);
        if (is_on_a_craft(frame, event)) {
            show_driving(&emitter, event, &frame->craft.items[event->craft]);
        }
    }
    for (int i = 0; i < frame->craft.count; i++) {
        if (!frame->craft.items[i].absent) {
            show_craft(&emitter, &frame->craft.items[i], frame->tick);
        }
    }
    emitter.velocity = VEC3_ZERO;
    for (int i = 0; i < frame->objects.count && frame->tick % 2 == 0; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        if (object->kind == OBJECT_PROJECTILE && object->variant == ITEM_MISSILE) {
            emitter.position = object->pose.position;
            smoke(&emitter, 1, 0.7F, VAPOUR_COLOUR);
        }
    }
}

// ---- Dust

enum { MOTES = 110 };

#define DUST_CELL 44.0F        // m; the same motes repeat in every cube of this size.
#define DUST_STREAK_TIME 0.05F // s
#define MIN_DUST_SPEED 45.0F   // m/s
#define MAX_DUST_SPEED 95.0F   // m/s

// From the eye to the nearest repeat of a coordinate.
static float nearest_repeat(float coordinate, float eye) {
    return wrap_float(coordinate - eye, DUST_CELL) - DUST_CELL / 2;
}

void dust_draw(Renderer *renderer, Vec3 velocity) {
    float strength = ramp(vec3_length(velocity), MIN_DUST_SPEED, MAX_DUST_SPEED);
    Vec3 eye = renderer_camera(renderer)->pose.position;
    Random random = random_seeded(1);
    for (int i = 0; i < MOTES && strength > 0; i++) {
        Vec3 home = random_in_ball(&random, 4 * DUST_CELL);
        Vec3 offset = {nearest_repeat(home.x, eye.x), nearest_repeat(home.y, eye.y),
                       nearest_repeat(home.z, eye.z)};
        float off_path = vec3_length(vec3_on_plane(offset, vec3_unit(velocity)));
        float fade = ramp(vec3_length(offset), DUST_CELL / 2, DUST_CELL / 4) * ramp(off_path, 2, 5);
        Vec3 head = vec3_add(eye, offset);
        if (fade > 0 && renderer_sees(renderer, head, 1)) {
            RibbonPoint streak[] = {
                {head, 0.035F, {0.8F, 0.9F, 1, 0.8F * strength * fade}},
                {vec3_add_scaled(head, velocity, DUST_STREAK_TIME), 0.035F, {0.8F, 0.9F, 1, 0}}};
            renderer_ribbon(renderer, streak, COUNT_OF(streak));
        }
    }
}

// Each line keeps its angle round the craft, and slides from before the nose to behind the tail.
void slipstream_draw(Renderer *renderer, const CraftFrame *craft, float time) {
    const int lines = 10;
    const float passes_a_second = 3.5F;
    const float golden_ratio = 1.618F; // Spreads the lines' phases evenly.
    for (int i = 0; i < lines && craft->slipstream > 0; i++) {
        float angle = PI * ((float)i + 0.5F) / (float)lines;
        float t = wrap_float(passes_a_second * time + golden_ratio * (float)i, 1);
        RibbonPoint line[3];
        for (int k = 0; k < COUNT_OF(line); k++) {
            float along = lerp(-9, 1, t) + 1.5F * (float)k;
            float radius = lerp(1.1F, 2, ramp(along, -9, 0));
            Vec3 point = {radius * cosf(angle), 0.7F * radius * sinf(angle) - 0.2F, along};
            float strength = k == 1 ? craft->slipstream * sinf(PI * t) : 0;
            line[k] = (RibbonPoint){
                transform_to_world(craft->pose, point), 0.04F, {0.6F, 0.9F, 1, strength}};
        }
        renderer_ribbon(renderer, line, COUNT_OF(line));
    }
}

// ---- Trails

#define TRAIL_TIME ((float)((TRAIL_LENGTH - 1) * TICKS_PER_TRAIL_MARK) / TICKS_PER_SECOND) // s
#define MAX_STEP 8.0F          // m between two marks
#define MIN_TRAIL_ANGLE 0.003F // rad; so that a rival far ahead can still be picked out
#define TRAIL_RANGE 300.0F     // m
#define FULL_SPEED 45.0F       // m/s from which a trail is at its brightest

static TrailMark mark_of(const CraftFrame *craft, float time) {
    float pace = ramp(vec3_length(craft->velocity), 0, FULL_SPEED);
    return (TrailMark){craft->pose, time, craft->absent ? 0 : craft_burn(craft) * pace};
}

void trail_extend(Trail *trail, const CraftFrame *craft, float time) {
    if (vec3_distance(trail->marks[0].pose.position, craft->pose.position) > MAX_STEP) {
        trail->count = 0;
    }
    trail->count = min_int(trail->count + 1, TRAIL_LENGTH);
    COPY_ITEMS(trail->marks + 1, trail->marks, trail->count - 1);
    trail->marks[0] = mark_of(craft, time);
}

static RibbonPoint point_of(TrailMark mark, Nozzle nozzle, const CraftLook *look, Vec3 eye) {
    Vec3 position = transform_to_world(mark.pose, nozzle.position);
    float left = ramp(look->time - mark.time, TRAIL_TIME, 0);
    float distance = vec3_distance(position, eye);
    float clear_of_eye = ramp(distance, 2, 9);
    float strength = min_float(0.75F * mark.strength, 1) * left * clear_of_eye;
    float half_width = nozzle.radius * (0.7F + 0.8F * left) + MIN_TRAIL_ANGLE * distance;
    return (RibbonPoint){position, half_width, colour_with_alpha(look->livery.flame, strength)};
}

void trail_draw(const Trail *trail, Renderer *renderer, const CraftLook *look,
                const CraftFrame *craft) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    bool joined = vec3_distance(trail->marks[0].pose.position, craft->pose.position) < MAX_STEP;
    if (!joined || vec3_distance(craft->pose.position, eye) > TRAIL_RANGE) {
        return;
    }
    for (int engine = 0; engine < look->art->nozzle_count; engine++) {
        Nozzle nozzle = look->art->nozzles[engine];
        RibbonPoint points[TRAIL_LENGTH + 1] = {
            point_of(mark_of(craft, look->time), nozzle, look, eye)};
        int count = 1;
        // A blended frame is a little older than the last tick, and so than the newest mark.
        for (int i = 0; i < trail->count; i++) {
            if (trail->marks[i].time < look->time) {
                points[count++] = point_of(trail->marks[i], nozzle, look, eye);
            }
        }
        renderer_ribbon(renderer, points, count);
    }
}

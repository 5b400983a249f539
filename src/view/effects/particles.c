#include "view/effects/particles.h"

#define DRAG 1.6F // 1/s
#define PULL_IN_RADII 3.0F
#define STREAK_TIME 0.014F // s of its path that a spark shows

static const Colour EMBER = {0.9F, 0.16F, 0.03F, 1};

void particles_add(Particles *particles, Particle particle) {
    particles->items[particles->next] = particle;
    particles->next = (particles->next + 1) % MOST_PARTICLES;
}

Vec3 particle_position(const Particle *particle, float age) {
    Vec3 terminal = {0, particle->kind == PARTICLE_SPARK ? -STANDARD_GRAVITY / DRAG : 0, 0};
    float coasted = (1 - expf(-DRAG * age)) / DRAG;
    Vec3 position = vec3_add_scaled(particle->position, terminal, age);
    return vec3_add_scaled(position, vec3_sub(particle->velocity, terminal), coasted);
}

static void draw_spark(Renderer *renderer, const Particle *spark, float age, float left) {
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

// `left` is the share of its life that is still to come.
static Glow glow_of(const Particle *particle, float left) {
    Colour colour = particle->colour;
    if (particle->kind == PARTICLE_FIRE) {
        Colour cooled = colour_lerp(EMBER, colour, left);
        return (Glow){colour_with_alpha(cooled, min_float(2 * left, 1)), .hardness = 0.3F};
    }
    colour.a *= left;
    return particle->kind == PARTICLE_SMOKE ? (Glow){colour, .opacity = 1, .hardness = 0.3F}
                                            : (Glow){colour, .hollow = 0.82F};
}

static void draw_puff(Renderer *renderer, const Particle *puff, float age, float left) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    Vec3 centre = particle_position(puff, age);
    float distance = max_float(vec3_distance(centre, eye), SHORTEST_DIRECTION);
    float radius = puff->size * (1 - 0.75F * left * square(left));
    Glow glow = glow_of(puff, left);
    if (puff->kind == PARTICLE_RING) {
        renderer_patch(renderer, centre, (Vec3){radius, 0, 0}, (Vec3){0, 0, radius}, glow);
        return;
    }
    // One that filled the screen would blind the player, and be slow to draw.
    glow.colour.a *= ramp(distance, 1.5F * radius + 1, 3 * radius + 2);
    // Nearer and smaller, it looks the same, but the ground no longer cuts through it.
    float pull = min_float(PULL_IN_RADII * radius / distance, 0.5F);
    renderer_sprite(renderer, vec3_lerp(centre, eye, pull), radius * (1 - pull), glow);
}

void particles_draw(const Particles *particles, Renderer *renderer, float time) {
    for (int i = 0; i < MOST_PARTICLES; i++) {
        const Particle *particle = &particles->items[i];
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

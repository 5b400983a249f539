#include "view/effects/particles.h"

#define DRAG 1.6F          // 1/s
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
    Colour hot = colour_lerp(spark->colour, WHITE, 0.7F * left);
    RibbonPoint streak[] = {{particle_position(spark, age), spark->size,
                             colour_with_alpha(hot, min_float(3 * left, 1))},
                            {particle_position(spark, age - STREAK_TIME), spark->size,
                             colour_with_alpha(spark->colour, 0.2F * left)}};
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
    Vec3 centre = particle_position(puff, age);
    float radius = puff->size * (1 - 0.75F * left * square(left));
    // One that filled the screen would blind the player, and be slow to draw.
    float distance = vec3_distance(centre, renderer_camera(renderer)->pose.position);
    Glow glow = glow_of(puff, left);
    glow.colour.a *= ramp(distance, 1.5F * radius + 1, 3 * radius + 2);
    renderer_sprite(renderer, centre, radius, glow);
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

#include "base/random.h"
#include "render/noise.h"
#include "render/sky/paint.h"

#define BAND_WIDTH 0.5F   // The sine of the angle from the galaxy's plane to where its gas ends.
#define BAND_TILT 0.45F   // Of that plane's normal from the vertical.
#define HAZE_HEIGHT 0.11F // The sine of the angle above the horizon at which the haze halves.
#define HAZE_DEPTH 0.2F   // The same, below it.

// A bell that is 1 at 0 and a half at `width`.
static float bell(float value, float width) {
    return 1 / (1 + square(value / width));
}

// Each seed looks at its own part of the noise.
static Vec3 seed_offset(const SkyDescription *sky) {
    Random random = random_seeded(sky->seed);
    return random_in_ball(&random, 100);
}

static Colour gas_colour(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    // Bending the space that the noise is read in draws round blobs out into wisps.
    float bend = noise_at(vec3_add_scaled(offset, direction, 3.1F)) - 0.5F;
    Vec3 bent = vec3_add_scaled(direction, (Vec3){0.3F, -0.2F, 0.25F}, bend);
    float gas = noise_fractal(vec3_add_scaled(offset, bent, 3.6F), 7);
    float mixture = noise_at(vec3_add_scaled(offset, bent, -2.2F));

    Vec3 band_normal =
        vec3_add_scaled(VEC3_UP, vec3_unit(vec3_on_plane(offset, VEC3_UP)), BAND_TILT);
    float band = bell(vec3_dot(vec3_unit(band_normal), bent) - 0.15F, BAND_WIDTH);
    float density = smooth_ramp(gas, 0.27F, 0.88F) * band;

    Colour tint = colour_lerp(sky->clouds[0], sky->clouds[1], smooth_ramp(mixture, 0.35F, 0.75F));
    Colour colour = colour_add_scaled(sky->space, tint, 0.1F * band + 0.95F * density);
    return colour_add_scaled(colour, sky->sun, 0.4F * density * square(density));
}

static Colour colour_toward(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    float haze = square(bell(direction.y, direction.y > 0 ? HAZE_HEIGHT : HAZE_DEPTH));
    Colour colour = colour_lerp(gas_colour(sky, offset, direction), sky->haze, 0.85F * haze);

    // A thin bright line on the horizon itself sets off the skyline.
    colour = colour_add_scaled(colour, sky->haze, 0.55F * bell(direction.y, 0.035F));

    float from_sun = vec3_distance(direction, vec3_unit(sky->toward_sun));
    float glare = 0.7F * bell(from_sun, 0.04F) + 0.16F * bell(from_sun, 0.3F);
    return colour_with_alpha(colour_add_scaled(colour, sky->sun, glare), 1);
}

typedef struct Subject {
    const SkyDescription *sky;
    Vec3 offset;
    SkyCard card;
} Subject;

static Colour colour_on_card(const void *argument, Vec2 at) {
    const Subject *subject = argument;
    Vec3 point = vec3_add_scaled(subject->card.centre, subject->card.right, at.x);
    point = vec3_add_scaled(point, subject->card.up, at.y);
    return colour_toward(subject->sky, subject->offset, vec3_unit(point));
}

Image nebula_paint(const SkyDescription *sky, SkyCard card, int side) {
    return image_paint(side, side, colour_on_card, &(Subject){sky, seed_offset(sky), card});
}

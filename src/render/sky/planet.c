// Lengths here are in radii of the planet, in the frame of its card: z points at the viewer.
#include "render/noise.h"
#include "render/sky/paint.h"

#define AIR_RADIUS 1.07F
#define RING_INNER 1.3F
#define RING_OUTER 2.2F
#define RING_OPENING 0.24F // The sine of the angle from which the rings are seen.
#define PIXELS_PER_RADIAN 640.0F
#define MOST_PIXELS_PER_RADIUS 280.0F

typedef struct Subject {
    const Planet *planet;
    Vec2 extent; // Half the card.
    Vec3 toward_sun;
    Colour sun;
    float pixel; // The width of one.
} Subject;

static Vec2 extent_of(const Planet *planet) {
    const float margin = 0.02F;
    return (Vec2){(planet->has_rings ? RING_OUTER : AIR_RADIUS) + margin, AIR_RADIUS + margin};
}

static Quat card_rotation(const Planet *planet) {
    return quat_mul(quat_facing(planet->direction, VEC3_UP),
                    quat_from_axis_angle(VEC3_FORWARD, planet->tilt));
}

SkyCard planet_card(const Planet *planet) {
    Quat rotation = card_rotation(planet);
    Vec2 half = vec2_scale(extent_of(planet), tanf(planet->angular_radius));
    return (SkyCard){.centre = quat_rotate(rotation, VEC3_FORWARD),
                     .right = quat_rotate(rotation, (Vec3){half.x, 0, 0}),
                     .up = quat_rotate(rotation, (Vec3){0, half.y, 0})};
}

static Colour ground_colour(const Planet *planet, Vec3 normal) {
    float latitude = normal.y + RING_OPENING * normal.z;
    float land = noise_fractal(vec3_add_scaled(planet->direction, normal, 3.8F), 7);
    float stripes = noise_fractal((Vec3){0.3F, 7 * latitude + 0.8F * land, planet->tilt}, 3);
    float high =
        lerp(smooth_ramp(land, 0.44F, 0.64F), smooth_ramp(stripes, 0.3F, 0.7F), planet->banding);
    return colour_scale(colour_lerp(planet->lowland, planet->highland, high), 0.75F + 0.5F * land);
}

static float daylight(const Subject *subject, Vec3 normal) {
    return smooth_ramp(vec3_dot(normal, subject->toward_sun), -0.3F, 0.75F);
}

// The globe, and round it the glow of its air.
static Colour globe_colour(const Subject *subject, Vec2 at) {
    const Planet *planet = subject->planet;
    float radius = vec2_length(at);
    Vec3 normal = vec3_unit((Vec3){at.x, at.y, sqrtf(max_float(1 - square(radius), 0))});
    float day = daylight(subject, normal);
    float air = radius > 1 ? square(ramp(radius, AIR_RADIUS, 1)) : square(square(1 - normal.z));
    float cover = ramp(radius, 1 + subject->pixel, 1 - subject->pixel);

    Colour colour = {0, 0, 0, cover};
    if (cover > 0) {
        Colour light =
            colour_add_scaled(colour_scale(planet->air, 0.16F), subject->sun, 0.9F * day);
        colour = colour_add_scaled(colour, colour_mul(ground_colour(planet, normal), light), cover);
    }
    return colour_add_scaled(colour, planet->air, air * (0.18F + 0.7F * day));
}

static Colour ring_colour(const Subject *subject, Vec2 at) {
    Vec3 point = {at.x, at.y, -at.y / RING_OPENING};
    float radius = vec2_length((Vec2){point.x, point.z});
    float cover =
        ramp(radius, RING_INNER, RING_INNER + 0.1F) * ramp(radius, RING_OUTER, RING_OUTER - 0.1F);
    if (cover == 0) {
        return (Colour){0};
    }
    cover *=
        0.25F + 0.65F * smooth_ramp(noise_fractal((Vec3){11 * radius, 0.4F, 0.6F}, 2), 0.3F, 0.6F);

    // The globe shades the part of the rings that lies behind it, as the sun sees them.
    float off_axis = vec3_length(vec3_on_plane(point, subject->toward_sun));
    float light =
        vec3_dot(point, subject->toward_sun) > 0 ? 1 : 0.2F + 0.8F * ramp(off_axis, 0.9F, 1.1F);
    Colour dust = colour_lerp(subject->planet->highland, subject->sun, 0.4F);
    return colour_with_alpha(colour_scale(dust, 0.8F * cover * light), cover);
}

// With premultiplied alpha: front + (1 - front's alpha) back.
static Colour over(Colour front, Colour back) {
    Colour sum = colour_add_scaled(front, back, 1 - front.a);
    return colour_with_alpha(sum, front.a + back.a * (1 - front.a));
}

static Colour planet_colour(const void *argument, Vec2 on_card) {
    const Subject *subject = argument;
    Vec2 at = {on_card.x * subject->extent.x, on_card.y * subject->extent.y};
    Colour globe = globe_colour(subject, at);
    if (!subject->planet->has_rings) {
        return globe;
    }
    Colour ring = ring_colour(subject, at);
    return at.y < 0 ? over(ring, globe) : over(globe, ring);
}

Image planet_paint(const SkyDescription *sky, const Planet *planet) {
    float pixels_per_radius =
        clamp_float(planet->angular_radius * PIXELS_PER_RADIAN, 8, MOST_PIXELS_PER_RADIUS);
    Subject subject = {.planet = planet,
                       .extent = extent_of(planet),
                       .toward_sun =
                           quat_unrotate(card_rotation(planet), vec3_unit(sky->toward_sun)),
                       .sun = sky->sun,
                       .pixel = 1 / pixels_per_radius};
    Vec2 size = vec2_scale(subject.extent, 2 * pixels_per_radius);
    return image_paint((int)size.x, (int)size.y, planet_colour, &subject);
}

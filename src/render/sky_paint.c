// The procedural textures of a sky: stars, the skybox, the horizon and planets.
#include "base/parallel.h"
#include "base/random.h"
#include "render/noise.h"
#include "render/sky.h"

enum { MAX_THREADS = 8, MIN_ROWS_PER_THREAD = 32 };

// The colour of a picture at (x, y), each from -1 to 1.
typedef Colour Painter(const void *context, Vec2 at);

// Ordered dithering. `dither` is from 0 to 1. Varying it from pixel to pixel hides the steps in a
// dark gradient.
static unsigned char to_byte(float channel, float dither) {
    return (unsigned char)clamp_float(channel * UINT8_MAX + dither, 0, UINT8_MAX);
}

typedef struct Painting {
    Image image;
    Painter *painter;
    const void *context;
} Painting;

static void paint_rows(void *context, int begin, int end) {
    const Painting *painting = context;
    int width = painting->image.width, height = painting->image.height;
    for (int y = begin; y < end; y++) {
        for (int x = 0; x < width; x++) {
            Vec2 at = {2 * (float)x / (float)(width - 1) - 1,
                       2 * (float)y / (float)(height - 1) - 1};
            Colour colour = painting->painter(painting->context, at);
            float dither = (float)((2 * x + 3 * y) % 4) / 4;
            unsigned char *pixel = &painting->image.pixels[4 * (y * width + x)];
            pixel[0] = to_byte(colour.r, dither);
            pixel[1] = to_byte(colour.g, dither);
            pixel[2] = to_byte(colour.b, dither);
            pixel[3] = to_byte(colour.a, dither);
        }
    }
}

static Image image_paint(int width, int height, Painter *painter, const void *context) {
    Painting painting = {{width, height, NEW(unsigned char, width *height * 4)}, painter, context};
    ThreadPool *threads = thread_pool_create(min_int(height / MIN_ROWS_PER_THREAD, MAX_THREADS));
    parallel_for(threads, (Loop){paint_rows, &painting, 0, height, MIN_ROWS_PER_THREAD});
    thread_pool_destroy(threads);
    return painting.image;
}

static Colour star_colour(const void *context, Vec2 at) {
    (void)context;
    float fade = max_float(1 - vec2_length(at), 0);
    float spikes = fade * max_float(1 - 16 * min_float(fabsf(at.x), fabsf(at.y)), 0);
    float light = 2.2F * square(square(fade)) + 0.6F * spikes;
    return (Colour){light, light, light, 0};
}

Image star_paint(int side) {
    return image_paint(side, side, star_colour, NULL);
}

// ---- The skybox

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
    // Domain warping: bending the space of the noise draws round blobs out into wisps.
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

static Colour nebula_colour(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    float haze = square(bell(direction.y, direction.y > 0 ? HAZE_HEIGHT : HAZE_DEPTH));
    Colour colour = colour_lerp(gas_colour(sky, offset, direction), sky->haze, 0.85F * haze);

    // A thin bright line on the horizon itself sets off the skyline.
    return colour_add_scaled(colour, sky->haze, 0.55F * bell(direction.y, 0.035F));
}

// Where a line of sight meets a layer one unit overhead. The layer curves down a little, as it
// would round a planet, so that it reaches the horizon.
static Vec3 overhead(Vec3 direction) {
    const float curve = 0.12F;
    return vec3_scale((Vec3){direction.x, 0, direction.z}, 1 / (direction.y + curve));
}

// A cloud is lit where there is less of it a short way toward the sun.
static Colour cloudy_colour(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    Vec3 point = vec3_add_scaled(offset, overhead(direction), 1.1F);
    float thickness = noise_fractal(point, 6);
    float sunward = noise_fractal(vec3_add_scaled(point, vec3_unit(sky->toward_sun), 0.12F), 3);
    Colour cloud = colour_lerp(sky->clouds[0], sky->clouds[1], smooth_ramp(sunward, 0.5F, 0.8F));
    Colour clear = colour_lerp(sky->space, sky->haze, bell(direction.y, 1.6F * HAZE_HEIGHT));
    return colour_lerp(clear, cloud,
                       smooth_ramp(thickness, 0.5F, 0.68F) * ramp(direction.y, 0.02F, 0.2F));
}

// Each curtain has a sharp, wavy hem, and fades upward in rays.
static Colour aurora_colour(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    const int curtains = 2;
    Vec3 bearing = vec3_unit((Vec3){direction.x, 0, direction.z});
    Colour colour = colour_lerp(sky->space, sky->haze, bell(direction.y, 0.9F * HAZE_HEIGHT));
    float rays = noise_fractal(vec3_add_scaled(offset, bearing, 22), 3);
    for (int i = 0; i < curtains; i++) {
        offset.y += 7;
        float hem = 0.08F + 0.16F * (float)i +
                    0.36F * noise_fractal(vec3_add_scaled(offset, bearing, 1.9F), 2);
        float rise = (direction.y - hem) / lerp(0.1F, 0.42F, rays);
        float strength = smooth_ramp(noise_at(vec3_add_scaled(offset, bearing, -1.6F)), 0.2F, 0.7F);
        strength *= smooth_ramp(rise, -0.12F, 0.04F) * square(ramp(rise, 1.3F, 0));
        Colour light = colour_lerp(sky->clouds[0], sky->clouds[1], ramp(rise, 0.1F, 0.7F));
        colour = colour_add_scaled(colour, light, strength * lerp(0.3F, 1.1F, rays));
    }
    return colour;
}

static Colour colour_toward(const SkyDescription *sky, Vec3 offset, Vec3 direction) {
    Colour colour = sky->haze; // Below the horizon of a world, the ground is lost in it.
    if (sky->kind == SKY_NEBULA) {
        colour = nebula_colour(sky, offset, direction);
    } else if (direction.y > 0) {
        colour = sky->kind == SKY_CLOUDS ? cloudy_colour(sky, offset, direction)
                                         : aurora_colour(sky, offset, direction);
    }
    float from_sun = vec3_distance(direction, vec3_unit(sky->toward_sun));
    float glare = 0.7F * bell(from_sun, 0.04F) + 0.16F * bell(from_sun, 0.3F);
    return colour_with_alpha(colour_add_scaled(colour, sky->sun, sky->hides_sun ? 0 : glare), 1);
}

typedef struct SkyboxPainting {
    const SkyDescription *sky;
    Vec3 offset;
    SkyCard card;
} SkyboxPainting;

static Colour colour_on_card(const void *context, Vec2 at) {
    const SkyboxPainting *painting = context;
    Vec3 point = vec3_add_scaled(painting->card.centre, painting->card.right, at.x);
    point = vec3_add_scaled(point, painting->card.up, at.y);
    return colour_toward(painting->sky, painting->offset, vec3_unit(point));
}

Image skybox_paint(const SkyDescription *sky, SkyCard card, int side) {
    return image_paint(side, side, colour_on_card, &(SkyboxPainting){sky, seed_offset(sky), card});
}

static Colour horizon_colour(const void *context, Vec2 at) {
    const SkyDescription *sky = context;
    return colour_with_alpha(colour_lerp(sky->haze, sky->horizon.colour, ramp(at.y, -1, 0.4F)), 1);
}

Image horizon_paint(const SkyDescription *sky) {
    return image_paint(2, MIN_ROWS_PER_THREAD, horizon_colour, sky);
}

// ---- Planet
// Lengths here are in radii of the planet, in the frame of its card: z points at the viewer.

#define AIR_RADIUS 1.07F
#define RING_INNER 1.3F
#define RING_OUTER 2.2F
#define RING_OPENING 0.24F // The sine of the angle from which the rings are seen.
#define PIXELS_PER_RADIAN 640.0F
#define MAX_PIXELS_PER_RADIUS 280.0F

typedef struct PlanetPainting {
    const Planet *planet;
    Vec2 extent; // Half the card.
    Vec3 toward_sun;
    Colour sun;
    float pixel; // The width of one.
} PlanetPainting;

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
    if (planet->cloud_cover == 0) {
        return colour_scale(colour_lerp(planet->lowland, planet->highland, high),
                            0.75F + 0.5F * land);
    }
    // A world with weather has seas, and so sharp coasts. Its winds draw the clouds out sideways.
    Colour ground = colour_lerp(planet->lowland, planet->highland, smooth_ramp(land, 0.55F, 0.57F));
    Vec3 wind = {4 * normal.x + 1.5F * land, 9 * latitude + 2 * land, 4 * normal.z};
    float cloud = smooth_ramp(noise_fractal(wind, 7), 0.48F, 0.7F);
    return colour_lerp(ground, (Colour){1, 1, 1, 1}, planet->cloud_cover * cloud);
}

static float daylight(const PlanetPainting *painting, Vec3 normal) {
    return smooth_ramp(vec3_dot(normal, painting->toward_sun), -0.3F, 0.75F);
}

// The globe, and round it the glow of its air.
static Colour globe_colour(const PlanetPainting *painting, Vec2 at) {
    const Planet *planet = painting->planet;
    float radius = vec2_length(at);
    Vec3 normal = vec3_unit((Vec3){at.x, at.y, sqrtf(max_float(1 - square(radius), 0))});
    float day = daylight(painting, normal);
    float air = radius > 1 ? square(ramp(radius, AIR_RADIUS, 1)) : square(square(1 - normal.z));
    float cover = ramp(radius, 1 + painting->pixel, 1 - painting->pixel);

    Colour colour = {0, 0, 0, cover};
    if (cover > 0) {
        Colour light =
            colour_add_scaled(colour_scale(planet->air, 0.16F), painting->sun, 0.9F * day);
        colour = colour_add_scaled(colour, colour_mul(ground_colour(planet, normal), light), cover);
    }
    return colour_add_scaled(colour, planet->air, air * (0.18F + 0.7F * day));
}

static Colour ring_colour(const PlanetPainting *painting, Vec2 at) {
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
    float off_axis = vec3_length(vec3_on_plane(point, painting->toward_sun));
    float light =
        vec3_dot(point, painting->toward_sun) > 0 ? 1 : 0.2F + 0.8F * ramp(off_axis, 0.9F, 1.1F);
    Colour dust = colour_lerp(painting->planet->highland, painting->sun, 0.4F);
    return colour_with_alpha(colour_scale(dust, 0.8F * cover * light), cover);
}

// With premultiplied alpha: front + (1 - front's alpha) back.
// Porter and Duff, "Compositing Digital Images", 1984.
static Colour over(Colour front, Colour back) {
    Colour sum = colour_add_scaled(front, back, 1 - front.a);
    return colour_with_alpha(sum, front.a + back.a * (1 - front.a));
}

static Colour planet_colour(const void *context, Vec2 on_card) {
    const PlanetPainting *painting = context;
    Vec2 at = {on_card.x * painting->extent.x, on_card.y * painting->extent.y};
    Colour globe = globe_colour(painting, at);
    if (!painting->planet->has_rings) {
        return globe;
    }
    Colour ring = ring_colour(painting, at);
    return at.y < 0 ? over(ring, globe) : over(globe, ring);
}

Image planet_paint(const SkyDescription *sky, const Planet *planet) {
    float pixels_per_radius =
        clamp_float(planet->angular_radius * PIXELS_PER_RADIAN, 8, MAX_PIXELS_PER_RADIUS);
    PlanetPainting painting = {.planet = planet,
                               .extent = extent_of(planet),
                               .toward_sun =
                                   quat_unrotate(card_rotation(planet), vec3_unit(sky->toward_sun)),
                               .sun = sky->sun,
                               .pixel = 1 / pixels_per_radius};
    Vec2 size = vec2_scale(painting.extent, 2 * pixels_per_radius);
    return image_paint((int)size.x, (int)size.y, planet_colour, &painting);
}

#include "view/decor/backdrop.h"

#include "base/random.h"

#define SECOND_HUE 1.0F     // rad round the colour wheel from one gas to the other
#define FOG_DISTANCE 850.0F // m
#define SHADOW_REACH 75.0F  // m

// Turned from `forward` by a bearing to the left, and raised above the horizon; both in radians.
static Vec3 direction_from(Vec3 forward, float bearing, float elevation) {
    Vec3 level = vec3_unit_or(vec3_on_plane(forward, VEC3_UP), VEC3_FORWARD);
    level = quat_rotate(quat_from_axis_angle(VEC3_UP, bearing), level);
    return vec3_add_scaled(vec3_scale(level, cosf(elevation)), VEC3_UP, sinf(elevation));
}

// Turns a colour's hue part of the way to another's. Mixing them instead would give grey.
static Colour shifted_toward(Colour colour, Colour other, float angle) {
    Vec3 grey = vec3_unit((Vec3){1, 1, 1});
    Vec3 from = {colour.r, colour.g, colour.b};
    float way = sign_of(vec3_dot(vec3_cross(from, (Vec3){other.r, other.g, other.b}), grey));
    Vec3 to = vec3_max(quat_rotate(quat_from_axis_angle(grey, way * angle), from), VEC3_ZERO);
    return (Colour){to.x, to.y, to.z, 1};
}

static Planet giant(const TrackPalette *palette, Vec3 direction, Random *random) {
    Planet planet = {.direction = direction,
                     .lowland = colour_lerp(palette->nebula, palette->accent, 0.35F),
                     .highland = colour_lerp(palette->sun, palette->accent, 0.25F),
                     .air = colour_lerp(palette->nebula, palette->edge, 0.6F),
                     .banding = 1};
    planet.has_rings = random_chance(random, 0.6F);
    planet.angular_radius = planet.has_rings ? 0.16F : 0.24F;
    planet.tilt = random_between(random, -0.5F, 0.5F);
    return planet;
}

static Planet world(const TrackPalette *palette, Vec3 direction, float angular_radius) {
    return (Planet){.direction = direction,
                    .angular_radius = angular_radius,
                    .lowland = colour_lerp(palette->wall, palette->accent, 0.4F),
                    .highland = colour_lerp(palette->sun, palette->wall, 0.3F),
                    .air = colour_lerp(palette->edge, palette->sun, 0.3F),
                    .tilt = angular_radius};
}

SkyDescription backdrop_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward) {
    Random random = random_seeded(seed);
    float side = random_chance(&random, 0.5F) ? 1 : -1;
    Colour second_gas = shifted_toward(palette->nebula, palette->accent, SECOND_HUE);
    Colour haze = colour_lerp(palette->nebula, palette->edge, 0.22F);
    SkyDescription sky = {.seed = seed,
                          .space = palette->sky,
                          .clouds = {palette->nebula, second_gas},
                          .haze = colour_lerp(palette->sky, haze, 0.55F),
                          .toward_sun = direction_from(forward, -side * 1.5F, 0.45F),
                          .sun = palette->sun};
    sky.planets[0] = giant(palette, direction_from(forward, side * 0.4F, 0.25F), &random);
    sky.planets[1] = world(palette, direction_from(forward, side * 2.5F, 0.22F), 0.19F);
    sky.planets[2] = world(palette, direction_from(forward, -side * 2.3F, 0.3F), 0.05F);
    return sky;
}

Environment backdrop_environment(const SkyDescription *sky) {
    const Colour starlight = {0.4F, 0.43F, 0.5F, 1};
    return (Environment){.toward_sun = vec3_unit(sky->toward_sun),
                         .sun = colour_scale(sky->sun, 0.62F),
                         .light_from_above = colour_add_scaled(starlight, sky->clouds[0], 0.1F),
                         .light_from_below =
                             colour_add_scaled(colour_scale(starlight, 0.45F), sky->haze, 0.4F),
                         .fog = colour_scale(sky->haze, 1.05F),
                         .fog_distance = FOG_DISTANCE,
                         .background = sky->space,
                         .shadow_reach = SHADOW_REACH};
}

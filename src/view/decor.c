// Procedural decoration for any level: its sky and light, its signs and its skyline.
#include "view/decor.h"

#include "base/random.h"
#include "render/noise.h"

#include <ctype.h>

// ---- Sky and light

#define SECOND_HUE 1.0F       // rad round the colour wheel from one gas to the other
#define FOG_DISTANCE 850.0F   // m
#define SHADOW_DISTANCE 75.0F // m

Vec3 backdrop_direction(Vec3 forward, float bearing, float elevation) {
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

static Planet gas_giant(const TrackPalette *palette, Vec3 direction, Random *random) {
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

static Planet rocky_planet(const TrackPalette *palette, Vec3 direction, float angular_radius) {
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
                          .toward_sun = backdrop_direction(forward, -side * 1.5F, 0.45F),
                          .sun = palette->sun};
    sky.planets[0] = gas_giant(palette, backdrop_direction(forward, side * 0.4F, 0.25F), &random);
    sky.planets[1] = rocky_planet(palette, backdrop_direction(forward, side * 2.5F, 0.22F), 0.19F);
    sky.planets[2] = rocky_planet(palette, backdrop_direction(forward, -side * 2.3F, 0.3F), 0.05F);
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
                         .shadow_distance = SHADOW_DISTANCE};
}

// ---- Lettering

// Lengths here are in cells; a letter is 2 wide and 2 high.
#define ADVANCE 2.9F
#define HALF_STROKE 0.2F
#define SLANT 0.2F

// Each word is one stroke of the pen through the keys of a number pad: 7 8 9 / 4 5 6 / 1 2 3.
static const char *const STROKES[128] = {
    ['A'] = "1793 46",  ['B'] = "178631 46", ['C'] = "9713",      ['D'] = "178631",
    ['E'] = "9713 45",  ['F'] = "971 45",    ['G'] = "971365",    ['H'] = "17 39 46",
    ['I'] = "79 82 13", ['J'] = "9314",      ['K'] = "17 45 953", ['L'] = "713",
    ['M'] = "17593",    ['N'] = "1739",      ['O'] = "17931",     ['P'] = "17964",
    ['Q'] = "17931 53", ['R'] = "17964 53",  ['S'] = "974631",    ['T'] = "79 82",
    ['U'] = "7139",     ['V'] = "729",       ['W'] = "71539",     ['X'] = "19 73",
    ['Y'] = "759 52",   ['Z'] = "7913",      ['0'] = "17931 19",  ['1'] = "782 13",
    ['2'] = "796413",   ['3'] = "7931 56",   ['4'] = "746 93",    ['5'] = "974621",
    ['6'] = "971364",   ['7'] = "792",       ['8'] = "17931 46",  ['9'] = "647931",
    ['-'] = "46",       ['<'] = "943",       ['>'] = "761",
};

static Vec2 key_position(char key) {
    int row = (key - '1') / 3;
    return (Vec2){(float)((key - '1') % 3 - 1), (float)(row - 1)};
}

// A bar with square ends, from one point of a letter to the next.
static void add_stroke(MeshBuilder *builder, Vec2 from, Vec2 to, float cell) {
    Vec2 along = vec2_scale(vec2_unit(vec2_sub(to, from)), HALF_STROKE);
    Vec2 across = vec2_perpendicular(along);
    Vec2 start = vec2_sub(from, along);
    Vec2 end = vec2_add(to, along);
    Vec2 flat[] = {vec2_sub(start, across), vec2_sub(end, across), vec2_add(end, across),
                   vec2_add(start, across)};
    Vec3 corners[COUNT_OF(flat)];
    for (int i = 0; i < COUNT_OF(flat); i++) {
        corners[i] = (Vec3){cell * (flat[i].x + SLANT * flat[i].y), cell * flat[i].y, 0};
    }
    builder_quad(builder, corners[0], corners[1], corners[2], corners[3]);
}

void lettering_add(MeshBuilder *builder, const char *text, Vec2 room) {
    int length = (int)strlen(text);
    float cell = min_float(room.x / (ADVANCE * (float)length), room.y / (2 + 2 * HALF_STROKE));
    for (int i = 0; i < length; i++) {
        int letter = toupper((unsigned char)text[i]);
        const char *keys = letter < COUNT_OF(STROKES) ? STROKES[letter] : NULL;
        Vec2 centre = {ADVANCE * ((float)i - (float)(length - 1) / 2), 0};
        for (; keys != NULL && keys[1] != '\0'; keys++) {
            if (keys[0] != ' ' && keys[1] != ' ') {
                add_stroke(builder, vec2_add(centre, key_position(keys[0])),
                           vec2_add(centre, key_position(keys[1])), cell);
            }
        }
    }
}

bool lettering_can_spell(const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        if ((unsigned char)*at >= COUNT_OF(STROKES)) {
            return false;
        }
    }
    return text[0] != '\0';
}

// ---- Structures
// Each function here is one design, and its numbers are measurements in metres.

#define GLAZED ((Paint){.colour = WHITE, .tinted = 1})
#define PLATED ((Paint){.colour = {1.5F, 1.5F, 1.5F, 1}, .tinted = 1, .gloss = 0.5F})
#define LIT PAINT_ACCENT_LIGHT

// One ring of a turned shape, in metres, and the paint from it to the next.
typedef struct Tier {
    float radius, height;
    Paint paint;
} Tier;

static void add_tiers(MeshBuilder *builder, const Tier *tiers, int count, int sides) {
    for (int i = 0; i + 1 < count; i++) {
        Vec2 outline[] = {{tiers[i].radius, tiers[i].height},
                          {tiers[i + 1].radius, tiers[i + 1].height}};
        builder->paint = tiers[i].paint;
        builder_lathe(builder, outline, COUNT_OF(outline), sides);
    }
}

static void turn_to(MeshBuilder *builder, Vec3 axis, float angle) {
    builder->pose = (Transform){VEC3_ZERO, quat_from_axis_angle(axis, angle)};
}

static void add_ring(MeshBuilder *builder, Random *random) {
    (void)random;
    const Tier tiers[] = {{41, 0.8F, LIT},  {41, -0.8F, PLATED}, {41, -3, PLATED},
                          {42.2F, -5, LIT}, {43.2F, -5, PLATED}, {47, -4, PLATED},
                          {47, 4, PLATED},  {43.2F, 5, LIT},     {42.2F, 5, PLATED},
                          {41, 3, PLATED},  {41, 0.8F}};
    turn_to(builder, VEC3_RIGHT, PI / 2);
    add_tiers(builder, tiers, COUNT_OF(tiers), 30);
    for (int i = 0; i < 6; i++) {
        turn_to(builder, VEC3_FORWARD, PI / 3 * (float)i);
        builder->paint = PLATED;
        builder_box(builder, (Vec3){0, 44.6F, 0}, (Vec3){9, 8, 14});
        builder->paint = paint_light(WHITE);
        builder_box(builder, (Vec3){0, 45, 0}, (Vec3){4, 2, 14.4F});
    }
}

static void add_tower(MeshBuilder *builder, Random *random) {
    (void)random;
    const Tier tiers[] = {{0, -50, PLATED},    {11, -34, LIT}, {11, -33, GLAZED},
                          {8, 12, PLATED},     {19, 19, LIT},  {19.5F, 20.5F, GLAZED},
                          {19.5F, 26, PLATED}, {7, 31, LIT},   {7, 32, PLATED},
                          {1, 37, LIT},        {0, 50}};
    add_tiers(builder, tiers, COUNT_OF(tiers), 8);
    for (int i = 0; i < 4; i++) {
        turn_to(builder, VEC3_UP, PI / 2 * (float)i);
        builder->paint = PLATED;
        builder_beam(builder, (Vec3){0, -36, 19}, (Vec3){0, 16, 10}, 2.6F);
        builder->paint = LIT;
        builder_beam(builder, (Vec3){0, -36, 20.4F}, (Vec3){0, 16, 11.4F}, 0.9F);
    }
}

// A lumpy ball in flat facets: a sphere whose points are pushed in by noise.
static void add_rock(MeshBuilder *builder, Random *random, Vec3 radii, int detail) {
    Vec3 offset = random_in_ball(random, 100);
    MeshBuilder ball = builder_start();
    builder_capsule(&ball, 1, 0, detail, 0);
    for (int first = 0; first < ball.indices.count; first += 3) {
        Vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            Vec3 point = ball.vertices.items[ball.indices.items[first + i]].position;
            float radius =
                0.3F + 0.7F * smooth_ramp(noise_fractal(vec3_add(offset, point), 3), -0.1F, 0.9F);
            corners[i] = vec3_mul(vec3_scale(point, radius), radii);
        }
        Vec3 area = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        if (vec3_length(area) > 0.01F) {
            builder->paint = (Paint){colour_scale(WHITE, random_between(random, 0.7F, 0.95F)),
                                     .tinted = 0.6F, .gloss = 0.1F};
            builder_triangle(builder, corners[0], corners[1], corners[2]);
        }
    }
    builder_free(&ball);
}

static void add_asteroid(MeshBuilder *builder, Random *random) {
    add_rock(builder, random, (Vec3){50, 38, 44}, 3);
}

static void add_crystal(MeshBuilder *builder, Random *random) {
    const Paint dim = {{0.75F, 0.75F, 0.75F, 1}, .accented = 1, .glow = 0.3F};
    const Paint bright = {WHITE, .accented = 0.7F, .glow = 0.55F};
    builder->pose.position.y = -22;
    add_rock(builder, random, (Vec3){28, 22, 28}, 2);
    for (int i = 0; i < 7; i++) {
        float length = i == 0 ? 70 : random_between(random, 30, 48);
        float lean = i == 0 ? 0.08F : random_between(random, 0.35F, 0.85F);
        builder->pose.rotation = quat_mul(quat_from_axis_angle(VEC3_UP, (float)i),
                                          quat_from_axis_angle(VEC3_RIGHT, lean));
        const Tier tiers[] = {
            {0.07F * length, 0, dim}, {0.13F * length, 0.72F * length, bright}, {0, length}};
        add_tiers(builder, tiers, COUNT_OF(tiers), 5);
    }
}

static void add_dish(MeshBuilder *builder, Random *random) {
    (void)random;
    const Paint white = {{0.8F, 0.82F, 0.88F, 1}, .gloss = 0.5F};
    const Tier base[] = {{0, -50, PLATED},  {14, -36, LIT},   {14, -34.5F, GLAZED},
                         {12, -22, PLATED}, {4, -16, PLATED}, {4, 2}};
    const Tier bowl[] = {{0, -2, PLATED},    {22, 4, PLATED}, {38, 17, LIT},   {38, 18.5F, LIT},
                         {36, 17.5F, white}, {22, 7, white},  {10, 3, PLATED}, {1.5F, 3, PLATED},
                         {0.8F, 32, LIT},    {3, 35, LIT},    {0, 39}};
    add_tiers(builder, base, COUNT_OF(base), 6);
    turn_to(builder, vec3_unit((Vec3){1, 0, -0.6F}), 1.0F);
    add_tiers(builder, bowl, COUNT_OF(bowl), 16);
}

static void add_station(MeshBuilder *builder, Random *random) {
    (void)random;
    const Tier hub[] = {{0, -44, LIT},       {1.5F, -28, PLATED}, {9, -16, GLAZED}, {9, 14, LIT},
                        {10, 15.5F, PLATED}, {2, 25, LIT},        {0, 44}};
    const Tier wheel[] = {{39, -4, PLATED}, {47, -5, LIT},   {49, -3.6F, GLAZED},
                          {49, 3.6F, LIT},  {47, 5, PLATED}, {39, 4, GLAZED},
                          {39, -4}};
    add_tiers(builder, hub, COUNT_OF(hub), 8);
    add_tiers(builder, wheel, COUNT_OF(wheel), 18);
    builder->paint = PLATED;
    for (int i = 0; i < 3; i++) {
        turn_to(builder, VEC3_UP, PI / 3 * (float)i);
        builder_box(builder, VEC3_ZERO, (Vec3){3, 3, 80});
    }
}

static Mesh *structure_landmark(LandmarkKind kind, uint64_t seed) {
    static void (*const ADD[LANDMARK_KIND_COUNT])(MeshBuilder *, Random *) = {
        [LANDMARK_RING] = add_ring,       [LANDMARK_TOWER] = add_tower,
        [LANDMARK_CRYSTAL] = add_crystal, [LANDMARK_DISH] = add_dish,
        [LANDMARK_STATION] = add_station, [LANDMARK_ASTEROID] = add_asteroid};
    Random random = random_seeded(seed);
    MeshBuilder builder = builder_start();
    ADD[kind](&builder, &random);
    return mesh_finish(&builder);
}

// A floating tower block.
static Mesh *structure_spire(uint64_t seed) {
    Random random = random_seeded(seed);
    float wide = random_between(&random, 0.65F, 1) * SPIRE_RADIUS;
    float narrow = random_between(&random, 0.5F, 0.75F) * wide;
    float shoulder = random_between(&random, 0.1F, 0.4F) * SPIRE_HEIGHT;
    float roof = random_between(&random, 0.55F, 0.8F) * SPIRE_HEIGHT;
    const Tier tiers[] = {{0, -SPIRE_HEIGHT, PLATED},
                          {wide, -0.6F * SPIRE_HEIGHT, GLAZED},
                          {wide, shoulder, LIT},
                          {wide, shoulder + 2, PLATED},
                          {narrow, shoulder + 10, GLAZED},
                          {0.9F * narrow, roof, LIT},
                          {0.9F * narrow, roof + 2, PLATED},
                          {1.2F, roof + 10, PLATED},
                          {0, SPIRE_HEIGHT}};
    MeshBuilder builder = builder_start();
    add_tiers(&builder, tiers, COUNT_OF(tiers), 4 + 2 * (int)(seed % 2));
    return mesh_finish(&builder);
}

// ---- The skyline

#define SKYLINE_RANGE 1900.0F // m; fog has hidden what is farther.

Skyline skyline_create(uint64_t seed) {
    Skyline skyline = {0};
    for (LandmarkKind kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        skyline.landmarks[kind] = structure_landmark(kind, seed);
    }
    for (int i = 0; i < SPIRE_KINDS; i++) {
        skyline.spires[i] = structure_spire(seed + (uint64_t)i);
    }
    return skyline;
}

void skyline_draw(const Skyline *skyline, Renderer *renderer, float time) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    for (int i = 0; i < skyline->structures.count; i++) {
        Structure structure = skyline->structures.items[i];
        if (vec3_distance(structure.instance.pose.position, eye) < SKYLINE_RANGE) {
            float angle = wrap_float(vec3_length(structure.spin) * time, 2 * PI);
            Quat turn = quat_from_axis_angle(vec3_unit(structure.spin), angle);
            structure.instance.pose.rotation = quat_mul(structure.instance.pose.rotation, turn);
            renderer_draw(renderer, structure.mesh, &structure.instance);
        }
    }
}

void skyline_free(Skyline *skyline) {
    for (int i = 0; i < LANDMARK_KIND_COUNT; i++) {
        mesh_destroy(skyline->landmarks[i]);
    }
    for (int i = 0; i < SPIRE_KINDS; i++) {
        mesh_destroy(skyline->spires[i]);
    }
    ARRAY_FREE(&skyline->structures);
}

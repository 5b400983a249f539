// The ice moon: snowfields, crystals and jagged peaks, under an aurora and a ringed giant.
// Each function that adds a prop is one design, and its numbers are measurements in metres.
#include "render/noise.h"
#include "view/decor.h"
#include "view/race/props.h"
#include "view/race/setting.h"

#define SNOW                                                                                       \
    { 0.93F, 0.96F, 1, 1 }
#define GLACIER                                                                                    \
    { 0.42F, 0.68F, 0.92F, 1 }

static const Rock PACK_ICE = {SNOW, {0.5F, 0.8F, 0.98F, 1}, .strata = 0.4F, .glow = 0.2F};
static const Rock CRYSTAL = {{0.8F, 0.97F, 1, 1}, {0.4F, 0.86F, 1, 1}, .glow = 0.4F};
static const Colour SIGNAL_ORANGE = {1, 0.42F, 0.1F, 1};

static SkyDescription ice_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward) {
    float side = seed % 2 == 0 ? 1 : -1;
    Colour haze = colour_lerp(colour_from_hex(0x6aa6cc), palette->nebula, 0.2F);
    Planet giant = {.direction = backdrop_direction(forward, 0.3F * side, 0.33F),
                    .angular_radius = 0.21F,
                    .lowland = colour_from_hex(0xc8865a),
                    .highland = colour_from_hex(0xffeccc),
                    .air = colour_from_hex(0x86a8e0),
                    .banding = 1,
                    .tilt = 0.35F * side,
                    .has_rings = true};
    Planet sister = {.direction = backdrop_direction(forward, 2.9F * side, 0.35F),
                     .angular_radius = 0.08F,
                     .lowland = colour_from_hex(0x8aa0c0),
                     .highland = WHITE,
                     .air = haze};
    return (SkyDescription){
        .seed = seed,
        .kind = SKY_AURORA,
        .space = colour_lerp(colour_from_hex(0x081430), palette->sky, 0.3F),
        .clouds = {colour_from_hex(0x30ffa0), colour_lerp(palette->nebula, palette->accent, 0.4F)},
        .haze = haze,
        .horizon = {HORIZON_PEAKS, 0.13F, colour_lerp(haze, WHITE, 0.3F)},
        .toward_sun = backdrop_direction(forward, -1.9F * side, 0.42F),
        .sun = palette->sun,
        .planets = {giant, sister}};
}

// Ridged noise: folding noise about its middle value turns its slopes into sharp crests.
static float ridges(Vec2 plan, float size) {
    return 1 - fabsf(2 * ground_noise(plan, size) - 1);
}

static float ice_height(GroundPoint point) {
    float drifts = 7 * ground_noise(point.plan, 37) * ramp(point.to_road, 5, 35);
    float ranges = smooth_ramp(ground_noise(point.plan, 290), 0.25F, 0.7F);
    float peaks = 95 * square(ridges(point.plan, 170)) + 34 * ridges(point.plan, 53);
    return drifts - 2 + peaks * ranges * smooth_ramp(point.to_road, 20, FAR_FROM_ROAD);
}

// ---- Ice

static const Vec2 SHARD_PROFILE[] = {{0.7F, 0}, {1, 0.72F}, {0, 1}};
static const Vec2 SERAC_PROFILE[] = {{1, 0}, {0.85F, 0.93F}, {0, 1}};

static const StoneColumn SHARD = {SHARD_PROFILE, COUNT_OF(SHARD_PROFILE), 4, 0.25F};
static const StoneColumn SERAC = {SERAC_PROFILE, COUNT_OF(SERAC_PROFILE), 5, 0.35F};

static void add_shard(Tile *tile, Vec3 foot, float lean, float length) {
    Transform pose = prop_random_pose(tile, vec3_add(foot, (Vec3){0, -2, 0}));
    pose.rotation = quat_mul(pose.rotation, quat_from_axis_angle(VEC3_RIGHT, lean));
    tile_set_pose(tile, pose);
    Rock crystal = CRYSTAL;
    crystal.is_detail = length < 18;
    prop_column(tile, &crystal, &SHARD, 0.6F + 0.1F * length, length);
    tile_end_prop(tile);
}

// One tall crystal, with smaller ones splayed round its foot.
static void add_crystals(Tile *tile, Vec2 plan, float height) {
    Vec3 foot = tile_ground_at(tile, plan);
    add_shard(tile, foot, tile_between(tile, 0, 0.25F), height);
    for (int i = 0; i < 3; i++) {
        float lean = tile_between(tile, 0.35F, 0.8F);
        add_shard(tile, foot, lean, height * tile_between(tile, 0.4F, 0.7F));
    }
}

// A block of a glacier's edge, with snow on top.
static void add_serac(Tile *tile, const TrackSection *section, float side) {
    float radius = tile_between(tile, 10, 17);
    Vec3 foot = tile_ground_at(tile, section_beside(section, side, radius + 4));
    float drop = clamp_float(section->centre.y - foot.y, 0, 25);
    foot.y -= 10;
    tile_set_pose(tile, prop_random_pose(tile, foot));
    prop_column(tile, &PACK_ICE, &SERAC, radius, drop + tile_between(tile, 19, 37));
    tile_end_prop(tile);
}

// ---- The research station

static void add_dome(Tile *tile, Vec3 foot, float radius) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    const Vec2 wall[] = {{radius, -8}, {radius, 0.3F * radius}};
    const Vec2 windows[] = {{radius, 0.3F * radius}, {0.97F * radius, 0.45F * radius}};
    const Vec2 roof[] = {{0.97F * radius, 0.45F * radius},
                         {0.78F * radius, 0.85F * radius},
                         {0.42F * radius, 1.12F * radius},
                         {0, 1.2F * radius}};
    Vec3 beacon = {0, 1.2F * radius + 7, 0};
    tile_set_pose(tile, prop_random_pose(tile, foot));
    builder->paint = paint_matt(SIGNAL_ORANGE);
    builder_lathe(builder, wall, COUNT_OF(wall), 9);
    prop_bar(builder, (Vec3){0, radius, 0}, beacon, 0.5F);
    builder->paint = paint_light(colour_from_hex(0xffd080));
    builder_lathe(builder, windows, COUNT_OF(windows), 9);
    builder->paint = paint_matt(colour_from_hex(0xd8dde8));
    builder_lathe(builder, roof, COUNT_OF(roof), 9);
    tile_add_lamp(tile, (Lamp){beacon, 3, SIGNAL_ORANGE});
    tile_end_prop(tile);
}

static void add_outpost(Tile *tile, const TrackSection *section, float side) {
    add_dome(tile, tile_ground_at(tile, section_beside(section, side, 24)), 14);
    add_dome(tile, tile_ground_at(tile, section_beside(section, side, 47)), 9);
}

static void ice_roadside(Tile *tile, const TrackSection *section, int index) {
    float side = index % 2 == 0 ? -1 : 1;
    bool in_glacier = ground_noise(section_beside(section, side, 60), 190) > 0.58F;
    int in_cave = index % 250 - 70; // Three arches in a row.
    if (in_cave >= 0 && in_cave < 24 && in_cave % 8 == 0 && section_is_upright(section)) {
        prop_arch(tile, &PACK_ICE, section, tile_between(tile, 3, 4.5F));
    } else if (in_glacier && index % 5 == 0) {
        add_serac(tile, section, side);
    } else if (!in_glacier && index % 97 == 20) {
        add_outpost(tile, section, side);
    } else if (!in_glacier && index % 9 == 0) {
        float height = lerp(9, 34, square(tile_between(tile, 0, 1)));
        add_crystals(tile, section_beside(section, side, 5 + height * tile_between(tile, 0.3F, 1)),
                     height);
    }
}

static void ice_scatter(Tile *tile) {
    Vec2 plan = tile_random_point(tile);
    if (random_chance(&tile->random, 0.4F)) {
        add_crystals(tile, plan, tile_between(tile, 35, 85));
    }
}

// A striped snow pole with a beacon.
static Lamp ice_mast(MeshBuilder *builder, float offset, const TrackPalette *palette) {
    const float stripe = 1.4F;
    const int stripes = 4;
    for (int i = 0; i < stripes; i++) {
        builder->paint = (Paint){i % 2 == 1 ? SIGNAL_ORANGE : palette->road, .glow = 0.4F};
        prop_bar(builder, (Vec3){offset, stripe * (float)i, 0},
                 (Vec3){offset, stripe * (float)(i + 1), 0}, 0.35F);
    }
    return (Lamp){{offset, stripe * (float)stripes, 0}, 1.2F, SIGNAL_ORANGE};
}

const SettingStyle ICE_MOON_STYLE = {.sky = ice_sky,
                                     .sunlight = 0.6F,
                                     .light_from_above = {0.54F, 0.62F, 0.72F, 1},
                                     .light_from_below = {0.36F, 0.46F, 0.62F, 1},
                                     .fog_distance = 1400,
                                     .view_range = 660,
                                     .weather = {100, {3, -3.5F, 1.5F}, 0.09F, 0, {1, 1, 1, 0.8F}},
                                     .road_surface = SURFACE_SNOWY_ROAD,
                                     .wall_surface = SURFACE_ICE_BARRIER,
                                     .road_colour = 0x40587a,
                                     .wall_colour = 0x8cc8f0,
                                     .add_mast = ice_mast,
                                     .ground_height = ice_height,
                                     .ground = {SNOW, GLACIER, .strata = 0.3F, .glow = 0.05F},
                                     .add_roadside = ice_roadside,
                                     .add_scatter = ice_scatter};

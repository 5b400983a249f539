// The canyon: a desert road between banded red cliffs, under a low sun.
// Each function that adds a prop is one design, and its numbers are measurements in metres.
#include "render/noise.h"
#include "view/decor.h"
#include "view/race/props.h"
#include "view/race/setting.h"

#define SAND                                                                                       \
    { 0.93F, 0.66F, 0.4F, 1 }
#define SANDSTONE                                                                                  \
    { 0.84F, 0.42F, 0.24F, 1 }

static const Rock RED_ROCK = {SAND, SANDSTONE, .strata = 1};
static const Rock BOULDER = {{0.86F, 0.52F, 0.32F, 1}, {0.76F, 0.42F, 0.27F, 1}, .is_detail = true};

static SkyDescription canyon_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward) {
    Colour haze = colour_lerp(colour_from_hex(0xffd9ae), palette->nebula, 0.16F);
    return (SkyDescription){
        .seed = seed,
        .kind = SKY_CLOUDS,
        .space = colour_lerp(colour_from_hex(0x2672d6), palette->sky, 0.08F),
        .clouds = {colour_from_hex(0xfff6ea), colour_lerp(haze, palette->nebula, 0.25F)},
        .haze = haze,
        .horizon = {HORIZON_MESAS, 0.1F, colour_lerp(haze, colour_from_hex(0xb0687a), 0.4F)},
        .toward_sun = backdrop_direction(forward, seed % 2 == 0 ? 2.1F : -2.1F, 0.6F),
        .sun = colour_lerp(palette->sun, WHITE, 0.3F),
        .hides_stars = true};
}

// From 0, in open desert, to 1, in a gorge.
static float enclosure_at(Vec2 plan) {
    return smooth_ramp(ground_noise(plan, 330), 0.2F, 0.42F);
}

// Two cliffs with a ledge between them, which stand back from the road by an uneven distance.
static float canyon_height(GroundPoint point) {
    float back = point.to_road - 26 * ground_noise(point.plan, 55);
    float cliffs = 34 * smooth_ramp(back, 12, 30) + 42 * smooth_ramp(back, 52, 70);
    float mesas = smooth_ramp(ground_noise(point.plan, 150), 0.6F, 0.68F) * ramp(back, 60, 100);
    float dunes = 5 * ground_noise(point.plan, 40) * ramp(point.to_road, 5, 40);
    float stature = lerp(0.7F, 1.25F, ground_noise(point.plan, 210));
    return dunes - 2 + stature * max_float(cliffs * enclosure_at(point.plan), 60 * mesas);
}

// ---- Rocks and plants

static const Vec2 BUTTRESS_PROFILE[] = {{1, 0}, {0.86F, 0.6F}, {0.66F, 0.66F}, {0.6F, 1}, {0, 1}};
static const Vec2 BUTTE_PROFILE[] = {{1, 0}, {0.52F, 0.4F}, {0.46F, 0.97F}, {0.3F, 1}, {0, 1}};
static const Vec2 HOODOO_PROFILE[] = {{1, 0},         {0.55F, 0.35F}, {0.62F, 0.55F}, {0.3F, 0.8F},
                                      {0.85F, 0.86F}, {0.7F, 0.97F},  {0, 1}};
static const Vec2 BOULDER_PROFILE[] = {{0.9F, 0}, {1, 0.55F}, {0.6F, 0.93F}, {0, 1}};

static const StoneColumn BUTTRESS = {BUTTRESS_PROFILE, COUNT_OF(BUTTRESS_PROFILE), 5, 0.25F};
static const StoneColumn BUTTE = {BUTTE_PROFILE, COUNT_OF(BUTTE_PROFILE), 8, 0.3F};
static const StoneColumn HOODOO = {HOODOO_PROFILE, COUNT_OF(HOODOO_PROFILE), 5, 0.2F};
static const StoneColumn LOOSE_ROCK = {BOULDER_PROFILE, COUNT_OF(BOULDER_PROFILE), 5, 0.35F};

// `size` is its radius and its height above the ground.
static bool add_rock(Tile *tile, const StoneColumn *column, Vec2 plan, Vec2 size) {
    Vec3 foot = tile_ground_at(tile, plan);
    float sunk = 0.5F * size.x;
    foot.y -= sunk;
    tile_set_pose(tile, prop_random_pose(tile, foot));
    prop_column(tile, column == &LOOSE_ROCK ? &BOULDER : &RED_ROCK, column, size.x, size.y + sunk);
    return tile_end_prop(tile);
}

static void add_cactus(Tile *tile, Vec2 plan) {
    MeshBuilder *builder = &tile->layers[TILE_DETAIL];
    float height = tile_between(tile, 7, 12);
    const Vec2 trunk[] = {{0.6F, -1}, {0.7F, height - 0.6F}, {0, height}};
    tile_set_pose(tile, prop_random_pose(tile, tile_ground_at(tile, plan)));
    builder->paint = paint_matt(colour_from_hex(0x4f8a3c));
    builder_lathe(builder, trunk, COUNT_OF(trunk), 5);
    for (int side = -1; side <= 1; side += 2) {
        Vec3 elbow = {2 * (float)side, height * tile_between(tile, 0.42F, 0.62F), 0};
        prop_bar(builder, (Vec3){0, elbow.y - 0.5F, 0}, elbow, 1);
        prop_bar(builder, vec3_add(elbow, (Vec3){0, -0.4F, 0}),
                 vec3_add(elbow, (Vec3){0, 0.3F * height, 0}), 1);
    }
    tile_end_prop(tile);
}

// In a gorge the rock comes right down to the road. In the open it stands apart.
static void add_cliff_foot(Tile *tile, const TrackSection *section, float side) {
    float radius = tile_between(tile, 14, 22);
    Vec2 plan = section_beside(section, side, radius + tile_between(tile, 3, 9));
    float drop = max_float(section->centre.y - tile_ground_at(tile, plan).y, 0);
    float height = tile_between(tile, 20, 58);
    if (random_chance(&tile->random, 0.9F * enclosure_at(plan))) {
        add_rock(tile, &BUTTRESS, plan, (Vec2){radius, min_float(drop, 30) + height});
    } else if (random_chance(&tile->random, 0.35F)) {
        add_rock(tile, &HOODOO, plan, (Vec2){0.4F * radius, 10 + 0.4F * height});
    }
}

static void canyon_roadside(Tile *tile, const TrackSection *section, int index) {
    float side = index % 2 == 0 ? -1 : 1;
    if (index % 130 == 60 && section_is_upright(section)) {
        prop_arch(tile, &RED_ROCK, section, tile_between(tile, 4.5F, 7));
    } else if (index % 7 == 0) {
        add_cliff_foot(tile, section, side);
    } else if (index % 9 == 0) {
        add_cactus(tile, section_beside(section, side, tile_between(tile, 6, 16)));
    } else if (index % 13 == 0) {
        float radius = tile_between(tile, 2.5F, 5);
        Vec2 plan = section_beside(section, side, radius + tile_between(tile, 4, 12));
        add_rock(tile, &LOOSE_ROCK, plan, (Vec2){radius, 1.3F * radius});
    }
}

static void canyon_scatter(Tile *tile) {
    Vec2 plan = tile_random_point(tile);
    float radius = tile_between(tile, 35, 65);
    if (enclosure_at(plan) < 0.6F) {
        add_rock(tile, &BUTTE, plan, (Vec2){radius, tile_between(tile, 55, 115)});
    }
    for (int i = 0; i < 3; i++) {
        plan = tile_random_point(tile);
        if (enclosure_at(plan) < 0.3F) {
            add_cactus(tile, plan);
        }
    }
}

// A pole with a long banner.
static Lamp canyon_mast(MeshBuilder *builder, float offset, const TrackPalette *palette) {
    float out = sign_of(offset);
    builder->paint = paint_matt(colour_from_hex(0x4a3428));
    prop_bar(builder, (Vec3){offset, -0.5F, 0}, (Vec3){offset, 7.5F, 0}, 0.25F);
    builder->paint = (Paint){palette->accent, .glow = 0.35F};
    builder_box(builder, (Vec3){offset + 0.7F * out, 5.6F, 0}, (Vec3){1.2F, 3.4F, 0.06F});
    builder->paint = (Paint){WHITE, .glow = 0.3F};
    builder_box(builder, (Vec3){offset + 0.7F * out, 4.7F, 0}, (Vec3){1.22F, 0.5F, 0.1F});
    return (Lamp){0};
}

const SettingStyle CANYON_STYLE = {.sky = canyon_sky,
                                   .sunlight = 0.7F,
                                   .light_from_above = {0.46F, 0.47F, 0.58F, 1},
                                   .light_from_below = {0.44F, 0.33F, 0.3F, 1},
                                   .fog_distance = 1400,
                                   .view_range = 600,
                                   .road_surface = SURFACE_DESERT_ROAD,
                                   .wall_surface = SURFACE_CONCRETE_BARRIER,
                                   .road_colour = 0x625a58,
                                   .wall_colour = 0xe6d6c0,
                                   .add_mast = canyon_mast,
                                   .ground_height = canyon_height,
                                   .ground = {SAND, SANDSTONE, .strata = 1},
                                   .add_roadside = canyon_roadside,
                                   .add_scatter = canyon_scatter};

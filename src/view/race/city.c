// The city at night: a raised, wet expressway between tower blocks and neon signs.
// Each function that adds a prop is one design, and its numbers are measurements in metres.
#include "view/decor.h"
#include "view/race/props.h"
#include "view/race/setting.h"

enum { LOTS = 3 }; // Along each side of a tile.

#define STREET_DEPTH 16.0F   // m below the road
#define FRONTAGE_DEPTH 50.0F // m from the road that is left to the buildings that face it

static const Colour STREET_LIGHT = {1, 0.74F, 0.42F, 1};
static const Colour BEACON = {1, 0.12F, 0.1F, 1};

static SkyDescription city_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward) {
    Colour haze = colour_lerp(colour_from_hex(0x40204e), palette->nebula, 0.28F);
    Planet moon = {.direction = backdrop_direction(forward, 0.12F, 0.36F),
                   .angular_radius = 0.06F,
                   .lowland = {0.95F, 0.95F, 1, 1},
                   .highland = {1.3F, 1.25F, 1.15F, 1},
                   .air = {0.5F, 0.5F, 0.7F, 1}};
    return (SkyDescription){.seed = seed,
                            .kind = SKY_CLOUDS,
                            .space = palette->sky,
                            .clouds = {colour_scale(haze, 0.85F), colour_scale(haze, 0.3F)},
                            .haze = haze,
                            .horizon = {HORIZON_TOWERS, 0.17F, colour_scale(haze, 0.6F)},
                            .toward_sun = backdrop_direction(forward, 2.6F, 0.5F),
                            .sun = colour_mul(palette->sun, (Colour){0.75F, 0.82F, 1, 1}),
                            .planets = {moon},
                            .hides_stars = true,
                            .hides_sun = true};
}

static float city_height(GroundPoint point) {
    (void)point;
    return -STREET_DEPTH;
}

// ---- Buildings

static Colour random_neon(Tile *tile) {
    const Colour neons[] = {tile->palette.edge,        tile->palette.accent,
                            colour_from_hex(0x20e8ff), colour_from_hex(0xff2f8e),
                            colour_from_hex(0xff8a24), colour_from_hex(0x7a6bff)};
    return neons[random_below(&tile->random, COUNT_OF(neons))];
}

static Facade random_facade(Tile *tile) {
    static const unsigned LIGHTS[] = {0xffd58a, 0xffc070, 0xffe9c0, 0x9fdcff, 0xd6ecff, 0x7ff0e0};
    static const Vec2 WINDOWS[] = {{2, 3}, {2.7F, 3}, {6, 2.8F}, {1.6F, 4.5F}};
    Facade facade = {.glow = 0.5F};
    facade.wall = colour_scale(colour_from_hex(0x1c2038), tile_between(tile, 0.5F, 1.2F));
    facade.foot = colour_add_scaled(facade.wall, random_neon(tile), 0.26F);
    facade.light = colour_from_hex(LIGHTS[random_below(&tile->random, COUNT_OF(LIGHTS))]);
    facade.lit_fraction = tile_between(tile, 0.25F, 0.6F);
    facade.window = WINDOWS[random_below(&tile->random, COUNT_OF(WINDOWS))];
    return facade;
}

// A band of light round a block of this size, at a height.
static void add_neon_band(Tile *tile, Vec3 size, float height, Colour colour) {
    Facade band = {colour, colour, .window = {1, 1}, .glow = 1.25F};
    prop_walls(tile, &band, (Vec3){0, height, 0}, (Vec3){size.x + 0.6F, 1.1F, size.z + 0.6F});
}

// It stands on the pose, and a tall one steps back twice on its way up.
static void add_tower_block(Tile *tile, Vec3 size) {
    Facade facade = random_facade(tile);
    Colour neon = random_neon(tile);
    int stages = size.y > 130 ? 3 : size.y > 75 ? 2 : 1;
    bool has_bands = random_chance(&tile->random, 0.55F);
    float base = 0;
    for (int stage = 1; stage <= stages; stage++) {
        float top = stage == stages ? size.y : lerp(base, size.y, 0.62F);
        prop_block(tile, &facade, (Vec3){0, base, 0}, (Vec3){size.x, top - base, size.z});
        if (has_bands && stage == stages) {
            add_neon_band(tile, size, top - 0.6F, neon);
        }
        facade.foot = colour_add_scaled(facade.wall, neon, has_bands ? 0.25F : 0);
        size.x *= 0.72F;
        size.z *= 0.72F;
        base = top;
    }
    if (stages == 3) {
        Vec3 tip = {0, size.y + 28, 0};
        tile->layers[TILE_PLAIN].paint = paint_light(colour_scale(neon, 0.6F));
        prop_bar(&tile->layers[TILE_PLAIN], (Vec3){0, size.y, 0}, tip, 1.2F);
        tile_add_lamp(tile, (Lamp){tip, 6, BEACON});
    }
}

// ---- Signs

static const char *random_word(Tile *tile) {
    static const char *const WORDS[] = {"HOTEL", "RAMEN", "BAR",  "CLUB",  "TAXI", "24H",  "METRO",
                                        "CAFE",  "NEON",  "LIVE", "SUSHI", "OPEN", "DISCO"};
    return WORDS[random_below(&tile->random, COUNT_OF(WORDS))];
}

// A panel in a lit frame, facing +z. Half are bright with dark letters, and half the other way.
// It leaves the paint for the letters.
static void add_sign_panel(Tile *tile, Vec3 centre, Vec2 size) {
    MeshBuilder *builder = &tile->layers[TILE_DETAIL];
    Colour neon = random_neon(tile);
    bool is_bright = random_chance(&tile->random, 0.4F);
    builder->paint = paint_light(neon);
    builder_box(builder, centre, (Vec3){size.x + 0.6F, size.y + 0.6F, 0.4F});
    if (!is_bright) {
        builder->paint = paint_light(colour_scale(neon, 0.12F));
        builder_box(builder, centre, (Vec3){size.x, size.y, 0.7F});
    }
    builder->paint =
        paint_light(is_bright ? colour_scale(neon, 0.08F) : colour_lerp(neon, WHITE, 0.55F));
}

static void add_words(Tile *tile, Vec3 centre, const char *words, Vec2 room) {
    MeshBuilder *builder = &tile->layers[TILE_DETAIL];
    Transform pose = builder->pose;
    builder->pose.position = transform_to_world(pose, vec3_add(centre, (Vec3){0, 0, 0.55F}));
    lettering_add(builder, words, room);
    builder->pose = pose;
}

// One letter above another, from `foot` upward.
static void add_hanging_sign(Tile *tile, Vec3 foot) {
    const float pitch = 3.8F;
    const char *word = random_word(tile);
    float height = pitch * (float)strlen(word) + 1;
    add_sign_panel(tile, vec3_add(foot, (Vec3){0, height / 2, 0}), (Vec2){4.2F, height});
    for (int i = 0; word[i] != '\0'; i++) {
        Vec3 centre = vec3_add(foot, (Vec3){0, height - 0.5F - pitch * ((float)i + 0.5F), 0});
        add_words(tile, centre, (char[]){word[i], '\0'}, (Vec2){3.4F, 3});
    }
}

static void add_hoarding(Tile *tile, Vec3 centre, Vec2 size) {
    add_sign_panel(tile, centre, size);
    add_words(tile, centre, random_word(tile), (Vec2){0.85F * size.x, 0.6F * size.y});
}

// ---- Streets

// A building that faces the road, with a sign where drivers will see it.
static void add_frontage(Tile *tile, const TrackSection *section, float side) {
    Vec3 size = {tile_between(tile, 15, 24), 0, 0};
    size.z = tile_between(tile, 28, 37);
    Vec2 plan = section_beside(section, side, size.x / 2 + tile_between(tile, 9, 15));
    Transform pose = {tile_ground_at(tile, plan), section_level_pose(section).rotation};
    pose.position.y -= 6;
    float road = clamp_float(section->centre.y - pose.position.y, 0, 60);
    size.y = road + lerp(13, 85, square(tile_between(tile, 0, 1)));
    tile_set_pose(tile, pose);
    add_tower_block(tile, size);
    if (!tile_end_prop(tile)) {
        return;
    }
    tile_set_pose(tile, pose);
    if (size.y < road + 26) {
        add_hoarding(tile, (Vec3){0, size.y + 5, size.z / 2 - 1}, (Vec2){size.x, 9});
    } else if (random_chance(&tile->random, 0.75F)) {
        float height = road + tile_between(tile, 4, 12);
        add_hanging_sign(tile, (Vec3){-side * (size.x / 2 + 2.4F), height, size.z / 2 - 2});
    }
    tile_end_prop(tile);
}

// Two towers, and a glazed bridge between them over the road.
static void add_skyway(Tile *tile, const TrackSection *section) {
    Transform pose = section_level_pose(section);
    float street = tile_ground_at(tile, vec3_to_plan(pose.position)).y - pose.position.y - 6;
    float reach = section_half_span(section) + 15;
    float height = tile_between(tile, 17, 24);
    Facade facade = random_facade(tile);
    tile_set_pose(tile, pose);
    for (int side = -1; side <= 1; side += 2) {
        prop_block(tile, &facade, (Vec3){(float)side * reach, street, 0},
                   (Vec3){14, height + 30 - street, 16});
    }
    facade.lit_fraction = 0.9F;
    prop_block(tile, &facade, (Vec3){0, height, 0}, (Vec3){2 * reach, 7, 9});
    add_neon_band(tile, (Vec3){2 * reach, 0, 9}, height - 0.9F,
                  colour_scale(random_neon(tile), 0.7F));
    add_hoarding(tile, (Vec3){0, height + 10.5F, 4}, (Vec2){24, 6});
    tile_end_prop(tile);
}

static void city_roadside(Tile *tile, const TrackSection *section, int index) {
    if (index % 156 == 58 && section_is_upright(section)) {
        add_skyway(tile, section);
    } else if (index % 9 == 0) {
        add_frontage(tile, section, index % 2 == 0 ? -1 : 1);
    }
}

// At most one building to a lot. They are tallest downtown.
static void city_scatter(Tile *tile) {
    const float lot = TILE_SIZE / LOTS;
    for (int i = 0; i < LOTS * LOTS; i++) {
        int row = i / LOTS;
        Vec2 within = {(float)(i % LOTS) + 0.5F, (float)row + 0.5F};
        Vec2 plan = vec2_add_scaled(tile->corner, within, lot);
        float to_road = tile_ground_point(tile, plan).to_road;
        if (to_road < FRONTAGE_DEPTH || (to_road >= FAR_FROM_ROAD && i % 2 == 1)) {
            continue;
        }
        float downtown = ground_noise(plan, 260) * ramp(to_road, 20, 110);
        Vec3 size = {lot * tile_between(tile, 0.4F, 0.62F), 0, 0};
        size.z = lot * tile_between(tile, 0.4F, 0.62F);
        size.y = 24 + 240 * downtown * lerp(0.2F, 1, square(tile_between(tile, 0, 1)));
        Vec3 foot = vec3_add(tile_ground_at(tile, plan), (Vec3){0, -6, 0});
        tile_set_pose(tile, (Transform){foot, QUAT_IDENTITY});
        add_tower_block(tile, size);
        tile_end_prop(tile);
    }
}

// A street lamp, whose arm reaches over the road.
static Lamp city_mast(MeshBuilder *builder, float offset, const TrackPalette *palette) {
    Vec3 top = {offset, 8.2F, 0};
    Vec3 head = {offset - 3 * sign_of(offset), 9, 0};
    builder->paint = paint_matt(colour_scale(palette->wall, 1.5F));
    prop_bar(builder, (Vec3){offset, -0.5F, 0}, top, 0.35F);
    prop_bar(builder, top, head, 0.3F);
    builder->paint = paint_light(colour_lerp(STREET_LIGHT, WHITE, 0.4F));
    builder_box(builder, head, (Vec3){1.6F, 0.22F, 0.6F});
    return (Lamp){head, 2.6F, STREET_LIGHT};
}

const SettingStyle CITY_STYLE = {
    .sky = city_sky,
    .sunlight = 0.3F,
    .light_from_above = {0.42F, 0.42F, 0.56F, 1},
    .light_from_below = {0.42F, 0.3F, 0.4F, 1},
    .fog_distance = 700,
    .view_range = 500,
    .weather = {80, {2, -24, 1}, 0.025F, 0.07F, {0.7F, 0.8F, 1, 0.5F}},
    .road_surface = SURFACE_WET_ROAD,
    .wall_surface = SURFACE_BARRIER,
    .road_colour = 0x23252f,
    .wall_colour = 0x383c54,
    .has_lit_arches = true,
    .add_mast = city_mast,
    .ground_height = city_height,
    .ground = {{0.2F, 0.13F, 0.17F, 1}, {0.2F, 0.19F, 0.28F, 1}, .is_detail = true},
    .add_roadside = city_roadside,
    .add_scatter = city_scatter};

// The orbital yard: a steel deck among cranes, cargo and half-built ships, high over a blue world.
// Nothing here has a right way up, so each prop is built in the frame of the road beside it.
// Each function that adds a prop is one design, and its numbers are measurements in metres.
#include "view/decor.h"
#include "view/race/props.h"
#include "view/race/setting.h"

static const Colour HULL_WHITE = {0.86F, 0.88F, 0.92F, 1};
static const Colour DARK_STEEL = {0.3F, 0.33F, 0.4F, 1};
static const Colour CRANE_YELLOW = {1, 0.72F, 0.1F, 1};
static const Colour GOLD_FOIL = {0.95F, 0.62F, 0.2F, 1};
static const Colour FLOODLIGHT = {0.8F, 0.92F, 1, 1};

static SkyDescription yard_sky(const TrackPalette *palette, uint64_t seed, Vec3 forward) {
    float side = seed % 2 == 0 ? 1 : -1;
    Planet moon = {.direction = backdrop_direction(forward, 2.6F * side, 0.25F),
                   .angular_radius = 0.17F,
                   .lowland = colour_from_hex(0x77777f),
                   .highland = colour_from_hex(0xe6e2da),
                   .air = colour_from_hex(0x202028)};
    Planet world = {.direction = backdrop_direction(forward, 0.45F * side, 0.05F),
                    .angular_radius = 0.59F,
                    .lowland = colour_from_hex(0x1456c0),
                    .highland = colour_from_hex(0x6a9048),
                    .air = colour_from_hex(0x58a8ff),
                    .cloud_cover = 1};
    return (SkyDescription){
        .seed = seed,
        .kind = SKY_NEBULA,
        .space = colour_scale(palette->sky, 0.5F),
        .clouds = {colour_scale(palette->nebula, 0.4F), colour_from_hex(0x141c40)},
        .haze = colour_from_hex(0x070c1a),
        .toward_sun = backdrop_direction(forward, -1.9F * side, 0.55F),
        .sun = colour_lerp(palette->sun, WHITE, 0.6F),
        .planets = {world, moon}};
}

// ---- By the road

// The frame of a section's edge, in which +x leads away from the road on either side.
static Transform edge_pose(const TrackSection *section, float side) {
    Transform edge = {{side * section_half_span(section), 0, 0},
                      quat_from_axis_angle(VEC3_UP, side < 0 ? PI : 0)};
    return transform_compose(section_pose(section), edge);
}

static void add_containers(Tile *tile) {
    static const unsigned PAINTS[] = {0xd2452c, 0x2a72c8, 0xe8922a, 0x2f9c78, 0xd8dce4};
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    builder->paint = paint_matt(DARK_STEEL);
    builder_box(builder, (Vec3){13, -1.2F, 0}, (Vec3){15, 1, 30});
    for (int stack = 0; stack < 4; stack++) {
        int storeys = 1 + random_below(&tile->random, 3) + stack % 2;
        for (int storey = 0; storey < storeys; storey++) {
            Colour paint = colour_from_hex(PAINTS[random_below(&tile->random, COUNT_OF(PAINTS))]);
            Facade ribs = {paint, paint, colour_scale(paint, 0.62F), 1, {0.6F, 4}};
            Vec3 base = {stack % 2 == 0 ? 9.5F : 15.5F, 4.1F * (float)storey - 0.7F,
                         stack < 2 ? -7 : 7};
            prop_block(tile, &ribs, base, (Vec3){4.6F, 3.9F, 12.5F});
        }
    }
}

static void add_solar_wing(Tile *tile) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    const Colour frame = {0.2F, 0.36F, 0.9F, 1};
    const Facade cells = {frame, frame, {0.08F, 0.16F, 0.55F, 1}, 1, {5, 1.2F}, .glow = 0.3F};
    builder->paint = paint_matt(GOLD_FOIL);
    prop_bar(builder, (Vec3){5, 0, 0}, (Vec3){48, 0, 0}, 1.2F);
    Transform tilted = {VEC3_ZERO, quat_from_axis_angle(VEC3_RIGHT, tile_between(tile, 0.6F, 1))};
    tile_set_pose(tile, transform_compose(builder->pose, tilted));
    for (int i = 0; i < 6; i++) {
        int pair = i / 2;
        Vec3 base = {15 + 13 * (float)pair, i % 2 == 0 ? 1.2F : -21.2F, 0};
        prop_walls(tile, &cells, base, (Vec3){10, 20, 0.4F});
        Vec3 end = {base.x, i % 2 == 0 ? 21.2F : -21.2F, 0};
        prop_bar(builder, vec3_add(end, (Vec3){-5, 0, 0}), vec3_add(end, (Vec3){5, 0, 0}), 0.9F);
    }
}

// A pressure vessel that lies along z, with a band of another colour round its waist.
static void add_tank(MeshBuilder *builder, Vec3 centre, Vec2 size, Colour colour) {
    float radius = size.x, half = size.y / 2;
    const Vec2 near[] = {{0, -half},
                         {0.7F * radius, 0.3F * radius - half},
                         {radius, radius - half},
                         {radius, -1.5F}};
    const Vec2 waist[] = {{radius, -1.5F}, {radius, 1.5F}};
    const Vec2 far[] = {
        {radius, 1.5F}, {radius, half - radius}, {0.7F * radius, half - 0.3F * radius}, {0, half}};
    Transform pose = builder->pose;
    builder->pose =
        transform_compose(pose, (Transform){centre, quat_from_axis_angle(VEC3_RIGHT, PI / 2)});
    builder->paint = paint_matt(colour);
    builder_lathe(builder, near, COUNT_OF(near), 8);
    builder_lathe(builder, far, COUNT_OF(far), 8);
    builder->paint = paint_matt(colour_from_hex(0xd2452c));
    builder_lathe(builder, waist, COUNT_OF(waist), 8);
    builder->pose = pose;
}

static void add_fuel_depot(Tile *tile) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    add_tank(builder, (Vec3){13, 3, 0}, (Vec2){6, 34}, HULL_WHITE);
    add_tank(builder, (Vec3){19, 13.5F, 0}, (Vec2){6, 30}, GOLD_FOIL);
    builder->paint = paint_matt(DARK_STEEL);
    builder_box(builder, (Vec3){16, 3, 0}, (Vec3){18, 14, 2});
}

static void add_workshop(Tile *tile) {
    const Facade hull = {HULL_WHITE, DARK_STEEL, {0.5F, 0.85F, 1, 1}, 0.6F, {4.5F, 5}};
    float height = tile_between(tile, 22, 38);
    Vec3 aerial = {19, height + 4, 0};
    prop_block(tile, &hull, (Vec3){17, -14, 0}, (Vec3){18, height, 32});
    prop_block(tile, &hull, (Vec3){19, height - 14, 0}, (Vec3){10, 6, 16});
    tile->layers[TILE_PLAIN].paint = paint_matt(CRANE_YELLOW);
    builder_box(&tile->layers[TILE_PLAIN], (Vec3){17, height - 15, 0}, (Vec3){19, 1.4F, 33});
    prop_bar(&tile->layers[TILE_PLAIN], (Vec3){19, height - 8, 0}, aerial, 0.5F);
    tile_add_lamp(tile, (Lamp){aerial, 2.5F, tile->palette.edge});
}

// A crane that stands right round the road, with a load on its hook.
static void add_gantry(Tile *tile, const TrackSection *section) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    float half = section_half_span(section) + 9;
    const Vec3 corners[] = {{-half, -9, 0}, {-half, 25, 0}, {half, 25, 0}, {half, -9, 0}};
    tile_set_pose(tile, section_pose(section));
    for (int i = 0; i < COUNT_OF(corners); i++) {
        prop_truss(tile, CRANE_YELLOW, corners[i], corners[(i + 1) % COUNT_OF(corners)], 4);
        builder->paint = paint_matt(DARK_STEEL);
        builder_box(builder, corners[i], (Vec3){5, 5, 5});
        tile_add_lamp(tile, (Lamp){vec3_add(corners[i], (Vec3){0, 0, 3.5F}), 3.5F, FLOODLIGHT});
    }
    float hook = tile_between(tile, -0.5F, 0.5F) * half;
    builder_box(builder, (Vec3){hook, 22, 0}, (Vec3){5, 3, 5});
    builder->paint = paint_matt(colour_from_hex(0xd2452c));
    builder_box(builder, (Vec3){hook, 18, 0}, (Vec3){12, 3.6F, 4});
    tile_end_prop(tile);
}

// ---- Ships

// 190 m long, along y. Its bow is still bare ribs.
static void add_ship_hull(Tile *tile) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    const Vec2 stern[] = {{0, -78}, {17, -78}, {22, -66}, {22, -40}};
    const Vec2 stripe[] = {{22, -40}, {22, -32}};
    const Vec2 body[] = {{22, -32}, {22, -20}, {17, -14}, {17, 34}, {0, 34}};
    const Vec2 bow[] = {{0, 78}, {11, 78}, {3, 98}, {0, 99}};
    builder->paint = paint_matt(HULL_WHITE);
    builder_lathe(builder, stern, COUNT_OF(stern), 8);
    builder_lathe(builder, body, COUNT_OF(body), 8);
    builder_lathe(builder, bow, COUNT_OF(bow), 8);
    builder->paint = paint_matt(tile->palette.edge);
    builder_lathe(builder, stripe, COUNT_OF(stripe), 8);
    builder_box(builder, (Vec3){0, -58, 0}, (Vec3){84, 22, 2});
    builder->paint = paint_matt(GOLD_FOIL);
    builder_box(builder, (Vec3){0, 56, 0}, (Vec3){9, 44, 9});
    for (int i = 0; i < 8; i++) {
        Vec3 out = {sinf(PI / 4 * (float)i), 0, cosf(PI / 4 * (float)i)};
        prop_bar(builder, vec3_add_scaled((Vec3){0, 34, 0}, out, 16),
                 vec3_add_scaled((Vec3){0, 78, 0}, out, 10), 1.4F);
    }
    const Facade bridge = {HULL_WHITE, HULL_WHITE, {0.4F, 0.8F, 1, 1}, 0.8F, {3.5F, 4}};
    prop_block(tile, &bridge, (Vec3){0, -52, -25}, (Vec3){14, 36, 14});
}

static void add_ship_engines(Tile *tile) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    const Vec2 bell[] = {{8, -94}, {4, -78}};
    const Vec2 glow[] = {{0, -92}, {8, -94}};
    Transform pose = builder->pose;
    for (int side = -1; side <= 1; side += 2) {
        builder->pose.position = transform_to_world(pose, (Vec3){9 * (float)side, 0, 0});
        builder->paint = paint_matt(DARK_STEEL);
        builder_lathe(builder, bell, COUNT_OF(bell), 8);
        builder->paint = paint_light(colour_from_hex(0x60c8ff));
        builder_lathe(builder, glow, COUNT_OF(glow), 8);
    }
    builder->pose = pose;
}

// Hexagonal hoops round the ship, joined by three long girders.
static void add_dock(Tile *tile) {
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    builder->paint = paint_matt(CRANE_YELLOW);
    for (int i = 0; i < 6; i++) {
        Vec3 from = {36 * sinf(PI / 3 * (float)i), 0, 36 * cosf(PI / 3 * (float)i)};
        Vec3 to = {36 * sinf(PI / 3 * (float)(i + 1)), 0, 36 * cosf(PI / 3 * (float)(i + 1))};
        for (int hoop = 0; hoop < 3; hoop++) {
            from.y = to.y = 38 * (float)hoop - 8;
            prop_bar(builder, from, to, 3);
        }
        if (i % 2 == 0) {
            prop_bar(builder, (Vec3){from.x, -14, from.z}, (Vec3){from.x, 76, from.z}, 2.4F);
            tile_add_lamp(tile, (Lamp){{from.x, 78, from.z}, 6, FLOODLIGHT});
        }
    }
}

// The berth's -z is the way that the ship points.
static void add_berth(Tile *tile, Transform berth) {
    Transform lying = {VEC3_ZERO, quat_mul(quat_from_axis_angle(VEC3_RIGHT, -PI / 2),
                                           quat_from_axis_angle(VEC3_UP, PI))};
    tile_set_pose(tile, transform_compose(berth, lying));
    add_ship_hull(tile);
    add_ship_engines(tile);
    add_dock(tile);
    tile_end_prop(tile);
}

// Where a module has room, two struts tie it to the edge of the road.
static void add_module(Tile *tile, const TrackSection *section, float side) {
    static void (*const MODULES[])(Tile *) = {add_containers, add_containers, add_solar_wing,
                                              add_fuel_depot, add_workshop};
    tile_set_pose(tile, edge_pose(section, side));
    MODULES[random_below(&tile->random, COUNT_OF(MODULES))](tile);
    if (tile_end_prop(tile) && (section->flags & (SECTION_GAP | SECTION_SHARED)) == 0) {
        MeshBuilder *builder = &tile->layers[TILE_DETAIL];
        builder->pose = edge_pose(section, side);
        builder->paint = paint_matt(CRANE_YELLOW);
        prop_bar(builder, (Vec3){0.5F, -1, -4}, (Vec3){9, -0.6F, 0}, 0.9F);
        prop_bar(builder, (Vec3){0.5F, -1, 4}, (Vec3){9, -0.6F, 0}, 0.9F);
        tile_keep_prop(tile);
    }
}

static void yard_roadside(Tile *tile, const TrackSection *section, int index) {
    float side = index % 2 == 0 ? -1 : 1;
    if (index % 72 == 45) {
        add_gantry(tile, section);
    } else if (index % 171 == 75) {
        Transform beside = {{side * (section_half_span(section) + 72), 26, 0}, QUAT_IDENTITY};
        add_berth(tile, transform_compose(section_pose(section), beside));
    } else if (index % 9 == 0 && random_chance(&tile->random, 0.8F)) {
        add_module(tile, section, side);
    }
}

static void yard_scatter(Tile *tile) {
    GroundPoint point = tile_ground_point(tile, tile_random_point(tile));
    if (point.to_road >= FAR_FROM_ROAD && random_chance(&tile->random, 0.2F)) {
        Vec3 position = vec3_from_plan(point.plan, point.level + tile_between(tile, -60, 170));
        add_berth(tile, prop_random_pose(tile, position));
    }
}

// A leaning blade with a lit edge.
static Lamp yard_mast(MeshBuilder *builder, float offset, const TrackPalette *palette) {
    float out = sign_of(offset);
    Vec3 knee = {offset + 1.5F * out, 4.1F, 0};
    Vec3 tip = {offset + 0.2F * out, 7.5F, 0};
    Vec3 shift = {-0.18F * out, 0, 0.18F};
    builder->paint = paint_matt(HULL_WHITE);
    prop_bar(builder, (Vec3){offset, -0.5F, 0}, knee, 0.55F);
    prop_bar(builder, knee, tip, 0.5F);
    builder->paint = paint_light(palette->edge);
    prop_bar(builder, vec3_add(knee, shift), vec3_add(tip, shift), 0.2F);
    return (Lamp){tip, 1.7F, colour_lerp(palette->edge, WHITE, 0.3F)};
}

const SettingStyle ORBITAL_YARD_STYLE = {.sky = yard_sky,
                                         .sunlight = 0.72F,
                                         .light_from_above = {0.42F, 0.44F, 0.52F, 1},
                                         .light_from_below = {0.26F, 0.36F, 0.54F, 1},
                                         .fog_distance = 3000,
                                         .view_range = 900,
                                         .road_surface = SURFACE_STEEL_ROAD,
                                         .wall_surface = SURFACE_STEEL_BARRIER,
                                         .road_colour = 0x626a78,
                                         .wall_colour = 0xaab2c0,
                                         .add_mast = yard_mast,
                                         .add_roadside = yard_roadside,
                                         .add_scatter = yard_scatter};

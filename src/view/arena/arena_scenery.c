#include "view/arena/arena_scenery.h"

#include "view/arena/arena_art.h"
#include "view/decor.h"

// ---- Arena scenery

static const float LENS_MARGIN = 0.6F; // m that a camera keeps from a wall
static const float SINK_SHARE = 0.25F; // Of the distance by which a wall pushes a camera in.
static const float POST_INSET = 6;     // m from a room's corner
static const float POST_HEIGHT = 5;    // m, so that it sees in under the roofs

// Road, wall, edge, accent, sky, nebula and sun, as in a TrackPalette. The seed picks one.
static const unsigned PALETTES[][7] = {
    {0x1f2538, 0x39466a, 0x22e0ff, 0xff4fa3, 0x05061a, 0x5a3cc8, 0xfff0dc},
    {0x25212e, 0x4d4058, 0xffa53c, 0xff4f6a, 0x12040e, 0xa8304e, 0xffe6c8},
    {0x1b2830, 0x32505c, 0x4dffd0, 0x5c9dff, 0x020d14, 0x127a8c, 0xf0faff},
};

typedef struct ArenaScenery {
    Scenery base;
    Arena *arena;
    Sky *sky;
    Architecture architecture;
    Fixtures fixtures;
    EnemyModels enemies;
} ArenaScenery;

static void draw(Scenery *base, Renderer *renderer, const Art *art, const GameFrame *frame) {
    (void)art;
    const ArenaScenery *scenery = (const ArenaScenery *)base;
    skyline_draw(&scenery->architecture.skyline, renderer, frame->time);
    fixtures_draw_level(&scenery->fixtures, renderer, scenery->arena, frame);
    for (int i = 0; i < frame->objects.count; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        if (object->kind == OBJECT_ENEMY) {
            enemy_look_draw(renderer, &scenery->enemies, object, frame->time);
        } else if (object->kind == OBJECT_DEBRIS) {
            debris_look_draw(renderer, &scenery->enemies, object);
        } else {
            fixtures_draw_object(&scenery->fixtures, renderer, object, frame->time);
        }
    }
}

// The share of a level way that lies before a box: the last entry into its two slabs, if that
// comes before the first exit.
static float share_before(Aabb box, Vec3 from, Vec3 way) {
    float entry = 0;
    float exit = 1;
    for (int axis = 0; axis <= 2; axis += 2) {
        float step = vec3_component(way, axis);
        step = sign_of(step) * max_float(fabsf(step), SHORTEST_DIRECTION);
        float low = (vec3_component(box.min, axis) - vec3_component(from, axis)) / step;
        float high = (vec3_component(box.max, axis) - vec3_component(from, axis)) / step;
        entry = max_float(entry, min_float(low, high));
        exit = min_float(exit, max_float(low, high));
    }
    return entry < exit ? entry : 1;
}

// A camera that a wall pushes in also sinks, so that the craft stays in view.
Vec3 arena_camera_clear(const Arena *arena, Vec3 craft, Vec3 eye) {
    Vec3 way = vec3_on_plane(vec3_sub(eye, craft), VEC3_UP);
    float share = 1;
    for (int i = 0; i < arena->bars.count; i++) {
        share = min_float(share,
                          share_before(aabb_grow(arena->bars.items[i], LENS_MARGIN), craft, way));
    }
    Vec3 clear = vec3_add_scaled(craft, way, share);
    clear.y = clamp_float(eye.y - SINK_SHARE * (1 - share) * vec3_length(way), LENS_MARGIN,
                          ARENA_WALL_HEIGHT - LENS_MARGIN);
    return clear;
}

static Vec3 keep_clear(Scenery *base, const GameFrame *frame, int craft, Vec3 eye) {
    return arena_camera_clear(((const ArenaScenery *)base)->arena,
                              frame->craft.items[craft].pose.position, eye);
}

// In the nearest corner of the craft's room.
static Vec3 camera_post(Scenery *base, const GameFrame *frame, int craft) {
    const Arena *arena = ((const ArenaScenery *)base)->arena;
    Vec3 position = frame->craft.items[craft].pose.position;
    Aabb room = aabb_grow(arena_room_bounds(arena, max_int(arena_room_at(arena, position), 0)),
                          -POST_INSET);
    Vec3 middle = aabb_centre(room);
    Vec3 corner = {position.x < middle.x ? room.min.x : room.max.x, POST_HEIGHT,
                   position.z < middle.z ? room.min.z : room.max.z};
    Vec3 post = arena_camera_clear(arena, position, corner);
    return (Vec3){post.x, POST_HEIGHT, post.z};
}

static void destroy(Scenery *base) {
    ArenaScenery *scenery = (ArenaScenery *)base;
    architecture_free(&scenery->architecture);
    fixtures_free(&scenery->fixtures);
    enemy_models_free(&scenery->enemies);
    sky_destroy(scenery->sky);
    arena_destroy(scenery->arena);
    free(scenery);
}

static TrackPalette palette_for(uint64_t seed) {
    const unsigned *hex = PALETTES[seed % COUNT_OF(PALETTES)];
    return (TrackPalette){colour_from_hex(hex[0]), colour_from_hex(hex[1]), colour_from_hex(hex[2]),
                          colour_from_hex(hex[3]), colour_from_hex(hex[4]), colour_from_hex(hex[5]),
                          colour_from_hex(hex[6])};
}

Scenery *arena_scenery_create(Arena *arena) {
    static const SceneryClass CLASS = {
        .draw = draw, .keep_clear = keep_clear, .camera_post = camera_post, .destroy = destroy};
    TrackPalette palette = palette_for(arena->seed);
    SkyDescription sky = backdrop_sky(&palette, arena->seed, VEC3_FORWARD);
    ArenaScenery *scenery = NEW(ArenaScenery, 1);
    *scenery = (ArenaScenery){.base = {&CLASS, backdrop_environment(&sky)},
                              .arena = arena,
                              .sky = sky_bake(&sky),
                              .architecture = architecture_build(arena, &palette),
                              .fixtures = fixtures_build(),
                              .enemies = enemy_models_build()};
    scenery->base.environment.sky = scenery->sky;
    return &scenery->base;
}

// ---- Enemy look

static const unsigned ARMOUR_COLOURS[ENEMY_KINDS] = {
    [ENEMY_HEAVY] = 0xa8927c, [ENEMY_HUNTER] = 0x9a86b8, [ENEMY_DRONE] = 0xc4c8d4};

static const float FOLDED_WINGS = 0.55F; // A landed hunter's span, against its span in the air.
static const float BOB = 0.12F;          // m
static const float DETAIL_RANGE = 90;    // m within which an enemy has its shadow and wear
static const float SCORCHING = 0.7F;     // The wear that debris shows.
static const float SHRINKING = 0.9F;     // The share of its life after which debris shrinks away.

static int kind_of(const ObjectFrame *object) {
    return min_int(object->variant & MARK_KIND, ENEMY_KINDS - 1);
}

// Light gathers at the muzzle inside a closing ring: when the ring meets it, the shot comes.
static void draw_wind_up(Renderer *renderer, const ObjectFrame *enemy, float radius) {
    Vec3 muzzle = transform_to_world(enemy->pose, (Vec3){0, 0, -1.1F * radius});
    float size = sqrtf(radius);
    renderer_sprite(renderer, muzzle, size * (0.5F + 1.1F * enemy->pulse),
                    (Glow){colour_lerp(ALERT_ENEMY_COLOUR, WHITE, square(enemy->pulse))});
    renderer_sprite(renderer, muzzle, size * lerp(2.8F, 0.6F, enemy->pulse),
                    (Glow){colour_with_alpha(ALERT_ENEMY_COLOUR, 0.3F + 0.7F * enemy->pulse),
                           .hardness = 0.6F, .hollow = 0.85F});
}

// A pool of its own light. Under a diving hunter it is the warning that a player can see.
static void draw_ground_light(Renderer *renderer, const ObjectFrame *enemy, float radius,
                              Colour light) {
    Vec3 below = {enemy->pose.position.x, 0.06F, enemy->pose.position.z};
    bool diving = (enemy->variant & MARK_AIRBORNE) && (enemy->variant & MARK_ALERT);
    float reach = (diving ? 3 : 1.5F) * radius;
    renderer_decal(
        renderer, below, (Vec3){reach, 0, 0}, (Vec3){0, 0, reach},
        (Glow){colour_with_alpha(light, diving ? 0.9F : 0.35F), .hollow = diving ? 0.75F : 0});
}

static void draw_wake(Renderer *renderer, const ObjectFrame *enemy, float radius, Colour light) {
    const float wake_time = 0.3F; // s of its flight that the streak covers
    Vec3 tail = transform_to_world(enemy->pose, (Vec3){0, 0, radius});
    RibbonPoint streak[] = {
        {tail, 0.25F * radius, colour_with_alpha(light, 0.8F)},
        {vec3_add_scaled(tail, enemy->velocity, -wake_time), 0.05F, colour_with_alpha(light, 0)}};
    renderer_ribbon(renderer, streak, COUNT_OF(streak));
}

void enemy_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *enemy,
                     float time) {
    int kind = kind_of(enemy);
    float radius = enemy->size.x / 2;
    bool near = vec3_distance(enemy->pose.position, renderer_camera(renderer)->pose.position) <
                DETAIL_RANGE;
    Colour light = enemy->variant & MARK_ALERT ? ALERT_ENEMY_COLOUR : CALM_ENEMY_COLOUR;
    Instance body = {enemy->pose,
                     {radius, radius, radius},
                     colour_from_hex(ARMOUR_COLOURS[kind]),
                     light,
                     .glow = enemy->variant & MARK_STRUCK ? 1.3F : 0,
                     .wear = enemy->wear,
                     .surface = near && enemy->wear > 0 ? SURFACE_HULL : SURFACE_PLAIN};
    body.pose.position.y += BOB * sinf(3 * time + (float)enemy->id.index);
    if (kind == ENEMY_HUNTER && !(enemy->variant & MARK_AIRBORNE)) {
        body.scale.x *= FOLDED_WINGS;
    }
    renderer_draw(renderer, models->bodies[kind], &body);
    if (enemy->variant & MARK_LEADER) {
        renderer_draw(renderer, models->crest, &body);
    }
    if (near) {
        draw_ground_light(renderer, enemy, radius, light);
    }
    if (kind != ENEMY_HEAVY) {
        draw_wake(renderer, enemy, radius, light);
    }
    if (enemy->pulse > 0) {
        draw_wind_up(renderer, enemy, radius);
    }
}

// Its `wear` is the share of its life that has gone: its lights die, and at last it shrinks away.
void debris_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *piece) {
    float left = max_float(ramp(piece->wear, 1, SHRINKING), 0.01F);
    Instance instance = {piece->pose,
                         vec3_scale(piece->size, left),
                         colour_scale(colour_from_hex(ARMOUR_COLOURS[kind_of(piece)]), 0.8F),
                         colour_scale(CALM_ENEMY_COLOUR, square(1 - piece->wear)),
                         .wear = SCORCHING,
                         .surface = SURFACE_HULL};
    renderer_draw(renderer, piece->variant & MARK_WING ? models->wing : models->core, &instance);
}

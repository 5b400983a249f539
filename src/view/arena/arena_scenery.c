#include "view/arena/arena_scenery.h"

#include "view/arena/architecture.h"
#include "view/arena/enemy_look.h"
#include "view/arena/fixtures.h"
#include "view/decor/backdrop.h"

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

// The ground and props round a track: they leave the road clear, stand close to it, and join up.
#include "level/track/figures.h"
#include "view/race/setting.h"

enum { SETTINGS = SETTING_COUNT - SETTING_CANYON };

// Möller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection", 1997.
static bool segment_crosses(Vec3 from, Vec3 to, const Vec3 corners[3]) {
    Vec3 along = vec3_sub(to, from), start = vec3_sub(from, corners[0]);
    Vec3 first = vec3_sub(corners[1], corners[0]), second = vec3_sub(corners[2], corners[0]);
    Vec3 p = vec3_cross(along, second), q = vec3_cross(start, first);
    float determinant = vec3_dot(first, p);
    if (fabsf(determinant) < 1e-6F) {
        return false;
    }
    float u = vec3_dot(start, p) / determinant, v = vec3_dot(along, q) / determinant;
    float t = vec3_dot(second, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= 1;
}

static Vec3 over_road(const Track *track, TrackPlace place, float fraction, float height) {
    TrackSection section = track_section_at(track, place);
    place.offset = lerp(-section.left_width, section.right_width, fraction);
    place.height = height;
    return track_pose_at(track, place).position;
}

typedef struct Probe {
    Vec3 from, to;
} Probe;

typedef ARRAY(Probe) Probes;

// Lines along every road, from edge to edge, where craft and their cameras go.
static Probes probes_near(const Track *track, Vec2 middle) {
    const float step = 5, heights[] = {0.3F, 3, 7}; // m
    Probes probes = {0};
    for (int route = 0; route < track->route_count; route++) {
        for (int i = 0; step * (float)(i + 1) < track->routes[route].length; i++) {
            TrackPlace near = track_place_at(track, route, step * (float)i);
            TrackPlace far = track_place_at(track, route, step * (float)(i + 1));
            Vec2 plan = vec3_to_plan(track_section_at(track, near).centre);
            for (int k = 0; k < 15 && vec2_distance(plan, middle) < 2 * TILE_SIZE; k++) {
                float fraction = (float)(k % 5) / 4, height = heights[k / 5];
                ARRAY_PUSH(&probes, (Probe){over_road(track, near, fraction, height),
                                            over_road(track, far, fraction, height)});
            }
        }
    }
    return probes;
}

static void assert_layer_clear(const MeshBuilder *layer, const Probes *probes) {
    for (int i = 0; i < layer->indices.count; i += 3) {
        Vec3 corners[3];
        Aabb bounds = AABB_EMPTY;
        for (int k = 0; k < 3; k++) {
            corners[k] = layer->vertices.items[layer->indices.items[i + k]].position;
            bounds = aabb_include(bounds, corners[k]);
        }
        bounds = aabb_grow(bounds, 10);
        for (const Probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
            if (aabb_contains(bounds, probe->from) &&
                segment_crosses(probe->from, probe->to, corners)) {
                ck_abort_msg("scenery crosses the road at %g %g %g", probe->from.x, probe->from.y,
                             probe->from.z);
            }
        }
    }
}

static void assert_road_clear(Track *track, Setting setting) {
    track->description.setting = setting;
    ClearZone zone = clear_zone_create(track);
    Aabb bounds = aabb_grow(track->bounds, TILE_SIZE / 2);
    int triangles = 0;
    for (int x = (int)floorf(bounds.min.x / TILE_SIZE); x * TILE_SIZE < bounds.max.x; x++) {
        for (int z = (int)floorf(bounds.min.z / TILE_SIZE); z * TILE_SIZE < bounds.max.z; z++) {
            Tile tile = tile_build(&zone, (TileIndex){x, z});
            Probes probes =
                probes_near(track, (Vec2){(x + 0.5F) * TILE_SIZE, (z + 0.5F) * TILE_SIZE});
            for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
                triangles += tile.layers[layer].indices.count / 3;
                if (probes.count > 0) {
                    assert_layer_clear(&tile.layers[layer], &probes);
                }
            }
            ARRAY_FREE(&probes);
            tile_free(&tile);
        }
    }
    ck_assert_int_gt(triangles, (int)track->length);
    clear_zone_free(&zone);
    track_free(track);
}

PROPERTY(no_scenery_stands_in_a_hilly_banked_road, SETTINGS) {
    assert_road_clear(figure_build(figure_random(SEED)), SETTING_CANYON + SEED);
}

PROPERTY(no_scenery_stands_in_the_road_under_a_bridge, SETTINGS) {
    assert_road_clear(figure_build(figure_eight(TRACK_SURVEYED, 1)), SETTING_CANYON + SEED);
}

PROPERTY(no_scenery_stands_in_the_widest_road, SETTINGS) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 220, 2 * TRACK_MAX_SIDE_WIDTH, 12));
    assert_road_clear(track, SETTING_CANYON + SEED);
}

PROPERTY(no_scenery_stands_in_a_short_cut, SETTINGS) {
    assert_road_clear(figure_load("needle"), SETTING_CANYON + SEED);
}

PROPERTY(no_scenery_stands_in_a_loop_a_corkscrew_or_a_half_pipe, SETTINGS) {
    assert_road_clear(figure_load("tests/samples/format-2.track"), SETTING_CANYON + SEED);
}

TEST(the_ground_of_neighbouring_tiles_meets) {
    Track *track = figure_load("caldera");
    ClearZone zone = clear_zone_create(track);
    Tile west = tile_build(&zone, (TileIndex){0, -1});
    Tile east = tile_build(&zone, (TileIndex){1, -1});
    for (int i = 0; i < TILE_CELLS; i++) {
        Vec2 plan = {TILE_SIZE, -CELL_SIZE * (i + 0.5F)};
        ASSERT_NEAR(tile_ground_at(&west, plan).y, tile_ground_at(&east, plan).y, 1e-4);
    }
    tile_free(&west);
    tile_free(&east);
    clear_zone_free(&zone);
    track_free(track);
}

TEST(a_prop_that_reaches_into_the_road_is_taken_out_whole) {
    Track *track = figure_build(figure_circle(TRACK_DRAWN, 300, 20, 12));
    ClearZone zone = clear_zone_create(track);
    Vec3 road = track->routes[TRACK_MAIN_ROUTE].sections.items[5].centre;
    Tile tile = tile_build(
        &zone, (TileIndex){(int)floorf(road.x / TILE_SIZE), (int)floorf(road.z / TILE_SIZE)});
    MeshBuilder *builder = &tile.layers[TILE_PLAIN];
    tile_keep_prop(&tile);
    int before = builder->indices.count;
    Vec3 overhead = vec3_add(road, (Vec3){0, 20, 0});
    builder_box(builder, overhead, (Vec3){80, 2, 80});
    builder_box(builder, road, (Vec3){1, 4, 1});
    ck_assert(!tile_end_prop(&tile));
    ck_assert_int_eq(builder->indices.count, before);
    builder_box(builder, overhead, (Vec3){80, 2, 80});
    ck_assert(tile_end_prop(&tile));
    ck_assert_int_eq(builder->indices.count, before + 36);
    tile_free(&tile);
    clear_zone_free(&zone);
    track_free(track);
}

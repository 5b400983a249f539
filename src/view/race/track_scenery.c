// A track's scenery: its road, skyline and sky, and the moving previews for menus.
#include "view/race/track_scenery.h"

#include "base/hash.h"
#include "base/random.h"
#include "view/art.h"
#include "view/camera_rig.h"
#include "view/decor.h"
#include "view/race/road.h"

// ---- The skyline
// A track's landmarks, and farther out a scatter of towers, rocks and crystals to go with them.

enum { MAX_SCATTERED = 400 };

#define ROAD_PER_STRUCTURE 42.0F    // m
#define MIN_SCATTER_DISTANCE 75.0F  // m from the road
#define MAX_SCATTER_DISTANCE 620.0F // m
#define CLEARANCE 22.0F             // m between anything scattered and a road

static Structure structure_at(const Mesh *mesh, Transform pose, float scale,
                              const TrackPalette *palette) {
    Structure structure = {mesh, instance_at(pose, palette->wall)};
    structure.instance.scale = (Vec3){scale, scale, scale};
    structure.instance.accent = palette->accent;
    structure.instance.surface = SURFACE_WINDOWS;
    return structure;
}

static void add_landmark(Skyline *skyline, Landmark landmark, const TrackPalette *palette) {
    static const Vec3 SPINS[LANDMARK_KIND_COUNT] = {[LANDMARK_RING] = {0, 0, 0.15F},
                                                    [LANDMARK_DISH] = {0, 0.1F, 0},
                                                    [LANDMARK_STATION] = {0, 0.12F, 0},
                                                    [LANDMARK_ASTEROID] = {0.02F, 0.05F, 0.03F}};
    if (landmark.kind == LANDMARK_STATION) {
        Quat tilt = quat_from_axis_angle(vec3_unit((Vec3){1, 0, 1}), 0.6F);
        landmark.pose.rotation = quat_mul(landmark.pose.rotation, tilt);
    }
    Structure structure = structure_at(skyline->landmarks[landmark.kind], landmark.pose,
                                       landmark.size / STRUCTURE_RADIUS, palette);
    structure.spin = SPINS[landmark.kind];
    if (landmark.kind == LANDMARK_ASTEROID || landmark.kind == LANDMARK_CRYSTAL) {
        structure.instance.surface = SURFACE_PLAIN;
    }
    ARRAY_PUSH(&skyline->structures, structure);
}

// Whether a ball is clear of the roads and of the landmarks.
static bool is_free(const Track *track, Vec3 centre, float radius) {
    for (int i = 0; i < track->landmarks.count; i++) {
        const Landmark *landmark = &track->landmarks.items[i];
        if (vec3_distance(centre, landmark->pose.position) < radius + landmark->size + CLEARANCE) {
            return false;
        }
    }
    return track_has_room(track, centre, radius + CLEARANCE);
}

static void scatter_spire(Skyline *skyline, const Track *track, Transform pose, Random *random) {
    float scale = random_between(random, 0.6F, 1.15F);
    pose.position.y -= random_between(random, 0.1F, 0.6F) * SPIRE_HEIGHT;
    for (int step = -3; step <= 3; step++) {
        Vec3 storey =
            vec3_add_scaled(pose.position, VEC3_UP, scale * SPIRE_HEIGHT * (float)step / 3);
        if (!is_free(track, storey, scale * SPIRE_RADIUS)) {
            return;
        }
    }
    const TrackPalette *palette = &track->description.palette;
    Structure structure =
        structure_at(skyline->spires[random_below(random, SPIRE_KINDS)], pose, scale, palette);
    structure.instance.tint = colour_scale(palette->wall, random_between(random, 0.45F, 0.8F));
    structure.instance.accent = random_chance(random, 0.6F) ? palette->edge : palette->accent;
    ARRAY_PUSH(&skyline->structures, structure);
}

// Smaller than any landmark, so that it is not taken for one.
static void scatter_boulder(Skyline *skyline, const Track *track, Landmark boulder,
                            Random *random) {
    boulder.size = random_between(random, 8, 26);
    boulder.pose.position.y += random_between(random, -50, 90);
    if (is_free(track, boulder.pose.position, boulder.size)) {
        add_landmark(skyline, boulder, &track->description.palette);
    }
}

// The scatter takes after the landmarks: a track that has many rocks runs through a belt of them.
static void scatter_one(Skyline *skyline, const Track *track, Random *random) {
    float along = random_between(random, 0, track->length);
    Vec3 road = track_section_at(track, track_place_at(track, TRACK_MAIN_ROUTE, along)).centre;
    Quat heading = quat_from_axis_angle(VEC3_UP, random_between(random, 0, 2 * PI));
    float distance =
        lerp(MIN_SCATTER_DISTANCE, MAX_SCATTER_DISTANCE, square(random_between(random, 0, 1)));
    Transform pose = {vec3_add(road, quat_rotate(heading, (Vec3){distance, 0, 0})), heading};

    int count = track->landmarks.count;
    LandmarkKind kind =
        count > 0 ? track->landmarks.items[random_below(random, count)].kind : LANDMARK_TOWER;
    if (kind == LANDMARK_ASTEROID || kind == LANDMARK_CRYSTAL) {
        scatter_boulder(skyline, track, (Landmark){kind, pose}, random);
    } else {
        scatter_spire(skyline, track, pose, random);
    }
}

static Skyline skyline_build(const Track *track, uint64_t seed) {
    Skyline skyline = skyline_create(seed);
    for (int i = 0; i < track->landmarks.count; i++) {
        add_landmark(&skyline, track->landmarks.items[i], &track->description.palette);
    }
    Random random = random_seeded(seed);
    for (int i = 0; i < min_int((int)(track->length / ROAD_PER_STRUCTURE), MAX_SCATTERED); i++) {
        scatter_one(&skyline, track, &random);
    }
    return skyline;
}

// ---- The Scenery interface

#define MAX_STEP 20.0F // m; a craft that has gone farther is looked for afresh.

// Where a craft was when a camera last asked.
typedef struct CachedPlace {
    bool known;
    Vec3 position; // m
    TrackPlace place;
} CachedPlace;

typedef struct TrackScenery {
    Scenery base;
    const Track *track;
    uint64_t palette_hash; // Of the palette that the sky was baked from.
    Sky *sky;
    Roadway roadway;
    Skyline skyline;
    CachedPlace cached_places[MAX_CRAFT];
} TrackScenery;

static TrackPlace place_of(TrackScenery *scenery, const GameFrame *frame, int craft) {
    CachedPlace *last = &scenery->cached_places[craft];
    Vec3 position = frame->craft.items[craft].pose.position;
    bool near = last->known && vec3_distance(position, last->position) < MAX_STEP;
    TrackPlace place = near ? track_locate(scenery->track, position, last->place)
                            : track_locate_anywhere(scenery->track, position);
    *last = (CachedPlace){true, position, place};
    return place;
}

static Vec3 keep_clear(Scenery *base, const GameFrame *frame, int craft, Vec3 eye) {
    TrackScenery *scenery = (TrackScenery *)base;
    return track_camera_clear(scenery->track, place_of(scenery, frame, craft), eye);
}

static Vec3 way_ahead(Scenery *base, const GameFrame *frame, int craft, float distance) {
    TrackScenery *scenery = (TrackScenery *)base;
    TrackPlace here = place_of(scenery, frame, craft);
    TrackPlace ahead = track_place_at(scenery->track, here.route, here.along + distance);
    return vec3_unit(vec3_sub(track_section_at(scenery->track, ahead).centre,
                              track_section_at(scenery->track, here).centre));
}

static Vec3 vertical(Scenery *base, const GameFrame *frame, int craft, float distance) {
    TrackScenery *scenery = (TrackScenery *)base;
    return track_camera_vertical(scenery->track, place_of(scenery, frame, craft), distance);
}

static Vec3 camera_post(Scenery *base, const GameFrame *frame, int craft) {
    TrackScenery *scenery = (TrackScenery *)base;
    return track_camera_post(scenery->track, place_of(scenery, frame, craft));
}

static void draw_at(const Scenery *base, Renderer *renderer, float time) {
    const TrackScenery *scenery = (const TrackScenery *)base;
    roadway_draw(&scenery->roadway, renderer);
    skyline_draw(&scenery->skyline, renderer, time);
}

static void draw(Scenery *base, Renderer *renderer, const GameFrame *frame) {
    draw_at(base, renderer, frame->time);
    start_lamps_draw(((const TrackScenery *)base)->track, renderer, frame->time);
}

static void free_meshes(TrackScenery *scenery) {
    roadway_free(&scenery->roadway);
    skyline_free(&scenery->skyline);
    memset(scenery->cached_places, 0, sizeof scenery->cached_places);
}

static void destroy(Scenery *base) {
    TrackScenery *scenery = (TrackScenery *)base;
    free_meshes(scenery);
    sky_destroy(scenery->sky);
    free(scenery);
}

static const SceneryClass TRACK_SCENERY = {draw,        keep_clear, way_ahead,
                                           camera_post, destroy,    vertical};

Scenery *track_scenery_create(const Track *track) {
    TrackScenery *scenery = NEW(TrackScenery, 1);
    scenery->base.class = &TRACK_SCENERY;
    track_scenery_change(&scenery->base, track);
    return &scenery->base;
}

static void bake_sky(TrackScenery *scenery, uint64_t seed) {
    const Track *track = scenery->track;
    Vec3 forward = route_section(&track->routes[TRACK_MAIN_ROUTE], 0)->forward;
    SkyDescription description = backdrop_sky(&track->description.palette, seed, forward);
    sky_destroy(scenery->sky);
    scenery->sky = sky_bake(&description);
    scenery->base.environment = backdrop_environment(&description);
    scenery->base.environment.sky = scenery->sky;
}

void track_scenery_change(Scenery *scenery, const Track *track) {
    TrackScenery *self = (TrackScenery *)scenery;
    const char *name = track->description.name;
    uint64_t seed = hash_bytes(HASH_START, name, strlen(name));
    uint64_t palette_hash =
        hash_bytes(HASH_START, &track->description.palette, sizeof(TrackPalette));
    free_meshes(self);
    self->track = track;
    self->roadway = roadway_build(track);
    self->skyline = skyline_build(track, seed);
    if (self->sky == NULL || self->palette_hash != palette_hash) {
        bake_sky(self, seed);
        self->palette_hash = palette_hash;
    }
}

void track_scenery_draw(const Scenery *scenery, Renderer *renderer) {
    draw_at(scenery, renderer, 0);
}

// ---- Previews for menus

#define TURNING_RATE 0.6F   // rad/s
#define STAND_RADIUS 2.7F   // m
#define FLIGHT_SPEED 55.0F  // m/s
#define FLIGHT_HEIGHT 48.0F // m
#define FLIGHT_LEAD 170.0F  // m along the road to what the flight looks at

void preview_craft(Renderer *renderer, const Art *art, int craft, int variant, float seconds,
                   Viewport viewport) {
    const Vec3 floor = {0, -0.8F, 0};
    Camera camera = camera_looking_at((Vec3){0, 3.4F, 8.5F}, (Vec3){0, -0.4F, 0}, viewport);
    float narrowness = (float)viewport.height / (float)max_int(viewport.width, 1);
    camera.field_of_view = clamp_float(0.68F * narrowness, 0.42F, 2);
    Environment environment = environment_default();
    environment.background.a = 0;
    environment.shadow_distance = 16;

    float heading = wrap_float(2.3F + TURNING_RATE * seconds, 2 * PI);
    CraftFrame shown = {
        .pose = {{0, 0.05F * sinf(2 * seconds), 0}, quat_from_axis_angle(VEC3_UP, heading)},
        .command.thrust = 0.5F,
        .hull = 1};
    CraftLook look = craft_look(art, craft, variant, seconds);
    renderer_begin(renderer, &camera, &environment);
    craft_look_draw(renderer, &look, &shown);
    renderer_disc(renderer, floor, STAND_RADIUS,
                  (Glow){colour_with_alpha(look.livery.flame, 0.45F)});
    renderer_disc(renderer, floor, STAND_RADIUS, (Glow){look.livery.flame, .hollow = 0.96F});
    renderer_end(renderer);
}

// The average of several points along the road, so that the flight rounds off sharp corners.
static Vec3 road_near(const Track *track, float along) {
    const int samples = 7;
    const float spacing = 25; // m
    Vec3 sum = VEC3_ZERO;
    for (int i = -samples / 2; i <= samples / 2; i++) {
        TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, along + spacing * (float)i);
        sum = vec3_add(sum, track_section_at(track, place).centre);
    }
    return vec3_scale(sum, 1 / (float)samples);
}

void preview_track(Renderer *renderer, const Scenery *scenery, float seconds, Viewport viewport) {
    const Track *track = ((const TrackScenery *)scenery)->track;
    float along = FLIGHT_SPEED * seconds - FLIGHT_LEAD;
    Vec3 eye = vec3_add_scaled(road_near(track, along), VEC3_UP, FLIGHT_HEIGHT);
    Vec3 target =
        vec3_add_scaled(road_near(track, along + FLIGHT_LEAD), VEC3_UP, FLIGHT_HEIGHT / 3);
    Camera camera = camera_looking_at(eye, target, viewport);
    Environment environment = scenery->environment;
    environment.time = seconds;
    renderer_begin(renderer, &camera, &environment);
    track_scenery_draw(scenery, renderer);
    renderer_end(renderer);
}

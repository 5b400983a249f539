#include "view/track/track_scenery.h"

#include "base/digest.h"
#include "level/track/place.h"
#include "view/camera/on_track.h"
#include "view/decor/backdrop.h"
#include "view/track/road/roadway.h"
#include "view/track/skyline.h"

#define LONGEST_STEP 20.0F // m; a craft that has gone farther is looked for afresh.

// Where a craft was when a camera last asked.
typedef struct Sighting {
    bool known;
    Vec3 position; // m
    TrackPlace place;
} Sighting;

typedef struct TrackScenery {
    Scenery base;
    const Track *track;
    TrackPalette palette; // That the sky was baked from.
    Sky *sky;
    Roadway roadway;
    Skyline skyline;
    Sighting sightings[MOST_CRAFT];
} TrackScenery;

static TrackPlace place_of(TrackScenery *scenery, const GameFrame *frame, int craft) {
    Sighting *last = &scenery->sightings[craft];
    Vec3 position = frame->craft.items[craft].pose.position;
    bool near = last->known && vec3_distance(position, last->position) < LONGEST_STEP;
    TrackPlace place = near ? track_locate(scenery->track, position, last->place)
                            : track_locate_anywhere(scenery->track, position);
    *last = (Sighting){true, position, place};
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

static Vec3 camera_post(Scenery *base, const GameFrame *frame, int craft) {
    TrackScenery *scenery = (TrackScenery *)base;
    return track_camera_post(scenery->track, place_of(scenery, frame, craft));
}

static void draw_at(const TrackScenery *scenery, Renderer *renderer, float time) {
    roadway_draw(&scenery->roadway, renderer);
    skyline_draw(&scenery->skyline, renderer, time);
}

static void draw(Scenery *base, Renderer *renderer, const Art *art, const GameFrame *frame) {
    (void)art;
    TrackScenery *scenery = (TrackScenery *)base;
    draw_at(scenery, renderer, frame->time);
    start_lamps_draw(scenery->track, renderer, frame->time);
}

static void undress(TrackScenery *scenery) {
    roadway_free(&scenery->roadway);
    skyline_free(&scenery->skyline);
    memset(scenery->sightings, 0, sizeof scenery->sightings);
}

static void destroy(Scenery *base) {
    TrackScenery *scenery = (TrackScenery *)base;
    undress(scenery);
    sky_destroy(scenery->sky);
    free(scenery);
}

static const SceneryClass TRACK_SCENERY = {draw, keep_clear, way_ahead, camera_post, destroy};

Scenery *track_scenery_create(const Track *track) {
    TrackScenery *scenery = NEW(TrackScenery, 1);
    scenery->base.class = &TRACK_SCENERY;
    track_scenery_change(&scenery->base, track);
    return &scenery->base;
}

static uint64_t digest_of(const TrackPalette *palette) {
    return digest_bytes(DIGEST_START, palette, sizeof *palette);
}

static void bake_sky(TrackScenery *scenery, uint64_t seed) {
    const Track *track = scenery->track;
    Vec3 forward = route_section(&track->routes[TRACK_MAIN_ROUTE], 0)->forward;
    SkyDescription description = backdrop_sky(&track->description.palette, seed, forward);
    sky_destroy(scenery->sky);
    scenery->sky = sky_bake(&description);
    scenery->palette = track->description.palette;
    scenery->base.environment = backdrop_environment(&description);
    scenery->base.environment.sky = scenery->sky;
}

void track_scenery_change(Scenery *scenery, const Track *track) {
    TrackScenery *dressed = (TrackScenery *)scenery;
    const char *name = track->description.name;
    uint64_t seed = digest_bytes(DIGEST_START, name, strlen(name));
    undress(dressed);
    dressed->track = track;
    dressed->roadway = roadway_build(track);
    dressed->skyline = skyline_build(track, seed);
    if (dressed->sky == NULL ||
        digest_of(&dressed->palette) != digest_of(&track->description.palette)) {
        bake_sky(dressed, seed);
    }
}

void track_scenery_draw(const Scenery *scenery, Renderer *renderer) {
    draw_at((const TrackScenery *)scenery, renderer, 0);
}

const Track *track_scenery_track(const Scenery *scenery) {
    return ((const TrackScenery *)scenery)->track;
}

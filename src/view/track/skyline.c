#include "view/track/skyline.h"

#include "base/random.h"
#include "level/track/place.h"
#include "view/decor/structures.h"
#include "view/track/road/stretch.h"

enum { MOST_SCATTERED = 400 };

#define ROAD_PER_SIGHT 42.0F // m
#define NEAREST 75.0F        // m from the road
#define FARTHEST 620.0F      // m
#define CLEARANCE 22.0F      // m between anything scattered and a road
#define SIGHT_RANGE 1900.0F  // m; fog has hidden what is farther.

static Sight sight_of(const Mesh *mesh, Transform pose, float scale, const TrackPalette *palette) {
    Sight sight = {mesh, instance_at(pose, palette->wall)};
    sight.instance.scale = (Vec3){scale, scale, scale};
    sight.instance.accent = palette->accent;
    sight.instance.surface = SURFACE_WINDOWS;
    return sight;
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
    Sight sight = sight_of(skyline->landmarks[landmark.kind], landmark.pose,
                           landmark.size / STRUCTURE_RADIUS, palette);
    sight.spin = SPINS[landmark.kind];
    if (landmark.kind == LANDMARK_ASTEROID || landmark.kind == LANDMARK_CRYSTAL) {
        sight.instance.surface = SURFACE_PLAIN;
    }
    ARRAY_PUSH(&skyline->sights, sight);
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
    Sight sight =
        sight_of(skyline->spires[random_below(random, SPIRE_KINDS)], pose, scale, palette);
    sight.instance.tint = colour_scale(palette->wall, random_between(random, 0.45F, 0.8F));
    sight.instance.accent = random_chance(random, 0.6F) ? palette->edge : palette->accent;
    ARRAY_PUSH(&skyline->sights, sight);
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
    float distance = lerp(NEAREST, FARTHEST, square(random_between(random, 0, 1)));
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

Skyline skyline_build(const Track *track, uint64_t seed) {
    Skyline skyline = {0};
    for (LandmarkKind kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        skyline.landmarks[kind] = structure_landmark(kind, seed);
    }
    for (int i = 0; i < SPIRE_KINDS; i++) {
        skyline.spires[i] = structure_spire(seed + (uint64_t)i);
    }
    for (int i = 0; i < track->landmarks.count; i++) {
        add_landmark(&skyline, track->landmarks.items[i], &track->description.palette);
    }
    Random random = random_seeded(seed);
    for (int i = 0; i < min_int((int)(track->length / ROAD_PER_SIGHT), MOST_SCATTERED); i++) {
        scatter_one(&skyline, track, &random);
    }
    return skyline;
}

void skyline_draw(const Skyline *skyline, Renderer *renderer, float time) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    for (int i = 0; i < skyline->sights.count; i++) {
        Sight sight = skyline->sights.items[i];
        if (vec3_distance(sight.instance.pose.position, eye) < SIGHT_RANGE) {
            float angle = wrap_float(vec3_length(sight.spin) * time, 2 * PI);
            Quat turn = quat_from_axis_angle(vec3_unit(sight.spin), angle);
            sight.instance.pose.rotation = quat_mul(sight.instance.pose.rotation, turn);
            renderer_draw(renderer, sight.mesh, &sight.instance);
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
    ARRAY_FREE(&skyline->sights);
}

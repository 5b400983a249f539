// What stands along a track: the grid, checkpoints, landmarks, and the features of a race.
#include "level/track/track_features.h"

#include "base/random.h"
#include "level/track/track_build.h"

// ---- The grid, the checkpoints and the described features

#define POLE_DISTANCE 6.0F        // m behind the line
#define GRID_STAGGER 5.0F         // m from one slot back to the next, on the other side
#define MAX_GRID_OFFSET 3.5F      // m from the middle of the road
#define CHECKPOINT_SPACING 200.0F // m

enum { MIN_CHECKPOINTS = 6 };

static Transform slot_at(const Track *track, int slot, float behind) {
    TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, -behind);
    TrackSection section = track_section_at(track, place);
    float aside = min_float(section_width(&section) / 4, MAX_GRID_OFFSET);
    place.offset = section_middle(&section) + (slot % 2 == 0 ? -aside : aside);
    return track_pose_at(track, place);
}

bool feature_blocks_slot(const TrackFeature *feature, Vec3 slot) {
    const float hull_reach = 2.1F; // m from a craft's centre to its corners
    float radius =
        feature->kind == FEATURE_BOOST_PAD ? FEATURE_PAD_RADIUS : FEATURE_OBSTACLE_RADIUS;
    if (feature->kind == FEATURE_SWEEPER) { // It crosses the whole road.
        Vec3 apart = quat_unrotate(feature->pose.rotation, vec3_sub(slot, feature->pose.position));
        return fabsf(apart.z) < 2 * hull_reach &&
               vec3_length(apart) < 2 * (fabsf(feature->place.offset) + feature->place.edge_room);
    }
    return feature->kind != FEATURE_RECHARGE_STRIP &&
           vec3_distance(feature->pose.position, slot) < radius + hull_reach;
}

// A slot stands on bare road, with a run-up to any gap that lies before the line.
static bool is_fit_for_slot(const Track *track, int slot, float behind) {
    Vec3 position = slot_at(track, slot, behind).position;
    for (int i = 0; i < track->features.count; i++) {
        if (feature_blocks_slot(&track->features.items[i], position)) {
            return false;
        }
    }
    return track_is_unbroken(track, track_place_at(track, TRACK_MAIN_ROUTE, -behind),
                             min_float(behind, TRACK_RUN_UP));
}

// A slot that is not fit moves back, and those behind it too, as far as the lap has room.
void track_place_grid(Track *track) {
    float stagger = min_float(GRID_STAGGER, (track->length - 2 * POLE_DISTANCE) / TRACK_GRID_SIZE);
    int spare_rows = (int)((track->length - 2 * POLE_DISTANCE) / stagger) - TRACK_GRID_SIZE;
    int skipped = 0;
    for (int slot = 0; slot < TRACK_GRID_SIZE; slot++) {
        while (skipped < spare_rows &&
               !is_fit_for_slot(track, slot, POLE_DISTANCE + stagger * (float)(slot + skipped))) {
            skipped++;
        }
        track->grid[slot] = slot_at(track, slot, POLE_DISTANCE + stagger * (float)(slot + skipped));
    }
}

static bool is_passed_by(const Track *track, float lap_distance) {
    for (int route = 1; route < track->route_count; route++) {
        if (lap_distance > track->routes[route].leaves_at &&
            lap_distance < track->routes[route].rejoins_at) {
            return true;
        }
    }
    return false;
}

void track_place_checkpoints(Track *track) {
    int count = max_int((int)(track->length / CHECKPOINT_SPACING), MIN_CHECKPOINTS);
    for (int i = 0; i < count; i++) {
        float lap_distance = track->length * (float)i / (float)count;
        TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, lap_distance);
        TrackSection section = track_section_at(track, place);
        bool is_in_flight = (section.flags & SECTION_FLIGHT) != 0;
        if (i == 0 || !(is_in_flight || is_passed_by(track, lap_distance))) {
            place.offset = section_middle(&section);
            ARRAY_PUSH(&track->checkpoints,
                       (TrackCheckpoint){track_pose_at(track, place), section_width(&section) / 2,
                                         lap_distance});
        }
    }
}

// A feature at a place, moved in from the edges as far as it must be to fit on the road.
static TrackFeature feature_at(const Track *track, FeatureKind kind, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    float radius = kind == FEATURE_BOOST_PAD        ? FEATURE_PAD_RADIUS
                   : kind == FEATURE_RECHARGE_STRIP ? STRIP_WIDTH / 2
                                                    : FEATURE_OBSTACLE_RADIUS;
    float offset =
        clamp_float(place.offset, radius - section.left_width, section.right_width - radius);
    place = track_place_beside(track, place, offset);
    place.height = 0;
    return (TrackFeature){kind, track_pose_at(track, place), place};
}

TrackFeature track_strip_tile(const Track *track, const TrackFeature *strip, int tile) {
    float from_middle = ((float)tile - (STRIP_TILES - 1) / 2.0F) * STRIP_TILE_LENGTH;
    TrackPlace place = track_place_at(track, strip->place.route, strip->place.along + from_middle);
    place.offset = strip->place.offset;
    return feature_at(track, FEATURE_RECHARGE_STRIP, place);
}

void track_place_features(Track *track) {
    for (int i = 0; i < track->description.features.count; i++) {
        FeatureDescription feature = track->description.features.items[i];
        TrackPlace place = track_place_of_anchor(track, feature.anchor);
        ARRAY_PUSH(&track->features, feature_at(track, feature.kind, place));
    }
}

// ---- Landmarks
// Landmarks tell a driver where they are, so those placed automatically stand where the driver is
// looking: beyond the outside of a bend. No two in a row are of one kind.

#define LANDMARK_SPACING 330.0F // m of road to each one
#define ROAD_CLEARANCE 10.0F    // m between a landmark and any road
#define RING_HOLE_FRACTION 0.8F
#define RING_CLEARANCE 4.0F // m between a ring and the edges that pass through it

// Whether a ball touches no road. A ring's own stretch is meant to pass through it.
static bool is_clear(const Track *track, const Landmark *landmark, TrackPlace own) {
    Vec3 centre = landmark->pose.position;
    float own_width = section_width(route_section(&track->routes[own.route], own.section));
    float reach = landmark->size + ROAD_CLEARANCE + own_width;
    for (int number = 0; number < track->route_count; number++) {
        const TrackRoute *route = &track->routes[number];
        for (int i = route_next_within(route, centre, reach, 0); i < route->sections.count;
             i = route_next_within(route, centre, reach, i + 1)) {
            const TrackSection *section = &route->sections.items[i];
            float apart = track_distance_between(track, own.lap_distance, section->lap_distance);
            bool is_threaded =
                landmark->kind == LANDMARK_RING && number == own.route && fabsf(apart) < 2 * reach;
            float room = vec3_distance(centre, section->centre) - landmark->size -
                         max_float(section->left_width, section->right_width);
            if (!is_threaded && room < ROAD_CLEARANCE) {
                return false;
            }
        }
    }
    return true;
}

static void add_ring(Track *track, TrackPlace place, float size) {
    TrackSection section = track_section_at(track, place);
    place.offset = section_middle(&section);
    float min_size = (section_width(&section) / 2 + RING_CLEARANCE) / RING_HOLE_FRACTION;
    Landmark ring = {LANDMARK_RING, track_pose_at(track, place), max_float(size, min_size)};
    if (is_clear(track, &ring, place)) {
        ARRAY_PUSH(&track->landmarks, ring);
    }
}

// One that would touch a road is moved further out, or else left out.
static void add_landmark(Track *track, LandmarkKind kind, TrackPlace place, float height,
                         float size) {
    const int max_tries = 12;
    if (kind == LANDMARK_RING) {
        add_ring(track, place, size);
        return;
    }
    TrackSection section = track_section_at(track, place);
    Vec3 level_right = vec3_unit_or(vec3_cross(section.forward, VEC3_UP), section.right);
    Vec3 base = vec3_add_scaled(section.centre, VEC3_UP, height);
    Quat facing_traffic = quat_facing(vec3_cross(level_right, VEC3_UP), VEC3_UP);
    for (int try = 0; try < max_tries; try++) {
        float offset = place.offset + sign_of(place.offset) * (float)try * ROAD_CLEARANCE;
        Landmark landmark = {
            kind, {vec3_add_scaled(base, level_right, offset), facing_traffic}, size};
        if (is_clear(track, &landmark, place)) {
            ARRAY_PUSH(&track->landmarks, landmark);
            return;
        }
    }
}

// The section that bends most (sign 1) or least (sign -1) in a range.
static int extreme_bend(const TrackRoute *route, int first, int end, float sign) {
    int best = first;
    for (int i = first; i < end; i++) {
        if (sign * fabsf(route->sections.items[i].curvature) >
            sign * fabsf(route->sections.items[best].curvature)) {
            best = i;
        }
    }
    return best;
}

static void add_default_landmarks(Track *track) {
    static const float SIZES[LANDMARK_KIND_COUNT] = {18, 48, 28, 30, 55, 38}; // m, by kind
    const TrackRoute *route = &track->routes[TRACK_MAIN_ROUTE];
    int count = max_int((int)(track->length / LANDMARK_SPACING), LANDMARK_KIND_COUNT);
    int stride = route->sections.count / count;
    for (int i = 0; i < count; i++) {
        LandmarkKind kind = (LandmarkKind)((i + 1) % LANDMARK_KIND_COUNT);
        // Each takes the middle half of its own stretch, so that none crowds the next.
        int first = i * stride + stride / 4;
        int index = extreme_bend(route, first, first + stride / 2, kind == LANDMARK_RING ? -1 : 1);
        const TrackSection *section = route_section(route, index);
        TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, section->along);
        float size = SIZES[kind];
        place.offset =
            -sign_of(section->curvature) * (size + section_width(section) + ROAD_CLEARANCE);
        add_landmark(track, kind, place, size / 2, size);
    }
}

void track_place_landmarks(Track *track) {
    for (int i = 0; i < track->description.landmarks.count; i++) {
        LandmarkDescription landmark = track->description.landmarks.items[i];
        add_landmark(track, landmark.kind, track_place_of_anchor(track, landmark.anchor),
                     landmark.height, landmark.size);
    }
    if (track->description.landmarks.count == 0) {
        add_default_landmarks(track);
    }
}

// ---- Scattering features from a seed

#define START_CLEARANCE 120.0F // m left bare after the start line
#define GRID_CLEARANCE 100.0F  // m left bare before it
#define FEATURE_SPACING 25.0F  // m of road between any two
#define OBSTACLE_LANE 4.5F     // m from an obstacle's centre to the racing line
#define PICKUP_PITCH 3.5F      // m across a row

typedef struct Scatter {
    const Track *track;
    const RacingLine *line;
    SpeedProfile profile;
    Random random;
    TrackFeatures features;
} Scatter;

// Tries to add one kind of thing at a place, and says whether the place suited it.
typedef bool Placer(Scatter *scatter, FeatureKind kind, TrackPlace place);

static void add(Scatter *scatter, FeatureKind kind, TrackPlace place, float offset) {
    place.offset = offset;
    ARRAY_PUSH(&scatter->features, feature_at(scatter->track, kind, place));
}

// Whether the road has full grip, and no fork, jump or need to brake, over a range about a place.
static bool is_easy_going(const Scatter *scatter, TrackPlace place, float behind, float ahead) {
    const TrackRoute *route = &scatter->track->routes[TRACK_MAIN_ROUTE];
    const float *speeds = scatter->profile.speeds[TRACK_MAIN_ROUTE].items;
    const float *limits = scatter->profile.limits[TRACK_MAIN_ROUTE].items;
    float top_speed = speed_limits_typical().top_speed;
    for (int step = -(int)(behind / TRACK_SECTION_SPACING);
         step <= (int)(ahead / TRACK_SECTION_SPACING); step++) {
        int i = route_index(route, place.section + step);
        const TrackSection *section = &route->sections.items[i];
        bool is_held_back = speeds[i] >= limits[i] && limits[i] < top_speed;
        if (is_held_back || section->grip < 1 ||
            (section->flags & (SECTION_FLIGHT | SECTION_SHARED)) != 0) {
            return false;
        }
    }
    return true;
}

static bool place_pickups(Scatter *scatter, FeatureKind kind, TrackPlace place) {
    const int max_in_a_row = 5;
    TrackSection section = track_section_at(scatter->track, place);
    if ((section.flags & SECTION_FLIGHT) != 0) {
        return false;
    }
    int count = clamp_int((int)(section_width(&section) / PICKUP_PITCH), 1, max_in_a_row);
    for (int i = 0; i < count; i++) {
        float across = ((float)i - (float)(count - 1) / 2) * PICKUP_PITCH;
        add(scatter, kind, place, section_middle(&section) + across);
    }
    return true;
}

// A pad lies near the line, with room after it to use the speed.
static bool place_pad(Scatter *scatter, FeatureKind kind, TrackPlace place) {
    const float run_out = 160;  // m
    const float max_detour = 3; // m
    if (!is_easy_going(scatter, place, 0, run_out)) {
        return false;
    }
    float detour = random_between(&scatter->random, -max_detour, max_detour);
    add(scatter, kind, place, racing_line_at(scatter->line, place).offset + detour);
    return true;
}

// An obstacle stands against the wall that is further from the line, so nothing can wedge behind
// it.
static bool place_obstacle(Scatter *scatter, FeatureKind kind, TrackPlace place) {
    const float approach_length = 40; // m
    TrackSection section = track_section_at(scatter->track, place);
    float line_offset = racing_line_at(scatter->line, place).offset;
    float offset = line_offset < section_middle(&section)
                       ? section.right_width - FEATURE_OBSTACLE_RADIUS
                       : FEATURE_OBSTACLE_RADIUS - section.left_width;
    if (fabsf(offset - line_offset) < OBSTACLE_LANE ||
        !is_easy_going(scatter, place, approach_length, approach_length)) {
        return false;
    }
    add(scatter, kind, place, offset);
    return true;
}

static bool is_vacant(const Scatter *scatter, float along) {
    for (int i = 0; i < scatter->features.count; i++) {
        const TrackFeature *other = &scatter->features.items[i];
        float room = FEATURE_SPACING + (other->kind == FEATURE_RECHARGE_STRIP ? STRIP_LENGTH : 0);
        if (fabsf(other->place.lap_distance - along) < room) {
            return false;
        }
    }
    return true;
}

// Stratified sampling: cuts the lap into stretches of about `spacing` m, and tries a few places in
// each.
static void spread(Scatter *scatter, FeatureKind kind, Placer *placer, float spacing) {
    const int max_tries = 16;
    float length = scatter->track->length;
    float first = min_float(START_CLEARANCE, length / 4);
    float last = length - min_float(GRID_CLEARANCE, length / 3);
    int count = 1 + (int)((last - first) / spacing);
    for (int i = 0; i < count; i++) {
        bool placed = false;
        for (int try = 0; try < max_tries && !placed; try++) {
            float t = ((float)i + random_between(&scatter->random, 0, 1)) / (float)count;
            float along = lerp(first, last, t);
            placed = is_vacant(scatter, along) &&
                     placer(scatter, kind, track_place_at(scatter->track, TRACK_MAIN_ROUTE, along));
        }
    }
}

// ---- Recharge strips
// A strip is a choice: it lies where a craft on the racing line misses it, and where there is time
// to go over to it and come back.

#define STRIP_SPACING 1000.0F // m of road to each one
#define STRIP_INSET 3.0F      // m from its middle to the edge
#define MIN_STRIP_DETOUR 3.0F // m from its middle to the racing line
#define MAX_STRIP_DETOUR 8.0F // m
#define STRIP_RUN_OUT 60.0F   // m after its middle in which a craft should not have to brake

typedef struct StripSite {
    TrackPlace place;
    float merit; // 0 where no strip may lie.
} StripSite;

// The merit is the least detour along the strip, and easy going outweighs any detour.
static StripSite strip_site(const Scatter *scatter, float along) {
    TrackPlace place = track_place_at(scatter->track, TRACK_MAIN_ROUTE, along);
    TrackSection section = track_section_at(scatter->track, place);
    float line = racing_line_at(scatter->line, place).offset;
    place.offset = line < section_middle(&section)
                       ? min_float(section.right_width - STRIP_INSET, line + MAX_STRIP_DETOUR)
                       : max_float(STRIP_INSET - section.left_width, line - MAX_STRIP_DETOUR);
    float detour = INFINITY;
    for (int i = 0; i < STRIP_TILES; i++) {
        TrackPlace tile =
            track_strip_tile(scatter->track, &(TrackFeature){.place = place}, i).place;
        unsigned flags = track_section_at(scatter->track, tile).flags;
        bool is_plain = (flags & (SECTION_FLIGHT | SECTION_SHARED)) == 0;
        float aside = fabsf(tile.offset - racing_line_at(scatter->line, tile).offset);
        detour = min_float(detour, is_plain ? aside : 0);
    }
    if (detour < MIN_STRIP_DETOUR || is_passed_by(scatter->track, along)) {
        return (StripSite){0};
    }
    bool is_easy = is_easy_going(scatter, place, STRIP_LENGTH, STRIP_RUN_OUT);
    return (StripSite){place, detour + (is_easy ? MAX_STRIP_DETOUR : 0)};
}

// Takes the best site in the middle three quarters of each stretch, so that none crowds the next.
static void place_strips(Scatter *scatter) {
    const float site_spacing = 10; // m
    float length = scatter->track->length;
    int count = max_int((int)(length / STRIP_SPACING + 0.5F), 1);
    float stretch = length / (float)count;
    for (int i = 0; i < count; i++) {
        float first = max_float(stretch * ((float)i + 0.125F), START_CLEARANCE);
        float last = min_float(stretch * ((float)i + 0.875F), length - GRID_CLEARANCE);
        StripSite best = {0};
        for (int step = 0; (float)step * site_spacing <= last - first; step++) {
            float along = first + (float)step * site_spacing;
            StripSite site = strip_site(scatter, along);
            best = site.merit > best.merit && is_vacant(scatter, along) ? site : best;
        }
        if (best.merit > 0) {
            add(scatter, FEATURE_RECHARGE_STRIP, best.place, best.place.offset);
        }
    }
}

// ---- All of a race's features

static bool belongs_to_road(FeatureKind kind) {
    return kind == FEATURE_RECHARGE_STRIP || kind == FEATURE_SWEEPER;
}

static bool has_loose_features(const TrackFeatures *features) {
    for (int i = 0; i < features->count; i++) {
        if (!belongs_to_road(features->items[i].kind)) {
            return true;
        }
    }
    return false;
}

static int count_strips(const TrackFeatures *features) {
    int count = 0;
    for (int i = 0; i < features->count; i++) {
        count += features->items[i].kind == FEATURE_RECHARGE_STRIP;
    }
    return count;
}

// Begins with what the track describes, and with strips if it describes none.
static Scatter scatter_begin(const Track *track, const RacingLine *line, uint64_t seed) {
    Scatter scatter = {.track = track,
                       .line = line,
                       .profile = speed_profile_build(track, line, speed_limits_typical()),
                       .random = random_seeded(seed)};
    ARRAY_COPY(&scatter.features, &track->features);
    if (count_strips(&track->features) == 0) {
        place_strips(&scatter);
    }
    return scatter;
}

TrackFeatures track_fixtures(const Track *track, const RacingLine *line) {
    Scatter scatter = scatter_begin(track, line, 0);
    TrackFeatures fixtures = {0};
    for (int i = 0; i < scatter.features.count; i++) {
        if (belongs_to_road(scatter.features.items[i].kind)) {
            ARRAY_PUSH(&fixtures, scatter.features.items[i]);
        }
    }
    ARRAY_FREE(&scatter.features);
    speed_profile_free(&scatter.profile);
    return fixtures;
}

TrackFeatures track_features(const Track *track, const RacingLine *line, uint64_t seed) {
    static const struct {
        FeatureKind kind;
        Placer *placer;
        float spacing; // m
    } KINDS[] = {{FEATURE_BOOST_PAD, place_pad, 550},
                 {FEATURE_PICKUP, place_pickups, 750},
                 {FEATURE_BUMPER, place_obstacle, 900},
                 {FEATURE_CRATE, place_obstacle, 600}};
    Scatter scatter = scatter_begin(track, line, seed);
    bool describes_others = has_loose_features(&track->features);
    for (int i = 0; i < COUNT_OF(KINDS) && !describes_others; i++) {
        spread(&scatter, KINDS[i].kind, KINDS[i].placer, KINDS[i].spacing);
    }
    speed_profile_free(&scatter.profile);
    return scatter.features;
}

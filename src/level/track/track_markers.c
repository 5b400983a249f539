// What stands along a track: the grid, checkpoints, features and landmarks.
#include "level/track/track.h"
#include "level/track/track_build.h"
#include "level/track/track_features.h"

// ---- Markers
// The grid, the checkpoints and the described features.

#define POLE_DISTANCE 6.0F        // m behind the line
#define GRID_STAGGER 5.0F         // m from one slot back to the next, on the other side
#define WIDEST_GRID_OFFSET 3.5F   // m from the middle of the road
#define CHECKPOINT_SPACING 200.0F // m

enum { MIN_CHECKPOINTS = 6 };

void track_place_grid(Track *track) {
    float stagger = min_float(GRID_STAGGER, (track->length - 2 * POLE_DISTANCE) / TRACK_GRID_SIZE);
    for (int slot = 0; slot < TRACK_GRID_SIZE; slot++) {
        TrackPlace place =
            track_place_at(track, TRACK_MAIN_ROUTE, -POLE_DISTANCE - stagger * (float)slot);
        TrackSection section = track_section_at(track, place);
        float aside = min_float(section_width(&section) / 4, WIDEST_GRID_OFFSET);
        place.offset = section_middle(&section) + (slot % 2 == 0 ? -aside : aside);
        track->grid[slot] = track_pose_at(track, place);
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

void track_place_features(Track *track) {
    for (int i = 0; i < track->description.features.count; i++) {
        FeatureDescription feature = track->description.features.items[i];
        TrackPlace place = track_place_of_anchor(track, feature.anchor);
        ARRAY_PUSH(&track->features, track_feature_at(track, feature.kind, place));
    }
}

// ---- Landmarks
// Landmarks tell a driver where they are, so those placed automatically stand where the driver is
// looking: beyond the outside of a bend. No two in a row are of one kind.

#define LANDMARK_SPACING 330.0F // m of road to each one
#define ROAD_CLEARANCE 10.0F    // m between a landmark and any road
#define RING_HOLE_SHARE 0.8F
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
    float least_size = (section_width(&section) / 2 + RING_CLEARANCE) / RING_HOLE_SHARE;
    Landmark ring = {LANDMARK_RING, track_pose_at(track, place), max_float(size, least_size)};
    if (is_clear(track, &ring, place)) {
        ARRAY_PUSH(&track->landmarks, ring);
    }
}

// One that would touch a road is moved further out, or else left out.
static void add_landmark(Track *track, LandmarkKind kind, TrackPlace place, float height,
                         float size) {
    const int most_tries = 12;
    if (kind == LANDMARK_RING) {
        add_ring(track, place, size);
        return;
    }
    TrackSection section = track_section_at(track, place);
    Vec3 level_right = vec3_unit(vec3_cross(section.forward, VEC3_UP));
    Vec3 base = vec3_add_scaled(section.centre, VEC3_UP, height);
    Quat facing_traffic = quat_facing(vec3_cross(level_right, VEC3_UP), VEC3_UP);
    for (int try = 0; try < most_tries; try++) {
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

static void dress(Track *track) {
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
        dress(track);
    }
}

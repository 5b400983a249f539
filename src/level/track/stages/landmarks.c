// Landmarks tell a driver where they are, so those placed automatically stand where the driver is
// looking: beyond the outside of a bend. No two in a row are of one kind.
#include "level/track/place.h"
#include "level/track/stages/stages.h"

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

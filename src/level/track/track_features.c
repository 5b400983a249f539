#include "level/track/track_features.h"

#include "base/random.h"
#include "level/track/racing_line.h"
#include "level/track/track.h"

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

TrackFeature track_feature_at(const Track *track, FeatureKind kind, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    float radius = kind == FEATURE_BOOST_PAD ? FEATURE_PAD_RADIUS : FEATURE_OBSTACLE_RADIUS;
    float offset =
        clamp_float(place.offset, radius - section.left_width, section.right_width - radius);
    place = track_place_beside(track, place, offset);
    place.height = 0;
    return (TrackFeature){kind, track_pose_at(track, place), place};
}

static void add(Scatter *scatter, FeatureKind kind, TrackPlace place, float offset) {
    place.offset = offset;
    ARRAY_PUSH(&scatter->features, track_feature_at(scatter->track, kind, place));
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
    const int most_in_a_row = 5;
    TrackSection section = track_section_at(scatter->track, place);
    if ((section.flags & SECTION_FLIGHT) != 0) {
        return false;
    }
    int count = clamp_int((int)(section_width(&section) / PICKUP_PITCH), 1, most_in_a_row);
    for (int i = 0; i < count; i++) {
        float across = ((float)i - (float)(count - 1) / 2) * PICKUP_PITCH;
        add(scatter, kind, place, section_middle(&section) + across);
    }
    return true;
}

// A pad lies near the line, with room after it to use the speed.
static bool place_pad(Scatter *scatter, FeatureKind kind, TrackPlace place) {
    const float run_out = 160;   // m
    const float most_detour = 3; // m
    if (!is_easy_going(scatter, place, 0, run_out)) {
        return false;
    }
    float detour = random_between(&scatter->random, -most_detour, most_detour);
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
        if (fabsf(scatter->features.items[i].place.along - along) < FEATURE_SPACING) {
            return false;
        }
    }
    return true;
}

// Cuts the lap into stretches of about `spacing` metres, and tries a few spots in each.
static void spread(Scatter *scatter, FeatureKind kind, Placer *placer, float spacing) {
    const int most_tries = 16;
    float length = scatter->track->length;
    float first = min_float(START_CLEARANCE, length / 4);
    float last = length - min_float(GRID_CLEARANCE, length / 3);
    int count = 1 + (int)((last - first) / spacing);
    for (int i = 0; i < count; i++) {
        bool placed = false;
        for (int try = 0; try < most_tries && !placed; try++) {
            float share = ((float)i + random_between(&scatter->random, 0, 1)) / (float)count;
            float along = lerp(first, last, share);
            placed = is_vacant(scatter, along) &&
                     placer(scatter, kind, track_place_at(scatter->track, TRACK_MAIN_ROUTE, along));
        }
    }
}

TrackFeatures track_features(const Track *track, const RacingLine *line, uint64_t seed) {
    static const struct {
        FeatureKind kind;
        Placer *placer;
        float spacing; // m
    } PLANS[] = {{FEATURE_BOOST_PAD, place_pad, 550},
                 {FEATURE_PICKUP, place_pickups, 750},
                 {FEATURE_BUMPER, place_obstacle, 900},
                 {FEATURE_CRATE, place_obstacle, 600}};
    Scatter scatter = {.track = track, .line = line, .random = random_seeded(seed)};
    if (track->features.count > 0) {
        ARRAY_COPY(&scatter.features, &track->features);
        return scatter.features;
    }
    scatter.profile = speed_profile_build(track, line, speed_limits_typical());
    for (int i = 0; i < COUNT_OF(PLANS); i++) {
        spread(&scatter, PLANS[i].kind, PLANS[i].placer, PLANS[i].spacing);
    }
    speed_profile_free(&scatter.profile);
    return scatter.features;
}

// The grid, the checkpoints and the described features.
#include "level/track/features.h"
#include "level/track/place.h"
#include "level/track/stages/stages.h"

#define POLE_DISTANCE 6.0F        // m behind the line
#define GRID_STAGGER 5.0F         // m from one slot back to the next, on the other side
#define WIDEST_GRID_OFFSET 3.5F   // m from the middle of the road
#define CHECKPOINT_SPACING 200.0F // m

enum { FEWEST_CHECKPOINTS = 6 };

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
    int count = max_int((int)(track->length / CHECKPOINT_SPACING), FEWEST_CHECKPOINTS);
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

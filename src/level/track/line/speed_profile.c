#include "level/track/line/speed_profile.h"

#include "level/track/line/pace.h"
#include "level/track/place.h"

// The springs ride out a ripple, so a crest is measured over this many sections either way.
enum { CREST_REACH = 4 };

SpeedLimits speed_limits_typical(void) {
    return (SpeedLimits){.top_speed = 70,
                         .thrust = 22,
                         .quadratic_drag = 22.0F / (70 * 70),
                         .grip = 28,
                         .braking = 30,
                         .turn_rate = to_radians(100),
                         .gravity = STANDARD_GRAVITY,
                         .hold_down = 30};
}

// A jump is meant to be flown, so its lip is no crest.
static float crest_at(const TrackRoute *route, const LinePoints *line, int index) {
    for (int i = index - CREST_REACH; i <= index + CREST_REACH; i++) {
        if ((route_section(route, i)->flags & SECTION_FLIGHT) != 0) {
            return 0;
        }
    }
    Vec3 here = line->items[index].position;
    Vec3 in = vec3_sub(here, line->items[route_index(route, index - CREST_REACH)].position);
    Vec3 out = vec3_sub(line->items[route_index(route, index + CREST_REACH)].position, here);
    float fall = vec3_dot(vec3_sub(vec3_unit(in), vec3_unit(out)), route_section(route, index)->up);
    return 2 * fall / max_float(vec3_length(in) + vec3_length(out), SHORTEST_DIRECTION);
}

static Stride *strides_of(const TrackRoute *route, const LinePoints *line) {
    Stride *strides = NEW(Stride, line->count);
    for (int i = 0; i < line->count; i++) {
        const TrackSection *section = &route->sections.items[i];
        strides[i] = (Stride){.length = line->items[i].step,
                              .curvature = line->items[i].curvature,
                              .crest = crest_at(route, line, i),
                              .bank = -section->right.y,
                              .climb = section->forward.y,
                              .grip = section->grip,
                              .airborne = (section->flags & SECTION_FLIGHT) != 0};
    }
    return strides;
}

// One speed for each section, with room after them for the end of a lap.
static FloatArray corner_speeds(const SpeedLimits *craft, const Stride *strides, int count) {
    FloatArray speeds = {0};
    ARRAY_RESERVE(&speeds, count + 1);
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&speeds, corner_speed(craft, strides[i]));
    }
    speeds.items[count] = speeds.items[0];
    return speeds;
}

// A lap ends as the next begins, so each pass goes round twice to carry its speed over the line.
static void profile_lap(SpeedProfile *profile, const SpeedLimits *craft, const Stride *strides,
                        int count) {
    FloatArray limits = corner_speeds(craft, strides, count);
    for (int round = 0; round < 2; round++) {
        brake_backwards(craft, strides, count, limits.items);
        limits.items[count] = limits.items[0];
    }
    FloatArray speeds = corner_speeds(craft, strides, count);
    COPY_ITEMS(speeds.items, limits.items, count + 1);
    for (int round = 0; round < 2; round++) {
        accelerate_forwards(craft, strides, count, speeds.items);
        speeds.items[0] = speeds.items[count];
    }
    profile->limits[TRACK_MAIN_ROUTE] = limits;
    profile->speeds[TRACK_MAIN_ROUTE] = speeds;
    profile->lap_time = travel_time(strides, count, speeds.items);
}

// A short cut is entered at the main route's speed, and left slowly enough for what follows.
static void profile_short_cut(SpeedProfile *profile, const SpeedLimits *craft, const Track *track,
                              const RacingLine *line, int number, const Stride *main_strides) {
    const TrackRoute *route = &track->routes[number];
    int steps = route_step_count(route);
    int entry = track_place_at(track, TRACK_MAIN_ROUTE, route->leaves_at).section;
    int exit = track_place_at(track, TRACK_MAIN_ROUTE, route->rejoins_at).section;
    const float *main_speeds = profile->speeds[TRACK_MAIN_ROUTE].items;
    Stride *strides = strides_of(route, &line->routes[number]);

    FloatArray *limits = &profile->limits[number];
    *limits = corner_speeds(craft, strides, steps + 1);
    limits->items[steps] = profile->limits[TRACK_MAIN_ROUTE].items[exit];
    brake_backwards(craft, strides, steps, limits->items);

    FloatArray *speeds = &profile->speeds[number];
    ARRAY_COPY(speeds, limits);
    speeds->items[0] = min_float(speeds->items[0], main_speeds[entry]);
    accelerate_forwards(craft, strides, steps, speeds->items);

    profile->time_saved[number] =
        travel_time(main_strides + entry, exit - entry, main_speeds + entry) -
        travel_time(strides, steps, speeds->items);
    free(strides);
}

SpeedProfile speed_profile_build(const Track *track, const RacingLine *line, SpeedLimits limits) {
    SpeedProfile profile = {0};
    const LinePoints *lap = &line->routes[TRACK_MAIN_ROUTE];
    Stride *strides = strides_of(&track->routes[TRACK_MAIN_ROUTE], lap);
    profile_lap(&profile, &limits, strides, lap->count);
    for (int route = 1; route < track->route_count; route++) {
        profile_short_cut(&profile, &limits, track, line, route, strides);
    }
    free(strides);
    return profile;
}

void speed_profile_free(SpeedProfile *profile) {
    for (int route = 0; route < TRACK_MOST_ROUTES; route++) {
        ARRAY_FREE(&profile->limits[route]);
        ARRAY_FREE(&profile->speeds[route]);
    }
}

static float blend_at(const FloatArray *values, TrackPlace place) {
    return lerp(values->items[place.section], values->items[(place.section + 1) % values->count],
                place.share);
}

float speed_profile_limit_at(const SpeedProfile *profile, TrackPlace place) {
    return blend_at(&profile->limits[place.route], place);
}

float speed_profile_speed_at(const SpeedProfile *profile, TrackPlace place) {
    return blend_at(&profile->speeds[place.route], place);
}

float speed_profile_predict_lap(const Track *track, SpeedLimits limits) {
    RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
    SpeedProfile profile = speed_profile_build(track, &line, limits);
    float lap_time = profile.lap_time;
    speed_profile_free(&profile);
    racing_line_free(&line);
    return lap_time;
}

// How fast a craft can go along a line, by the forward-backward method: the limit of each bend;
// then backwards, braking in time for each; then forwards, speeding up as hard as it can. See
// Kapania, Subosits and Gerdes, "A sequential two-step algorithm for fast generation of vehicle
// racing trajectories", 2016.
#include "level/track/racing_line.h"
#include "level/track/ribbon.h"

// ---- The three passes

#define MIN_SPEED 2.0F      // m/s; on an impossible bend or hill, times stay finite
#define MIN_CURVATURE 1e-6F // 1/m

// m/s^2 toward the inside of the bend: the grip in a drift, and gravity's pull down the banking.
static float cornering_limit(const SpeedLimits *craft, LineSegment segment) {
    float grip = (craft->grip + craft->drift_grip) * segment.grip;
    float least = grip / 4;
    return max_float(grip + craft->gravity * segment.bank * sign_of(segment.curvature), least);
}

// A bend of curvature k asks for a = v^2 k sideways and a turn rate of w = v k, so
//     v <= sqrt(a / k)  and  v <= w / k.
// A crest is a bend too, in which the craft is held down instead of sideways.
float corner_speed(const SpeedLimits *craft, LineSegment segment) {
    float curvature = max_float(fabsf(segment.curvature), MIN_CURVATURE);
    float by_grip = sqrtf(cornering_limit(craft, segment) / curvature);
    float by_steering = craft->turn_rate / curvature;
    float by_crest = sqrtf(craft->hold_down / max_float(segment.crest, MIN_CURVATURE));
    float speed = min_float(min_float(by_grip, by_steering), by_crest);
    return clamp_float(speed, MIN_SPEED, craft->top_speed);
}

// The friction circle: (along / its limit)^2 + (sideways / its limit)^2 <= 1.
float spare_grip(const SpeedLimits *craft, LineSegment segment, float speed) {
    float sideways = square(speed) * fabsf(segment.curvature);
    float used = min_float(sideways / cornering_limit(craft, segment), 1);
    return lerp(1, sqrtf(1 - square(used)), craft->grip_sharing);
}

// A slide of v_side = a tau loses power as a^2. The air brake is out for as much of the time as the
// bend needs the drift's grip.
float cornering_drag(const SpeedLimits *craft, LineSegment segment, float speed) {
    float sideways = square(speed) * fabsf(segment.curvature);
    float limit = cornering_limit(craft, segment);
    float bite = craft->drift_grip * segment.grip;
    float drifting = bite > 0 ? ramp(sideways, limit - bite, limit - bite / 2) : 0;
    return craft->slide_drag * square(sideways) / max_float(speed, MIN_SPEED) +
           drifting * craft->drift_drag * speed;
}

// v^2 = u^2 + 2 a s
static float speed_after(float speed, float acceleration, float distance) {
    return sqrtf(max_float(square(speed) + 2 * acceleration * distance, square(MIN_SPEED)));
}

// Braking, run backwards in time, is speeding up: u^2 = v^2 + 2 b s.
void brake_backwards(const SpeedLimits *craft, const LineSegment *segments, int count,
                     float *speeds) {
    for (int i = count - 1; i >= 0; i--) {
        LineSegment segment = segments[i];
        float exit_speed = speeds[i + 1];
        float braking = craft->braking * segment.grip * spare_grip(craft, segment, exit_speed) +
                        craft->gravity * segment.climb;
        braking = segment.airborne ? 0 : max_float(braking, 0);
        speeds[i] = min_float(speeds[i], speed_after(exit_speed, braking, segment.length));
    }
}

// a = thrust - linear_drag v - quadratic_drag v^2 - cornering_drag - g sin(slope)
void accelerate_forwards(const SpeedLimits *craft, const LineSegment *segments, int count,
                         float *speeds) {
    for (int i = 0; i < count; i++) {
        LineSegment segment = segments[i];
        float speed = speeds[i];
        float drag = craft->linear_drag * speed + craft->quadratic_drag * square(speed) +
                     cornering_drag(craft, segment, speed);
        float acceleration = craft->thrust - drag - craft->gravity * segment.climb;
        if (acceleration > 0) {
            acceleration *= spare_grip(craft, segment, speed);
        }
        speeds[i + 1] = min_float(speeds[i + 1], speed_after(speed, acceleration, segment.length));
    }
}

// At a steady acceleration the mean speed is (u + v) / 2, so t = 2 s / (u + v).
float travel_time(const LineSegment *segments, int count, const float *speeds) {
    float seconds = 0;
    for (int i = 0; i < count; i++) {
        seconds += 2 * segments[i].length / (speeds[i] + speeds[i + 1]);
    }
    return seconds;
}

// ---- The profile of a whole track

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

SpeedLimits speed_limits_slowest(int route) {
    bool is_main = route == TRACK_MAIN_ROUTE;
    SpeedLimits craft = speed_limits_typical();
    craft.thrust = is_main ? 11 : 15;
    craft.grip = craft.braking = is_main ? 14 : 21;
    craft.top_speed = sqrtf(craft.thrust / craft.quadratic_drag);
    return craft;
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

static LineSegment segment_over(const TrackSection *section, float length, float curvature) {
    Vec3 vertical = section_vertical(section);
    return (LineSegment){.length = length,
                         .curvature = curvature,
                         .bank = -vec3_dot(section->right, vertical),
                         .climb = vec3_dot(section->forward, vertical),
                         .grip = section->grip,
                         .airborne = (section->flags & SECTION_FLIGHT) != 0};
}

static LineSegment *segments_of(const TrackRoute *route, const LinePoints *line) {
    LineSegment *segments = NEW(LineSegment, line->count);
    for (int i = 0; i < line->count; i++) {
        const TrackSection *section = &route->sections.items[i];
        segments[i] = segment_over(section, line->items[i].step, line->items[i].curvature);
        segments[i].crest = (1 - section->magnetism) * crest_at(route, line, i);
    }
    return segments;
}

// One speed for each section, with room after them for the end of a lap.
static FloatArray corner_speeds(const SpeedLimits *craft, const LineSegment *segments, int count) {
    FloatArray speeds = {0};
    ARRAY_RESERVE(&speeds, count + 1);
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&speeds, corner_speed(craft, segments[i]));
    }
    speeds.items[count] = speeds.items[0];
    return speeds;
}

// A few hundred metres either way are all that can matter.
float route_arrival_speed(const TrackRoute *route, int section, SpeedLimits craft) {
    enum { BEFORE = 160, AFTER = 60 };
    int first = max_int(section - BEFORE, 0);
    int count = section - first + AFTER;
    LineSegment segments[BEFORE + AFTER];
    for (int i = 0; i < count; i++) {
        const TrackSection *here = route_section(route, first + i);
        float length = vec3_distance(here->centre, route_section(route, first + i + 1)->centre);
        segments[i] = segment_over(here, length, here->curvature);
    }
    FloatArray speeds = corner_speeds(&craft, segments, count);
    speeds.items[count] = craft.top_speed;
    brake_backwards(&craft, segments, count, speeds.items);
    if (route->closed && first == 0) {
        speeds.items[0] = MIN_SPEED;
    }
    accelerate_forwards(&craft, segments, count, speeds.items);
    float speed = speeds.items[section - first];
    ARRAY_FREE(&speeds);
    return speed;
}

// A lap ends as the next begins, so each pass goes round twice to carry its speed over the line.
static void profile_lap(SpeedProfile *profile, const SpeedLimits *craft,
                        const LineSegment *segments, int count) {
    FloatArray limits = corner_speeds(craft, segments, count);
    for (int round = 0; round < 2; round++) {
        brake_backwards(craft, segments, count, limits.items);
        limits.items[count] = limits.items[0];
    }
    FloatArray speeds = corner_speeds(craft, segments, count);
    COPY_ITEMS(speeds.items, limits.items, count + 1);
    for (int round = 0; round < 2; round++) {
        accelerate_forwards(craft, segments, count, speeds.items);
        speeds.items[0] = speeds.items[count];
    }
    profile->limits[TRACK_MAIN_ROUTE] = limits;
    profile->speeds[TRACK_MAIN_ROUTE] = speeds;
    profile->lap_time = travel_time(segments, count, speeds.items);
}

// A short cut is entered at the main route's speed, and left slowly enough for what follows.
static void profile_short_cut(SpeedProfile *profile, const SpeedLimits *craft, const Track *track,
                              const RacingLine *line, int number,
                              const LineSegment *main_segments) {
    const TrackRoute *route = &track->routes[number];
    int steps = route_step_count(route);
    int entry = track_place_at(track, TRACK_MAIN_ROUTE, route->leaves_at).section;
    int exit = track_place_at(track, TRACK_MAIN_ROUTE, route->rejoins_at).section;
    const float *main_speeds = profile->speeds[TRACK_MAIN_ROUTE].items;
    LineSegment *segments = segments_of(route, &line->routes[number]);

    FloatArray *limits = &profile->limits[number];
    *limits = corner_speeds(craft, segments, steps + 1);
    limits->items[steps] = profile->limits[TRACK_MAIN_ROUTE].items[exit];
    brake_backwards(craft, segments, steps, limits->items);

    FloatArray *speeds = &profile->speeds[number];
    ARRAY_COPY(speeds, limits);
    speeds->items[0] = min_float(speeds->items[0], main_speeds[entry]);
    accelerate_forwards(craft, segments, steps, speeds->items);

    profile->time_saved[number] =
        travel_time(main_segments + entry, exit - entry, main_speeds + entry) -
        travel_time(segments, steps, speeds->items);
    free(segments);
}

SpeedProfile speed_profile_build(const Track *track, const RacingLine *line, SpeedLimits limits) {
    SpeedProfile profile = {0};
    const LinePoints *lap = &line->routes[TRACK_MAIN_ROUTE];
    LineSegment *segments = segments_of(&track->routes[TRACK_MAIN_ROUTE], lap);
    profile_lap(&profile, &limits, segments, lap->count);
    for (int route = 1; route < track->route_count; route++) {
        profile_short_cut(&profile, &limits, track, line, route, segments);
    }
    free(segments);
    return profile;
}

void speed_profile_free(SpeedProfile *profile) {
    for (int route = 0; route < TRACK_MAX_ROUTES; route++) {
        ARRAY_FREE(&profile->limits[route]);
        ARRAY_FREE(&profile->speeds[route]);
    }
}

static float blend_at(const FloatArray *values, TrackPlace place) {
    return lerp(values->items[place.section], values->items[(place.section + 1) % values->count],
                place.t);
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

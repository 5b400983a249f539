#include "level/track/racing_line.h"

#include "level/track/bending_solver.h"
#include "level/track/pace.h"
#include "level/track/track.h"
#include "level/track/track_build.h"

// ---- Racing line

#define NARROWEST_GATE 0.001 // m
#define FLIGHT_WEIGHT 50.0   // A craft in the air can hardly turn.

typedef struct Lane {
    float margin;   // m
    float from, to; // Shares of the usable width.
} Lane;

static Vec3 point_across(const TrackSection *section, float offset) {
    return vec3_add_scaled(section->centre, section->right, offset);
}

// Metres in plan from a point to the edge on one side (-1 left, 1 right), near a section.
static float distance_to_edge(const TrackRoute *route, int index, Vec3 point, float side) {
    const int reach = 4; // Sections either way.
    float least = INFINITY;
    for (int i = index - reach; i < index + reach; i++) {
        const TrackSection *from = route_section(route, i);
        const TrackSection *to = route_section(route, i + 1);
        least = min_float(
            least, side > 0 ? plan_distance_to_segment(point, from->right_edge, to->right_edge)
                            : plan_distance_to_segment(point, from->left_edge, to->left_edge));
    }
    return least;
}

// The furthest offset to one side that keeps the margin. An edge that slants across the section is
// nearer than the width says, so this steps in until it is far enough.
static float furthest_offset(const TrackRoute *route, int index, float side, float margin) {
    const int most_steps = 4;
    const float close_enough = 0.002F; // m
    const TrackSection *section = route_section(route, index);
    float reach = (side > 0 ? section->right_width : section->left_width) - margin;
    float shortfall = INFINITY;
    for (int step = 0; step < most_steps && shortfall > close_enough; step++) {
        shortfall =
            margin - distance_to_edge(route, index, point_across(section, side * reach), side);
        reach -= max_float(shortfall, 0);
    }
    return side * reach;
}

static void pin(Gate *gate, double offset) {
    gate->lowest = offset - NARROWEST_GATE / 2;
    gate->highest = offset + NARROWEST_GATE / 2;
}

static Gate gate_of(const TrackRoute *route, int index, Lane lane) {
    const TrackSection *section = route_section(route, index);
    float margin = min_float(lane.margin, section_width(section) / 2);
    float left = furthest_offset(route, index, -1, margin);
    float right = furthest_offset(route, index, 1, margin);
    Gate gate = {.centre = vec3_to_plan(section->centre),
                 .across = vec3_to_plan(section->right),
                 .lowest = (double)lerp(left, right, lane.from),
                 .highest = (double)lerp(left, right, lane.to),
                 .weight = (section->flags & SECTION_FLIGHT) != 0 ? FLIGHT_WEIGHT
                                                                  : 1 / (double)section->grip};
    if (gate.highest - gate.lowest < NARROWEST_GATE) {
        pin(&gate, (gate.lowest + gate.highest) / 2);
    }
    return gate;
}

// Two gates at each end are held on the main route's line, which fixes its heading there too.
static void pin_to_main_line(Gates *gates, const Track *track, const RacingLine *line, int route) {
    const int ends[] = {0, 1, gates->count - 2, gates->count - 1};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        const TrackSection *section = route_section(&track->routes[route], ends[i]);
        TrackPlace place =
            track_locate_on_route(track, TRACK_MAIN_ROUTE, section->centre, section->lap_distance);
        pin(&gates->items[ends[i]], (double)(racing_line_at(line, place).offset - place.offset));
    }
}

static LinePoints points_through(const Gates *gates, const TrackRoute *route) {
    LinePoints points = {0};
    for (int i = 0; i < gates->count; i++) {
        float offset = (float)gates->items[i].offset;
        ARRAY_PUSH(&points, (LinePoint){point_across(route_section(route, i), offset), offset});
    }
    for (int i = 0; i < points.count; i++) {
        LinePoint *point = &points.items[i];
        Vec3 before = points.items[route_index(route, i - 1)].position;
        Vec3 after = points.items[route_index(route, i + 1)].position;
        point->step = vec3_distance(point->position, after);
        point->curvature = curvature_through(vec3_to_plan(before), vec3_to_plan(point->position),
                                             vec3_to_plan(after));
    }
    return points;
}

RacingLine racing_line_build_between(const Track *track, float margin, float from, float to) {
    RacingLine line = {0};
    for (int number = 0; number < track->route_count; number++) {
        const TrackRoute *route = &track->routes[number];
        Gates gates = {NEW(Gate, route->sections.count), route->sections.count, route->closed};
        for (int i = 0; i < gates.count; i++) {
            gates.items[i] = gate_of(route, i, (Lane){margin, from, to});
        }
        if (!route->closed) {
            pin_to_main_line(&gates, track, &line, number);
        }
        bending_minimise(&gates);
        bending_relax(&gates); // The solver stops just short of the edges; this lets it touch.
        line.routes[number] = points_through(&gates, route);
        free(gates.items);
    }
    return line;
}

RacingLine racing_line_build(const Track *track, float margin) {
    return racing_line_build_between(track, margin, 0, 1);
}

void racing_line_free(RacingLine *line) {
    for (int route = 0; route < TRACK_MAX_ROUTES; route++) {
        ARRAY_FREE(&line->routes[route]);
    }
}

LinePoint racing_line_at(const RacingLine *line, TrackPlace place) {
    const LinePoints *points = &line->routes[place.route];
    LinePoint from = points->items[place.section];
    LinePoint to = points->items[(place.section + 1) % points->count];
    return (LinePoint){vec3_lerp(from.position, to.position, place.t),
                       lerp(from.offset, to.offset, place.t),
                       lerp(from.curvature, to.curvature, place.t), from.step};
}

// ---- Speed profile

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

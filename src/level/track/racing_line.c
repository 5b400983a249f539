// Sets a gate on each cross-section of a track, and finds the lines of least bending and of least
// time through them.
#include "level/track/racing_line.h"

#include "level/track/bending_solver.h"
#include "level/track/track_build.h"

#define MIN_GATE_WIDTH 0.001 // m
#define DROP_MARGIN 2.0F     // m more from an edge that has no wall
#define FLIGHT_WEIGHT 50.0   // A craft in the air can hardly turn.

typedef struct WidthBand {
    float margin;   // m
    float from, to; // Fractions of the usable width.
} WidthBand;

static Vec3 point_across(const TrackSection *section, float offset) {
    return section_point(section, offset).position;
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
    const int max_steps = 4;
    const float close_enough = 0.002F; // m
    const TrackSection *section = route_section(route, index);
    float reach = (side > 0 ? section->right_width : section->left_width) - margin;
    if (section_is_stunt(section)) {
        return side * reach;
    }
    float shortfall = INFINITY;
    for (int step = 0; step < max_steps && shortfall > close_enough; step++) {
        shortfall =
            margin - distance_to_edge(route, index, point_across(section, side * reach), side);
        reach -= max_float(shortfall, 0);
    }
    return side * reach;
}

static void pin(Gate *gate, double offset) {
    gate->lowest = offset - MIN_GATE_WIDTH / 2;
    gate->highest = offset + MIN_GATE_WIDTH / 2;
}

// The line begins to leave a drop its room well before the wall ends.
static float margin_beside(const TrackRoute *route, int index, float side, float margin) {
    const int reach = 8; // Sections either way.
    bool is_open = false;
    for (int i = -reach; i <= reach; i += reach / 2) {
        is_open |= section_is_open(route_section(route, index + i), side);
    }
    return min_float(margin + (is_open ? DROP_MARGIN : 0),
                     section_width(route_section(route, index)) / 2);
}

static Gate gate_of(const TrackRoute *route, int index, WidthBand band) {
    const TrackSection *section = route_section(route, index);
    float left = furthest_offset(route, index, -1, margin_beside(route, index, -1, band.margin));
    float right = furthest_offset(route, index, 1, margin_beside(route, index, 1, band.margin));
    Gate gate = {.centre = section->centre,
                 .across = section->right,
                 .vertical = section_vertical(section),
                 .lowest = (double)lerp(left, right, band.from),
                 .highest = (double)lerp(left, right, band.to),
                 .weight = (section->flags & SECTION_FLIGHT) != 0 ? FLIGHT_WEIGHT
                                                                  : 1 / (double)section->grip};
    if (gate.highest - gate.lowest < MIN_GATE_WIDTH) {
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

// Banking skews a section in plan by as much as the road slopes, so the sudden change of slope at a
// banked lip puts a jog in the line. A craft flies over it, so the bend is measured across it.
static int curvature_reach(const TrackRoute *route, int index) {
    const int wide_reach = 5; // Sections either way.
    const float min_bank = to_radians(5);
    bool is_by_flight = false;
    for (int i = -2; i <= 2; i++) {
        is_by_flight |= (route_section(route, index + i)->flags & SECTION_FLIGHT) != 0;
    }
    return is_by_flight && fabsf(route_section(route, index)->bank) > min_bank ? wide_reach : 1;
}

static LinePoints points_through(const Gates *gates, const TrackRoute *route) {
    LinePoints points = {0};
    for (int i = 0; i < gates->count; i++) {
        float offset = (float)gates->items[i].offset;
        ARRAY_PUSH(&points, (LinePoint){point_across(route_section(route, i), offset), offset});
    }
    for (int i = 0; i < points.count; i++) {
        LinePoint *point = &points.items[i];
        int reach = curvature_reach(route, i);
        Vec3 before = points.items[route_index(route, i - reach)].position;
        Vec3 after = points.items[route_index(route, i + reach)].position;
        point->step =
            vec3_distance(point->position, points.items[route_index(route, i + 1)].position);
        point->curvature = curvature_about(route_vertical(route, i, point->offset), before,
                                           point->position, after);
    }
    return points;
}

static Gates gates_of(const TrackRoute *route, WidthBand band) {
    Gates gates = {NEW(Gate, route->sections.count), route->sections.count, route->closed};
    for (int i = 0; i < gates.count; i++) {
        gates.items[i] = gate_of(route, i, band);
    }
    return gates;
}

// A short cut needs the main route's line to be there already.
static void bend_least(RacingLine *line, const Track *track, int number, WidthBand band) {
    const TrackRoute *route = &track->routes[number];
    Gates gates = gates_of(route, band);
    if (!route->closed) {
        pin_to_main_line(&gates, track, line, number);
    }
    bending_minimise(&gates);
    bending_relax(&gates); // The solver stops just short of the edges; this lets it touch.
    ARRAY_FREE(&line->routes[number]);
    line->routes[number] = points_through(&gates, route);
    free(gates.items);
}

RacingLine racing_line_build_between(const Track *track, float margin, float from, float to) {
    RacingLine line = {0};
    for (int number = 0; number < track->route_count; number++) {
        bend_least(&line, track, number, (WidthBand){margin, from, to});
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
    LinePoint to = points->items[place.section + 1 < points->count ? place.section + 1 : 0];
    return (LinePoint){vec3_lerp(from.position, to.position, place.t),
                       lerp(from.offset, to.offset, place.t),
                       lerp(from.curvature, to.curvature, place.t), from.step};
}

// ---- The line of least time
// Iteratively reweighted least squares, in turns with the speed profile. See Kapania, Subosits and
// Gerdes, 2016, for the turns, and Lawson, 1961, for the weights.
//
// A metre takes the time 1 / v. At the limit of grip v = sqrt(a / k), so one part in a hundred more
// curvature costs half a part more time. With u = v^2 k / a as the fraction of the grip in use,
//     T = integral of (1 + m u^2 / 4) / v ds
// has both of those slopes where u = m = 1, and it is a length plus a bending energy. Grip that is
// to spare costs nothing, so each round lowers the price m there, and raises it at the limit.

enum { ROUNDS = 6 };

#define FIRST_PRICE 1.3F
#define MIN_PRICE 0.3F   // Some bending must count everywhere, or the line would kink.
#define PRICE_FALL 0.75F // In one round. Bolder steps make the line and its speeds oscillate.
#define PRICE_RISE 1.3F
#define TIME_TOLERANCE 1e-5 // s at each gate

// What the rounds share. Only the main route is optimised.
typedef struct LapSearch {
    const Track *track;
    SpeedLimits craft;
    Gates gates;
    float *prices;   // m, at each gate
    RacingLine line; // The latest.
    SpeedProfile profile;
} LapSearch;

// u, from 0 to 1.
static float grip_in_use(const LapSearch *search, int index) {
    const TrackSection *section = route_section(&search->track->routes[TRACK_MAIN_ROUTE], index);
    SpeedLimits unbounded = search->craft;
    unbounded.top_speed = INFINITY;
    LineSegment segment = {.curvature =
                               search->line.routes[TRACK_MAIN_ROUTE].items[index].curvature,
                           .bank = -vec3_dot(section->right, section_vertical(section)),
                           .grip = section->grip};
    float speed = search->profile.speeds[TRACK_MAIN_ROUTE].items[index];
    return min_float(square(speed / corner_speed(&unbounded, segment)), 1);
}

// The price rises only very near the limit, as u^4. Then m u^2 / 4v = (m v^3 / 4a^2) k^2.
static void weigh_by_time(LapSearch *search) {
    for (int i = 0; i < search->gates.count; i++) {
        const TrackSection *section = route_section(&search->track->routes[TRACK_MAIN_ROUTE], i);
        float change = lerp(PRICE_FALL, PRICE_RISE, square(square(grip_in_use(search, i))));
        search->prices[i] = max_float(search->prices[i] * change, MIN_PRICE);
        bool is_in_flight = (section->flags & SECTION_FLIGHT) != 0;
        float price = is_in_flight ? (float)FLIGHT_WEIGHT : search->prices[i];
        float speed = search->profile.speeds[TRACK_MAIN_ROUTE].items[i];
        float grip = search->craft.grip * section->grip;
        search->gates.items[i].weight = (double)(price * speed * square(speed / (2 * grip)));
        search->gates.items[i].length_weight = 1 / (double)speed;
    }
}

static void search_round(LapSearch *search) {
    LinePoints *lap = &search->line.routes[TRACK_MAIN_ROUTE];
    weigh_by_time(search);
    bending_minimise_within(&search->gates, TIME_TOLERANCE);
    ARRAY_FREE(lap);
    *lap = points_through(&search->gates, &search->track->routes[TRACK_MAIN_ROUTE]);
    speed_profile_free(&search->profile);
    search->profile = speed_profile_build(search->track, &search->line, search->craft);
}

// A round need not improve on the last, so the speed profile judges them all.
RacingLine racing_line_build_fastest(const Track *track, float margin, SpeedLimits craft) {
    WidthBand band = {margin, 0, 1};
    LapSearch search = {.track = track,
                        .craft = craft,
                        .gates = gates_of(&track->routes[TRACK_MAIN_ROUTE], band),
                        .line = racing_line_build(track, margin)};
    search.profile = speed_profile_build(track, &search.line, craft);
    search.prices = NEW(float, search.gates.count);
    for (int i = 0; i < search.gates.count; i++) {
        search.prices[i] = FIRST_PRICE;
    }
    RacingLine best = {0};
    ARRAY_COPY(&best.routes[TRACK_MAIN_ROUTE], &search.line.routes[TRACK_MAIN_ROUTE]);
    float best_time = search.profile.lap_time;
    for (int round = 0; round < ROUNDS; round++) {
        search_round(&search);
        if (search.profile.lap_time < best_time) {
            best_time = search.profile.lap_time;
            ARRAY_COPY(&best.routes[TRACK_MAIN_ROUTE], &search.line.routes[TRACK_MAIN_ROUTE]);
        }
    }
    for (int number = 1; number < track->route_count; number++) {
        bend_least(&best, track, number, band);
    }
    speed_profile_free(&search.profile);
    racing_line_free(&search.line);
    free(search.prices);
    free(search.gates.items);
    return best;
}

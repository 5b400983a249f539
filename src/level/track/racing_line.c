// Sets a gate on each cross-section of a track, and finds the line of least bending through them.
#include "level/track/racing_line.h"

#include "level/track/bending_solver.h"
#include "level/track/track_build.h"

#define MIN_GATE_WIDTH 0.001 // m
#define FLIGHT_WEIGHT 50.0   // A craft in the air can hardly turn.

typedef struct WidthBand {
    float margin;   // m
    float from, to; // Fractions of the usable width.
} WidthBand;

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
    const int max_steps = 4;
    const float close_enough = 0.002F; // m
    const TrackSection *section = route_section(route, index);
    float reach = (side > 0 ? section->right_width : section->left_width) - margin;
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

static Gate gate_of(const TrackRoute *route, int index, WidthBand band) {
    const TrackSection *section = route_section(route, index);
    float margin = min_float(band.margin, section_width(section) / 2);
    float left = furthest_offset(route, index, -1, margin);
    float right = furthest_offset(route, index, 1, margin);
    Gate gate = {.centre = vec3_to_plan(section->centre),
                 .across = vec3_to_plan(section->right),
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
            gates.items[i] = gate_of(route, i, (WidthBand){margin, from, to});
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

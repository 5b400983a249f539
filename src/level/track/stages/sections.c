// Spacing the sections of a route, and turning each to face along it.
#include "level/track/line/bending.h"
#include "level/track/plan.h"
#include "level/track/stages/stages.h"

#define WALL_HEIGHT 6.0F      // m
#define FASTEST_JUMP 95.0F    // m/s
#define FLIGHT_GRAVITY 22.0F  // m/s^2
#define LONGEST_FLIGHT 400.0F // m

enum { FEWEST_STEPS = 8 };

TrackSection section_of_point(const TrackPoints *points, int index) {
    const TrackPoint *point = &points->items[index];
    return (TrackSection){.centre = point->position,
                          .left_width = point->left_width,
                          .right_width = point->right_width,
                          .bank = to_radians(point->bank_degrees),
                          .knot = (float)index};
}

static double plan_step(const TrackRoute *route, int index) {
    return (double)plan_distance(route_section(route, index)->centre,
                                 route_section(route, index + 1)->centre);
}

float route_plan_length(const TrackRoute *route) {
    double length = 0;
    for (int i = 0; i < route_step_count(route); i++) {
        length += plan_step(route, i);
    }
    return (float)length;
}

void route_resample(TrackRoute *route) {
    float length = route_plan_length(route);
    int steps = max_int((int)ceilf(length / TRACK_SECTION_SPACING), FEWEST_STEPS);
    TrackRoute even = {.closed = route->closed, .point_count = route->point_count};
    int index = 0;
    double passed = 0; // m before section `index`
    for (int i = 0; i < steps; i++) {
        double wanted = (double)length * i / steps;
        while (index < route_step_count(route) - 1 && passed + plan_step(route, index) <= wanted) {
            passed += plan_step(route, index++);
        }
        double share =
            (wanted - passed) / fmax(plan_step(route, index), (double)SHORTEST_DIRECTION);
        ARRAY_PUSH(&even.sections, route_blend(route, index, (float)fmin(share, 1)));
    }
    if (!route->closed) {
        ARRAY_PUSH(&even.sections, ARRAY_LAST(&route->sections));
    }
    ARRAY_FREE(&route->sections);
    *route = even;
}

void route_aim(TrackRoute *route) {
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection *section = &route->sections.items[i];
        Vec3 before = route_section(route, i - 1)->centre;
        Vec3 after = route_section(route, i + 1)->centre;
        section->forward =
            vec3_unit_or(vec3_from_plan(plan_between(before, after), 0), VEC3_FORWARD);
        section->right = vec3_cross(section->forward, VEC3_UP);
        section->curvature = curvature_through(vec3_to_plan(before), vec3_to_plan(section->centre),
                                               vec3_to_plan(after));
    }
}

static void place_edges(TrackSection *section) {
    section->left_edge = vec3_add_scaled(section->centre, section->right, -section->left_width);
    section->right_edge = vec3_add_scaled(section->centre, section->right, section->right_width);
}

// Pitches a level section to follow the road's slope, and rolls it by its banking.
static void tilt(TrackSection *section, Vec3 before, Vec3 after) {
    float slope =
        (after.y - before.y) / max_float(plan_distance(before, after), SHORTEST_DIRECTION);
    float cosine = trig_cos(section->bank);
    section->forward = vec3_unit(vec3_add_scaled(section->forward, VEC3_UP, slope));
    Vec3 unbanked_up = vec3_cross(section->right, section->forward);
    section->right =
        vec3_add_scaled(vec3_scale(section->right, cosine), unbanked_up, -trig_sin(section->bank));
    section->up = vec3_cross(section->right, section->forward);
    section->left_width /= cosine;
    section->right_width /= cosine;
    place_edges(section);
}

static bool advances(Vec3 from, Vec3 to, const TrackSection *section) {
    const float least = 0.1F; // m
    return vec2_cross(plan_between(from, to), vec3_to_plan(section->right)) > least;
}

// Banking on a slope skews a section in plan, which in a hairpin can fold an edge that was trimmed.
static void unfold(TrackSection *from, TrackSection *to) {
    const int most_tries = 40;
    const float shrinkage = 0.95F;
    bool is_folded = true;
    for (int try = 0; try < most_tries && is_folded; try++) {
        float left = advances(from->left_edge, to->left_edge, from) ? 1 : shrinkage;
        float right = advances(from->right_edge, to->right_edge, from) ? 1 : shrinkage;
        from->left_width *= left;
        to->left_width *= left;
        from->right_width *= right;
        to->right_width *= right;
        place_edges(from);
        place_edges(to);
        is_folded = left < 1 || right < 1;
    }
}

static const TrackPoint *point_before(const TrackPoints *points, const TrackSection *section) {
    return &points->items[clamp_int((int)section->knot, 0, points->count - 1)];
}

static void surface(TrackSection *section, const TrackPoint *point) {
    section->grip = point->grip;
    section->wall_height = point->span == SPAN_TUNNEL ? TRACK_TUNNEL_HEIGHT : WALL_HEIGHT;
    section->flags |= SECTION_LEFT_WALL | SECTION_RIGHT_WALL;
    section->flags |= point->span == SPAN_TUNNEL ? SECTION_TUNNEL : 0U;
    section->flags |= point->span == SPAN_GAP ? SECTION_GAP | SECTION_FLIGHT : 0U;
}

// y = y0 + slope d - g (d / v)^2 / 2
float route_flight_height(const TrackRoute *route, int lip, int steps, float speed) {
    Vec3 ramp_foot = route_section(route, lip - 2)->centre;
    Vec3 ramp_top = route_section(route, lip - 1)->centre;
    float slope = (ramp_top.y - ramp_foot.y) / TRACK_SECTION_SPACING;
    float flown = (float)(steps + 1) * TRACK_SECTION_SPACING;
    return ramp_top.y + slope * flown - FLIGHT_GRAVITY * square(flown / speed) / 2;
}

// Follows the fastest craft from a lip until it lands, and raises the walls to hold it in.
static void mark_flight(TrackRoute *route, int lip) {
    for (int step = 0; (float)step * TRACK_SECTION_SPACING < LONGEST_FLIGHT; step++) {
        TrackSection *section = &route->sections.items[route_index(route, lip + step)];
        float clearance = route_flight_height(route, lip, step, FASTEST_JUMP) - section->centre.y;
        if (step > 1 && clearance < 0) {
            return;
        }
        section->flags |= SECTION_FLIGHT;
        if ((section->flags & SECTION_TUNNEL) == 0) {
            section->wall_height = max_float(section->wall_height, 2 * WALL_HEIGHT + clearance);
        }
    }
}

static void mark_flights(TrackRoute *route, const TrackPoints *points) {
    for (int i = 0; i < route->sections.count; i++) {
        const TrackPoint *point = point_before(points, route_section(route, i));
        const TrackPoint *next = point_before(points, route_section(route, i + 1));
        if (next != point && (next->span == SPAN_JUMP || next->span == SPAN_GAP)) {
            mark_flight(route, i);
        }
    }
}

void route_frame(TrackRoute *route, const TrackPoints *points) {
    double along = 0;
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection *section = &route->sections.items[i];
        Vec3 next = route_section(route, i + 1)->centre;
        tilt(section, route_section(route, i - 1)->centre, next);
        surface(section, point_before(points, section));
        section->along = section->lap_distance = (float)along;
        along += (double)vec3_distance(section->centre, next);
    }
    route->length = (float)along;
    for (int i = 0; i < route_step_count(route); i++) {
        unfold(&route->sections.items[i], &route->sections.items[route_index(route, i + 1)]);
    }
    mark_flights(route, points);
}

// The spline through a drawn road's points, and the cross-sections along it.
#include "level/track/bending.h"
#include "level/track/track_build.h"

// ---- The spline
// A drawn road is a cubic from each point to the next. In plan the cubics share their curvature
// where they meet, so steering never jerks. Height, width and banking use slopes that cannot
// overshoot, so that a level stretch stays level.

#define SAMPLE_SPACING 0.5F // m
#define MIN_CHORD 0.01F     // m
#define LIP_STEEPNESS 1.5F  // A jump's slope at its lip, over its mean slope.

typedef struct Spline {
    const TrackPoints *points;
    bool closed;
    Vec2 *tangents; // In plan, at each point.
} Spline;

typedef float Quantity(const TrackPoint *point);

static float height_of(const TrackPoint *point) {
    return point->position.y;
}

static float left_width_of(const TrackPoint *point) {
    return point->left_width;
}

static float right_width_of(const TrackPoint *point) {
    return point->right_width;
}

static float bank_of(const TrackPoint *point) {
    return to_radians(point->bank_degrees);
}

static const TrackPoint *point_at(const Spline *spline, int index) {
    int count = spline->points->count;
    return &spline->points
                ->items[spline->closed ? wrap_int(index, count) : clamp_int(index, 0, count - 1)];
}

static Vec2 chord_after(const Spline *spline, int index) {
    return plan_between(point_at(spline, index)->position, point_at(spline, index + 1)->position);
}

static float length_after(const Spline *spline, int index) {
    return max_float(vec2_length(chord_after(spline, index)), MIN_CHORD);
}

// The cubic Hermite curve that goes from `from` to `to` as t goes from 0 to 1, at the given rates
// at its ends.
static float hermite(float from, float to, float first_rate, float last_rate, float t) {
    return lerp(from, to, ease(t)) + t * (1 - t) * (first_rate * (1 - t) - last_rate * t);
}

// Curvature is continuous at point i when its tangent m, between chords of lengths a and b and unit
// directions u and v, obeys
//     b m[i-1] + 2 (a + b) m[i] + a m[i+1] = 3 (b u + a v).
static Vec2 smooth_tangent(const Spline *spline, int index) {
    int count = spline->points->count;
    float a = length_after(spline, index - 1);
    float b = length_after(spline, index);
    Vec2 before = vec2_sub(vec2_scale(chord_after(spline, index - 1), 3 / a),
                           spline->tangents[wrap_int(index - 1, count)]);
    Vec2 after = vec2_sub(vec2_scale(chord_after(spline, index), 3 / b),
                          spline->tangents[wrap_int(index + 1, count)]);
    return vec2_scale(vec2_lerp(before, after, a / (a + b)), 0.5F);
}

// Gauss-Seidel iteration. Each sweep at least halves the error.
static void solve_tangents(Spline *spline, const Vec2 ends[2]) {
    const int sweeps = 24;
    int count = spline->points->count;
    int fixed = spline->closed ? 0 : 1;
    if (!spline->closed) {
        spline->tangents[0] = ends[0];
        spline->tangents[count - 1] = ends[1];
    }
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int i = fixed; i < count - fixed; i++) {
            spline->tangents[i] = smooth_tangent(spline, i);
        }
    }
}

static float slope_after(const Spline *spline, Quantity *quantity, int index) {
    float rise = quantity(point_at(spline, index + 1)) - quantity(point_at(spline, index));
    return rise / length_after(spline, index);
}

// The harmonic mean of the slopes on either side, or level at a peak or a trough (Fritsch and
// Butland, "A method for constructing local monotone piecewise cubic interpolants", 1984).
static float monotone_slope(const Spline *spline, Quantity *quantity, int index) {
    float before = slope_after(spline, quantity, index - 1);
    float after = slope_after(spline, quantity, index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

// The slope at one end of the span after point `span`. At a lip, the two sides part company.
static float slope_at(const Spline *spline, Quantity *quantity, int span, int point) {
    TrackSpan kind = point_at(spline, point)->span;
    if (quantity == height_of && (kind == SPAN_JUMP || kind == SPAN_GAP)) {
        return LIP_STEEPNESS * slope_after(spline, quantity, span);
    }
    return monotone_slope(spline, quantity, point);
}

static float quantity_at(const Spline *spline, Quantity *quantity, int span, float t) {
    float length = length_after(spline, span);
    return hermite(quantity(point_at(spline, span)), quantity(point_at(spline, span + 1)),
                   length * slope_at(spline, quantity, span, span),
                   length * slope_at(spline, quantity, span, span + 1), t);
}

static TrackSection section_at(const Spline *spline, int span, float t) {
    float length = length_after(spline, span);
    Vec3 from = point_at(spline, span)->position;
    Vec3 to = point_at(spline, span + 1)->position;
    Vec2 first = vec2_scale(spline->tangents[span], length);
    Vec2 last = vec2_scale(spline->tangents[(span + 1) % spline->points->count], length);
    return (TrackSection){
        .centre = {hermite(from.x, to.x, first.x, last.x, t),
                   quantity_at(spline, height_of, span, t),
                   hermite(from.z, to.z, first.y, last.y, t)},
        .left_width = quantity_at(spline, left_width_of, span, t),
        .right_width = quantity_at(spline, right_width_of, span, t),
        .bank = quantity_at(spline, bank_of, span, t),
        .knot = (float)span + t,
    };
}

void route_draw(TrackRoute *route, const TrackPoints *points, const Vec2 ends[2]) {
    Spline spline = {points, route->closed, NEW(Vec2, points->count)};
    solve_tangents(&spline, ends);
    int span_count = route->closed ? points->count : points->count - 1;
    for (int span = 0; span < span_count; span++) {
        int samples = 1 + (int)(length_after(&spline, span) / SAMPLE_SPACING);
        for (int i = 0; i < samples; i++) {
            ARRAY_PUSH(&route->sections, section_at(&spline, span, (float)i / (float)samples));
        }
    }
    if (!route->closed) {
        ARRAY_PUSH(&route->sections, section_of_point(points, span_count));
    }
    free(spline.tangents);
    route_resample(route);
    route_aim(route);
}

// ---- Cross-sections
// Spacing them evenly along a route, and turning each to face along it.

#define WALL_HEIGHT 6.0F     // m
#define MAX_JUMP_SPEED 95.0F // m/s
#define FLIGHT_GRAVITY 22.0F // m/s^2
#define MAX_FLIGHT 400.0F    // m

enum { MIN_STEPS = 8 };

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

void route_resample(TrackRoute *route) {
    double sum = 0;
    for (int i = 0; i < route_step_count(route); i++) {
        sum += plan_step(route, i);
    }
    float length = (float)sum; // m in plan
    int steps = max_int((int)ceilf(length / TRACK_SECTION_SPACING), MIN_STEPS);
    TrackRoute even = {.closed = route->closed, .point_count = route->point_count};
    int index = 0;
    double passed = 0; // m before section `index`
    for (int i = 0; i < steps; i++) {
        double wanted = (double)length * i / steps;
        while (index < route_step_count(route) - 1 && passed + plan_step(route, index) <= wanted) {
            passed += plan_step(route, index++);
        }
        double t = (wanted - passed) / fmax(plan_step(route, index), (double)SHORTEST_DIRECTION);
        ARRAY_PUSH(&even.sections, route_blend(route, index, (float)fmin(t, 1)));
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
    const int max_tries = 40;
    const float shrinkage = 0.95F;
    bool is_folded = true;
    for (int try = 0; try < max_tries && is_folded; try++) {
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
    for (int step = 0; (float)step * TRACK_SECTION_SPACING < MAX_FLIGHT; step++) {
        TrackSection *section = &route->sections.items[route_index(route, lip + step)];
        float clearance = route_flight_height(route, lip, step, MAX_JUMP_SPEED) - section->centre.y;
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

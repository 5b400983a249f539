// A drawn road is a cubic from each point to the next. In plan the cubics share their curvature
// where they meet, so steering never jerks. Height, width and banking use slopes that cannot
// overshoot, so that a level stretch stays level.
#include "level/track/plan.h"
#include "level/track/stages/stages.h"

#define SAMPLE_SPACING 0.5F  // m
#define SHORTEST_CHORD 0.01F // m
#define LIP_STEEPNESS 1.5F   // A jump's slope at its lip, over its mean slope.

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
    return max_float(vec2_length(chord_after(spline, index)), SHORTEST_CHORD);
}

// The cubic that goes from `from` to `to` as t goes from 0 to 1, at the given rates at its ends.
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

// Each sweep at least halves the error.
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

// The harmonic mean of the slopes on either side, or level at a peak or a trough.
static float gentle_slope(const Spline *spline, Quantity *quantity, int index) {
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
    return gentle_slope(spline, quantity, point);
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

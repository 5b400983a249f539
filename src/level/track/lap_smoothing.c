// Removes the noise from one lap: hard along a straight, and lightly through a hairpin.
#include "level/track/lap_log.h"
#include "level/track/track_build.h"

// ---- Local regression
// Cleveland, "Robust locally weighted regression and smoothing scatterplots", 1979. A parabola is
// fitted by least squares to the fixes within a bandwidth h, weighted by (1 - |d / h|^3)^3. Unlike
// an average, a parabola follows a bend, and so does not shrink the lap.

#define MAX_BANDWIDTH 250.0F // m
#define VARIANCE_FACTOR 1.63 // The fit's variance is this times a fix's, over the sum of weights.

typedef struct Smoother {
    const LapLog *log;
    double length;         // m round the lap
    Vec3 axes;             // 1 for each coordinate that is smoothed, and otherwise 0.
    float noise;           // m
    FloatArray bandwidths; // m, at each fix
} Smoother;

typedef struct Estimate {
    Vec3 position;
    float deviation; // m of noise that is left in it
} Estimate;

// For any index, as if the lap were driven over and over.
static double unrolled(const Smoother *smoother, int index) {
    const Fixes *fixes = &smoother->log->fixes;
    int wrapped = wrap_int(index, fixes->count);
    int laps = (index - wrapped) / fixes->count;
    return fixes->items[wrapped].along + laps * smoother->length;
}

// The sums of the normal equations: of w u^k, and of w u^k p, where u = d / h.
typedef struct Moments {
    double weights[5];
    Vec3 positions[3];
} Moments;

static void add_moments(Moments *sums, double u, float fix_weight, Vec3 position) {
    double taper = 1 - fabs(u * u * u);
    double term = (double)fix_weight * taper * taper * taper;
    for (int k = 0; k < COUNT_OF(sums->weights); k++) {
        sums->weights[k] += term;
        if (k < COUNT_OF(sums->positions)) {
            sums->positions[k] = vec3_add_scaled(sums->positions[k], position, (float)term);
        }
        term *= u;
    }
}

// The parabola's value at `distance` along the lap, which lies in the step after fix `index`.
static Estimate fit_parabola(const Smoother *smoother, int index, double distance,
                             float bandwidth) {
    const Fixes *fixes = &smoother->log->fixes;
    Vec3 origin = fixes->items[index].point.position;
    Moments sums = {0};
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = direction < 0 ? index : index + 1;; i += direction) {
            double u = (unrolled(smoother, i) - distance) / (double)bandwidth;
            if (fabs(u) >= 1 || abs(i - index) >= fixes->count) {
                break;
            }
            const Fix *fix = &fixes->items[wrap_int(i, fixes->count)];
            add_moments(&sums, u, fix->weight, vec3_sub(fix->point.position, origin));
        }
    }
    // Cramer's rule, for the constant term alone.
    const double *m = sums.weights;
    double cofactors[] = {m[2] * m[4] - m[3] * m[3], m[2] * m[3] - m[1] * m[4],
                          m[1] * m[3] - m[2] * m[2]};
    double determinant = m[0] * cofactors[0] + m[1] * cofactors[1] + m[2] * cofactors[2];
    if (!(determinant > 1e-9 * m[0] * m[0] * m[0])) {
        return (Estimate){origin, smoother->noise};
    }
    for (int k = 0; k < COUNT_OF(cofactors); k++) {
        origin = vec3_add_scaled(origin, sums.positions[k], (float)(cofactors[k] / determinant));
    }
    return (Estimate){origin, smoother->noise * (float)sqrt(VARIANCE_FACTOR / m[0])};
}

// ---- Choosing the bandwidth
// Lepski's method ("On a problem of adaptive estimation in Gaussian white noise", 1990): widen the
// fit until it disagrees with a narrower one by more than noise explains. That is the road's shape.

#define BANDWIDTH_RATIO 1.35F
#define MAX_DISAGREEMENT 3.0F // standard deviations
#define CAUTION 0.8F          // Of the widest bandwidth that agreed.
#define MAX_WIDENING 0.5F     // m of bandwidth for each metre of road

enum { MAX_TRIALS = 20 };

// Holds two fixes on each side.
static float min_bandwidth(const Smoother *smoother, int index) {
    const double margin = 1.15;
    double here = unrolled(smoother, index);
    return (float)(margin * fmax(unrolled(smoother, index + 2) - here,
                                 here - unrolled(smoother, index - 2)));
}

static float widest_bandwidth(const Smoother *smoother, int index) {
    float limit = min_float(MAX_BANDWIDTH, (float)smoother->length / 6);
    float bandwidth = max_float(min_bandwidth(smoother, index), LOG_MIN_SPACING);
    Estimate trials[MAX_TRIALS];
    for (int trial = 0; trial < MAX_TRIALS && bandwidth <= limit; trial++) {
        trials[trial] = fit_parabola(smoother, index, unrolled(smoother, index), bandwidth);
        for (int i = 0; i < trial; i++) {
            Vec3 change = vec3_sub(trials[trial].position, trials[i].position);
            if (vec3_length(vec3_mul(change, smoother->axes)) >
                MAX_DISAGREEMENT * trials[i].deviation) {
                return bandwidth / BANDWIDTH_RATIO;
            }
        }
        bandwidth *= BANDWIDTH_RATIO;
    }
    return bandwidth / BANDWIDTH_RATIO;
}

// A sudden change of bandwidth would leave a kink, so it widens only slowly away from a bend.
static void choose_bandwidths(Smoother *smoother) {
    int count = smoother->log->fixes.count;
    ARRAY_RESIZE(&smoother->bandwidths, count);
    float *bandwidths = smoother->bandwidths.items;
    for (int i = 0; i < count; i++) {
        bandwidths[i] = CAUTION * widest_bandwidth(smoother, i);
    }
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = 0; abs(i) < 2 * count; i += direction) {
            double step = fabs(unrolled(smoother, i + direction) - unrolled(smoother, i));
            float *next = &bandwidths[wrap_int(i + direction, count)];
            *next = min_float(*next, bandwidths[wrap_int(i, count)] + MAX_WIDENING * (float)step);
        }
    }
    for (int i = 0; i < count; i++) {
        bandwidths[i] = max_float(bandwidths[i], min_bandwidth(smoother, i));
    }
}

// ---- Smoothing

#define SMOOTH_SPACING 5.0F // m between the points of a smoothed lap, at most

static TrackPoint point_between(const TrackPoint *from, const TrackPoint *to, float t) {
    TrackPoint point = *from;
    point.position = vec3_lerp(from->position, to->position, t);
    point.left_width = lerp(from->left_width, to->left_width, t);
    point.right_width = lerp(from->right_width, to->right_width, t);
    point.bank_degrees = lerp(from->bank_degrees, to->bank_degrees, t);
    point.up = vec3_lerp(from->up, to->up, t);
    return point;
}

// Adds fixes of little weight along each step that is longer than `spacing`.
static void subdivide(LapLog *log, float spacing) {
    const float guessed_weight = 0.05F;
    Fixes fine = {0};
    for (int i = 0; i < log->fixes.count; i++) {
        int next = (i + 1) % log->fixes.count;
        int parts = (int)ceilf(log_distance(log, i, next) / spacing);
        ARRAY_PUSH(&fine, log->fixes.items[i]);
        for (int part = 1; part < parts; part++) {
            TrackPoint point =
                point_between(&log->fixes.items[i].point, &log->fixes.items[next].point,
                              (float)part / (float)parts);
            ARRAY_PUSH(&fine, (Fix){point, .weight = guessed_weight});
        }
    }
    ARRAY_FREE(&log->fixes);
    log->fixes = fine;
}

// Corrects the position that is a fraction t of the way from a fix to the next.
static Vec3 refit(const Smoother *smoother, int index, float t, Vec3 position) {
    if (smoother->noise == 0) {
        return position;
    }
    const FloatArray *bandwidths = &smoother->bandwidths;
    double from = unrolled(smoother, index);
    double distance = from + (double)t * (unrolled(smoother, index + 1) - from);
    float bandwidth =
        lerp(bandwidths->items[index], bandwidths->items[(index + 1) % bandwidths->count], t);
    Vec3 change = vec3_sub(fit_parabola(smoother, index, distance, bandwidth).position, position);
    return vec3_add(position, vec3_mul(change, smoother->axes));
}

static Smoother smoother_create(LapLog *log, Vec3 axes, float noise) {
    Smoother smoother = {log, log_measure(log), axes, noise};
    if (noise > 0) {
        choose_bandwidths(&smoother);
    }
    return smoother;
}

static void smooth(LapLog *log) {
    const float max_gap = 3; // Mean steps; the road runs straight where fixes are missing.
    float mean_step = (float)log_measure(log) / (float)log->fixes.count;
    subdivide(log, max_float(max_gap * mean_step, SMOOTH_SPACING));
    const LapRepairs *repairs = &log->repairs;
    // Exact heights belong to the shape of the road, and are fitted with it.
    Vec3 axes = log_between(log, VEC3_ZERO, (Vec3){1, 1, 1});
    Smoother shape = smoother_create(log, axes, repairs->position_noise);
    Smoother height =
        smoother_create(log, VEC3_UP, repairs->is_levelled ? 0 : repairs->height_noise);
    Fixes smoothed = {0};
    for (int i = 0; i < log->fixes.count; i++) {
        int next = (i + 1) % log->fixes.count;
        int parts = max_int((int)ceilf(log_distance(log, i, next) / SMOOTH_SPACING), 1);
        for (int part = 0; part < parts; part++) {
            float t = (float)part / (float)parts;
            TrackPoint point =
                point_between(&log->fixes.items[i].point, &log->fixes.items[next].point, t);
            point.position = refit(&height, i, t, refit(&shape, i, t, point.position));
            ARRAY_PUSH(&smoothed, (Fix){point, .weight = 1});
        }
    }
    ARRAY_FREE(&shape.bandwidths);
    ARRAY_FREE(&height.bandwidths);
    ARRAY_FREE(&log->fixes);
    log->fixes = smoothed;
}

// ---- Heights

// A receiver's height drifts, so that the lap ends at a cliff. Bowditch's rule, from surveying,
// spreads such a misclosure along the whole traverse.
static void remove_drift(LapLog *log, double length) {
    const float max_slope = 0.2F;
    const float max_deviations = 5;
    int last = log->fixes.count - 1;
    float drift = log_position(log, last).y - log_position(log, 0).y;
    float noise = log->repairs.height_noise / sqrtf(log->fixes.items[last].weight);
    if (fabsf(drift) > max_slope * log_distance(log, last, 0) + max_deviations * noise) {
        log->repairs.height_drift = drift;
        for (int i = 0; i <= last; i++) {
            Fix *fix = &log->fixes.items[i];
            fix->point.position.y -= drift * (float)(fix->along / length);
        }
    }
}

// Von Neumann's ratio ("Distribution of the ratio of the mean square successive difference to the
// variance", 1941): for noise alone it is 1, give or take 1 / sqrt n, and any hill lowers it.
static void level_if_only_noise(LapLog *log) {
    const double max_deviations = 3.5;
    int count = log->fixes.count;
    double mean = 0;
    for (int i = 0; i < count; i++) {
        mean += (double)log_position(log, i).y / count;
    }
    double spread = 0;
    double jitter = 0;
    for (int i = 0; i < count; i++) {
        float height = log_position(log, i).y;
        spread += (double)square(height - (float)mean);
        jitter += (double)square(height - log_position(log, (i + 1) % count).y) / 2;
    }
    log->repairs.is_levelled = jitter >= spread * fmax(1 - max_deviations / sqrt(count), 0.5);
    for (int i = 0; log->repairs.is_levelled && i < count; i++) {
        log->fixes.items[i].point.position.y = (float)mean;
    }
}

static void lift_round(LapLog *log, double length, int centre, float rise) {
    const float deck = 40; // m to each side that is lifted in full
    for (int i = 0; i < log->fixes.count; i++) {
        double apart = fabs(log->fixes.items[i].along - log->fixes.items[centre].along);
        float distance = (float)fmin(apart, length - apart);
        log->fixes.items[i].point.position.y +=
            rise * ease(ramp(distance, deck + BRIDGE_RAMP_LENGTH, deck));
    }
}

// A receiver cannot tell a bridge from the road under it, so the higher of the two is lifted clear.
static void part_crossings(LapLog *log) {
    subdivide(log, SMOOTH_SPACING);
    double length = log_measure(log);
    TrackPoints points = {0};
    lap_log_points(log, &points);
    TrackRoute route = {.closed = true, .point_count = points.count};
    for (int i = 0; i < points.count; i++) {
        ARRAY_PUSH(&route.sections, section_of_point(&points, i));
    }
    route_resample(&route);
    Crossings crossings = route_find_crossings(&route);
    for (int i = 0; i < crossings.count; i++) {
        int first = (int)route.sections.items[crossings.items[i].first].knot % points.count;
        int second = (int)route.sections.items[crossings.items[i].second].knot % points.count;
        float rise = log_position(log, second).y - log_position(log, first).y;
        if (fabsf(rise) < BRIDGE_HEIGHT) {
            lift_round(log, length, rise >= 0 ? second : first, BRIDGE_HEIGHT - fabsf(rise));
            log->repairs.bridges++;
        }
    }
    ARRAY_FREE(&crossings);
    ARRAY_FREE(&route.sections);
    ARRAY_FREE(&points);
}

static bool is_level(const LapLog *log) {
    for (int i = 1; i < log->fixes.count; i++) {
        if (log_position(log, i).y != log_position(log, 0).y) {
            return false;
        }
    }
    return true;
}

void lap_log_smooth(LapLog *log) {
    const int min_fixes = 8;
    LapRepairs *repairs = &log->repairs;
    double length = log_measure(log);
    if (log->fixes.count < min_fixes || !(length > 0 && length <= 2 * (double)TRACK_MAX_LAP)) {
        repairs->position_noise = repairs->height_noise = 0;
        return;
    }
    bool has_doubtful_heights = log->is_from_receiver || repairs->height_noise > 0;
    if (has_doubtful_heights) {
        remove_drift(log, length);
    }
    if (repairs->height_noise > 0) {
        level_if_only_noise(log);
    }
    if (repairs->position_noise > 0 || (repairs->height_noise > 0 && !repairs->is_levelled)) {
        smooth(log);
    }
    if (has_doubtful_heights && !is_level(log)) {
        part_crossings(log);
    }
}

// Finds one lap in a log that may begin in the pits, run past its start, or go round many times.
// A lap ends where the log returns to an earlier fix, heading the same way, and then retraces its
// own path. A crossing returns too, but parts again at once.
#include "level/track/lap_log.h"
#include "level/track/track_build.h"

#define MAX_LEAD_IN 20000.0  // m that are searched for the beginning of a lap
#define SEARCH_SPACING 5.0   // m between the fixes that are tried
#define MIN_RETURN 100.0     // m; the log turns round in less than this, but laps nothing
#define MIN_RETRACE 100.0    // m that show a lap, in a log that then goes elsewhere
#define SEAM_LENGTH 300.0    // m in which the two passes are joined
#define MIN_MISCLOSURE 0.25F // m; less is the sag between two points of one curve
#define MIN_HEADING_COSINE 0.5F

// The place on a later pass that is nearest to a fix.
typedef struct Match {
    int fix;
    int step;    // The later pass goes from this fix to the next.
    float t;     // How far along that step; over 1 beyond the end of the log.
    Vec3 offset; // m from there to the fix
} Match;

static double along(const LapLog *log, int index) {
    return log->fixes.items[index].along;
}

static int last_step(const LapLog *log) {
    return log->fixes.count - 2;
}

static Vec3 step_vector(const LapLog *log, int step) {
    return log_between(log, log_position(log, step), log_position(log, step + 1));
}

// How far apart two passes along one road may be.
static float tolerance_at(const LapLog *log, int index) {
    const TrackPoint *point = &log->fixes.items[index].point;
    return (point->left_width + point->right_width) / 2 + 2 * log->repairs.position_noise;
}

// The last step counts twice, since a lap may stop one step short of closing.
static Match match_step(const LapLog *log, int fix, int step) {
    Vec3 ahead = step_vector(log, step);
    Vec3 apart = log_between(log, log_position(log, step), log_position(log, fix));
    float t = vec3_dot(apart, ahead) / max_float(vec3_length_squared(ahead), SHORTEST_DIRECTION);
    t = clamp_float(t, 0, step == last_step(log) ? 2 : 1);
    return (Match){fix, step, t, vec3_add_scaled(apart, ahead, -t)};
}

// The nearest place from `step` to some metres beyond its end.
static Match match_ahead(const LapLog *log, int fix, int step, float metres) {
    Match best = match_step(log, fix, step);
    double end = along(log, step + 1) + (double)metres;
    for (int i = step + 1; i <= last_step(log) && along(log, i) <= end; i++) {
        Match match = match_step(log, fix, i);
        best = vec3_length(match.offset) < vec3_length(best.offset) ? match : best;
    }
    return best;
}

// The step that holds a distance along the log, by bisection.
static int step_at(const LapLog *log, double distance) {
    int low = 0;
    int high = log->fixes.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(along(log, middle) <= distance ? &low : &high) = middle;
    }
    return low;
}

// ---- Retracing

typedef struct Retrace {
    double length;    // m for which the later pass follows the earlier, up to a lap
    bool reaches_end; // Of the log.
    bool is_close;    // On average it is on the same road, and not on one alongside.
    Match seam;       // Where the two passes are best joined.
} Retrace;

static Retrace retrace(const LapLog *log, Match start) {
    Retrace result = {.seam = start};
    Match match = start;
    float spare = tolerance_at(log, start.fix) - vec3_length(start.offset);
    while (match.fix < start.step) {
        int fix = match.fix + 1;
        float tolerance = tolerance_at(log, fix);
        float reach = 2 * (log_distance(log, match.fix, fix) + tolerance);
        match = match_ahead(log, fix, match.step, reach);
        result.reaches_end = match.step == last_step(log) && match.t >= 1;
        float distance = vec3_length(match.offset);
        if (distance > 2 * tolerance || (result.reaches_end && match.t == 2)) {
            break;
        }
        spare += tolerance - distance;
        result.length = along(log, fix) - along(log, start.fix);
        float gain = vec3_length(result.seam.offset) - distance;
        if (result.length < SEAM_LENGTH &&
            gain > MIN_MISCLOSURE + 2 * log->repairs.position_noise) {
            result.seam = match;
        }
    }
    // A short run past the start may end between two fixes of the first pass.
    int last = log->fixes.count - 1;
    Match end = match_step(log, last, max_int(match.fix - 1, start.fix));
    result.reaches_end = (result.reaches_end || match.step >= last_step(log) - 1) &&
                         (vec3_length(end.offset) <= 2 * tolerance_at(log, last) || match.t > 1);
    result.is_close = spare >= 0;
    return result;
}

typedef enum Evidence {
    HALF_A_LAP, // Is driven again.
    ANY_OVERLAP,
} Evidence;

static bool shows_lap(const LapLog *log, Match start, Retrace path, Evidence needed) {
    double lap = along(log, start.step) - along(log, start.fix);
    return path.is_close && (needed == HALF_A_LAP ? path.length >= lap / 2
                                                  : path.reaches_end || path.length >= MIN_RETRACE);
}

// From d metres away the log needs d metres to come back, so most steps are passed over unseen.
static bool find_return(const LapLog *log, int fix, Evidence needed, Match *seam) {
    float tolerance = tolerance_at(log, fix);
    Vec3 heading = vec3_unit(step_vector(log, fix));
    double end = along(log, fix) + (double)TRACK_MAX_LAP;
    int step = max_int(step_at(log, along(log, fix) + MIN_RETURN), fix + 2);
    while (step <= last_step(log) && along(log, step) <= end) {
        float beyond = vec3_length(match_step(log, fix, step).offset) - tolerance;
        if (beyond <= 0 &&
            vec3_dot(heading, vec3_unit(step_vector(log, step))) > MIN_HEADING_COSINE) {
            Match start = match_ahead(log, fix, step, 2 * tolerance);
            Retrace path = retrace(log, start);
            if (shows_lap(log, start, path, needed)) {
                *seam = path.seam;
                return true;
            }
            step = start.step;
            beyond = 2 * tolerance;
        }
        int next = step_at(log, along(log, step + 1) + (double)beyond);
        step = max_int(step + 1, min_int(next, last_step(log)));
    }
    return false;
}

static bool find_lap(const LapLog *log, double max_lead_in, Evidence needed, Match *seam) {
    for (int fix = 0; fix < last_step(log) && along(log, fix) - along(log, 0) <= max_lead_in;
         fix = max_int(fix + 1, step_at(log, along(log, fix) + SEARCH_SPACING))) {
        if (find_return(log, fix, needed, seam)) {
            return true;
        }
    }
    return false;
}

// ---- Drop-outs
// A receiver that loses its signal leaves one long step, which cuts across whatever the road did.

static bool is_drop_out(const LapLog *log, int step) {
    const float min_length = 50; // m
    const float min_ratio = 5;   // To the steps on either side.
    if (log->repairs.position_noise == 0 || step < 1 || step >= last_step(log)) {
        return false;
    }
    float usual =
        max_float(log_distance(log, step - 1, step), log_distance(log, step + 1, step + 2));
    return log_distance(log, step, step + 1) > max_float(min_length, min_ratio * usual);
}

// Looks in each stretch between drop-outs, if there are any.
static bool find_unbroken_lap(const LapLog *log, Match *seam) {
    int first = 0;
    for (int last = 0; last < log->fixes.count; last++) {
        if (!is_drop_out(log, last) && (first == 0 || last + 1 < log->fixes.count)) {
            continue;
        }
        LapLog stretch = *log;
        stretch.fixes = (Fixes){.items = log->fixes.items + first, .count = last - first + 1};
        if (find_lap(&stretch, MAX_LEAD_IN, HALF_A_LAP, seam) ||
            find_lap(&stretch, MAX_LEAD_IN, ANY_OVERLAP, seam)) {
            seam->fix += first;
            seam->step += first;
            return true;
        }
        first = last + 1;
    }
    return false;
}

static void measure_drop_outs(LapLog *log) {
    for (int step = 0; step <= last_step(log); step++) {
        if (is_drop_out(log, step) && log_distance(log, step, step + 1) > log->repairs.drop_out) {
            log->repairs.drop_out = log_distance(log, step, step + 1);
            log->repairs.drop_out_line = log->fixes.items[step].point.line;
        }
    }
}

// ---- Cutting

// The two passes differ a little, so the end of the lap is eased across to meet its beginning.
static void close_seam(LapLog *log, Vec3 misclosure) {
    double end = ARRAY_LAST(&log->fixes).along;
    double length = fmin(SEAM_LENGTH, (end - along(log, 0)) / 2);
    for (int i = 0; i < log->fixes.count; i++) {
        float t = ease(ramp((float)(end - along(log, i)), (float)length, 0));
        log->fixes.items[i].point.position = vec3_add_scaled(log_position(log, i), misclosure, t);
    }
}

static void keep_lap(LapLog *log, Match seam) {
    int count = log->fixes.count;
    int last = seam.t >= 1 ? seam.step + 1 : seam.step;
    double lap_end =
        along(log, seam.step) + (double)(seam.t * log_distance(log, seam.step, seam.step + 1));
    if (last - seam.fix + 1 == count) {
        return;
    }
    log->repairs.lead_in += (float)along(log, seam.fix);
    log->repairs.run_on += (float)fmax(along(log, count - 1) - lap_end, 0);
    log->repairs.first_line = log->fixes.items[seam.fix].point.line;
    log->repairs.last_line = log->fixes.items[last].point.line;
    log->fixes.count = last - seam.fix + 1;
    memmove(log->fixes.items, log->fixes.items + seam.fix, (size_t)log->fixes.count * sizeof(Fix));
    if (vec3_length(seam.offset) > MIN_MISCLOSURE) {
        close_seam(log, seam.offset);
    }
    log_measure(log);
}

// Whether the last fix leads to the first as any other leads to the next.
static bool is_closed(const LapLog *log) {
    int last = log->fixes.count - 1;
    float step = max_float(log_distance(log, 0, 1), log_distance(log, last - 1, last));
    return log_distance(log, last, 0) <= max_float(2 * step, tolerance_at(log, 0));
}

static void drop_closing_fixes(LapLog *log) {
    while (log->fixes.count > 1 && point_distance(&ARRAY_LAST(&log->fixes).point,
                                                  &log->fixes.items[0].point) < LOG_MIN_SPACING) {
        log->fixes.count--;
    }
}

void lap_log_cut(LapLog *log) {
    const int min_fixes = 4;
    if (log->fixes.count >= min_fixes) {
        log_measure(log);
        Match seam;
        if (find_unbroken_lap(log, &seam) || find_lap(log, MAX_LEAD_IN, HALF_A_LAP, &seam) ||
            find_lap(log, is_closed(log) ? 0 : MAX_LEAD_IN, ANY_OVERLAP, &seam)) {
            keep_lap(log, seam);
            // What lies between two visits to the pits may itself be several laps.
            if (find_lap(log, MAX_LEAD_IN, HALF_A_LAP, &seam)) {
                keep_lap(log, seam);
            }
        }
    }
    drop_closing_fixes(log);
    measure_drop_outs(log);
}

void lap_log_start_near(LapLog *log, Vec3 position) {
    TrackPoint wanted = {.position = position};
    int start = 0;
    for (int i = 1; i < log->fixes.count; i++) {
        if (point_distance(&log->fixes.items[i].point, &wanted) <
            point_distance(&log->fixes.items[start].point, &wanted)) {
            start = i;
        }
    }
    Fixes turned = {0};
    for (int i = 0; i < log->fixes.count; i++) {
        ARRAY_PUSH(&turned, log->fixes.items[(start + i) % log->fixes.count]);
    }
    ARRAY_FREE(&log->fixes);
    log->fixes = turned;
}

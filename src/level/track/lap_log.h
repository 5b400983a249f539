// Turns a logged or surveyed line into one clean lap. A line that is one clean lap already keeps
// its points exactly. report/tracks.md says what is removed, and how it is told from the road.
#pragma once

#include "level/track/track_description.h"

#define LOG_MIN_SPACING 1.0F // m; a nearer point adds only noise, or repeats the one before

// What was done to a log, for telling its owner. Zero means that there was nothing to do.
typedef struct LapRepairs {
    int stand_stills, stand_still_line; // How many, and where the first begins.
    int strays, stray_line;             // Fixes far off the road.
    int spurs, spur_line;               // Stretches that were driven there and back.
    float drop_out;                     // m of the lap with no fixes, at the most,
    int drop_out_line;                  // and the fix before them.
    int first_line, last_line;          // Of the lap, if more than that was logged.
    float lead_in, run_on;              // m that were logged before and after it
    float position_noise, height_noise; // m; standard deviations
    float height_drift;                 // m by which the lap ended above its start
    bool is_levelled;                   // The heights were nothing but noise.
    int bridges;                        // Crossings that noisy heights had left too low.
} LapRepairs;

// A point of the log, or the mean of several.
typedef struct Fix {
    TrackPoint point;
    float weight; // How many logged points it stands for.
    double along; // m from the first fix
} Fix;

typedef ARRAY(Fix) Fixes;

typedef struct LapLog {
    Fixes fixes;
    bool is_from_receiver; // Its heights are a satellite receiver's, and so never exact.
    bool is_in_space; // It gives the road's normals, so any way may be up, and noise is alike in
                      // all.
    LapRepairs repairs;
} LapLog;

// The stages, in order. Between them, a caller may refuse a line that is no circuit.
LapLog lap_log_create(const TrackPoints *points, bool is_from_receiver);
void lap_log_condense(LapLog *log); // Measures the noise; drops strays, stand-stills and spurs.
void lap_log_cut(LapLog *log);      // Keeps one lap.
void lap_log_smooth(LapLog *log);   // Removes the noise.
void lap_log_start_near(LapLog *log, Vec3 position);

// Replaces `points` by the log's.
void lap_log_points(const LapLog *log, TrackPoints *points);
void lap_log_free(LapLog *log);

// ---- Shared by the stages

static inline Vec3 log_position(const LapLog *log, int index) {
    return log->fixes.items[index].point.position;
}

// From one position to another. Exact heights count, so that the turns of a spiral ramp or the two
// sides of a loop are different places; doubtful ones do not.
static inline Vec3 log_between(const LapLog *log, Vec3 from, Vec3 to) {
    Vec3 apart = vec3_sub(to, from);
    bool has_exact_heights = !log->is_from_receiver && log->repairs.height_noise == 0;
    return has_exact_heights ? apart : (Vec3){apart.x, 0, apart.z};
}

static inline float log_distance(const LapLog *log, int from, int to) {
    return vec3_length(log_between(log, log_position(log, from), log_position(log, to)));
}

// Sets each fix's `along`, and returns the length of the line once it is closed.
double log_measure(LapLog *log);

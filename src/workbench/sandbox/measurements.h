// What a run measured, tick by tick: for plots, trails and export.
#pragma once

#include "game/scene/gauges.h"

enum {
    MAX_RECORDED_BODIES = 1000,
    MAX_DETAILED_BODIES = 32, // The last that move, which takes in those that the user has added.
};

// What may be plotted of a body, up or across.
typedef enum Figure {
    FIGURE_TIME,
    FIGURE_X,
    FIGURE_Y,
    FIGURE_Z,
    FIGURE_SPEED,
    FIGURE_ENERGY,
    FIGURE_MOMENTUM,

    // These are kept of the detailed bodies only.
    FIGURE_VX,
    FIGURE_VY,
    FIGURE_VZ,
    FIGURE_ACCELERATION,
    FIGURE_AX,
    FIGURE_AY,
    FIGURE_ANGLE,
    FIGURE_SWING,
    FIGURE_SPIN,
    FIGURE_TORQUE,
    FIGURE_NORMAL,
    FIGURE_FRICTION,
    FIGURE_TENSION,
    FIGURE_COUNT,
} Figure;

extern const char *const FIGURE_NAMES[FIGURE_COUNT];
extern const char *const FIGURE_UNITS[FIGURE_COUNT];

typedef struct BodyDetail {
    int body;
    float figures[FIGURE_COUNT - FIGURE_VX];
} BodyDetail;

typedef struct BodySample {
    Vec3 position;  // m
    float speed;    // m/s
    float energy;   // J, kinetic and potential
    float momentum; // kg m/s
} BodySample;

typedef struct RecordRow {
    int tick;
    float time;       // s
    int first_sample; // That of all bodies together; each body's own follows.
    int body_count;
    int first_detail, detail_count;
} RecordRow;

// Zeroed, it is empty and ready.
typedef struct Measurements {
    ARRAY(RecordRow) rows;
    ARRAY(BodySample) samples;
    ARRAY(BodyDetail) details;
    ARRAY(CurveReading) readings; // `curve_count` for each row.
    int curve_count;
    float top_speed; // m/s of any body
} Measurements;

// Adds a row for the present, if one is due: on every tick in a small scene, and on fewer in a
// large one.
void record_note(Measurements *record, const SceneWorld *world, Gauges *gauges);

// Forget the rows from this tick on, or those before it.
void record_cut(Measurements *record, int tick);
void record_forget_before(Measurements *record, int tick);

void record_copy(Measurements *to, const Measurements *from);
void record_free(Measurements *record);
size_t record_bytes(const Measurements *record);

// How many rows there are before this tick.
int record_rows_before(const Measurements *record, int tick);

// Not a number throughout where the body was absent. NO_BODY gives all that move, together.
BodySample record_sample(const Measurements *record, int row, int body);

// Not a number where it was not measured.
float record_figure(const Measurements *record, int row, int body, Figure figure);

static inline CurveReading record_reading(const Measurements *record, int row, int curve) {
    return record->readings.items[row * record->curve_count + curve];
}

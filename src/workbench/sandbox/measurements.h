// What a run measured, tick by tick: for plots, trails and export.
#pragma once

#include "game/scene/gauges.h"

enum { MAX_RECORDED_BODIES = 1000 };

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
} RecordRow;

// Zeroed, it is empty and ready.
typedef struct Measurements {
    ARRAY(RecordRow) rows;
    ARRAY(BodySample) samples;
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

static inline CurveReading record_reading(const Measurements *record, int row, int curve) {
    return record->readings.items[row * record->curve_count + curve];
}

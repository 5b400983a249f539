#include "workbench/sandbox/measurements.h"

#include "io/parse.h"
#include "workbench/sandbox/session.h"

// ---- Recording

enum { FEW_BODIES = 40, ROWS_PER_SECOND_FOR_FEW = 120, ROWS_PER_SECOND_FOR_MANY = 15 };

#define NO_SAMPLE ((BodySample){{NAN, NAN, NAN}, NAN, NAN, NAN})

const char *const FIGURE_NAMES[FIGURE_COUNT] = {
    "time",           "x",          "y",          "z",          "speed",        "energy",
    "momentum",       "x velocity", "y velocity", "z velocity", "acceleration", "x acceleration",
    "y acceleration", "angle",      "swing",      "spin",       "torque",       "normal force",
    "friction",       "tension"};

const char *const FIGURE_UNITS[FIGURE_COUNT] = {
    "s",    "m",    "m",    "m",       "m/s",     "J",     "kg m/s", "m/s", "m/s", "m/s",
    "m/s²", "m/s²", "m/s²", "degrees", "degrees", "rad/s", "N m",    "N",   "N",   "N"};

static BodyDetail take_detail(const SceneWorld *world, int body) {
    Measures motion = scene_measure(world, body);
    Dynamics now = scene_measure_dynamics(world, body, NO_BODY, NO_JOINT);
    return (BodyDetail){body,
                        {motion.velocity.x, motion.velocity.y, motion.velocity.z,
                         vec3_length(now.acceleration), now.acceleration.x, now.acceleration.y,
                         to_degrees(now.angle), to_degrees(now.swing), vec3_length(motion.spin),
                         vec3_length(now.torque), now.normal, now.friction, now.tension}};
}

static BodySample take_sample(const SceneWorld *world, int body) {
    if (body != NO_BODY && !scene_world_moves(world, body)) {
        return NO_SAMPLE;
    }
    Measures measures = scene_measure(world, body);
    float speed = vec3_length(measures.velocity);
    return (BodySample){measures.centre, speed, (float)(measures.kinetic + measures.potential),
                        (float)measures.mass * speed};
}

static bool is_due(const SceneWorld *world) {
    float rows_per_second = world->scene.bodies.count <= FEW_BODIES ? ROWS_PER_SECOND_FOR_FEW
                                                                    : ROWS_PER_SECOND_FOR_MANY;
    return world->engine->tick % max_int(1, (int)(world->state.settings.rate / rows_per_second)) ==
           0;
}

void record_note(Measurements *record, const SceneWorld *world, Gauges *gauges) {
    if (!is_due(world)) {
        return;
    }
    RecordRow row = {world->engine->tick, (float)world->state.time, record->samples.count,
                     min_int(world->scene.bodies.count, MAX_RECORDED_BODIES),
                     record->details.count};
    for (int body = row.body_count - 1; body >= 0 && row.detail_count < MAX_DETAILED_BODIES;
         body--) {
        if (scene_world_moves(world, body)) {
            ARRAY_PUSH(&record->details, take_detail(world, body));
            row.detail_count++;
        }
    }
    ARRAY_PUSH(&record->rows, row);
    for (int body = NO_BODY; body < row.body_count; body++) {
        BodySample sample = take_sample(world, body);
        record->top_speed = fmaxf(record->top_speed, sample.speed);
        ARRAY_PUSH(&record->samples, sample);
    }
    record->curve_count = gauges->count;
    for (int curve = 0; curve < gauges->count; curve++) {
        ARRAY_PUSH(&record->readings, gauges_read(gauges, world, curve));
    }
}

int record_rows_before(const Measurements *record, int tick) {
    int low = 0;
    int high = record->rows.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (record->rows.items[middle].tick < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void record_cut(Measurements *record, int tick) {
    int kept = record_rows_before(record, tick);
    if (kept < record->rows.count) {
        record->samples.count = record->rows.items[kept].first_sample;
        record->details.count = record->rows.items[kept].first_detail;
        record->readings.count = kept * record->curve_count;
        record->rows.count = kept;
    }
    record->top_speed = kept > 0 ? record->top_speed : 0;
}

#define DROP_FIRST(array, dropped)                                                                 \
    ((array)->count -= (dropped),                                                                  \
     COPY_ITEMS((array)->items, (array)->items + (dropped), (array)->count))

void record_forget_before(Measurements *record, int tick) {
    // Moving the rest down is slow, so it waits until one part in eight can be dropped.
    const int parts = 8;
    int rows = record_rows_before(record, tick);
    if (rows * parts <= record->rows.count || rows == record->rows.count) {
        return;
    }
    int samples = record->rows.items[rows].first_sample;
    int details = record->rows.items[rows].first_detail;
    DROP_FIRST(&record->rows, rows);
    DROP_FIRST(&record->samples, samples);
    if (details > 0) {
        DROP_FIRST(&record->details, details);
    }
    if (record->curve_count > 0) {
        DROP_FIRST(&record->readings, rows * record->curve_count);
    }
    for (int i = 0; i < record->rows.count; i++) {
        record->rows.items[i].first_sample -= samples;
        record->rows.items[i].first_detail -= details;
    }
}

void record_copy(Measurements *to, const Measurements *from) {
    ARRAY_COPY(&to->rows, &from->rows);
    ARRAY_COPY(&to->samples, &from->samples);
    ARRAY_COPY(&to->details, &from->details);
    ARRAY_COPY(&to->readings, &from->readings);
    to->curve_count = from->curve_count;
}

void record_free(Measurements *record) {
    ARRAY_FREE(&record->rows);
    ARRAY_FREE(&record->samples);
    ARRAY_FREE(&record->details);
    ARRAY_FREE(&record->readings);
}

size_t record_bytes(const Measurements *record) {
    return (size_t)record->rows.capacity * sizeof(RecordRow) +
           (size_t)record->samples.capacity * sizeof(BodySample) +
           (size_t)record->details.capacity * sizeof(BodyDetail) +
           (size_t)record->readings.capacity * sizeof(CurveReading);
}

BodySample record_sample(const Measurements *record, int row, int body) {
    const RecordRow *place = &record->rows.items[row];
    return body < place->body_count ? record->samples.items[place->first_sample + 1 + body]
                                    : NO_SAMPLE;
}

float record_figure(const Measurements *record, int row, int body, Figure figure) {
    const RecordRow *place = &record->rows.items[row];
    if (figure < FIGURE_VX) {
        BodySample sample = record_sample(record, row, body);
        const float figures[] = {place->time,       sample.position.x, sample.position.y,
                                 sample.position.z, sample.speed,      sample.energy,
                                 sample.momentum};
        return figures[figure];
    }
    for (int i = place->first_detail; i < place->first_detail + place->detail_count; i++) {
        if (record->details.items[i].body == body) {
            return record->details.items[i].figures[figure - FIGURE_VX];
        }
    }
    return NAN;
}

// ---- Export

static void write_heading(FILE *file, const char *subject, const char *what, const char *unit) {
    char heading[3 * NAME_SIZE];
    bool has_unit = unit[0] != '\0';
    snprintf(heading, sizeof heading, "%s %s%s%s%s", subject, what, has_unit ? " (" : "", unit,
             has_unit ? ")" : "");
    fputc(',', file);
    print_text_cell(file, heading);
}

// The plain figures, and any other that is being plotted.
static bool is_exported(const Session *session, Figure figure) {
    return figure != FIGURE_TIME && (figure < FIGURE_VX || figure == session->plotted_up ||
                                     figure == session->plotted_across);
}

static void write_headings(FILE *file, const Session *session, int body) {
    const Scene *scene = &session_world(session)->scene;
    fputs("time (s)", file);
    for (int i = 0; i < scene->curves.count; i++) {
        const SceneCurve *curve = &scene->curves.items[i];
        write_heading(file, curve->label.name, "measured", curve->unit);
        if (!session->hides_theory) {
            write_heading(file, curve->label.name, "theory", curve->unit);
            write_heading(file, curve->label.name, "error", curve->unit);
        }
        if (curve->across[0] != '\0') {
            write_heading(file, curve->label.name, "across", "");
        }
    }
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (is_exported(session, figure)) {
            write_heading(file, body != NO_BODY ? scene->bodies.items[body].label.name : "all",
                          FIGURE_NAMES[figure], FIGURE_UNITS[figure]);
        }
    }
    fputc('\n', file);
}

// What is not a number is left empty.
static void write_cells(FILE *file, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        char text[NUMBER_TEXT_SIZE] = "";
        if (isfinite(values[i])) {
            print_float(text, values[i]);
        }
        fprintf(file, ",%s", text);
    }
}

void export_write_table(FILE *file, const Session *session) {
    const Measurements *record = &session->history.record;
    int body = session_selection(session);
    const SceneCurve *curves = session_world(session)->scene.curves.items;
    write_headings(file, session, body);
    for (int row = 0; row < record->rows.count; row++) {
        char time[NUMBER_TEXT_SIZE];
        print_float(time, record->rows.items[row].time);
        fputs(time, file);
        for (int curve = 0; curve < record->curve_count; curve++) {
            CurveReading r = record_reading(record, row, curve);
            const float cells[] = {r.measured, r.theory, r.measured - r.theory};
            write_cells(file, cells, session->hides_theory ? 1 : COUNT_OF(cells));
            write_cells(file, &r.across, curves[curve].across[0] != '\0');
        }
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            float value = record_figure(record, row, body, figure);
            write_cells(file, &value, is_exported(session, figure));
        }
        fputc('\n', file);
    }
}

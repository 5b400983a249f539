#include "sandbox/session/export.h"

#include "io/text/print.h"

static void write_heading(FILE *file, const char *subject, const char *what, const char *unit) {
    char heading[3 * NAME_SIZE];
    bool has_unit = unit[0] != '\0';
    snprintf(heading, sizeof heading, "%s %s%s%s%s", subject, what, has_unit ? " (" : "", unit,
             has_unit ? ")" : "");
    fputc(',', file);
    print_text_cell(file, heading);
}

static void write_headings(FILE *file, const Scene *scene, int body) {
    static const char *const columns[][2] = {{"x", "m"},      {"y", "m"},
                                             {"z", "m"},      {"speed", "m/s"},
                                             {"energy", "J"}, {"momentum", "kg m/s"}};
    fputs("time (s)", file);
    for (int i = 0; i < scene->curves.count; i++) {
        const SceneCurve *curve = &scene->curves.items[i];
        write_heading(file, curve->label.name, "measured", curve->unit);
        write_heading(file, curve->label.name, "theory", curve->unit);
        write_heading(file, curve->label.name, "error", curve->unit);
    }
    for (int i = 0; i < COUNT_OF(columns); i++) {
        write_heading(file, body != NO_BODY ? scene->bodies.items[body].label.name : "all",
                      columns[i][0], columns[i][1]);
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
    const Record *record = &session->timeline.record;
    int body = session_selection(session);
    write_headings(file, &session_world(session)->scene, body);
    for (int row = 0; row < record->rows.count; row++) {
        char time[NUMBER_TEXT_SIZE];
        print_float(time, record->rows.items[row].time);
        fputs(time, file);
        for (int curve = 0; curve < record->curve_count; curve++) {
            Reading r = record_reading(record, row, curve);
            const float cells[] = {r.measured, r.theory, r.measured - r.theory};
            write_cells(file, cells, COUNT_OF(cells));
        }
        BodySample s = record_sample(record, row, body);
        const float cells[] = {s.position.x, s.position.y, s.position.z,
                               s.speed,      s.energy,     s.momentum};
        write_cells(file, cells, COUNT_OF(cells));
        fputc('\n', file);
    }
}

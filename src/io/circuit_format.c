// Reads a surveyed circuit, and refuses one whose scale or points cannot be what was meant.
#include "io/table.h"
#include "io/track_file.h"
#include "level/track/track_build.h"

#define MIN_POINT_SPACING 1.0F    // m; a nearer point adds only noise, or repeats the one before
#define MAX_LOCAL_COORDINATE 2000 // m within which a float still holds a quarter of a millimetre
#define DEFAULT_WIDTH 12.0        // m

typedef struct CircuitRow {
    double x, y, right_width, left_width, z;
    float bank_degrees;
} CircuitRow;

#define ANYWHERE .low = -MAX_CIRCUIT_COORDINATE, .high = MAX_CIRCUIT_COORDINATE, .unit = "m"
#define ANY_WIDTH .high = 1e6, .unit = "m"

static const Field COLUMNS[] = {
    {"x_m", FIELD_DOUBLE, MEMBER(CircuitRow, x), ANYWHERE, .aliases = "x|easting|easting_m"},
    {"y_m", FIELD_DOUBLE, MEMBER(CircuitRow, y), ANYWHERE, .aliases = "y|northing|northing_m"},
    {"w_tr_right_m", FIELD_DOUBLE, MEMBER(CircuitRow, right_width), ANY_WIDTH,
     .aliases = "w_tr_right|w_right|w_right_m|right|right_m|width_right|right_width"},
    {"w_tr_left_m", FIELD_DOUBLE, MEMBER(CircuitRow, left_width), ANY_WIDTH,
     .aliases = "w_tr_left|w_left|w_left_m|left|left_m|width_left|left_width"},
    {"z_m", FIELD_DOUBLE, MEMBER(CircuitRow, z), ANYWHERE, .optional = true,
     .aliases = "z|height|height_m|elevation|elevation_m"},
    {"bank_deg", FIELD_FLOAT, MEMBER(CircuitRow, bank_degrees), -TRACK_MAX_BANK, TRACK_MAX_BANK,
     .unit = "degrees", .optional = true, .aliases = "banking_deg"},
};

static const CircuitRow NO_HEIGHT = {.z = (double)NAN};

static const TableFormat FORMAT = {COLUMNS, COUNT_OF(COLUMNS), sizeof(CircuitRow),
                                   .defaults = &NO_HEIGHT, .max_rows = MAX_CIRCUIT_ROWS};

// With no heights a circuit is flat. A gap among heights could mean 0, or the same as above.
static bool fill_heights(Table *table, const char *file, Error *error) {
    CircuitRow *rows = table->rows;
    int gap = -1;
    bool is_flat = true;
    for (int i = 0; i < table->count; i++) {
        if (isnan(rows[i].z)) {
            gap = gap < 0 ? i : gap;
            rows[i].z = 0;
        }
        is_flat = is_flat && rows[i].z == 0;
    }
    return is_flat || gap < 0 ||
           error_at(error, file, table->lines.items[gap], "the row has no z_m, but others have");
}

// A circuit for model cars, or one in other units, is told by its width.
static bool check_scale(const Table *table, double scale, const char *file, Error *error) {
    const CircuitRow *rows = table->rows;
    double width = 0;
    for (int i = 0; i < table->count; i++) {
        width += scale * (rows[i].left_width + rows[i].right_width) / table->count;
    }
    bool is_narrow = width < (double)TRACK_MIN_WIDTH;
    if (width == 0 || !(is_narrow || width > 2 * (double)TRACK_MAX_SIDE_WIDTH)) {
        return true;
    }
    double power_of_ten = pow(10, round(log10(scale * DEFAULT_WIDTH / width)));
    double advice = power_of_ten * width / scale < (double)TRACK_MIN_WIDTH
                        ? ceil(scale * DEFAULT_WIDTH / width)
                        : power_of_ten;
    return error_at(error, file, 0,
                    "the road is about %.3g m wide, too %s for craft 2 m wide: try --scale %g",
                    width, is_narrow ? "narrow" : "vast", advice);
}

static double origin_for(double coordinate) {
    return fabs(coordinate) > MAX_LOCAL_COORDINATE ? round(coordinate) : 0;
}

// File (x, y, z) is world (x, -z, y).
static TrackPoint point_of(CircuitRow row, double scale, TrackOrigin origin, int line) {
    return (TrackPoint){.position = {(float)(scale * row.x - origin.x),
                                     (float)(scale * row.z - origin.y),
                                     (float)(-scale * row.y - origin.z)},
                        .left_width = (float)(scale * row.left_width),
                        .right_width = (float)(scale * row.right_width),
                        .bank_degrees = row.bank_degrees,
                        .grip = 1,
                        .line = line};
}

static void add_points(TrackDescription *description, const Table *table, double scale) {
    const CircuitRow *rows = table->rows;
    description->origin =
        (TrackOrigin){origin_for(scale * rows[0].x), origin_for(scale * rows[0].z),
                      origin_for(-scale * rows[0].y)};
    TrackPoints *points = &description->routes[TRACK_MAIN_ROUTE];
    for (int i = 0; i < table->count; i++) {
        TrackPoint point = point_of(rows[i], scale, description->origin, table->lines.items[i]);
        if (i == 0 ||
            plan_distance(ARRAY_LAST(points).position, point.position) >= MIN_POINT_SPACING) {
            ARRAY_PUSH(points, point);
        }
    }
    while (points->count > 1 && plan_distance(ARRAY_LAST(points).position,
                                              points->items[0].position) < MIN_POINT_SPACING) {
        points->count--;
    }
}

// Whether the road turns by more than `limit` radians at a point.
static bool turns_sharply(const TrackPoints *points, int index, float limit) {
    Vec3 here = points->items[index].position;
    Vec2 in = plan_between(points->items[wrap_int(index - 1, points->count)].position, here);
    Vec2 out = plan_between(here, points->items[(index + 1) % points->count].position);
    return vec2_dot(vec2_unit(in), vec2_unit(out)) < trig_cos(limit);
}

static float step_after(const TrackPoints *points, int index) {
    return plan_distance(points->items[wrap_int(index, points->count)].position,
                         points->items[wrap_int(index + 1, points->count)].position);
}

// A long step is a straight. One that is out of all proportion to its neighbours and meets them at
// a corner is a mistyped point, or what is left of a file that was cut short.
static bool check_steps(const TrackPoints *points, const char *file, Error *error) {
    const float proportion = 10;
    const float min_leap = 50; // m
    for (int i = 0; i < points->count; i++) {
        float before = step_after(points, i - 1);
        float after = step_after(points, i);
        float typical = max_float(step_after(points, i - 2), step_after(points, i + 1));
        if (min_float(before, after) > max_float(proportion * typical, min_leap) &&
            turns_sharply(points, i, to_radians(150))) {
            return error_at(error, file, points->items[i].line,
                            "this point is %.0f m from its neighbours, where others are %.3g m "
                            "apart: is it mistyped?",
                            (double)before, (double)typical);
        }
    }
    int last = points->count - 1;
    float longest = 0;
    for (int i = 0; i < last; i++) {
        longest = max_float(longest, step_after(points, i));
    }
    if (step_after(points, last) > max_float(proportion * longest, min_leap) &&
        (turns_sharply(points, last, to_radians(30)) || turns_sharply(points, 0, to_radians(30)))) {
        return error_at(error, file, ARRAY_LAST(points).line,
                        "the circuit ends %.0f m from its first point: is the file cut short?",
                        (double)step_after(points, last));
    }
    return true;
}

static bool read_rows(const Table *table, double scale, const char *file,
                      TrackDescription *description, Error *error) {
    const int min_points = 3;
    if (table->count < min_points) {
        return error_at(error, file, 0,
                        "a circuit needs at least %d rows of x_m, y_m, w_tr_right_m and "
                        "w_tr_left_m, and this has %d",
                        min_points, table->count);
    }
    if (!check_scale(table, scale, file, error)) {
        return false;
    }
    add_points(description, table, scale);
    const TrackPoints *points = &description->routes[TRACK_MAIN_ROUTE];
    if (points->count < min_points) {
        return error_at(error, file, 0,
                        "the points lie within a metre or two of each other: x and y must be in "
                        "metres, not degrees");
    }
    return check_steps(points, file, error);
}

bool circuit_format_read(const Text *text, double scale, TrackDescription *description,
                         Error *error) {
    description->shape = TRACK_SURVEYED;
    description->route_count = 1;
    Table table;
    if (!table_read(&table, text, &FORMAT, error)) {
        return false;
    }
    bool is_read = fill_heights(&table, text->name, error) &&
                   read_rows(&table, scale, text->name, description, error);
    table_free(&table);
    return is_read;
}

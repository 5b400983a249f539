// Reads a circuit from a table: in metres with widths, as a bare centre line, or in degrees.
#include "io/circuit_format.h"
#include "io/parse.h"
#include "io/table.h"

#include <ctype.h>

// ---- Columns

#define COLUMN(name, member) name, FIELD_DOUBLE, MEMBER(CircuitRow, member)
#define ANYWHERE .low = -MAX_CIRCUIT_COORDINATE, .high = MAX_CIRCUIT_COORDINATE, .unit = "m"
#define ANY_WIDTH .high = 1e6, .unit = "m"
#define HEIGHT_NAMES "z|height|height_m|elevation|elevation_m|ele|altitude|altitude_m|alt|alt_m"

#define X_COLUMN COLUMN("x_m", x), ANYWHERE, .aliases = "x|easting|easting_m"
#define Y_COLUMN COLUMN("y_m", y), ANYWHERE, .aliases = "y|northing|northing_m"
#define Z_COLUMN COLUMN("z_m", z), ANYWHERE, .optional = true, .aliases = HEIGHT_NAMES
#define RIGHT_COLUMN                                                                               \
    COLUMN("w_tr_right_m", right_width), ANY_WIDTH,                                                \
        .aliases = "w_tr_right|w_right|w_right_m|right|right_m|width_right|right_width"
#define LEFT_COLUMN                                                                                \
    COLUMN("w_tr_left_m", left_width), ANY_WIDTH,                                                  \
        .aliases = "w_tr_left|w_left|w_left_m|left|left_m|width_left|left_width"
#define WIDTH_COLUMN                                                                               \
    COLUMN("width_m", width), ANY_WIDTH, .optional = true, .aliases = "width|track_width|road_width"
#define BANK_COLUMN                                                                                \
    "bank_deg", FIELD_FLOAT, MEMBER(CircuitRow, bank_degrees), -TRACK_MAX_BANK, TRACK_MAX_BANK,    \
        .unit = "degrees", .optional = true, .aliases = "banking_deg"
#define UP_COLUMN(name, member)                                                                    \
    name, FIELD_FLOAT, MEMBER(CircuitRow, up.member), -1e6, 1e6, .optional = true
#define UP_COLUMNS                                                                                 \
    {UP_COLUMN("up_x", x)}, {UP_COLUMN("up_y", y)}, {                                              \
        UP_COLUMN("up_z", z)                                                                       \
    }

// Each list begins with the two coordinates. With no headings, the columns are in this order.
static const Field ROAD_COLUMNS[] = {{X_COLUMN}, {Y_COLUMN},    {RIGHT_COLUMN}, {LEFT_COLUMN},
                                     {Z_COLUMN}, {BANK_COLUMN}, UP_COLUMNS};
static const Field CENTRE_COLUMNS[] = {{X_COLUMN},     {Y_COLUMN},    {Z_COLUMN},
                                       {WIDTH_COLUMN}, {BANK_COLUMN}, UP_COLUMNS};
static const Field DEGREE_COLUMNS[] = {
    {COLUMN("latitude", y), -90, 90, .unit = "degrees",
     .aliases = "lat|lat_deg|latitude_deg|latitude_degrees|latitude°|lat°|gps_latitude|gps_lat"},
    {COLUMN("longitude", x), -180, 360, .unit = "degrees",
     .aliases = "lon|lng|long|lon_deg|longitude_deg|longitude_degrees|longitude°|lon°|"
                "gps_longitude|gps_lon"},
    {COLUMN("elevation_m", z), -MAX_ELEVATION, MAX_ELEVATION, .unit = "m", .optional = true,
     .aliases = "z_m|gps_altitude|" HEIGHT_NAMES},
    {COLUMN("elevation_ft", z_in_feet), -MAX_ELEVATION, MAX_ELEVATION, .unit = "ft",
     .optional = true,
     .aliases = "elevation_feet|ele_ft|altitude_ft|altitude_feet|alt_ft|height_ft"},
    {RIGHT_COLUMN, .optional = true},
    {LEFT_COLUMN, .optional = true},
    {WIDTH_COLUMN},
    {BANK_COLUMN},
};

// What loggers and line optimisers write beside a position. In a table of metres any other heading
// is refused, since it may be a width by another name.
static const Field UNUSED_COLUMNS = {
    "time", .aliases = "t|t_s|time_s|timestamp|lap|speed|speed_m_per_s|speed_mps|speed_kmh|heading|"
                       "heading_deg|distance|distance_m|s_m|psi_rad|kappa_radpm|vx_mps|ax_mps2|"
                       "curvature|curvature_per_m"};

static const Field RACE_LINE_COLUMNS = {"kappa_radpm", .aliases = "vx_mps|ax_mps2|curvature_per_m"};
static const Field SIDE_COLUMNS[] = {{RIGHT_COLUMN}, {LEFT_COLUMN}};
static const Field CONE_WORDS = {"cone", .aliases = "cone_type|cone_color|cone_colour|cones|blue|"
                                                    "yellow|blue_cone|yellow_cone|big_orange"};

// ---- Telling the forms apart
// Only a glance at the first lines: table_read then reads them strictly.

enum { LINES_GLANCED_AT = 1000, MIN_ROAD_NUMBERS = 4 };

typedef struct Glance {
    int metre_headings, degree_headings, race_line_heading, cone; // Line numbers, or 0.
    bool has_side_heading;
    int max_numbers; // In one line.
} Glance;

typedef struct LineCells {
    char text[FIELD_TEXT_SIZE];
    char *cells[MAX_FIELDS];
    int count, numbers;
    bool may_be_prose; // It is a comment, or has only spaces between its words.
} LineCells;

static void split_loosely(LineCells *line, const char *text) {
    text_copy(line->text, sizeof line->text, text + strspn(text, "#; \t"));
    comment_cut(line->text, "#");
    const char *separators = strpbrk(line->text, "\t;") ? "\t;"
                             : strchr(line->text, ',')  ? ","
                                                        : " ";
    line->count = line->numbers = 0;
    line->may_be_prose = strspn(text, "#;") > 0 || separators[0] == ' ';
    char *rest = NULL;
    for (char *cell = strtok_r(line->text, separators, &rest);
         cell != NULL && line->count < MAX_FIELDS; cell = strtok_r(NULL, separators, &rest)) {
        line->cells[line->count++] = cell;
        line->numbers += isdigit((unsigned char)cell[strspn(cell, " \"+-.,")]) != 0;
    }
}

static bool has_cell(const LineCells *line, const Field *field) {
    for (int i = 0; i < line->count; i++) {
        if (fields_find(field, 1, line->cells[i]) == 0) {
            return true;
        }
    }
    return false;
}

// A remark or a title may mention a column or two.
static bool is_prose(const LineCells *line) {
    int known = 0;
    for (int i = 0; i < line->count; i++) {
        known += fields_find(CENTRE_COLUMNS, COUNT_OF(CENTRE_COLUMNS), line->cells[i]) >= 0 ||
                 fields_find(DEGREE_COLUMNS, COUNT_OF(DEGREE_COLUMNS), line->cells[i]) >= 0 ||
                 fields_find(&UNUSED_COLUMNS, 1, line->cells[i]) >= 0;
    }
    return line->may_be_prose && 2 * known <= line->count;
}

static void glance_at_headings(Glance *glance, const LineCells *line, int number) {
    if (has_cell(line, &DEGREE_COLUMNS[0]) && has_cell(line, &DEGREE_COLUMNS[1])) {
        glance->degree_headings = number;
    } else if (has_cell(line, &ROAD_COLUMNS[0]) && has_cell(line, &ROAD_COLUMNS[1])) {
        glance->metre_headings = number;
        glance->has_side_heading |=
            has_cell(line, &SIDE_COLUMNS[0]) || has_cell(line, &SIDE_COLUMNS[1]);
        glance->race_line_heading = has_cell(line, &RACE_LINE_COLUMNS) ? number : 0;
    }
}

static Glance glance_at(const Text *text) {
    Glance glance = {0};
    for (int i = 0; i < min_int(text->lines.count, LINES_GLANCED_AT); i++) {
        LineCells line;
        split_loosely(&line, text->lines.items[i]);
        if (line.numbers == 0 && !is_prose(&line)) {
            glance_at_headings(&glance, &line, i + 1);
        }
        if (text->lines.items[i][0] != '#') {
            glance.max_numbers = max_int(glance.max_numbers, line.numbers);
        }
        if (glance.cone == 0 && line.count > 2 && has_cell(&line, &CONE_WORDS)) {
            glance.cone = i + 1;
        }
    }
    return glance;
}

// Cones are named in the headings or from the first row on. A colour further down is a remark.
static bool is_cone_map(Glance glance) {
    return glance.cone > 0 &&
           glance.cone <= max_int(glance.metre_headings, glance.degree_headings) + 1;
}

static TableFormat format_for(Glance glance) {
    static const CircuitRow BLANK = BLANK_CIRCUIT_ROW;
    TableFormat format = {
        ROAD_COLUMNS,       COUNT_OF(ROAD_COLUMNS),       sizeof(CircuitRow),
        .defaults = &BLANK, .max_rows = MAX_CIRCUIT_ROWS, .unused = &UNUSED_COLUMNS};
    if (glance.degree_headings > glance.metre_headings) {
        format.fields = DEGREE_COLUMNS;
        format.field_count = COUNT_OF(DEGREE_COLUMNS);
        format.ignore_other_columns = true;
    } else if (glance.metre_headings > 0 && !glance.has_side_heading) {
        format.fields = CENTRE_COLUMNS;
        format.field_count = COUNT_OF(CENTRE_COLUMNS);
    } else if (glance.metre_headings == 0 && glance.max_numbers < MIN_ROAD_NUMBERS) {
        format.fields = CENTRE_COLUMNS;
        format.field_count = MIN_ROAD_NUMBERS - 1;
    }
    return format;
}

// ---- Reading

#define METRES_PER_FOOT 0.3048

bool circuit_table_read(CircuitRows *circuit, const Text *text, Error *error) {
    Glance glance = glance_at(text);
    TableFormat format = format_for(glance);
    circuit->is_in_degrees = format.fields == DEGREE_COLUMNS;
    circuit->race_line_heading = glance.race_line_heading;
    Table table = {0};
    bool is_read = table_read(&table, text, &format, error);
    if (is_cone_map(glance) && (!is_read || circuit->is_in_degrees)) {
        is_read = error_at(error, text->name, glance.cone,
                           "this is a cone map, which marks a course's edges; a circuit is the "
                           "centre line between them, in driving order");
    }
    for (int i = 0; is_read && i < table.count; i++) {
        CircuitRow row = ((const CircuitRow *)table.rows)[i];
        row.line = table.lines.items[i];
        row.z = isnan(row.z) ? METRES_PER_FOOT * row.z_in_feet : row.z;
        if (isnan(row.right_width) && isnan(row.left_width)) {
            row.right_width = row.left_width = row.width / 2;
        }
        ARRAY_PUSH(&circuit->rows, row);
    }
    table_free(&table);
    return is_read;
}

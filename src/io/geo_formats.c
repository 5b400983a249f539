// Reads the line of a circuit from GeoJSON (RFC 7946) with Jansson, and from GPX with Expat.
#include "io/circuit_format.h"
#include "io/field.h"

#include <expat.h>
#include <jansson.h>

// ---- Lines
// A file may hold a circuit in several pieces, and other lines beside it, such as a pit lane.

#define METRES_PER_DEGREE 111200.0 // Of latitude, roughly.
#define MAX_JOINT 50.0             // m from the end of one piece to the start of the next

typedef struct GeoLines {
    CircuitRows *circuit;
    IntArray starts;     // The first row of each piece.
    int lone_point_line; // Of the first point that is on no line, or 0.
} GeoLines;

static double rough_distance(CircuitRow a, CircuitRow b) {
    double east = remainder(b.x - a.x, 360) * cos(a.y * M_PI / 180);
    return METRES_PER_DEGREE * hypot(east, b.y - a.y);
}

static void begin_piece(GeoLines *lines) {
    int next_row = lines->circuit->rows.count;
    if (lines->starts.count == 0 || ARRAY_LAST(&lines->starts) < next_row) {
        ARRAY_PUSH(&lines->starts, next_row);
    }
}

static bool add_row(GeoLines *lines, CircuitRow row, Error *error) {
    if (lines->circuit->rows.count == MAX_CIRCUIT_ROWS) {
        return error_set(error, "more points than the limit of %d", MAX_CIRCUIT_ROWS);
    }
    ARRAY_PUSH(&lines->circuit->rows, row);
    return true;
}

// ---- Joining pieces
// A log's pieces follow on in order. A map's come in any order and either way round, and meet at
// the very same point.

enum { MAX_SHUFFLED_PIECES = 1000 }; // Among more, only the next in the file is tried.

// A piece, taken from row `first` to row `last` in either direction.
typedef struct LinePiece {
    int number;
    int first, last;
} LinePiece;

typedef struct Joiner {
    const CircuitRow *rows;
    const IntArray *starts;
    int piece_count;
    bool *is_used;
} Joiner;

static LinePiece piece_at(const Joiner *joiner, int number, bool is_reversed) {
    int first = joiner->starts->items[number];
    int last = joiner->starts->items[number + 1] - 1;
    return is_reversed ? (LinePiece){number, last, first} : (LinePiece){number, first, last};
}

static int piece_step(LinePiece piece) {
    return (piece.last > piece.first) - (piece.last < piece.first);
}

static Vec2 rough_direction(CircuitRow from, CircuitRow to) {
    double east = remainder(to.x - from.x, 360) * cos(from.y * M_PI / 180);
    return vec2_unit(
        (Vec2){(float)(METRES_PER_DEGREE * east), (float)(METRES_PER_DEGREE * (to.y - from.y))});
}

// At a fork, the line goes the way that turns least.
static bool find_next_piece(const Joiner *joiner, LinePiece piece, LinePiece *next) {
    const CircuitRow *rows = joiner->rows;
    CircuitRow end = rows[piece.last];
    Vec2 heading = rough_direction(rows[piece.last - piece_step(piece)], end);
    float best_cosine = -0.9F; // With less, it is the same road drawn the other way.
    bool is_found = false;
    for (int i = 0; joiner->piece_count <= MAX_SHUFFLED_PIECES && i < 2 * joiner->piece_count;
         i++) {
        LinePiece other = piece_at(joiner, i / 2, i % 2 == 1);
        if (joiner->is_used[other.number] || rows[other.first].x != end.x ||
            rows[other.first].y != end.y) {
            continue;
        }
        float cosine =
            vec2_dot(heading, rough_direction(end, rows[other.first + piece_step(other)]));
        if (cosine > best_cosine) {
            best_cosine = cosine;
            *next = other;
            is_found = true;
        }
    }
    int following = piece.number + 1;
    if (is_found || following == joiner->piece_count || joiner->is_used[following]) {
        return is_found;
    }
    *next = piece_at(joiner, following, false);
    return rough_distance(end, rows[next->first]) <= MAX_JOINT;
}

// Lists the rows from a piece on, until the line closes or nothing follows. Returns its length.
static double follow_line(Joiner *joiner, int number, IntArray *line) {
    const CircuitRow *rows = joiner->rows;
    LinePiece piece = piece_at(joiner, number, false);
    double length = 0;
    do {
        joiner->is_used[piece.number] = true;
        ARRAY_PUSH(line, piece.first);
        for (int i = piece.first; i != piece.last; i += piece_step(piece)) {
            length += rough_distance(rows[i], rows[i + piece_step(piece)]);
            ARRAY_PUSH(line, i + piece_step(piece));
        }
    } while (rough_distance(rows[piece.last], rows[line->items[0]]) > 0 &&
             find_next_piece(joiner, piece, &piece));
    return length;
}

static void keep_rows(CircuitRows *circuit, const IntArray *kept) {
    CircuitRows all = {0};
    ARRAY_COPY(&all.rows, &circuit->rows);
    circuit->rows.count = kept->count;
    for (int i = 0; i < kept->count; i++) {
        circuit->rows.items[i] = all.rows.items[kept->items[i]];
    }
    ARRAY_FREE(&all.rows);
}

static bool keep_longest_line(GeoLines *lines, Error *error) {
    CircuitRows *circuit = lines->circuit;
    if (circuit->rows.count == 0) {
        return error_at(error, circuit->file, lines->lone_point_line, "%s",
                        lines->lone_point_line > 0
                            ? "there are only separate points, as in a cone map; a circuit is one "
                              "line through them, in driving order"
                            : "there is no line of points to make a circuit from");
    }
    begin_piece(lines);
    int pieces = lines->starts.count - 1;
    Joiner joiner = {circuit->rows.items, &lines->starts, pieces, NEW(bool, pieces)};
    IntArray line = {0};
    IntArray longest = {0};
    double max_length = -1;
    int line_count = 0;
    for (int number = 0; number < pieces; number++) {
        if (joiner.is_used[number]) {
            continue;
        }
        line.count = 0;
        line_count++;
        double length = follow_line(&joiner, number, &line);
        if (length > max_length) {
            max_length = length;
            ARRAY_COPY(&longest, &line);
        }
    }
    keep_rows(circuit, &longest);
    if (line_count > 1) {
        circuit_note(circuit, circuit->rows.items[0].line,
                     "took the longest of %d lines, which begins here", line_count);
    }
    ARRAY_FREE(&line);
    ARRAY_FREE(&longest);
    free(joiner.is_used);
    return true;
}

// ---- GeoJSON

typedef struct JsonWalk {
    GeoLines lines;
    IntArray array_lines; // The line of each "[" in the text, since Jansson keeps none.
    int arrays_seen;
} JsonWalk;

typedef enum Geometry { GEOMETRY_NONE, GEOMETRY_POINTS, GEOMETRY_LINES } Geometry;

static IntArray find_array_lines(const char *text, size_t size) {
    IntArray lines = {0};
    int line = 1;
    bool is_in_string = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\\') {
            i++;
        } else if (text[i] == '"') {
            is_in_string = !is_in_string;
        } else if (text[i] == '[' && !is_in_string) {
            ARRAY_PUSH(&lines, line);
        } else if (text[i] == '\n') {
            line++;
        }
    }
    return lines;
}

static Geometry geometry_of(const json_t *object) {
    const char *type = json_string_value(json_object_get(object, "type"));
    if (type != NULL && (strstr(type, "LineString") != NULL || strstr(type, "Polygon") != NULL)) {
        return GEOMETRY_LINES;
    }
    return type != NULL && strstr(type, "Point") != NULL ? GEOMETRY_POINTS : GEOMETRY_NONE;
}

static bool read_position(GeoLines *lines, const json_t *position, int line, Error *error) {
    const json_t *height = json_array_get(position, 2);
    CircuitRow row = BLANK_CIRCUIT_ROW;
    row.x = json_number_value(json_array_get(position, 0));
    row.y = json_number_value(json_array_get(position, 1));
    row.z = json_is_number(height) ? json_number_value(height) : row.z;
    row.line = line;
    if (!json_is_number(json_array_get(position, 0)) ||
        !json_is_number(json_array_get(position, 1)) ||
        (height != NULL && !json_is_number(height) && !json_is_null(height))) {
        return error_set(error, "a position is two or three numbers: longitude, latitude, height");
    }
    if (fabs(row.x) > 360 || fabs(row.y) > 90 || fabs(row.z) > MAX_ELEVATION) {
        return error_set(error,
                         "[%.10g, %.10g%s] is no place on Earth; GeoJSON gives the longitude, "
                         "then the latitude, in degrees (WGS 84)",
                         row.x, row.y, height ? ", ..." : "");
    }
    return add_row(lines, row, error);
}

// Visits every value in the order of the text, so that the nth array is the nth "[".
// NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth.
static bool walk_json(JsonWalk *walk, json_t *value, Geometry geometry, Error *error) {
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (!walk_json(walk, member,
                       strcmp(key, "coordinates") == 0 ? geometry_of(value) : GEOMETRY_NONE,
                       error)) {
            return false;
        }
    }
    if (!json_is_array(value)) {
        return true;
    }
    GeoLines *lines = &walk->lines;
    int line = walk->array_lines.items[walk->arrays_seen++];
    if (geometry == GEOMETRY_POINTS && lines->lone_point_line == 0) {
        lines->lone_point_line = line;
    }
    if (geometry == GEOMETRY_LINES && json_array_size(value) > 0) {
        if (json_is_array(json_array_get(value, 0))) {
            begin_piece(lines);
        } else if (!read_position(lines, value, line, error)) {
            return error_at(error, lines->circuit->file, line, "%s", error->message);
        }
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!walk_json(walk, json_array_get(value, i), geometry, error)) {
            return false;
        }
    }
    return true;
}

bool geojson_read(CircuitRows *circuit, const char *bytes, size_t size, Error *error) {
    if (memchr(bytes, '\0', size) != NULL) {
        return error_at(error, circuit->file, 1, "this is not UTF-8 text; save the file as UTF-8");
    }
    json_error_t cause;
    json_t *root =
        json_loadb(bytes, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &cause);
    if (root == NULL) {
        return error_at(error, circuit->file, max_int(cause.line, 1), "this is not valid JSON: %s",
                        json_error_code(&cause) == json_error_invalid_utf8
                            ? "save the file as UTF-8"
                            : cause.text);
    }
    JsonWalk walk = {{circuit}, find_array_lines(bytes, size)};
    begin_piece(&walk.lines);
    bool is_read =
        walk_json(&walk, root, GEOMETRY_NONE, error) && keep_longest_line(&walk.lines, error);
    ARRAY_FREE(&walk.lines.starts);
    ARRAY_FREE(&walk.array_lines);
    json_decref(root);
    return is_read;
}

// ---- GPX
// <trk> holds <trkseg>s of <trkpt lat lon>, and <rte> holds <rtept>s. Each point may have an <ele>.

static const Field GPX_LATITUDE = {"lat", FIELD_DOUBLE, MEMBER(CircuitRow, y),
                                   -90,   90,           .unit = "degrees"};
static const Field GPX_LONGITUDE = {"lon", FIELD_DOUBLE, MEMBER(CircuitRow, x),
                                    -180,  360,          .unit = "degrees"};
static const Field GPX_ELEVATION = {"ele",          FIELD_DOUBLE,  MEMBER(CircuitRow, z),
                                    -MAX_ELEVATION, MAX_ELEVATION, .unit = "m"};

typedef struct GpxReader {
    GeoLines lines;
    XML_Parser parser;
    int depth;
    int point_depth;  // Of the open point, or 0.
    ARRAY(char) text; // Since the last tag opened, within a point.
    Error *error;
    bool has_failed;
} GpxReader;

static bool is_element(const char *name, const char *wanted) {
    const char *colon = strrchr(name, ':');
    return compare_ignoring_case(colon != NULL ? colon + 1 : name, wanted) == 0;
}

static int gpx_line(const GpxReader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser);
}

static void fail(GpxReader *reader) {
    error_at(reader->error, reader->lines.circuit->file, gpx_line(reader), "%s",
             reader->error->message);
    reader->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool read_attribute(const char **attributes, const Field *field, CircuitRow *row,
                           Error *error) {
    for (; attributes[0] != NULL; attributes += 2) {
        if (is_element(attributes[0], field->name)) {
            return field_parse(field, attributes[1], row, error);
        }
    }
    return error_set(error, "the point has no %s", field->name);
}

static bool open_element(GpxReader *reader, const char *name, const char **attributes) {
    Error *error = reader->error;
    if (reader->depth == 1 && !is_element(name, "gpx")) {
        return error_set(error, "this is <%.40s>, not <gpx>; export the circuit as GPX or GeoJSON",
                         name);
    }
    if (is_element(name, "trk") || is_element(name, "rte")) {
        begin_piece(&reader->lines);
    } else if (is_element(name, "wpt") && reader->lines.lone_point_line == 0) {
        reader->lines.lone_point_line = gpx_line(reader);
    } else if (is_element(name, "trkpt") || is_element(name, "rtept")) {
        CircuitRow row = BLANK_CIRCUIT_ROW;
        row.line = gpx_line(reader);
        reader->point_depth = reader->depth;
        return read_attribute(attributes, &GPX_LATITUDE, &row, error) &&
               read_attribute(attributes, &GPX_LONGITUDE, &row, error) &&
               add_row(&reader->lines, row, error);
    }
    return true;
}

static void on_start(void *context, const char *name, const char **attributes) {
    GpxReader *reader = context;
    reader->depth++;
    reader->text.count = 0;
    if (!open_element(reader, name, attributes)) {
        fail(reader);
    }
}

static void on_text(void *context, const char *text, int length) {
    GpxReader *reader = context;
    for (int i = 0; reader->point_depth > 0 && i < length && reader->text.count < FIELD_TEXT_SIZE;
         i++) {
        ARRAY_PUSH(&reader->text, text[i] == '\n' ? ' ' : text[i]);
    }
}

static void on_end(void *context, const char *name) {
    GpxReader *reader = context;
    if (!reader->has_failed && reader->point_depth > 0 &&
        reader->depth == reader->point_depth + 1 && is_element(name, "ele")) {
        ARRAY_PUSH(&reader->text, '\0');
        const char *text = text_trim(reader->text.items);
        CircuitRow *row = &ARRAY_LAST(&reader->lines.circuit->rows);
        if (text[0] != '\0' && !field_parse(&GPX_ELEVATION, text, row, reader->error)) {
            fail(reader);
        }
    }
    if (reader->depth-- == reader->point_depth) {
        reader->point_depth = 0;
    }
}

bool gpx_read(CircuitRows *circuit, const char *bytes, size_t size, Error *error) {
    GpxReader reader = {{circuit}, XML_ParserCreate(NULL), .error = error};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    begin_piece(&reader.lines);
    bool is_read = XML_Parse(reader.parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (!is_read && !reader.has_failed) {
        enum XML_Error code = XML_GetErrorCode(reader.parser);
        bool is_cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        error_at(error, circuit->file, gpx_line(&reader), "this is not valid GPX: %s",
                 is_cut_short ? "the file is cut short" : XML_ErrorString(code));
    }
    is_read = is_read && keep_longest_line(&reader.lines, error);
    XML_ParserFree(reader.parser);
    ARRAY_FREE(&reader.text);
    ARRAY_FREE(&reader.lines.starts);
    return is_read;
}

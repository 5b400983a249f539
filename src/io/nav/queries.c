#include "io/nav/queries.h"

#include "hover/nav.h"
#include "io/nav/words.h"
#include "io/text/parse.h"
#include "io/text/table.h"

// bucket, map, width, height, sx, sy, gx, gy, cost. The map's name may hold spaces, so the
// coordinates are counted from the end.
enum { SCENARIO_COLUMNS = 9, COLUMNS_FROM_START_X = 5, MAP_BEFORE_START_X = 3 };

#define COORDINATE(member) FIELD_FLOAT, MEMBER(PathQuery, member), -NAV_RANGE, NAV_RANGE

static const Field FIELDS[] = {
    {"sx", COORDINATE(start.x), .aliases = "start_x|from_x|x0|x1"},
    {"sy", COORDINATE(start.y), .aliases = "start_y|from_y|y0|y1|sz|start_z|from_z|z0"},
    {"gx", COORDINATE(goal.x), .aliases = "goal_x|to_x|end_x|target_x|x2"},
    {"gy", COORDINATE(goal.y), .aliases = "goal_y|to_y|end_y|target_y|y2|gz|goal_z|to_z|end_z"},
};

static bool read_scenario_row(PathQueries *queries, const Words *words, Error *error) {
    if (words->words.count < SCENARIO_COLUMNS) {
        return words_refuse(words, error,
                            "the row has %d values, but needs bucket, map, width, height, sx, sy, "
                            "gx, gy and cost",
                            words->words.count);
    }
    if (queries->count == PATH_QUERY_LIMIT) {
        return words_refuse(words, error, "more rows than the limit of %d", PATH_QUERY_LIMIT);
    }
    PathQuery query = {0};
    float *coordinates[] = {&query.start.x, &query.start.y, &query.goal.x, &query.goal.y};
    int first = words->words.count - COLUMNS_FROM_START_X;
    const char *end_of_name = words->words.items[first - MAP_BEFORE_START_X];
    if (words->words.count > SCENARIO_COLUMNS && parse_is_number(end_of_name)) {
        return words_refuse(words, error,
                            "the row has %d values, but the cost must be the ninth and last",
                            words->words.count);
    }
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        if (!words_coordinate(words, first + i, FIELDS[i].name, coordinates[i], error)) {
            return false;
        }
    }
    ARRAY_PUSH(queries, query);
    return true;
}

static bool read_scenario(PathQueries *queries, Words *words, Error *error) {
    float version = 0;
    if (!words_coordinate(words, 1, "version", &version, error)) {
        return false;
    }
    if (version != 1) {
        return words_refuse(words, error, "version %g is not known; 1 is", (double)version);
    }
    while (words_next(words)) {
        if (!read_scenario_row(queries, words, error)) {
            return false;
        }
    }
    return true;
}

static bool read_table(PathQueries *queries, const Text *text, Error *error) {
    const TableFormat format = {FIELDS,
                                COUNT_OF(FIELDS),
                                sizeof(PathQuery),
                                .row_limit = PATH_QUERY_LIMIT,
                                .ignore_other_columns = true,
                                .option = "radius"};
    Table table;
    if (!table_read(&table, text, &format, error)) {
        return false;
    }
    ARRAY_RESIZE(queries, table.count);
    COPY_ITEMS(queries->items, table.rows, table.count);
    table_free(&table);
    return true;
}

bool path_queries_read(PathQueries *queries, const Text *text, Error *error) {
    *queries = (PathQueries){0};
    Words words = {text};
    bool is_scenario = words_next(&words) && words_match(&words, 0, "version");
    bool is_read =
        is_scenario ? read_scenario(queries, &words, error) : read_table(queries, text, error);
    words_free(&words);
    is_read =
        is_read && (queries->count > 0 ||
                    error_at(error, text->name, 0, "it holds no query; a row is sx sy gx gy"));
    if (!is_read) {
        ARRAY_FREE(queries);
    }
    return is_read;
}

bool path_queries_load(PathQueries *queries, const char *path, Error *error) {
    Text text;
    if (!text_load(&text, path, error)) {
        return false;
    }
    bool is_read = path_queries_read(queries, &text, error);
    text_free(&text);
    return is_read;
}

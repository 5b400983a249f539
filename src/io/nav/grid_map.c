#include "io/nav/grid_map.h"

#include "io/nav/words.h"

#include <ctype.h>

// Moving AI's ground and swamp; then its bounds, trees and water, and the usual mark for a wall.
static const char FREE_MARKS[] = ".GS";
static const char BLOCKED_MARKS[] = "@OTW#";

static bool read_side(const Words *words, const char *what, int *side, Error *error) {
    int before = *side;
    return words_integer(words, 1, what, 1, GRID_MAP_SIDE_LIMIT, side, error) &&
           words_end_at(words, 2, error) &&
           (before == 0 || before == *side ||
            words_refuse(words, error, "the %s was already given as %d", what, before));
}

static bool read_heading(GridMap *map, Words *words, Error *error) {
    if (words_match(words, 0, "width")) {
        return read_side(words, "width", &map->width, error);
    }
    if (words_match(words, 0, "height")) {
        return read_side(words, "height", &map->height, error);
    }
    return words_match(words, 0, "type") ||
           words_refuse(words, error, "expected type, height, width or map, not \"%.40s\"",
                        words->words.items[0]);
}

static bool read_headings(GridMap *map, Words *words, Error *error) {
    while (words_require(words, "the line \"map\"", error)) {
        if (!words_match(words, 0, "map")) {
            if (!read_heading(map, words, error)) {
                return false;
            }
        } else if (map->width == 0 || map->height == 0) {
            return words_refuse(words, error, "the height and width must come before \"map\"");
        } else {
            return map->width * map->height <= GRID_MAP_CELL_LIMIT ||
                   words_refuse(words, error, "more cells than the limit of %d",
                                GRID_MAP_CELL_LIMIT);
        }
    }
    return false;
}

// Blanks after the last cell are passed over.
static bool read_row(GridMap *map, int y, const Words *words, Error *error) {
    const char *row = words->text->lines.items[words->line - 1];
    int length = (int)strlen(row);
    while (length > map->width && (row[length - 1] == ' ' || row[length - 1] == '\t')) {
        length--;
    }
    if (length != map->width) {
        return words_refuse(words, error, "the row has %d cells, but the width is %d", length,
                            map->width);
    }
    for (int x = 0; x < map->width; x++) {
        int mark = toupper((unsigned char)row[x]);
        bool is_free = strchr(FREE_MARKS, mark) != NULL;
        if (!is_free && strchr(BLOCKED_MARKS, mark) == NULL) {
            return words_refuse(words, error,
                                "cell %d has an unknown mark; use one of %s for a free cell, or "
                                "one of %s for a blocked one",
                                x + 1, FREE_MARKS, BLOCKED_MARKS);
        }
        map->free[y * map->width + x] = is_free;
    }
    return true;
}

static bool read_rows(GridMap *map, Words *words, Error *error) {
    map->free = NEW(bool, map->width * map->height);
    for (int y = 0; y < map->height; y++) {
        if (!words_next(words)) {
            return words_refuse(words, error, "the map ends after %d rows, but the height is %d", y,
                                map->height);
        }
        if (!read_row(map, y, words, error)) {
            return false;
        }
    }
    return !words_next(words) ||
           words_refuse(words, error, "more rows than the height of %d", map->height);
}

bool grid_map_read(GridMap *map, const Text *text, Error *error) {
    *map = (GridMap){0};
    Words words = {text};
    bool is_read = read_headings(map, &words, error) && read_rows(map, &words, error);
    words_free(&words);
    if (!is_read) {
        free(map->free);
        *map = (GridMap){0};
    }
    return is_read;
}

// Reads the benchmark maps for path finding, and turns each into a navmesh.
#include "io/nav_maps.h"

#include "io/parse.h"

#include <ctype.h>
#include <stdarg.h>

// ---- Tokenizer

bool tokenizer_next(Tokenizer *input) {
    input->tokens.count = 0;
    while (input->tokens.count == 0 && input->line < input->text->lines.count) {
        const char *line = input->text->lines.items[input->line++];
        int size = (int)strlen(line) + 1;
        ARRAY_RESIZE(&input->storage, size);
        COPY_ITEMS(input->storage.items, line, size);
        ARRAY_RESERVE(&input->tokens, size);
        input->tokens.count = text_split_words(input->storage.items, input->tokens.items, size);
    }
    return input->tokens.count > 0;
}

// The same, but the end is an error: "the file ends where WANTED should be".
static bool tokenizer_require(Tokenizer *input, const char *wanted, Error *error) {
    return tokenizer_next(input) ||
           tokenizer_refuse(input, error, "the file ends where %s should be", wanted);
}

bool tokenizer_match(const Tokenizer *input, int index, const char *name) {
    return index < input->tokens.count && names_match(input->tokens.items[index], name);
}

bool tokenizer_field(const Tokenizer *input, int index, const Field *field, void *record,
                     Error *error) {
    if (index >= input->tokens.count) {
        return tokenizer_refuse(input, error, "the line has no %s", field->name);
    }
    return field_parse(field, input->tokens.items[index], record, error) ||
           tokenizer_refuse(input, error, "%s", error->message);
}

static bool tokenizer_integer(const Tokenizer *input, int index, const char *what, int low,
                              int high, int *value, Error *error) {
    return tokenizer_field(input, index, &(Field){what, FIELD_INTEGER, 0, sizeof *value, low, high},
                           value, error);
}

// Refuses a line with more than `count` words before any remark.
static bool tokenizer_end_at(const Tokenizer *input, int count, Error *error) {
    return input->tokens.count <= count || strchr("#;", input->tokens.items[count][0]) != NULL ||
           tokenizer_refuse(input, error, "the line should end before \"%.40s\"",
                            input->tokens.items[count]);
}

bool tokenizer_refuse(const Tokenizer *input, Error *error, const char *format, ...) {
    if (input->line > 0 && !text_check_utf8(input->text->lines.items[input->line - 1], error)) {
        return error_at(error, input->text->name, input->line, "%s", error->message);
    }
    char cause[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return error_at(error, input->text->name, input->line, "%s", cause);
}

void tokenizer_free(Tokenizer *input) {
    ARRAY_FREE(&input->tokens);
    ARRAY_FREE(&input->storage);
}

// ---- Grid maps

// Moving AI's ground and swamp; then its bounds, trees and water, and the usual mark for a wall.
static const char FREE_MARKS[] = ".GS";
static const char BLOCKED_MARKS[] = "@OTW#";

static bool read_side(const Tokenizer *input, const char *what, int *side, Error *error) {
    int before = *side;
    return tokenizer_integer(input, 1, what, 1, MAX_GRID_MAP_SIDE, side, error) &&
           tokenizer_end_at(input, 2, error) &&
           (before == 0 || before == *side ||
            tokenizer_refuse(input, error, "the %s was already given as %d", what, before));
}

static bool read_heading(GridMap *map, Tokenizer *input, Error *error) {
    if (tokenizer_match(input, 0, "width")) {
        return read_side(input, "width", &map->width, error);
    }
    if (tokenizer_match(input, 0, "height")) {
        return read_side(input, "height", &map->height, error);
    }
    return tokenizer_match(input, 0, "type") ||
           tokenizer_refuse(input, error, "expected type, height, width or map, not \"%.40s\"",
                            input->tokens.items[0]);
}

static bool read_headings(GridMap *map, Tokenizer *input, Error *error) {
    while (tokenizer_require(input, "the line \"map\"", error)) {
        if (!tokenizer_match(input, 0, "map")) {
            if (!read_heading(map, input, error)) {
                return false;
            }
        } else if (map->width == 0 || map->height == 0) {
            return tokenizer_refuse(input, error, "the height and width must come before \"map\"");
        } else {
            return map->width * map->height <= MAX_GRID_MAP_CELLS ||
                   tokenizer_refuse(input, error, "more cells than the limit of %d",
                                    MAX_GRID_MAP_CELLS);
        }
    }
    return false;
}

// Blanks after the last cell are passed over.
static bool read_row(GridMap *map, int y, const Tokenizer *input, Error *error) {
    const char *row = input->text->lines.items[input->line - 1];
    int length = (int)strlen(row);
    while (length > map->width && (row[length - 1] == ' ' || row[length - 1] == '\t')) {
        length--;
    }
    if (length != map->width) {
        return tokenizer_refuse(input, error, "the row has %d cells, but the width is %d", length,
                                map->width);
    }
    for (int x = 0; x < map->width; x++) {
        int mark = toupper((unsigned char)row[x]);
        bool is_free = strchr(FREE_MARKS, mark) != NULL;
        if (!is_free && strchr(BLOCKED_MARKS, mark) == NULL) {
            return tokenizer_refuse(
                input, error,
                "cell %d has an unknown mark; use one of %s for a free cell, or "
                "one of %s for a blocked one",
                x + 1, FREE_MARKS, BLOCKED_MARKS);
        }
        map->free[y * map->width + x] = is_free;
    }
    return true;
}

static bool read_rows(GridMap *map, Tokenizer *input, Error *error) {
    map->free = NEW(bool, map->width * map->height);
    for (int y = 0; y < map->height; y++) {
        if (!tokenizer_next(input)) {
            return tokenizer_refuse(
                input, error, "the map ends after %d rows, but the height is %d", y, map->height);
        }
        if (!read_row(map, y, input, error)) {
            return false;
        }
    }
    return !tokenizer_next(input) ||
           tokenizer_refuse(input, error, "more rows than the height of %d", map->height);
}

bool grid_map_read(GridMap *map, const Text *text, Error *error) {
    *map = (GridMap){0};
    Tokenizer input = {text};
    bool is_read = read_headings(map, &input, error) && read_rows(map, &input, error);
    tokenizer_free(&input);
    if (!is_read) {
        free(map->free);
        *map = (GridMap){0};
    }
    return is_read;
}

// ---- A grid's navmesh
// A grid's free cells as sheets: one for each chunk, outlined along the sides of its cells.

enum { DIRECTIONS = 4 };

static const int STEP_X[DIRECTIONS] = {1, 0, -1, 0};
static const int STEP_Y[DIRECTIONS] = {0, 1, 0, -1};

typedef struct GridChunk {
    const GridMap *map;
    int x, y, size;
    ByteArray exits; // For each corner of a cell, a bit for each direction that the outline takes.
    Vec3Array points;
    IntArray ring_sizes;
} GridChunk;

static bool is_free(const GridMap *map, int x, int y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height && map->free[y * map->width + x];
}

static bool is_in_sheet(const GridChunk *chunk, int x, int y) {
    return x >= 0 && y >= 0 && x < chunk->size && y < chunk->size &&
           is_free(chunk->map, chunk->x + x, chunk->y + y);
}

static unsigned char *exits_at(const GridChunk *chunk, int x, int y) {
    return &chunk->exits.items[y * (chunk->size + 1) + x];
}

// The outline runs between two cells wherever one is free and the other is not.
static void find_exits(GridChunk *chunk, int x, int y) {
    const bool round[DIRECTIONS] = {is_in_sheet(chunk, x, y - 1), is_in_sheet(chunk, x, y),
                                    is_in_sheet(chunk, x - 1, y), is_in_sheet(chunk, x - 1, y - 1)};
    unsigned exits = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        exits |= (unsigned)(round[way] != round[(way + 1) % DIRECTIONS]) << way;
    }
    *exits_at(chunk, x, y) = (unsigned char)exits;
}

static int first_way(unsigned exits) {
    int way = 0;
    while (way < DIRECTIONS - 1 && (exits >> way & 1) == 0) {
        way++;
    }
    return way;
}

// Uses up the outline from a corner, straight on where it can, until it is back there.
static void trace_ring(GridChunk *chunk, int x, int y) {
    int first = chunk->points.count;
    int way = 0;
    while (*exits_at(chunk, x, y) != 0) {
        unsigned char *exits = exits_at(chunk, x, y);
        if (chunk->points.count == first || (*exits >> way & 1) == 0) {
            ARRAY_PUSH(&chunk->points, (Vec3){(float)(chunk->x + x), 0, (float)(chunk->y + y)});
            way = first_way(*exits);
        }
        *exits ^= (unsigned char)(1 << way);
        x += STEP_X[way];
        y += STEP_Y[way];
        *exits_at(chunk, x, y) ^= (unsigned char)(1 << (way + 2) % DIRECTIONS);
    }
    if (chunk->points.count > first) {
        ARRAY_PUSH(&chunk->ring_sizes, chunk->points.count - first);
    }
}

static void add_chunk(NavMesh *mesh, GridChunk *chunk) {
    int side = chunk->size + 1;
    ARRAY_RESIZE(&chunk->exits, side * side);
    chunk->points.count = 0;
    chunk->ring_sizes.count = 0;
    for (int i = 0; i < side * side; i++) {
        find_exits(chunk, i % side, i / side);
    }
    for (int i = 0; i < side * side; i++) {
        trace_ring(chunk, i % side, i / side);
    }
    NavShape sheet = nav_outline(chunk->points.items, chunk->points.count);
    sheet.role = NAV_SHEET;
    sheet.ring_sizes = chunk->ring_sizes.items;
    sheet.ring_count = chunk->ring_sizes.count;
    nav_mesh_add(mesh, &sheet, NULL); // A chunk with no free cell has no area, and adds nothing.
}

NavMesh *grid_map_mesh(const GridMap *map, int chunk_cells) {
    NavSettings settings = nav_default_settings();
    settings.min = (Vec2){0, 0};
    settings.max = (Vec2){(float)map->width, (float)map->height};
    settings.chunk_size = (float)chunk_cells;
    NavMesh *mesh = nav_mesh_create(&settings);
    GridChunk chunk = {map, .size = chunk_cells};
    for (chunk.y = 0; chunk.y < map->height; chunk.y += chunk_cells) {
        for (chunk.x = 0; chunk.x < map->width; chunk.x += chunk_cells) {
            add_chunk(mesh, &chunk);
        }
    }
    ARRAY_FREE(&chunk.exits);
    ARRAY_FREE(&chunk.points);
    ARRAY_FREE(&chunk.ring_sizes);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

bool grid_map_denies(const GridMap *map, Vec2 point) {
    int x = (int)point.x;
    int y = (int)point.y;
    return (float)x == point.x && (float)y == point.y && !is_free(map, x, y) &&
           !is_free(map, x - 1, y - 1) && is_free(map, x - 1, y) && is_free(map, x, y - 1);
}

// ---- Polygon maps

enum { DEFAULT_POLYGONS_PER_CHUNK = 400, MAX_CHUNK_SIZE = 4096, MAX_COVERAGE = 2 };

static const Field VERTEX_X = {"x", FIELD_FLOAT, MEMBER(Vec3, x), -NAV_RANGE, NAV_RANGE};
static const Field VERTEX_Y = {"y", FIELD_FLOAT, MEMBER(Vec3, z), -NAV_RANGE, NAV_RANGE};

typedef struct PolygonMapParser {
    Tokenizer input;
    int version; // 2 counts from 0. 3 counts from 1, and starts each polygon with a flag.
    int vertex_count, polygon_count;
    Vec3Array vertices;
    Vec3Array outline;
    NavMesh *mesh;
    float area_left; // m^2 that the polygons still to come may cover
} PolygonMapParser;

static bool read_mesh_header(PolygonMapParser *parser, Error *error) {
    Tokenizer *input = &parser->input;
    if (!tokenizer_require(input, "the line \"mesh\"", error)) {
        return false;
    }
    if (!tokenizer_match(input, 0, "mesh")) {
        return tokenizer_refuse(input, error, "a mesh file must begin with the line \"mesh\"");
    }
    return tokenizer_require(input, "the version", error) &&
           tokenizer_integer(input, 0, "version", 2, 3, &parser->version, error) &&
           tokenizer_require(input, "the counts", error) &&
           tokenizer_integer(input, 0, "vertex count", 3, MAX_POLYGON_MAP_COUNT,
                             &parser->vertex_count, error) &&
           tokenizer_integer(input, 1, "polygon count", 1, MAX_POLYGON_MAP_COUNT,
                             &parser->polygon_count, error) &&
           tokenizer_end_at(input, 2, error);
}

// Version 2 goes on to list each vertex's polygons, which the polygons themselves tell again.
static bool read_vertices(PolygonMapParser *parser, Error *error) {
    for (int i = 0; i < parser->vertex_count; i++) {
        Vec3 vertex = VEC3_ZERO;
        if (!tokenizer_require(&parser->input, "a vertex", error) ||
            !tokenizer_field(&parser->input, 0, &VERTEX_X, &vertex, error) ||
            !tokenizer_field(&parser->input, 1, &VERTEX_Y, &vertex, error) ||
            (parser->version == 3 && !tokenizer_end_at(&parser->input, 2, error))) {
            return false;
        }
        ARRAY_PUSH(&parser->vertices, vertex);
    }
    return true;
}

static bool create_mesh(PolygonMapParser *parser, int polygons_per_chunk, Error *error) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < parser->vertices.count; i++) {
        bounds = aabb_include(bounds, parser->vertices.items[i]);
    }
    Vec3 size = aabb_size(bounds);
    float chunks_across = sqrtf((float)parser->polygon_count / (float)polygons_per_chunk);
    NavSettings settings = nav_default_settings();
    settings.min = vec3_to_plan(bounds.min);
    settings.max = vec3_to_plan(bounds.max);
    settings.chunk_size =
        clamp_float(ceilf(max_float(size.x, size.z) / chunks_across), 1, MAX_CHUNK_SIZE);
    parser->area_left = MAX_COVERAGE * size.x * size.z;
    parser->mesh = nav_mesh_create(&settings);
    return parser->mesh != NULL ||
           tokenizer_refuse(&parser->input, error, "the vertices all lie in a line");
}

static bool read_outline(PolygonMapParser *parser, int at, Error *error) {
    const Tokenizer *input = &parser->input;
    int first = parser->version == 2 ? 0 : 1;
    int sides = 0;
    if (!tokenizer_integer(input, at, "side count", 3, MAX_POLYGON_MAP_SIDES, &sides, error)) {
        return false;
    }
    if (input->tokens.count != at + 1 + 2 * sides) {
        return tokenizer_refuse(input, error,
                                "a polygon of %d sides needs %d numbers, but the line has %d",
                                sides, at + 1 + 2 * sides, input->tokens.count);
    }
    parser->outline.count = 0;
    for (int i = 0, vertex = 0; i < sides; i++) {
        if (!tokenizer_integer(input, at + 1 + i, "vertex", first, first + parser->vertex_count - 1,
                               &vertex, error)) {
            return false;
        }
        ARRAY_PUSH(&parser->outline, parser->vertices.items[vertex - first]);
    }
    return true;
}

// Sheets join wherever they touch, so a side that the file closes needs a fence.
static bool read_neighbours(PolygonMapParser *parser, int at, bool walkable, Error *error) {
    const Vec3Array *outline = &parser->outline;
    int first = parser->version == 2 ? 0 : 1;
    int lowest = parser->version == 2 ? -1 : -parser->polygon_count;
    for (int i = 0, neighbour = 0; i < outline->count; i++) {
        if (!tokenizer_integer(&parser->input, at + i, "neighbour", lowest,
                               first + parser->polygon_count - 1, &neighbour, error)) {
            return false;
        }
        const Vec3 side[] = {outline->items[wrap_int(i - 1, outline->count)], outline->items[i]};
        if (walkable && neighbour < first) {
            NavShape fence = nav_outline(side, COUNT_OF(side));
            fence.role = NAV_FENCE;
            nav_mesh_add(parser->mesh, &fence, NULL);
        }
    }
    return true;
}

// Wrong indices make a tangle of huge polygons, which would take an age to triangulate.
static bool claim_area(PolygonMapParser *parser, Error *error) {
    const Vec3 *points = parser->outline.items;
    for (int i = 2; i < parser->outline.count; i++) {
        Vec3 twice_area =
            vec3_cross(vec3_sub(points[i - 1], points[0]), vec3_sub(points[i], points[0]));
        parser->area_left -= fabsf(twice_area.y) / 2;
    }
    return parser->area_left >= 0 ||
           tokenizer_refuse(&parser->input, error,
                            "the polygons overlap: those up to here cover the whole map %d times",
                            MAX_COVERAGE);
}

// A polygon with no area adds nothing, and its neighbours meet without it.
static bool read_polygon(PolygonMapParser *parser, Error *error) {
    int walkable = 1;
    int at = parser->version == 2 ? 0 : 1;
    if (!tokenizer_require(&parser->input, "a polygon", error) ||
        (at == 1 &&
         !tokenizer_integer(&parser->input, 0, "walkable flag", 0, 1, &walkable, error)) ||
        !read_outline(parser, at, error) || !claim_area(parser, error) ||
        !read_neighbours(parser, at + 1 + parser->outline.count, walkable, error)) {
        return false;
    }
    if (walkable) {
        NavShape sheet = nav_outline(parser->outline.items, parser->outline.count);
        sheet.role = NAV_SHEET;
        nav_mesh_add(parser->mesh, &sheet, NULL);
    }
    return true;
}

static bool read_polygons(PolygonMapParser *parser, Error *error) {
    for (int i = 0; i < parser->polygon_count; i++) {
        if (!read_polygon(parser, error)) {
            return false;
        }
    }
    return !tokenizer_next(&parser->input) ||
           tokenizer_refuse(&parser->input, error, "more polygons than the count of %d",
                            parser->polygon_count);
}

NavMesh *polygon_map_read(const Text *text, int polygons_per_chunk, Error *error) {
    PolygonMapParser parser = {{text}};
    polygons_per_chunk = polygons_per_chunk > 0 ? polygons_per_chunk : DEFAULT_POLYGONS_PER_CHUNK;
    bool is_read = read_mesh_header(&parser, error) && read_vertices(&parser, error) &&
                   create_mesh(&parser, polygons_per_chunk, error) && read_polygons(&parser, error);
    tokenizer_free(&parser.input);
    ARRAY_FREE(&parser.vertices);
    ARRAY_FREE(&parser.outline);
    if (!is_read) {
        nav_mesh_destroy(parser.mesh);
        return NULL;
    }
    nav_mesh_update(parser.mesh, NAV_NO_LIMIT);
    return parser.mesh;
}

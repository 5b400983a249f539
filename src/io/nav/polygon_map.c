#include "io/nav/polygon_map.h"

#include "base/aabb.h"
#include "io/nav/words.h"

enum { USUAL_POLYGONS_PER_CHUNK = 400, LARGEST_CHUNK = 4096, MOST_COVERAGE = 2 };

typedef struct Reading {
    Words words;
    int version; // 2 counts from 0. 3 counts from 1, and starts each polygon with a flag.
    int vertex_count, polygon_count;
    Vec3Array vertices;
    Vec3Array outline;
    NavMesh *mesh;
    float area_left; // m^2 that the polygons still to come may cover
} Reading;

static bool read_headings(Reading *reading, Error *error) {
    Words *words = &reading->words;
    if (!words_require(words, "the line \"mesh\"", error)) {
        return false;
    }
    if (!words_match(words, 0, "mesh")) {
        return words_refuse(words, error, "a mesh file must begin with the line \"mesh\"");
    }
    return words_require(words, "the version", error) &&
           words_integer(words, 0, "version", 2, 3, &reading->version, error) &&
           words_require(words, "the counts", error) &&
           words_integer(words, 0, "vertex count", 3, POLYGON_MAP_LIMIT, &reading->vertex_count,
                         error) &&
           words_integer(words, 1, "polygon count", 1, POLYGON_MAP_LIMIT, &reading->polygon_count,
                         error) &&
           words_end_at(words, 2, error);
}

// Version 2 goes on to list each vertex's polygons, which the polygons themselves tell again.
static bool read_vertices(Reading *reading, Error *error) {
    for (int i = 0; i < reading->vertex_count; i++) {
        Vec3 vertex = VEC3_ZERO;
        if (!words_require(&reading->words, "a vertex", error) ||
            !words_coordinate(&reading->words, 0, "x", &vertex.x, error) ||
            !words_coordinate(&reading->words, 1, "y", &vertex.z, error) ||
            (reading->version == 3 && !words_end_at(&reading->words, 2, error))) {
            return false;
        }
        ARRAY_PUSH(&reading->vertices, vertex);
    }
    return true;
}

static bool create_mesh(Reading *reading, int polygons_per_chunk, Error *error) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < reading->vertices.count; i++) {
        bounds = aabb_include(bounds, reading->vertices.items[i]);
    }
    Vec3 size = aabb_size(bounds);
    float chunks_across = sqrtf((float)reading->polygon_count / (float)polygons_per_chunk);
    NavSettings settings = nav_default_settings();
    settings.min = vec3_to_plan(bounds.min);
    settings.max = vec3_to_plan(bounds.max);
    settings.chunk_size =
        clamp_float(ceilf(max_float(size.x, size.z) / chunks_across), 1, LARGEST_CHUNK);
    reading->area_left = MOST_COVERAGE * size.x * size.z;
    reading->mesh = nav_mesh_create(&settings);
    return reading->mesh != NULL ||
           words_refuse(&reading->words, error, "the vertices all lie in a line");
}

static bool read_outline(Reading *reading, int at, Error *error) {
    const Words *words = &reading->words;
    int first = reading->version == 2 ? 0 : 1;
    int sides = 0;
    if (!words_integer(words, at, "side count", 3, POLYGON_SIDE_LIMIT, &sides, error)) {
        return false;
    }
    if (words->words.count != at + 1 + 2 * sides) {
        return words_refuse(words, error,
                            "a polygon of %d sides needs %d numbers, but the line has %d", sides,
                            at + 1 + 2 * sides, words->words.count);
    }
    reading->outline.count = 0;
    for (int i = 0, vertex = 0; i < sides; i++) {
        if (!words_integer(words, at + 1 + i, "vertex", first, first + reading->vertex_count - 1,
                           &vertex, error)) {
            return false;
        }
        ARRAY_PUSH(&reading->outline, reading->vertices.items[vertex - first]);
    }
    return true;
}

// Sheets join wherever they touch, so a side that the file closes needs a fence.
static bool read_neighbours(Reading *reading, int at, bool walkable, Error *error) {
    const Vec3Array *outline = &reading->outline;
    int first = reading->version == 2 ? 0 : 1;
    int lowest = reading->version == 2 ? -1 : -reading->polygon_count;
    for (int i = 0, neighbour = 0; i < outline->count; i++) {
        if (!words_integer(&reading->words, at + i, "neighbour", lowest,
                           first + reading->polygon_count - 1, &neighbour, error)) {
            return false;
        }
        const Vec3 side[] = {outline->items[wrap_int(i - 1, outline->count)], outline->items[i]};
        if (walkable && neighbour < first) {
            NavShape fence = nav_outline(side, COUNT_OF(side));
            fence.role = NAV_FENCE;
            nav_mesh_add(reading->mesh, &fence, NULL);
        }
    }
    return true;
}

// Wrong indices make a tangle of huge polygons, which would take an age to triangulate.
static bool claim_area(Reading *reading, Error *error) {
    const Vec3 *points = reading->outline.items;
    for (int i = 2; i < reading->outline.count; i++) {
        Vec3 twice_area =
            vec3_cross(vec3_sub(points[i - 1], points[0]), vec3_sub(points[i], points[0]));
        reading->area_left -= fabsf(twice_area.y) / 2;
    }
    return reading->area_left >= 0 ||
           words_refuse(&reading->words, error,
                        "the polygons overlap: those up to here cover the whole map %d times",
                        MOST_COVERAGE);
}

// A polygon with no area adds nothing, and its neighbours meet without it.
static bool read_polygon(Reading *reading, Error *error) {
    int walkable = 1;
    int at = reading->version == 2 ? 0 : 1;
    if (!words_require(&reading->words, "a polygon", error) ||
        (at == 1 && !words_integer(&reading->words, 0, "walkable flag", 0, 1, &walkable, error)) ||
        !read_outline(reading, at, error) || !claim_area(reading, error) ||
        !read_neighbours(reading, at + 1 + reading->outline.count, walkable, error)) {
        return false;
    }
    if (walkable) {
        NavShape sheet = nav_outline(reading->outline.items, reading->outline.count);
        sheet.role = NAV_SHEET;
        nav_mesh_add(reading->mesh, &sheet, NULL);
    }
    return true;
}

static bool read_polygons(Reading *reading, Error *error) {
    for (int i = 0; i < reading->polygon_count; i++) {
        if (!read_polygon(reading, error)) {
            return false;
        }
    }
    return !words_next(&reading->words) ||
           words_refuse(&reading->words, error, "more polygons than the count of %d",
                        reading->polygon_count);
}

NavMesh *polygon_map_read(const Text *text, int polygons_per_chunk, Error *error) {
    Reading reading = {{text}};
    polygons_per_chunk = polygons_per_chunk > 0 ? polygons_per_chunk : USUAL_POLYGONS_PER_CHUNK;
    bool is_read = read_headings(&reading, error) && read_vertices(&reading, error) &&
                   create_mesh(&reading, polygons_per_chunk, error) &&
                   read_polygons(&reading, error);
    words_free(&reading.words);
    ARRAY_FREE(&reading.vertices);
    ARRAY_FREE(&reading.outline);
    if (!is_read) {
        nav_mesh_destroy(reading.mesh);
        return NULL;
    }
    nav_mesh_update(reading.mesh, NAV_NO_LIMIT);
    return reading.mesh;
}

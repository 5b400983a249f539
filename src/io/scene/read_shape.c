#include "io/scene/read_shape.h"

#include "io/model/model_file.h"
#include "io/text/folders.h"
#include "io/text/names.h"
#include "io/text/parse.h"

#define KIND(kind) (1U << (kind))

// Which shapes need each key, and which others may have it.
static const struct {
    const char *key;
    unsigned needed_by, allowed_for;
} SHAPE_KEYS[] = {
    {"size", KIND(SCENE_BOX)},
    {"radius", KIND(SCENE_SPHERE) | KIND(SCENE_CAPSULE)},
    {"length", KIND(SCENE_CAPSULE)},
    {"file", 0, KIND(SCENE_HULL) | KIND(SCENE_MESH)},
    {"scale", 0, KIND(SCENE_HULL) | KIND(SCENE_MESH)},
    {"point", 0, KIND(SCENE_HULL) | KIND(SCENE_MESH)},
    {"triangle", 0, KIND(SCENE_MESH)},
};

bool shape_read_keys(const Keys *keys, const IniSection *section, void *record, Error *error) {
    IniSection once_only = {section->file, section->kind, section->name, section->line};
    for (int i = 0; i < section->entries.count; i++) {
        IniEntry entry = section->entries.items[i];
        if (!names_match(entry.key, "point") && !names_match(entry.key, "triangle")) {
            ARRAY_PUSH(&once_only.entries, entry);
        }
    }
    bool is_read = keys_read(keys, &once_only, record, error);
    ARRAY_FREE(&once_only.entries);
    return is_read;
}

static bool check_keys(SceneShapeKind kind, const IniSection *section, Error *error) {
    for (int i = 0; i < COUNT_OF(SHAPE_KEYS); i++) {
        const char *key = SHAPE_KEYS[i].key;
        const IniEntry *entry = ini_find(section, key);
        if (entry == NULL && (SHAPE_KEYS[i].needed_by & KIND(kind))) {
            return error_at(error, section->file, ini_line_of(section, "shape"),
                            "a %s needs the key \"%s\"", SCENE_SHAPE_NAMES[kind], key);
        }
        if (entry != NULL &&
            !((SHAPE_KEYS[i].needed_by | SHAPE_KEYS[i].allowed_for) & KIND(kind))) {
            return error_at(error, section->file, entry->line, "a %s has no %s",
                            SCENE_SHAPE_NAMES[kind], key);
        }
    }
    return true;
}

static bool add_point(TriangleList *list, const char *text, Error *error) {
    static const Field point_field = {"point",      FIELD_FLOAT,  0,
                                      sizeof(Vec3), -SCENE_REACH, SCENE_REACH};
    Vec3 point = VEC3_ZERO;
    bool is_read = field_parse(&point_field, text, &point, error);
    ARRAY_PUSH(&list->points, point);
    return is_read;
}

static bool add_triangle(TriangleList *list, const char *text, Error *error) {
    double corners[3];
    if (!parse_vector(text, corners, 3, error)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        if (corners[i] != floor(corners[i]) || corners[i] < 1 || corners[i] > list->points.count) {
            return error_set(error, "%g is not one of the %d points above, counted from 1",
                             corners[i], list->points.count);
        }
        ARRAY_PUSH(&list->corners, (int)corners[i] - 1);
    }
    return true;
}

static bool read_listed(TriangleList *list, const IniSection *section, Error *error) {
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if ((names_match(entry->key, "point") && !add_point(list, entry->value, error)) ||
            (names_match(entry->key, "triangle") && !add_triangle(list, entry->value, error))) {
            return error_at(error, section->file, entry->line, "%s", error->message);
        }
    }
    return true;
}

static int count_triangles(const Scene *scene) {
    int count = 0;
    for (int i = 0; i < scene->geometries.count; i++) {
        count += scene->geometries.items[i].triangles.corners.count / 3;
    }
    return count;
}

static bool load_model(SceneGeometry *geometry, const Scene *scene, Error *error) {
    return model_load_triangles(&geometry->triangles, geometry->file, error) &&
           (count_triangles(scene) <= MODEL_TRIANGLE_LIMIT ||
            error_set(error, "the scene has more triangles than the limit of %d",
                      MODEL_TRIANGLE_LIMIT));
}

// Bodies that name one model share it.
static int find_model(const Scene *scene, const char *file, float scale) {
    for (int i = 0; i < scene->geometries.count; i++) {
        const SceneGeometry *geometry = &scene->geometries.items[i];
        if (strcmp(geometry->file, file) == 0 && geometry->scale == scale) {
            return i;
        }
    }
    return NO_GEOMETRY;
}

static bool add_geometry(SceneShape *shape, const ModelSource *source, const IniSection *section,
                         Scene *scene, Error *error) {
    bool has_file = source->file[0] != '\0';
    Path path = has_file ? path_beside(section->file, source->file) : (Path){{0}};
    shape->geometry = has_file ? find_model(scene, path.text, source->scale) : NO_GEOMETRY;
    if (shape->geometry != NO_GEOMETRY) {
        return true;
    }
    shape->geometry = scene->geometries.count;
    ARRAY_PUSH(&scene->geometries, (SceneGeometry){.scale = source->scale});
    SceneGeometry *geometry = &ARRAY_LAST(&scene->geometries);
    snprintf(geometry->file, sizeof geometry->file, "%.*s", SCENE_PATH_SIZE - 1, path.text);
    if (has_file && !load_model(geometry, scene, error)) {
        return error_at(error, section->file, ini_line_of(section, "file"), "%s", error->message);
    }
    if (!has_file && !read_listed(&geometry->triangles, section, error)) {
        return false;
    }
    Vec3Array *points = &geometry->triangles.points;
    for (int i = 0; i < points->count; i++) {
        points->items[i] = vec3_scale(points->items[i], source->scale);
    }
    return true;
}

bool shape_complete(SceneShape *shape, const ModelSource *source, const IniSection *section,
                    Scene *scene, Error *error) {
    if (!check_keys(shape->kind, section, error)) {
        return false;
    }
    if (shape->kind != SCENE_HULL && shape->kind != SCENE_MESH) {
        return true;
    }
    if ((source->file[0] != '\0') == (ini_find(section, "point") != NULL)) {
        return error_at(error, section->file, ini_line_of(section, "shape"),
                        "a %s needs either a \"file\" or a \"point\" line for each corner",
                        SCENE_SHAPE_NAMES[shape->kind]);
    }
    return add_geometry(shape, source, section, scene, error);
}

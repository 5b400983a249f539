#include "io/model/model_file.h"

typedef struct Corner {
    Vec3 point;
    int index; // Its place in the list of corners.
} Corner;

typedef ARRAY(Corner) CornerArray;

static int compare_corners(const void *first, const void *second) {
    for (int axis = 0; axis < 3; axis++) {
        float a = vec3_component(((const Corner *)first)->point, axis);
        float b = vec3_component(((const Corner *)second)->point, axis);
        if (a != b) {
            return a < b ? -1 : 1;
        }
    }
    return 0;
}

static CornerArray list_corners(const Model *model) {
    CornerArray corners = {0};
    ARRAY_RESERVE(&corners, 3 * model_triangle_count(model));
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->corners.count; j++) {
            Corner corner = {part->vertices.items[part->corners.items[j]].position, corners.count};
            ARRAY_PUSH(&corners, corner);
        }
    }
    return corners;
}

bool model_load_triangles(TriangleList *triangles, const char *path, Error *error) {
    *triangles = (TriangleList){0};
    Model model;
    ModelNotes notes;
    if (!model_load(&model, path, &notes, error)) {
        return false;
    }
    if (notes.missing_textures > 0) {
        model_print_warnings(&notes);
    }
    // Sorting brings equal points together.
    CornerArray corners = list_corners(&model);
    qsort(corners.items, (size_t)corners.count, sizeof(Corner), compare_corners);
    ARRAY_RESIZE(&triangles->corners, corners.count);
    for (int i = 0; i < corners.count; i++) {
        if (i == 0 || compare_corners(&corners.items[i - 1], &corners.items[i]) != 0) {
            ARRAY_PUSH(&triangles->points, corners.items[i].point);
        }
        triangles->corners.items[corners.items[i].index] = triangles->points.count - 1;
    }
    ARRAY_FREE(&corners);
    model_free(&model);
    return true;
}

#include "base/model.h"

void triangle_list_free(TriangleList *triangles) {
    ARRAY_FREE(&triangles->points);
    ARRAY_FREE(&triangles->corners);
}

int model_triangle_count(const Model *model) {
    int count = 0;
    for (int i = 0; i < model->parts.count; i++) {
        count += model->parts.items[i].corners.count / 3;
    }
    return count;
}

Aabb model_bounds(const Model *model) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->vertices.count; j++) {
            bounds = aabb_include(bounds, part->vertices.items[j].position);
        }
    }
    return bounds;
}

void model_free(Model *model) {
    for (int i = 0; i < model->parts.count; i++) {
        ModelPart *part = &model->parts.items[i];
        free(part->texture.image.pixels);
        free(part->emissive_map.image.pixels);
        ARRAY_FREE(&part->vertices);
        ARRAY_FREE(&part->corners);
    }
    ARRAY_FREE(&model->parts);
}

#include "base/model.h"

TriangleList triangle_list_from_heights(const float *heights, int columns, int rows, Vec2 cell) {
    TriangleList list = {0};
    const int steps[] = {0, columns, 1, 1, columns, columns + 1};
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        ARRAY_PUSH(&list.points, (Vec3){(float)(2 * column + 1 - columns) * cell.x / 2, heights[i],
                                        (float)(2 * row + 1 - rows) * cell.y / 2});
        for (int k = 0; column + 1 < columns && row + 1 < rows && k < COUNT_OF(steps); k++) {
            ARRAY_PUSH(&list.corners, i + steps[k]);
        }
    }
    return list;
}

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

#include "io/model/model_fit.h"

const char *const UP_AXIS_NAMES[] = {"y", "z", "x", NULL};

Quat rotation_to_y_up(UpAxis up) {
    switch (up) {
    case UP_AXIS_Z:
        return quat_from_axis_angle(VEC3_RIGHT, -PI / 2);
    case UP_AXIS_X:
        return quat_from_axis_angle((Vec3){0, 0, 1}, PI / 2);
    default:
        return QUAT_IDENTITY;
    }
}

// Each point p becomes scale * rotation * (p - centre).
static void move_vertices(Model *model, Vec3 centre, Quat rotation, float scale) {
    for (int i = 0; i < model->parts.count; i++) {
        ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->vertices.count; j++) {
            ModelVertex *vertex = &part->vertices.items[j];
            vertex->position =
                vec3_scale(quat_rotate(rotation, vec3_sub(vertex->position, centre)), scale);
            vertex->normal = quat_rotate(rotation, vertex->normal);
        }
    }
}

void model_fit(Model *model, ModelFit fit) {
    Quat rotation = quat_mul(quat_from_axis_angle(VEC3_UP, fit.turn), fit.to_upright);
    move_vertices(model, aabb_centre(model_bounds(model)), rotation, 1);

    Aabb bounds = model_bounds(model);
    float scale = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float extent = vec3_component(aabb_size(bounds), axis);
        if (extent > SHORTEST_DIRECTION) {
            scale = min_float(scale, vec3_component(fit.size, axis) / extent);
        }
    }
    move_vertices(model, aabb_centre(bounds), QUAT_IDENTITY, isfinite(scale) ? scale : 1);
}

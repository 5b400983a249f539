#include "render/mesh/builder.h"

MeshBuilder builder_start(void) {
    return (MeshBuilder){.pose = TRANSFORM_IDENTITY, .paint = PAINT_TINT};
}

void builder_free(MeshBuilder *builder) {
    ARRAY_FREE(&builder->vertices);
    ARRAY_FREE(&builder->corners);
}

int builder_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal, Vec2 uv) {
    MeshVertex vertex = {.position = transform_to_world(builder->pose, position),
                         .normal = quat_rotate(builder->pose.rotation, normal),
                         .uv = uv,
                         .paint = builder->paint};
    return ARRAY_PUSH(&builder->vertices, vertex);
}

void builder_join_triangle(MeshBuilder *builder, int a, int b, int c) {
    ARRAY_PUSH(&builder->corners, a);
    ARRAY_PUSH(&builder->corners, b);
    ARRAY_PUSH(&builder->corners, c);
}

void builder_join_quad(MeshBuilder *builder, int a, int b, int c, int d) {
    builder_join_triangle(builder, a, b, c);
    builder_join_triangle(builder, a, c, d);
}

// A flat convex face, whose u runs along its first edge.
static void add_face(MeshBuilder *builder, const Vec3 *corners, int count) {
    // The diagonals give a quad's normal even where two of its corners meet.
    Vec3 diagonal = vec3_sub(corners[2], corners[0]);
    Vec3 other = vec3_sub(corners[count == 3 ? 0 : 3], corners[1]);
    Vec3 normal = vec3_unit_or(vec3_cross(diagonal, other), VEC3_UP);
    Vec3 u_axis = vec3_unit(vec3_sub(corners[1], corners[0]));
    Vec3 v_axis = vec3_cross(normal, u_axis);

    int first = builder->vertices.count;
    for (int i = 0; i < count; i++) {
        Vec2 uv = {vec3_dot(corners[i], u_axis), vec3_dot(corners[i], v_axis)};
        builder_vertex(builder, corners[i], normal, uv);
    }
    for (int i = 2; i < count; i++) {
        builder_join_triangle(builder, first, first + i - 1, first + i);
    }
}

void builder_triangle(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c) {
    add_face(builder, (Vec3[]){a, b, c}, 3);
}

void builder_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_face(builder, (Vec3[]){a, b, c, d}, 4);
}

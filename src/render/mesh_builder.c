// Tessellates faces, boxes, surfaces of revolution, cylinders and capsules.
#include "render/mesh_builder.h"

MeshBuilder builder_start(void) {
    return (MeshBuilder){.pose = TRANSFORM_IDENTITY, .paint = PAINT_TINT};
}

void builder_free(MeshBuilder *builder) {
    ARRAY_FREE(&builder->vertices);
    ARRAY_FREE(&builder->indices);
}

int builder_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal, Vec2 uv) {
    MeshVertex vertex = {.position = transform_to_world(builder->pose, position),
                         .normal = quat_rotate(builder->pose.rotation, normal),
                         .uv = uv,
                         .paint = builder->paint};
    return ARRAY_PUSH(&builder->vertices, vertex);
}

void builder_join_triangle(MeshBuilder *builder, int a, int b, int c) {
    ARRAY_PUSH(&builder->indices, a);
    ARRAY_PUSH(&builder->indices, b);
    ARRAY_PUSH(&builder->indices, c);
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

// ---- Shapes

void builder_box(MeshBuilder *builder, Vec3 centre, Vec3 size) {
    // Bits 0, 1 and 2 of a corner's number say whether it is at the high end of x, y and z.
    static const int FACES[6][4] = {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7},
                                    {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    Vec3 corners[8];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        Vec3 side = {i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F};
        corners[i] = vec3_add(centre, vec3_mul(side, size));
    }
    for (int i = 0; i < COUNT_OF(FACES); i++) {
        const int *face = FACES[i];
        builder_quad(builder, corners[face[0]], corners[face[1]], corners[face[2]],
                     corners[face[3]]);
    }
}

void builder_beam(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness) {
    Transform outer = builder->pose;
    Vec3 along = vec3_unit_or(vec3_sub(to, from), VEC3_FORWARD);
    Transform beam = {vec3_lerp(from, to, 0.5F), quat_facing(along, VEC3_UP)};
    builder->pose = transform_compose(outer, beam);
    builder_box(builder, VEC3_ZERO, (Vec3){thickness, thickness, vec3_distance(from, to)});
    builder->pose = outer;
}

// A point of an outline, turned by this fraction of a full turn about y.
static Vec3 turned(Vec2 point, float turns) {
    float angle = 2 * PI * turns;
    return (Vec3){point.x * sinf(angle), point.y, point.x * cosf(angle)};
}

void builder_lathe(MeshBuilder *builder, const Vec2 *outline, int point_count, int sides) {
    for (int side = 0; side < sides; side++) {
        float from = ((float)side - 0.5F) / (float)sides;
        float to = ((float)side + 0.5F) / (float)sides;
        for (int i = 0; i + 1 < point_count; i++) {
            builder_quad(builder, turned(outline[i], from), turned(outline[i], to),
                         turned(outline[i + 1], to), turned(outline[i + 1], from));
        }
    }
}

// Joins a square sheet of vertices that were added row by row, from `first`.
static void join_sheet(MeshBuilder *builder, int first, int columns, int rows) {
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            int at = first + row * columns + column;
            builder_join_quad(builder, at, at + 1, at + columns + 1, at + columns);
        }
    }
}

// Turns one straight piece of an outline through a quarter of the way round, smoothly.
static void add_band(MeshBuilder *builder, Vec2 from, Vec2 to, int quarter, int steps) {
    int first = builder->vertices.count;
    Vec2 outward = vec2_unit((Vec2){to.y - from.y, from.x - to.x});
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column <= steps; column++) {
            float turns = (float)(quarter * steps + column) / (float)steps / 4;
            Vec3 position = turned(row == 0 ? from : to, turns);
            builder_vertex(builder, position, turned(outward, turns),
                           (Vec2){position.x, position.y});
        }
    }
    join_sheet(builder, first, steps + 1, 2);
}

void builder_cylinder(MeshBuilder *builder, float radius, float bore_radius, float length,
                      int detail, float contrast) {
    const float bore_shade = 0.15F, top = length / 2;
    const Vec2 outline[] = {{0, -top},     {bore_radius, -top}, {radius, -top},
                            {radius, top}, {bore_radius, top},  {0, top}};
    Colour colour = builder->paint.colour;
    for (int quarter = 0; quarter < 4; quarter++) {
        for (int i = 0; i + 1 < COUNT_OF(outline); i++) {
            float outer = max_float(outline[i].x, outline[i + 1].x);
            float shade = quarter % 2 == 0 ? 1 : 1 - contrast;
            builder->paint.colour = colour_scale(colour, outer < radius ? bore_shade : shade);
            if (outer > 0) {
                add_band(builder, outline[i], outline[i + 1], quarter, detail);
            }
        }
    }
    builder->paint.colour = colour;
}

// One quarter of the way round one half of a capsule: from its waist up to its pole, in the
// builder's frame.
static void add_capsule_eighth(MeshBuilder *builder, float radius, float length, int steps) {
    int first = builder->vertices.count;
    int first_row = length > 0 ? -1 : 0; // Row -1 is the waist.
    for (int row = first_row; row <= steps; row++) {
        float latitude = PI / 2 * (float)max_int(row, 0) / (float)steps;
        for (int column = 0; column <= steps; column++) {
            float turns = (float)column / (float)steps / 4;
            Vec3 normal = turned((Vec2){cosf(latitude), sinf(latitude)}, turns);
            Vec3 position = vec3_add_scaled((Vec3){0, row < 0 ? 0 : length / 2, 0}, normal, radius);
            builder_vertex(builder, position, normal, (Vec2){position.x, position.y});
        }
    }
    join_sheet(builder, first, steps + 1, steps + 1 - first_row);
}

void builder_capsule(MeshBuilder *builder, float radius, float length, int detail, float contrast) {
    Transform pose = builder->pose;
    Colour colour = builder->paint.colour;
    for (int eighth = 0; eighth < 8; eighth++) {
        int quarter = eighth % 4;
        int half = eighth / 4;
        Quat turn = quat_mul(quat_from_axis_angle(VEC3_RIGHT, PI * (float)half),
                             quat_from_axis_angle(VEC3_UP, PI / 2 * (float)quarter));
        builder->pose = transform_compose(pose, (Transform){VEC3_ZERO, turn});
        builder->paint.colour = colour_scale(colour, quarter % 2 == 0 ? 1 : 1 - contrast);
        add_capsule_eighth(builder, radius, length, max_int(detail, 1));
    }
    builder->pose = pose;
    builder->paint.colour = colour;
}

#include "collide/shapes/mesh.h"

// A direction within this many radians of a plane lies in it.
static const float LEVEL_ANGLE = 2e-5F;

static Vec3 triangle_support(const Collider *collider, Vec3 direction) {
    const Triangle *triangle = (const Triangle *)collider;
    return triangle->corners[farthest_point(triangle->corners, 3, direction)];
}

static Polytope triangle_core(const Collider *collider) {
    static const PolytopeFace faces[] = {{0, 3}, {3, 3}};
    static const uint8_t loops[] = {0, 1, 2, 0, 2, 1};
    static const PolytopeEdge edges[] = {{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}};
    const Triangle *triangle = (const Triangle *)collider;
    return (Polytope){.corner_count = 3,
                      .face_count = COUNT_OF(faces),
                      .edge_count = COUNT_OF(edges),
                      .corners = triangle->corners,
                      .planes = triangle->planes,
                      .faces = faces,
                      .loops = loops,
                      .edges = edges};
}

// Mass and rays are asked of the whole mesh, never of a piece.
static const ColliderClass TRIANGLE_CLASS = {
    .size = sizeof(Triangle),
    .bounds = shape_core_bounds,
    .support = triangle_support,
    .draw = shape_core_draw,
    .core = triangle_core,
};

Triangle triangle_make(const Mesh *mesh, const MeshTriangle *source) {
    Vec3 second = vec3_sub(source->corners[1], source->corners[0]);
    Vec3 third = vec3_sub(source->corners[2], source->corners[0]);
    float reach = sqrtf(max_float(vec3_length_squared(second), vec3_length_squared(third)));
    return (Triangle){
        .base = {.type = &TRIANGLE_CLASS, .kind = COLLIDER_MESH, .outer_radius = reach},
        .corners = {VEC3_ZERO, second, third},
        .planes = {{source->normal, 0}, {vec3_negate(source->normal), 0}},
        .mesh = mesh,
        .source = source};
}

static bool rises(Vec3 from, Vec3 to, Vec3 up) {
    Vec3 step = vec3_sub(to, from);
    return vec3_dot(step, up) > LEVEL_ANGLE * vec3_length(step);
}

static bool has_vertex(const MeshTriangle *triangle, int vertex) {
    const int *vertices = triangle->vertices;
    return vertices[0] == vertex || vertices[1] == vertex || vertices[2] == vertex;
}

// Whether `other` shares all of own's corners that are level with `top`, and rises above them.
static bool shelters(const MeshTriangle *other, const MeshTriangle *own, Vec3 top, Vec3 normal) {
    bool rises_above = false;
    for (int i = 0; i < 3; i++) {
        if (!rises(own->corners[i], top, normal) && !has_vertex(other, own->vertices[i])) {
            return false;
        }
        rises_above = rises_above || rises(top, other->corners[i], normal);
    }
    return rises_above;
}

bool triangle_is_sheltered(const Triangle *triangle, Vec3 normal) {
    const Mesh *mesh = triangle->mesh;
    const MeshTriangle *own = triangle->source;
    int top = farthest_point(triangle->corners, 3, normal);
    int vertex = own->vertices[top];
    for (int i = mesh->fan_starts[vertex]; i < mesh->fan_starts[vertex + 1]; i++) {
        if (shelters(&mesh->triangles.items[mesh->fans[i]], own, own->corners[top], normal)) {
            return true;
        }
    }
    return false;
}

#include "collide/geometry.h"
#include "collide/quickhull.h"
#include "collide/shapes.h"

// A triangle that is thinner than this share of its length has no normal worth trusting.
static const float THINNEST_TRIANGLE = 1e-6F;

// A ray may pass outside a triangle by this share of its width, lest it slip through at a vertex.
static const float EDGE_ALLOWANCE = 1e-5F;

typedef struct MeshCast {
    const Mesh *mesh;
    RayHit *hit;
    bool found;
} MeshCast;

typedef struct MeshVisit {
    const Mesh *mesh;
    PieceVisitor *visit;
    void *context;
} MeshVisit;

static Aabb mesh_bounds(const Collider *collider, Quat rotation) {
    return aabb_rotate(((const Mesh *)collider)->tree.bounds, rotation);
}

static ColliderMass mesh_mass(const Collider *collider) {
    (void)collider;
    return (ColliderMass){0};
}

// A line passes through a triangle if it goes the same way round all three edges. Two triangles
// work out the same product for the edge that they share, so no ray passes between them.
static bool line_crosses(const MeshTriangle *triangle, Ray ray) {
    Vec3 a = vec3_sub(triangle->corners[0], ray.origin);
    Vec3 b = vec3_sub(triangle->corners[1], ray.origin);
    Vec3 c = vec3_sub(triangle->corners[2], ray.origin);
    float ab = vec3_dot(ray.direction, vec3_cross(a, b));
    float bc = vec3_dot(ray.direction, vec3_cross(b, c));
    float ca = vec3_dot(ray.direction, vec3_cross(c, a));
    float allowance = EDGE_ALLOWANCE * fabsf(ab + bc + ca);
    return min_float(ab, min_float(bc, ca)) >= -allowance ||
           max_float(ab, max_float(bc, ca)) <= allowance;
}

static void cast_at_triangle(void *context, int item, Ray *ray) {
    MeshCast *cast = context;
    const MeshTriangle *triangle = &cast->mesh->triangles.items[item];
    float climb = vec3_dot(triangle->normal, ray->direction);
    if (climb == 0 || !line_crosses(triangle, *ray)) {
        return;
    }
    float distance =
        vec3_dot(triangle->normal, vec3_sub(triangle->corners[0], ray->origin)) / climb;
    if (distance >= 0 && distance <= ray->length) {
        ray->length = cast->hit->distance = distance;
        cast->hit->normal = vec3_scale(triangle->normal, -sign_of(climb));
        cast->hit->part = triangle->index;
        cast->found = true;
    }
}

static bool mesh_cast_ray(const Collider *collider, Ray ray, RayHit *hit) {
    MeshCast cast = {(const Mesh *)collider, hit, false};
    bvh_visit_ray(&cast.mesh->tree, &ray, cast_at_triangle, &cast);
    return cast.found;
}

static Vec3 mesh_support(const Collider *collider, Vec3 direction) {
    const Mesh *mesh = (const Mesh *)collider;
    Vec3 best = mesh->triangles.items[0].corners[0];
    for (int i = 0; i < mesh->triangles.count; i++) {
        const Vec3 *corners = mesh->triangles.items[i].corners;
        Vec3 corner = corners[farthest_point(corners, 3, direction)];
        best = vec3_dot(corner, direction) > vec3_dot(best, direction) ? corner : best;
    }
    return best;
}

static void mesh_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    const Mesh *mesh = (const Mesh *)collider;
    for (int i = 0; i < mesh->triangles.count; i++) {
        const Vec3 *corners = mesh->triangles.items[i].corners;
        for (int side = 0; side < 3; side++) {
            debug_line(lines, transform_to_world(pose, corners[side]),
                       transform_to_world(pose, corners[(side + 1) % 3]), colour);
        }
    }
}

static void visit_triangle(void *context, int item) {
    const MeshVisit *visit = context;
    const MeshTriangle *source = &visit->mesh->triangles.items[item];
    Triangle triangle = triangle_make(visit->mesh, source);
    Piece piece = {&triangle.base, {source->corners[0], QUAT_IDENTITY}, source->index};
    visit->visit(visit->context, &piece);
}

static void mesh_visit_pieces(const Collider *collider, Aabb region, PieceVisitor *visit,
                              void *context) {
    MeshVisit mesh_visit = {(const Mesh *)collider, visit, context};
    bvh_visit_region(&mesh_visit.mesh->tree, region, visit_triangle, &mesh_visit);
}

static void mesh_release(Collider *collider) {
    Mesh *mesh = (Mesh *)collider;
    ARRAY_FREE(&mesh->triangles);
    bvh_free(&mesh->tree);
    free(mesh->fan_starts);
    free(mesh->fans);
}

static const ColliderClass MESH_CLASS = {
    .size = sizeof(Mesh),
    .bounds = mesh_bounds,
    .mass = mesh_mass,
    .cast_ray = mesh_cast_ray,
    .support = mesh_support,
    .draw = mesh_draw,
    .visit_pieces = mesh_visit_pieces,
    .release = mesh_release,
};

static ColliderStatus check_mesh(const Vec3 *vertices, int vertex_count, const int *indices,
                                 int triangle_count) {
    if (vertices == NULL || indices == NULL || triangle_count <= 0) {
        return COLLIDER_EMPTY;
    }
    if (triangle_count > MAX_ELEMENTS) {
        return COLLIDER_TOO_MANY;
    }
    for (int i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] < 0 || indices[i] >= vertex_count) {
            return COLLIDER_BAD_INDEX;
        }
    }
    return shape_check_points(vertices, vertex_count);
}

// False if the triangle has no area.
static bool set_normal(MeshTriangle *triangle) {
    Vec3 first = vec3_sub(triangle->corners[1], triangle->corners[0]);
    Vec3 second = vec3_sub(triangle->corners[2], triangle->corners[0]);
    Vec3 across = vec3_cross(first, second);
    float length_squared = max_float(vec3_length_squared(first), vec3_length_squared(second));
    triangle->normal = vec3_unit(across);
    return vec3_length(across) > max_float(THINNEST_TRIANGLE * length_squared, SHORTEST_DIRECTION);
}

static void add_triangles(Mesh *mesh, const Vec3 *vertices, const int *welded, const int *indices,
                          int triangle_count) {
    ARRAY_RESERVE(&mesh->triangles, triangle_count);
    for (int i = 0; i < triangle_count; i++) {
        MeshTriangle triangle = {.index = i};
        for (int corner = 0; corner < 3; corner++) {
            triangle.vertices[corner] = welded[indices[3 * i + corner]];
            triangle.corners[corner] = vertices[triangle.vertices[corner]];
        }
        if (set_normal(&triangle)) {
            ARRAY_PUSH(&mesh->triangles, triangle);
        }
    }
}

// A counting sort of the triangles' corners by vertex.
static void build_fans(Mesh *mesh, int vertex_count) {
    const MeshTriangle *triangles = mesh->triangles.items;
    int corner_count = 3 * mesh->triangles.count;
    mesh->fan_starts = NEW(int, vertex_count + 1);
    mesh->fans = NEW(int, corner_count);
    for (int i = 0; i < corner_count; i++) {
        mesh->fan_starts[triangles[i / 3].vertices[i % 3]]++;
    }
    for (int vertex = 1; vertex <= vertex_count; vertex++) {
        mesh->fan_starts[vertex] += mesh->fan_starts[vertex - 1];
    }
    for (int i = 0; i < corner_count; i++) {
        mesh->fans[--mesh->fan_starts[triangles[i / 3].vertices[i % 3]]] = i / 3;
    }
}

static void build_tree(Mesh *mesh) {
    Aabb *boxes = NEW(Aabb, mesh->triangles.count);
    for (int i = 0; i < mesh->triangles.count; i++) {
        const Vec3 *corners = mesh->triangles.items[i].corners;
        boxes[i] =
            aabb_include(aabb_include((Aabb){corners[0], corners[0]}, corners[1]), corners[2]);
    }
    mesh->tree = bvh_build(boxes, mesh->triangles.count);
    free(boxes);
    mesh->base.centre = aabb_centre(mesh->tree.bounds);
    mesh->base.outer_radius = vec3_length(aabb_size(mesh->tree.bounds)) / 2;
}

Collider *collider_create_mesh(const Vec3 *vertices, int vertex_count, const int *indices,
                               int triangle_count, ColliderStatus *status) {
    if (!shape_report(check_mesh(vertices, vertex_count, indices, triangle_count), status)) {
        return NULL;
    }
    Mesh *mesh = NEW(Mesh, 1);
    mesh->base = (Collider){.type = &MESH_CLASS, .kind = COLLIDER_MESH};
    int *welded = weld_points(vertices, vertex_count, SMALLEST_SIZE);
    add_triangles(mesh, vertices, welded, indices, triangle_count);
    free(welded);
    if (!shape_report(mesh->triangles.count > 0 ? COLLIDER_OK : COLLIDER_EMPTY, status)) {
        collider_destroy(&mesh->base);
        return NULL;
    }
    build_fans(mesh, vertex_count);
    build_tree(mesh);
    return &mesh->base;
}

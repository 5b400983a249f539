// The static triangle mesh: welded triangles in a BVH, which it hands out one at a time.
#include "collide/bvh.h"
#include "collide/shapes.h"

struct MeshTriangle {
    Vec3 corners[3];
    Vec3 normal;
    int vertices[3]; // Triangles that meet at a corner share its number.
    int index;       // As the caller counted it.
};

struct MeshCollider {
    Collider base;
    ARRAY(MeshTriangle) triangles;
    Bvh tree;
    // The triangles round vertex v are fans[fan_starts[v]] up to fans[fan_starts[v + 1]].
    int *fan_starts, *fans;
};

// ---- One triangle, and its internal edges

// A direction within this many radians of a plane lies in it.
#define LEVEL_ANGLE 2e-5F

static Polytope triangle_core(const Collider *collider) {
    static const PolytopeFace FACES[] = {{0, 3}, {3, 3}};
    static const uint8_t LOOPS[] = {0, 1, 2, 0, 2, 1};
    static const PolytopeEdge EDGES[] = {{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}};
    const TriangleCollider *triangle = (const TriangleCollider *)collider;
    return (Polytope){.corner_count = 3,
                      .face_count = COUNT_OF(FACES),
                      .edge_count = COUNT_OF(EDGES),
                      .corners = triangle->corners,
                      .planes = triangle->planes,
                      .faces = FACES,
                      .loops = LOOPS,
                      .edges = EDGES};
}

// Mass and rays are asked of the whole mesh, never of a piece.
static const ColliderClass TRIANGLE_CLASS = {
    .size = sizeof(TriangleCollider),
    .bounds = shape_core_bounds,
    .support = shape_core_support,
    .draw = shape_core_draw,
    .core = triangle_core,
};

static TriangleCollider triangle_make(const MeshCollider *mesh, const MeshTriangle *source) {
    Vec3 second = vec3_sub(source->corners[1], source->corners[0]);
    Vec3 third = vec3_sub(source->corners[2], source->corners[0]);
    float radius = sqrtf(max_float(vec3_length_squared(second), vec3_length_squared(third)));
    return (TriangleCollider){
        .base = {.type = &TRIANGLE_CLASS, .kind = COLLIDER_MESH, .outer_radius = radius},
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
static bool covers(const MeshTriangle *other, const MeshTriangle *own, Vec3 top, Vec3 normal) {
    bool rises_above = false;
    for (int i = 0; i < 3; i++) {
        if (!rises(own->corners[i], top, normal) && !has_vertex(other, own->vertices[i])) {
            return false;
        }
        rises_above = rises_above || rises(top, other->corners[i], normal);
    }
    return rises_above;
}

bool triangle_edge_is_internal(const TriangleCollider *triangle, Vec3 normal) {
    const MeshCollider *mesh = triangle->mesh;
    const MeshTriangle *own = triangle->source;
    int top = farthest_point(triangle->corners, 3, normal);
    int vertex = own->vertices[top];
    for (int i = mesh->fan_starts[vertex]; i < mesh->fan_starts[vertex + 1]; i++) {
        if (covers(&mesh->triangles.items[mesh->fans[i]], own, own->corners[top], normal)) {
            return true;
        }
    }
    return false;
}

// ---- The mesh's class

// A ray may pass outside a triangle by this fraction of its width, so none slips through a vertex.
#define EDGE_ALLOWANCE 1e-5F

static Aabb mesh_bounds(const Collider *collider, Quat rotation) {
    return aabb_rotate(((const MeshCollider *)collider)->tree.bounds, rotation);
}

static ColliderMass mesh_mass(const Collider *collider) {
    (void)collider;
    return (ColliderMass){0};
}

// The scalar triple product test (Ericson, "Real-Time Collision Detection", 2005, chapter 5).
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
    PieceCast *cast = context;
    const MeshCollider *mesh = (const MeshCollider *)cast->whole;
    const MeshTriangle *triangle = &mesh->triangles.items[item];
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
    PieceCast cast = {collider, hit, false};
    bvh_visit_ray(&((const MeshCollider *)collider)->tree, &ray, cast_at_triangle, &cast);
    return cast.found;
}

static Vec3 mesh_support(const Collider *collider, Vec3 direction) {
    const MeshCollider *mesh = (const MeshCollider *)collider;
    Vec3 best = mesh->triangles.items[0].corners[0];
    for (int i = 0; i < mesh->triangles.count; i++) {
        const Vec3 *corners = mesh->triangles.items[i].corners;
        Vec3 corner = corners[farthest_point(corners, 3, direction)];
        best = vec3_dot(corner, direction) > vec3_dot(best, direction) ? corner : best;
    }
    return best;
}

static void mesh_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    const MeshCollider *mesh = (const MeshCollider *)collider;
    for (int i = 0; i < mesh->triangles.count; i++) {
        const Vec3 *corners = mesh->triangles.items[i].corners;
        for (int side = 0; side < 3; side++) {
            debug_line(lines, transform_to_world(pose, corners[side]),
                       transform_to_world(pose, corners[(side + 1) % 3]), colour);
        }
    }
}

static void visit_triangle(void *context, int item) {
    const PieceVisit *visit = context;
    const MeshCollider *mesh = (const MeshCollider *)visit->whole;
    const MeshTriangle *source = &mesh->triangles.items[item];
    TriangleCollider triangle = triangle_make(mesh, source);
    Piece piece = {&triangle.base, {source->corners[0], QUAT_IDENTITY}, source->index};
    visit->visit(visit->context, &piece);
}

static void mesh_visit_pieces(const Collider *collider, Aabb region, PieceVisitor *visit,
                              void *context) {
    bvh_visit_region(&((const MeshCollider *)collider)->tree, region, visit_triangle,
                     &(PieceVisit){collider, visit, context});
}

static void mesh_release(Collider *collider) {
    MeshCollider *mesh = (MeshCollider *)collider;
    ARRAY_FREE(&mesh->triangles);
    bvh_free(&mesh->tree);
    free(mesh->fan_starts);
    free(mesh->fans);
}

static const ColliderClass MESH_CLASS = {
    .size = sizeof(MeshCollider),
    .bounds = mesh_bounds,
    .mass = mesh_mass,
    .cast_ray = mesh_cast_ray,
    .support = mesh_support,
    .draw = mesh_draw,
    .visit_pieces = mesh_visit_pieces,
    .release = mesh_release,
};

// ---- Vertex welding

// Cells are this many tolerances wide, so that most points need look in only one.
enum { CELL_TOLERANCES = 16, NONE = -1 };

// A hash table of the points kept so far, by cell, with open addressing.
typedef struct Welder {
    const Vec3 *points;
    double cell_size; // m
    int *slots;
    uint64_t slot_count;
} Welder;

// The origin is a cell's centre, so that round coordinates do not lie on borders.
static int64_t cell_of(const Welder *welder, float coordinate) {
    return llround((double)coordinate / welder->cell_size);
}

static uint64_t first_slot(const Welder *welder, int64_t x, int64_t y, int64_t z) {
    const uint64_t stir = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    uint64_t hash = (((uint64_t)x * stir + (uint64_t)y) * stir + (uint64_t)z) * stir;
    return (hash >> 32) % welder->slot_count;
}

// The slot, from `slot` on, of a point in the region; or else the first empty one.
static uint64_t probe(const Welder *welder, uint64_t slot, Aabb region) {
    while (welder->slots[slot] != NONE &&
           !aabb_contains(region, welder->points[welder->slots[slot]])) {
        slot = (slot + 1) % welder->slot_count;
    }
    return slot;
}

static int find_in(const Welder *welder, Aabb region) {
    for (int64_t x = cell_of(welder, region.min.x); x <= cell_of(welder, region.max.x); x++) {
        for (int64_t y = cell_of(welder, region.min.y); y <= cell_of(welder, region.max.y); y++) {
            for (int64_t z = cell_of(welder, region.min.z); z <= cell_of(welder, region.max.z);
                 z++) {
                int found = welder->slots[probe(welder, first_slot(welder, x, y, z), region)];
                if (found != NONE) {
                    return found;
                }
            }
        }
    }
    return NONE;
}

static void keep(Welder *welder, int index) {
    Vec3 point = welder->points[index];
    uint64_t slot = first_slot(welder, cell_of(welder, point.x), cell_of(welder, point.y),
                               cell_of(welder, point.z));
    welder->slots[probe(welder, slot, AABB_EMPTY)] = index;
}

// For each point, the index of the first that lies within `tolerance` of it on every axis, which
// may be its own. Release the result with free().
static int *weld_points(const Vec3 *points, int count, float tolerance) {
    int slot_count = 2 * count + 1;
    Welder welder = {points, CELL_TOLERANCES * (double)tolerance, NEW(int, slot_count),
                     (uint64_t)slot_count};
    for (int i = 0; i < slot_count; i++) {
        welder.slots[i] = NONE;
    }
    int *firsts = NEW(int, count);
    for (int i = 0; i < count; i++) {
        firsts[i] = find_in(&welder, aabb_grow((Aabb){points[i], points[i]}, tolerance));
        if (firsts[i] == NONE) {
            firsts[i] = i;
            keep(&welder, i);
        }
    }
    free(welder.slots);
    return firsts;
}

// ---- Construction

// A triangle that is thinner than this fraction of its length has no normal worth trusting.
#define MIN_TRIANGLE_ASPECT 1e-6F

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
    return vec3_length(across) >
           max_float(MIN_TRIANGLE_ASPECT * length_squared, SHORTEST_DIRECTION);
}

static void add_triangles(MeshCollider *mesh, const Vec3 *vertices, const int *welded,
                          const int *indices, int triangle_count) {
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
static void build_fans(MeshCollider *mesh, int vertex_count) {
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

static void build_tree(MeshCollider *mesh) {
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
    MeshCollider *mesh = NEW(MeshCollider, 1);
    mesh->base = (Collider){.type = &MESH_CLASS, .kind = COLLIDER_MESH};
    int *welded = weld_points(vertices, vertex_count, MIN_COLLIDER_SIZE);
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

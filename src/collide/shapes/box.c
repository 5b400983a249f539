#include "collide/geometry/basis.h"
#include "collide/shapes/shapes.h"

// Bits 0, 1 and 2 of a corner's index are set where its x, y and z are positive. Faces and edges
// are in the order that box_face and box_edge count them.
enum { RIGHT, LEFT, TOP, BOTTOM, BACK, FRONT };
static const PolytopeFace FACES[] = {{0, 4}, {4, 4}, {8, 4}, {12, 4}, {16, 4}, {20, 4}};
static const uint8_t LOOPS[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
static const PolytopeEdge EDGES[] = {
    {0, 1, BOTTOM, FRONT}, {2, 3, FRONT, TOP},    {4, 5, BACK, BOTTOM}, {6, 7, TOP, BACK},
    {0, 2, FRONT, LEFT},   {4, 6, LEFT, BACK},    {1, 3, RIGHT, FRONT}, {5, 7, BACK, RIGHT},
    {0, 4, LEFT, BOTTOM},  {1, 5, BOTTOM, RIGHT}, {2, 6, TOP, LEFT},    {3, 7, RIGHT, TOP},
};

static Aabb box_bounds(const Collider *box, Quat rotation) {
    Basis basis = basis_from_quat(rotation);
    return aabb_around(VEC3_ZERO, basis_reach(&basis, box_half_size(box)));
}

// Ix = m (h^2 + d^2) / 12, and likewise about y and z.
static ColliderMass box_mass(const Collider *box) {
    Vec3 size = vec3_scale(box_half_size(box), 2);
    Vec3 squares = vec3_mul(size, size);
    Vec3 moments = {(squares.y + squares.z) / 12, (squares.z + squares.x) / 12,
                    (squares.x + squares.y) / 12};
    return shape_principal_mass(size.x * size.y * size.z, moments);
}

static bool box_cast_ray(const Collider *collider, Ray ray, RayHit *hit) {
    const Box *box = (const Box *)collider;
    return ray_hits_planes(ray, box->planes, COUNT_OF(box->planes), hit);
}

static Vec3 box_support(const Collider *box, Vec3 direction) {
    Vec3 half = box_half_size(box);
    return (Vec3){copysignf(half.x, direction.x), copysignf(half.y, direction.y),
                  copysignf(half.z, direction.z)};
}

static Polytope box_core(const Collider *collider) {
    const Box *box = (const Box *)collider;
    return (Polytope){.corner_count = COUNT_OF(box->corners),
                      .face_count = COUNT_OF(FACES),
                      .edge_count = COUNT_OF(EDGES),
                      .corners = box->corners,
                      .planes = box->planes,
                      .faces = FACES,
                      .loops = LOOPS,
                      .edges = EDGES};
}

static const ColliderClass BOX_CLASS = {
    .size = sizeof(Box),
    .bounds = box_bounds,
    .mass = box_mass,
    .cast_ray = box_cast_ray,
    .support = box_support,
    .draw = shape_core_draw,
    .core = box_core,
};

Collider *collider_create_box(Vec3 size, ColliderStatus *status) {
    for (int axis = 0; axis < 3; axis++) {
        if (!shape_report(shape_check_size(vec3_component(size, axis)), status)) {
            return NULL;
        }
    }
    Vec3 half = vec3_scale(size, 0.5F);
    Box box = {.base = {.type = &BOX_CLASS,
                        .kind = COLLIDER_BOX,
                        .inner_radius = min_float(half.x, min_float(half.y, half.z)),
                        .outer_radius = vec3_length(half)},
               .half_size = half,
               .planes = {[RIGHT] = {{1, 0, 0}, half.x},
                          [LEFT] = {{-1, 0, 0}, half.x},
                          [TOP] = {{0, 1, 0}, half.y},
                          [BOTTOM] = {{0, -1, 0}, half.y},
                          [BACK] = {{0, 0, 1}, half.z},
                          [FRONT] = {{0, 0, -1}, half.z}}};
    for (int i = 0; i < COUNT_OF(box.corners); i++) {
        box.corners[i] =
            (Vec3){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    }
    return shape_clone(&box.base);
}

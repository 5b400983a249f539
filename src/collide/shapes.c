// The primitive colliders: sphere, box, capsule and cylinder.
#include "collide/shapes.h"

// ---- For every class

// Cyrus-Beck clipping. The ray is inside from the last plane that it enters until the first that
// it leaves. It crosses a plane at t = -height / (normal . direction), and enters where that dot
// product is negative.
bool ray_hits_planes(Ray ray, const Plane *planes, int count, RayHit *hit) {
    float enter = -INFINITY, leave = ray.length;
    Vec3 normal = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        float height = plane_height(planes[i], ray.origin);
        float climb = vec3_dot(planes[i].normal, ray.direction);
        if (climb < 0 && -height / climb > enter) {
            enter = -height / climb;
            normal = planes[i].normal;
        } else if (climb > 0) {
            leave = min_float(leave, -height / climb);
        } else if (climb == 0 && height > 0) {
            return false;
        }
    }
    if (enter < 0 || enter > leave) {
        return false;
    }
    hit->distance = enter;
    hit->normal = normal;
    return true;
}

ColliderStatus shape_check_size(float size) {
    if (!isfinite(size)) {
        return COLLIDER_NOT_FINITE;
    }
    if (size < MIN_COLLIDER_SIZE) {
        return COLLIDER_TOO_SMALL;
    }
    return size > MAX_COLLIDER_SIZE ? COLLIDER_TOO_LARGE : COLLIDER_OK;
}

ColliderStatus shape_check_points(const Vec3 *points, int count) {
    if (count > MAX_ELEMENTS) {
        return COLLIDER_TOO_MANY;
    }
    Aabb allowed = aabb_grow((Aabb){0}, MAX_COLLIDER_SIZE);
    for (int i = 0; i < count; i++) {
        if (!aabb_contains(allowed, points[i])) {
            return vec3_is_finite(points[i]) ? COLLIDER_TOO_LARGE : COLLIDER_NOT_FINITE;
        }
    }
    return COLLIDER_OK;
}

bool shape_report(ColliderStatus found, ColliderStatus *status) {
    if (status != NULL) {
        *status = found;
    }
    return found == COLLIDER_OK;
}

Collider *shape_clone(const Collider *shape) {
    return memcpy(memory_allocate(1, shape->type->size), shape, shape->type->size);
}

// The mass of a solid centred on the origin, whose principal axes are x, y and z.
static ColliderMass shape_principal_mass(float volume, Vec3 moments) {
    return (ColliderMass){.volume = volume,
                          .inertia = {{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}}};
}

void shape_add_point_inertia(Vec3 inertia[3], Vec3 r, float weight) {
    const Vec3 rows[3] = {{r.y * r.y + r.z * r.z, -r.x * r.y, -r.x * r.z},
                          {-r.x * r.y, r.x * r.x + r.z * r.z, -r.y * r.z},
                          {-r.x * r.z, -r.y * r.z, r.x * r.x + r.y * r.y}};
    for (int row = 0; row < 3; row++) {
        inertia[row] = vec3_add_scaled(inertia[row], rows[row], weight);
    }
}

Vec3 shape_core_support(const Collider *collider, Vec3 direction) {
    Polytope core = collider->type->core(collider);
    return core.corners[farthest_point(core.corners, core.corner_count, direction)];
}

Aabb shape_core_bounds(const Collider *collider, Quat rotation) {
    Polytope core = collider->type->core(collider);
    Basis basis = basis_from_quat(rotation);
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < core.corner_count; i++) {
        bounds = aabb_include(bounds, basis_rotate(&basis, core.corners[i]));
    }
    return aabb_grow(bounds, collider->convex_radius);
}

void shape_core_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    Polytope core = collider->type->core(collider);
    for (int i = 0; i < core.edge_count; i++) {
        debug_line(lines, transform_to_world(pose, core.corners[core.edges[i].from]),
                   transform_to_world(pose, core.corners[core.edges[i].to]), colour);
    }
}

// ---- Sphere

// The ray passes nearest the centre at t = -origin . direction, at a distance m. By Pythagoras it
// enters sqrt(r^2 - m^2) sooner. From far away this keeps more digits than the quadratic formula.
bool ray_hits_sphere(Ray ray, float radius, RayHit *hit) {
    float nearest = -vec3_dot(ray.origin, ray.direction);
    Vec3 miss = vec3_add_scaled(ray.origin, ray.direction, nearest);
    float half_chord_squared = square(radius) - vec3_length_squared(miss);
    if (half_chord_squared < 0) {
        return false;
    }
    float half_chord = sqrtf(half_chord_squared);
    float distance = nearest - half_chord;
    if (distance < 0 || distance > ray.length) {
        return false;
    }
    hit->distance = distance;
    hit->normal = vec3_unit(vec3_add_scaled(miss, ray.direction, -half_chord));
    return true;
}

static Aabb sphere_bounds(const Collider *sphere, Quat rotation) {
    (void)rotation;
    return aabb_grow((Aabb){0}, sphere_radius(sphere));
}

// V = 4/3 pi r^3, I = 2/5 m r^2
static ColliderMass sphere_mass(const Collider *sphere) {
    float radius = sphere_radius(sphere);
    float moment = 2 * square(radius) / 5;
    return shape_principal_mass(4 * PI * square(radius) * radius / 3,
                                (Vec3){moment, moment, moment});
}

static bool sphere_cast_ray(const Collider *sphere, Ray ray, RayHit *hit) {
    return ray_hits_sphere(ray, sphere_radius(sphere), hit);
}

static void sphere_draw(const Collider *sphere, Transform pose, Colour colour, DebugLines *lines) {
    debug_sphere(lines, pose, sphere_radius(sphere), colour);
}

static Polytope sphere_core(const Collider *sphere) {
    return (Polytope){.corner_count = 1, .corners = &sphere->centre};
}

static const ColliderClass SPHERE_CLASS = {
    .size = sizeof(SphereCollider),
    .bounds = sphere_bounds,
    .mass = sphere_mass,
    .cast_ray = sphere_cast_ray,
    .support = shape_core_support,
    .draw = sphere_draw,
    .core = sphere_core,
};

SphereCollider sphere_make(float radius) {
    return (SphereCollider){{.type = &SPHERE_CLASS,
                             .kind = COLLIDER_SPHERE,
                             .inner_radius = radius,
                             .outer_radius = radius,
                             .convex_radius = radius}};
}

Collider *collider_create_sphere(float radius, ColliderStatus *status) {
    SphereCollider sphere = sphere_make(radius);
    return shape_report(shape_check_size(radius), status) ? shape_clone(&sphere.base) : NULL;
}

// ---- Box

// Bits 0, 1 and 2 of a corner's index are set where its x, y and z are positive. Faces and edges
// are in the order that box_face and box_edge count them.
enum { RIGHT, LEFT, TOP, BOTTOM, BACK, FRONT };
static const PolytopeFace BOX_FACES[] = {{0, 4}, {4, 4}, {8, 4}, {12, 4}, {16, 4}, {20, 4}};
static const uint8_t BOX_LOOPS[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                    0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
static const PolytopeEdge BOX_EDGES[] = {
    {0, 1, BOTTOM, FRONT}, {2, 3, FRONT, TOP},    {4, 5, BACK, BOTTOM}, {6, 7, TOP, BACK},
    {0, 2, FRONT, LEFT},   {4, 6, LEFT, BACK},    {1, 3, RIGHT, FRONT}, {5, 7, BACK, RIGHT},
    {0, 4, LEFT, BOTTOM},  {1, 5, BOTTOM, RIGHT}, {2, 6, TOP, LEFT},    {3, 7, RIGHT, TOP},
};

static Aabb box_bounds(const Collider *box, Quat rotation) {
    Basis basis = basis_from_quat(rotation);
    return aabb_around(VEC3_ZERO, basis_half_extents(&basis, box_half_size(box)));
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
    const BoxCollider *box = (const BoxCollider *)collider;
    return ray_hits_planes(ray, box->planes, COUNT_OF(box->planes), hit);
}

static Vec3 box_support(const Collider *box, Vec3 direction) {
    Vec3 half = box_half_size(box);
    return (Vec3){copysignf(half.x, direction.x), copysignf(half.y, direction.y),
                  copysignf(half.z, direction.z)};
}

static Polytope box_core(const Collider *collider) {
    const BoxCollider *box = (const BoxCollider *)collider;
    return (Polytope){.corner_count = COUNT_OF(box->corners),
                      .face_count = COUNT_OF(BOX_FACES),
                      .edge_count = COUNT_OF(BOX_EDGES),
                      .corners = box->corners,
                      .planes = box->planes,
                      .faces = BOX_FACES,
                      .loops = BOX_LOOPS,
                      .edges = BOX_EDGES};
}

static const ColliderClass BOX_CLASS = {
    .size = sizeof(BoxCollider),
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
    BoxCollider box = {.base = {.type = &BOX_CLASS,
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

// ---- Capsule

static const Vec3 *ends_of(const Collider *capsule) {
    return ((const CapsuleCollider *)capsule)->ends;
}

// A cylinder of length l, and two half balls whose centres of mass lie 3r/8 beyond its ends.
static ColliderMass capsule_mass(const Collider *capsule) {
    float r = capsule->convex_radius;
    float l = 2 * ends_of(capsule)[1].y;
    float tube = PI * r * r * l;
    float caps = 4 * PI * r * r * r / 3;
    float volume = tube + caps;
    float along = (tube * r * r / 2 + caps * 2 * r * r / 5) / volume;
    float across =
        (tube * (r * r / 4 + l * l / 12) + caps * (2 * r * r / 5 + l * l / 4 + 3 * l * r / 8)) /
        volume;
    return shape_principal_mass(volume, (Vec3){across, along, across});
}

// Seen from above, the endless tube round the capsule is a circle.
static bool ray_hits_tube(Ray ray, float radius, RayHit *hit) {
    Vec3 horizontal = {ray.direction.x, 0, ray.direction.z};
    float horizontal_length = vec3_length(horizontal);
    Ray from_above = {
        {ray.origin.x, 0, ray.origin.z}, vec3_unit(horizontal), ray.length * horizontal_length};
    if (horizontal_length <= SHORTEST_DIRECTION || !ray_hits_sphere(from_above, radius, hit)) {
        return false;
    }
    hit->distance /= horizontal_length;
    return true;
}

// A ray that enters the tube beyond an end, or starts there, can meet only that end's cap first.
static bool capsule_cast_ray(const Collider *capsule, Ray ray, RayHit *hit) {
    float half_length = ends_of(capsule)[1].y;
    float height = ray.origin.y;
    if (ray_hits_tube(ray, capsule->convex_radius, hit)) {
        height += ray.direction.y * hit->distance;
        if (fabsf(height) <= half_length) {
            return true;
        }
    }
    ray.origin.y -= clamp_float(height, -half_length, half_length);
    return ray_hits_sphere(ray, capsule->convex_radius, hit);
}

static Vec3 capsule_support(const Collider *capsule, Vec3 direction) {
    return ends_of(capsule)[direction.y > 0];
}

static void draw_tube(const Vec3 *ends, float radius, Transform pose, Colour colour,
                      DebugLines *lines) {
    const Vec3 sides[] = {{radius, 0, 0}, {-radius, 0, 0}, {0, 0, radius}, {0, 0, -radius}};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        debug_line(lines, transform_to_world(pose, vec3_add(ends[0], sides[i])),
                   transform_to_world(pose, vec3_add(ends[1], sides[i])), colour);
    }
}

static void capsule_draw(const Collider *capsule, Transform pose, Colour colour,
                         DebugLines *lines) {
    const Vec3 *ends = ends_of(capsule);
    float radius = capsule->convex_radius;
    for (int i = 0; i < 2; i++) {
        Transform cap = {transform_to_world(pose, ends[i]), pose.rotation};
        debug_sphere(lines, cap, radius, colour);
    }
    draw_tube(ends, radius, pose, colour, lines);
}

static const PolytopeEdge SEGMENT = {.from = 0, .to = 1};

static Polytope capsule_core(const Collider *capsule) {
    return (Polytope){
        .corner_count = 2, .edge_count = 1, .corners = ends_of(capsule), .edges = &SEGMENT};
}

static const ColliderClass CAPSULE_CLASS = {
    .size = sizeof(CapsuleCollider),
    .bounds = shape_core_bounds,
    .mass = capsule_mass,
    .cast_ray = capsule_cast_ray,
    .support = capsule_support,
    .draw = capsule_draw,
    .core = capsule_core,
};

Collider *collider_create_capsule(float radius, float length, ColliderStatus *status) {
    if (!shape_report(shape_check_size(radius), status) ||
        !shape_report(shape_check_size(length), status)) {
        return NULL;
    }
    CapsuleCollider capsule = {.base = {.type = &CAPSULE_CLASS,
                                        .kind = COLLIDER_CAPSULE,
                                        .inner_radius = radius,
                                        .outer_radius = radius + length / 2,
                                        .convex_radius = radius},
                               .ends = {{0, -length / 2, 0}, {0, length / 2, 0}}};
    return shape_clone(&capsule.base);
}

// ---- Cylinder

static const CylinderCollider *cylinder_of(const Collider *collider) {
    return (const CylinderCollider *)collider;
}

// A cap reaches r sin a along a direction that makes an angle a with the axis.
static Aabb cylinder_bounds(const Collider *collider, Quat rotation) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    Vec3 axis = basis_from_quat(rotation).axes[1], squares = vec3_mul(axis, axis);
    Vec3 sines = {sqrtf(squares.y + squares.z), sqrtf(squares.z + squares.x),
                  sqrtf(squares.x + squares.y)};
    return aabb_around(VEC3_ZERO, vec3_add_scaled(vec3_scale(sines, cylinder->radius),
                                                  vec3_abs(axis), cylinder->ends[1].y));
}

// With a bore of radius b, I = m (r^2 + b^2) / 2 about the axis, and I / 2 + m l^2 / 12 across it.
static ColliderMass cylinder_mass(const Collider *collider) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    float r = cylinder->radius, b = cylinder->bore_radius, l = 2 * cylinder->ends[1].y;
    float along = (r * r + b * b) / 2;
    float across = along / 2 + l * l / 12;
    return shape_principal_mass(PI * (r + b) * (r - b) * l, (Vec3){across, along, across});
}

// A ray enters by the tube, between the caps, or else by the cap that faces it.
static bool cylinder_cast_ray(const Collider *collider, Ray ray, RayHit *hit) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    float half_length = cylinder->ends[1].y, climb = ray.direction.y;
    if (ray_hits_tube(ray, cylinder->radius, hit) &&
        fabsf(ray.origin.y + climb * hit->distance) <= half_length) {
        return true;
    }
    hit->normal = (Vec3){0, -sign_of(climb), 0};
    hit->distance = climb != 0 ? (hit->normal.y * half_length - ray.origin.y) / climb : -1;
    Vec3 at = vec3_add_scaled(ray.origin, ray.direction, hit->distance);
    return hit->distance >= 0 && hit->distance <= ray.length &&
           square(at.x) + square(at.z) <= square(cylinder->radius);
}

static Vec3 cylinder_support(const Collider *collider, Vec3 direction) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    Vec3 radial = vec3_unit((Vec3){direction.x, 0, direction.z});
    return vec3_add_scaled(cylinder->ends[direction.y > 0], radial, cylinder->radius);
}

static void cylinder_draw(const Collider *collider, Transform pose, Colour colour,
                          DebugLines *lines) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    for (int i = 0; i < 2; i++) {
        debug_circle(lines, transform_to_world(pose, cylinder->ends[i]),
                     quat_rotate(pose.rotation, VEC3_UP), cylinder->radius, colour);
    }
    draw_tube(cylinder->ends, cylinder->radius, pose, colour, lines);
}

static Polytope cylinder_core(const Collider *collider) {
    const CylinderCollider *cylinder = cylinder_of(collider);
    return (Polytope){.corner_count = 2,
                      .edge_count = 1,
                      .corners = cylinder->ends,
                      .edges = &SEGMENT,
                      .disc_radius = cylinder->radius,
                      .disc_normal = VEC3_UP};
}

static const ColliderClass CYLINDER_CLASS = {
    .size = sizeof(CylinderCollider),
    .bounds = cylinder_bounds,
    .mass = cylinder_mass,
    .cast_ray = cylinder_cast_ray,
    .support = cylinder_support,
    .draw = cylinder_draw,
    .core = cylinder_core,
};

Collider *collider_create_hollow_cylinder(float radius, float bore_radius, float length,
                                          ColliderStatus *status) {
    float wall = bore_radius < 0 ? bore_radius : radius - bore_radius;
    if (!shape_report(shape_check_size(radius), status) ||
        !shape_report(shape_check_size(length), status) ||
        !shape_report(shape_check_size(wall), status)) {
        return NULL;
    }
    CylinderCollider cylinder = {
        .base = {.type = &CYLINDER_CLASS,
                 .kind = COLLIDER_CYLINDER,
                 .is_many_sided = true,
                 .inner_radius = min_float(radius, length / 2),
                 .outer_radius = vec3_length((Vec3){radius, length / 2, 0})},
        .ends = {{0, -length / 2, 0}, {0, length / 2, 0}},
        .radius = radius,
        .bore_radius = bore_radius};
    return shape_clone(&cylinder.base);
}

Collider *collider_create_cylinder(float radius, float length, ColliderStatus *status) {
    return collider_create_hollow_cylinder(radius, 0, length, status);
}

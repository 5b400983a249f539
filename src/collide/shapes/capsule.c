#include "collide/shapes/shapes.h"

static const Vec3 *ends_of(const Collider *capsule) {
    return ((const Capsule *)capsule)->ends;
}

// A cylinder of length l, and two half balls whose centres of mass lie 3r/8 beyond its ends.
static ColliderMass capsule_mass(const Collider *capsule) {
    float r = capsule->rounding;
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
    Vec3 level = {ray.direction.x, 0, ray.direction.z};
    float level_share = vec3_length(level);
    Ray from_above = {{ray.origin.x, 0, ray.origin.z}, vec3_unit(level), ray.length * level_share};
    if (level_share <= SHORTEST_DIRECTION || !ray_hits_sphere(from_above, radius, hit)) {
        return false;
    }
    hit->distance /= level_share;
    return true;
}

// A ray that enters the tube beyond an end, or starts there, can meet only that end's cap first.
static bool capsule_cast_ray(const Collider *capsule, Ray ray, RayHit *hit) {
    float half_length = ends_of(capsule)[1].y;
    float height = ray.origin.y;
    if (ray_hits_tube(ray, capsule->rounding, hit)) {
        height += ray.direction.y * hit->distance;
        if (fabsf(height) <= half_length) {
            return true;
        }
    }
    ray.origin.y -= clamp_float(height, -half_length, half_length);
    return ray_hits_sphere(ray, capsule->rounding, hit);
}

static Vec3 capsule_support(const Collider *capsule, Vec3 direction) {
    return ends_of(capsule)[direction.y > 0];
}

static void capsule_draw(const Collider *capsule, Transform pose, Colour colour,
                         DebugLines *lines) {
    const Vec3 *ends = ends_of(capsule);
    float radius = capsule->rounding;
    for (int i = 0; i < 2; i++) {
        Transform cap = {transform_to_world(pose, ends[i]), pose.rotation};
        debug_sphere(lines, cap, radius, colour);
    }
    const Vec3 sides[] = {{radius, 0, 0}, {-radius, 0, 0}, {0, 0, radius}, {0, 0, -radius}};
    for (int i = 0; i < COUNT_OF(sides); i++) {
        debug_line(lines, transform_to_world(pose, vec3_add(ends[0], sides[i])),
                   transform_to_world(pose, vec3_add(ends[1], sides[i])), colour);
    }
}

static Polytope capsule_core(const Collider *capsule) {
    static const PolytopeEdge spine = {.from = 0, .to = 1};
    return (Polytope){
        .corner_count = 2, .edge_count = 1, .corners = ends_of(capsule), .edges = &spine};
}

static const ColliderClass CAPSULE_CLASS = {
    .size = sizeof(Capsule),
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
    Capsule capsule = {.base = {.type = &CAPSULE_CLASS,
                                .kind = COLLIDER_CAPSULE,
                                .inner_radius = radius,
                                .outer_radius = radius + length / 2,
                                .rounding = radius},
                       .ends = {{0, -length / 2, 0}, {0, length / 2, 0}}};
    return shape_clone(&capsule.base);
}

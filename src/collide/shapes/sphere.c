#include "collide/shapes/shapes.h"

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

static Vec3 sphere_support(const Collider *sphere, Vec3 direction) {
    (void)direction;
    return sphere->centre;
}

static void sphere_draw(const Collider *sphere, Transform pose, Colour colour, DebugLines *lines) {
    debug_sphere(lines, pose, sphere_radius(sphere), colour);
}

static Polytope sphere_core(const Collider *sphere) {
    return (Polytope){.corner_count = 1, .corners = &sphere->centre};
}

static const ColliderClass SPHERE_CLASS = {
    .size = sizeof(Sphere),
    .bounds = sphere_bounds,
    .mass = sphere_mass,
    .cast_ray = sphere_cast_ray,
    .support = sphere_support,
    .draw = sphere_draw,
    .core = sphere_core,
};

Sphere sphere_make(float radius) {
    return (Sphere){{.type = &SPHERE_CLASS,
                     .kind = COLLIDER_SPHERE,
                     .inner_radius = radius,
                     .outer_radius = radius,
                     .rounding = radius}};
}

Collider *collider_create_sphere(float radius, ColliderStatus *status) {
    Sphere sphere = sphere_make(radius);
    return shape_report(shape_check_size(radius), status) ? shape_clone(&sphere.base) : NULL;
}

#include "collide/shapes/shapes.h"

#include "collide/geometry/basis.h"

// The ray is inside from the last plane that it enters until the first that it leaves. It crosses
// a plane at t = -height / (normal . direction), and enters where that dot product is negative.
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
    if (size < SMALLEST_SIZE) {
        return COLLIDER_TOO_SMALL;
    }
    return size > LARGEST_SIZE ? COLLIDER_TOO_LARGE : COLLIDER_OK;
}

ColliderStatus shape_check_points(const Vec3 *points, int count) {
    if (count > MOST_ELEMENTS) {
        return COLLIDER_TOO_MANY;
    }
    Aabb allowed = aabb_grow((Aabb){0}, LARGEST_SIZE);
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

ColliderMass shape_principal_mass(float volume, Vec3 moments) {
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

Aabb shape_core_bounds(const Collider *collider, Quat rotation) {
    Polytope core = collider->type->core(collider);
    Basis basis = basis_from_quat(rotation);
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < core.corner_count; i++) {
        bounds = aabb_include(bounds, basis_rotate(&basis, core.corners[i]));
    }
    return aabb_grow(bounds, collider->rounding);
}

void shape_core_draw(const Collider *collider, Transform pose, Colour colour, DebugLines *lines) {
    Polytope core = collider->type->core(collider);
    for (int i = 0; i < core.edge_count; i++) {
        debug_line(lines, transform_to_world(pose, core.corners[core.edges[i].from]),
                   transform_to_world(pose, core.corners[core.edges[i].to]), colour);
    }
}

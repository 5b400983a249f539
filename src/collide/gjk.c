// GJK: Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex
// Objects in Three-Dimensional Space", 1988.
//
// The Minkowski difference of two convex shapes, all the points b - a, is convex too, and its
// distance from the origin is the distance between them. GJK closes in on its nearest point with a
// simplex of at most four corners. It works in doubles, for a 10 cm ball may face a 20 km floor.
#include "collide/geometry.h"

enum { MAX_CORNERS = 4, MAX_ITERATIONS = 64 };

#define TOUCHING_DISTANCE 1e-6 // m
#define MIN_PROGRESS 1e-10     // As a fraction of the squared distance.

typedef struct Vec3d {
    double x, y, z;
} Vec3d;

typedef struct SupportPoint {
    Vec3d at; // b - a
    int index_a, index_b;
} SupportPoint;

typedef struct Simplex {
    int count;
    SupportPoint corners[MAX_CORNERS];
    double weights[MAX_CORNERS]; // Of each corner in `nearest`.
    Vec3d nearest;               // To the origin.
} Simplex;

static Vec3d widen(Vec3 v) {
    return (Vec3d){(double)v.x, (double)v.y, (double)v.z};
}

static Vec3 narrow(Vec3d v) {
    return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static Vec3d vec3d_add_scaled(Vec3d a, Vec3d b, double factor) {
    return (Vec3d){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static Vec3d vec3d_sub(Vec3d a, Vec3d b) {
    return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double vec3d_dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3d vec3d_cross(Vec3d a, Vec3d b) {
    return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double triple(Vec3d a, Vec3d b, Vec3d c) {
    return vec3d_dot(a, vec3d_cross(b, c));
}

// The barycentric coordinates of the origin's foot on the simplex's line, plane or space. Each is
// the length, area or volume that the foot makes with the other corners, not yet divided by the
// sum.
static void find_barycentric(Simplex *simplex) {
    double *weights = simplex->weights;
    Vec3d a = simplex->corners[0].at, b = simplex->corners[1].at;
    Vec3d c = simplex->corners[2].at, d = simplex->corners[3].at;
    if (simplex->count == 1) {
        weights[0] = 1;
    } else if (simplex->count == 2) {
        weights[0] = vec3d_dot(b, vec3d_sub(b, a));
        weights[1] = vec3d_dot(a, vec3d_sub(a, b));
    } else if (simplex->count == 3) {
        Vec3d normal = vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a));
        weights[0] = triple(normal, b, c);
        weights[1] = triple(normal, c, a);
        weights[2] = triple(normal, a, b);
    } else {
        double volume = triple(vec3d_sub(b, a), vec3d_sub(c, a), vec3d_sub(d, a));
        weights[0] = volume * triple(b, c, d);
        weights[1] = volume * triple(a, d, c);
        weights[2] = volume * triple(a, b, d);
        weights[3] = volume * triple(a, c, b);
    }
}

static Simplex without_corner(Simplex simplex, int dropped) {
    simplex.count--;
    for (int i = dropped; i < simplex.count; i++) {
        simplex.corners[i] = simplex.corners[i + 1];
    }
    return simplex;
}

static double distance_squared(const Simplex *simplex) {
    return vec3d_dot(simplex->nearest, simplex->nearest);
}

// Finds the nearest point, and keeps only the corners that it needs. Where the origin's foot falls
// outside, that point is on one of the sides that face it.
static void shrink_to_nearest(Simplex *simplex) {
    find_barycentric(simplex);
    Simplex whole = *simplex;
    double total = 0;
    bool inside = true;
    for (int i = 0; i < whole.count; i++) {
        total += whole.weights[i];
        if (whole.weights[i] <= 0) {
            Simplex side = without_corner(whole, i);
            shrink_to_nearest(&side);
            if (inside || distance_squared(&side) < distance_squared(simplex)) {
                *simplex = side;
            }
            inside = false;
        }
    }
    if (!inside) {
        return;
    }
    simplex->nearest = (Vec3d){0};
    for (int i = 0; i < whole.count; i++) {
        simplex->weights[i] /= total;
        simplex->nearest =
            vec3d_add_scaled(simplex->nearest, whole.corners[i].at, simplex->weights[i]);
    }
}

static int support_index(const Polytope *polytope, Vec3d direction, double sign) {
    int farthest = 0;
    double farthest_projection = -HUGE_VAL;
    for (int i = 0; i < polytope->corner_count; i++) {
        double projection = sign * vec3d_dot(widen(polytope->corners[i]), direction);
        if (projection > farthest_projection) {
            farthest = i;
            farthest_projection = projection;
        }
    }
    return farthest;
}

static SupportPoint support_point(const Polytope *a, int index_a, const Polytope *b, int index_b) {
    return (SupportPoint){vec3d_sub(widen(b->corners[index_b]), widen(a->corners[index_a])),
                          index_a, index_b};
}

// Takes in the corner that lies farthest toward the origin. False if that brings it no nearer.
static bool step_nearer(Simplex *simplex, const Polytope *a, const Polytope *b) {
    Vec3d nearest = simplex->nearest;
    SupportPoint next =
        support_point(a, support_index(a, nearest, 1), b, support_index(b, nearest, -1));
    double before = distance_squared(simplex);
    if (before - vec3d_dot(nearest, next.at) <= MIN_PROGRESS * before) {
        return false;
    }
    Simplex grown = *simplex;
    grown.corners[grown.count++] = next;
    shrink_to_nearest(&grown);
    if (!(distance_squared(&grown) < before)) {
        return false;
    }
    *simplex = grown;
    return true;
}

static bool reaches_origin(const Simplex *simplex) {
    return simplex->count == MAX_CORNERS ||
           distance_squared(simplex) < TOUCHING_DISTANCE * TOUCHING_DISTANCE;
}

bool gjk_gap(const Polytope *a, const Polytope *b, GjkGap *gap) {
    SupportPoint first = support_point(a, 0, b, 0);
    Simplex simplex = {.count = 1, .corners = {first}, .weights = {1}, .nearest = first.at};
    for (int step = 0; step < MAX_ITERATIONS && !reaches_origin(&simplex); step++) {
        if (!step_nearer(&simplex, a, b)) {
            break;
        }
    }
    if (reaches_origin(&simplex)) {
        return false;
    }
    Vec3d on_a = {0};
    for (int i = 0; i < simplex.count; i++) {
        Vec3d corner = widen(a->corners[simplex.corners[i].index_a]);
        on_a = vec3d_add_scaled(on_a, corner, simplex.weights[i]);
    }
    double distance = sqrt(distance_squared(&simplex));
    Vec3d normal = vec3d_add_scaled((Vec3d){0}, simplex.nearest, 1 / distance);
    *gap = (GjkGap){(float)distance, narrow(normal), narrow(on_a)};
    return true;
}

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

// The point of a simplex that is nearest to the origin.
typedef struct NearestPoint {
    Vec3d at;
    double
        weights[MAX_CORNERS]; // Its barycentric coordinates; 0 for a corner that it does not need.
} NearestPoint;

typedef struct Simplex {
    int count;
    Vec3d corners[MAX_CORNERS]; // Each is b - a,
    Vec3d on_a[MAX_CORNERS];    // for this point of A.
    NearestPoint nearest;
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

static double distance_squared(const NearestPoint *point) {
    return vec3d_dot(point->at, point->at);
}

// ---- The nearest point of a simplex
// A corner's weight is the length, area or volume that the origin's foot makes with the others.
// Where one is negative the foot lies outside, and the nearest point is on a side that faces it.
// Each function replaces `best` if it finds a nearer point.

static void try_segment(const Vec3d *corners, int i, int j, NearestPoint *best) {
    Vec3d along = vec3d_sub(corners[j], corners[i]);
    double past_i = -vec3d_dot(corners[i], along), short_of_j = vec3d_dot(corners[j], along);
    double t = short_of_j <= 0 ? 1 : past_i / (past_i + short_of_j);
    t = past_i <= 0 ? 0 : t;
    Vec3d at = vec3d_add_scaled(corners[i], along, t);
    if (vec3d_dot(at, at) < distance_squared(best)) {
        *best = (NearestPoint){at};
        best->weights[i] = 1 - t;
        best->weights[j] = t;
    }
}

static void try_triangle(const Vec3d *corners, int i, int j, int k, NearestPoint *best) {
    Vec3d a = corners[i], b = corners[j], c = corners[k];
    Vec3d normal = vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a));
    double of_a = triple(normal, b, c), of_b = triple(normal, c, a), of_c = triple(normal, a, b);
    if (of_a > 0 && of_b > 0 && of_c > 0) {
        double scale = 1 / (of_a + of_b + of_c);
        Vec3d at = vec3d_add_scaled((Vec3d){0}, normal, vec3d_dot(normal, a) * scale);
        if (vec3d_dot(at, at) < distance_squared(best)) {
            *best = (NearestPoint){at};
            best->weights[i] = of_a * scale;
            best->weights[j] = of_b * scale;
            best->weights[k] = of_c * scale;
        }
        return;
    }
    if (of_a <= 0) {
        try_segment(corners, j, k, best);
    }
    if (of_b <= 0) {
        try_segment(corners, k, i, best);
    }
    if (of_c <= 0) {
        try_segment(corners, i, j, best);
    }
}

static void try_tetrahedron(const Vec3d *corners, NearestPoint *best) {
    static const int FACES[MAX_CORNERS][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    Vec3d a = corners[0];
    double volume =
        triple(vec3d_sub(corners[1], a), vec3d_sub(corners[2], a), vec3d_sub(corners[3], a));
    bool inside = true;
    for (int i = 0; i < MAX_CORNERS; i++) {
        const int *face = FACES[i];
        if (volume * triple(corners[face[0]], corners[face[1]], corners[face[2]]) <= 0) {
            try_triangle(corners, face[0], face[1], face[2], best);
            inside = false;
        }
    }
    if (inside) {
        best->at = (Vec3d){0};
    }
}

// Finds the nearest point, and keeps only the corners that it needs. False if it is no nearer than
// the last; the newest corner is then left with no weight.
static bool shrink_to_nearest(Simplex *simplex) {
    NearestPoint *nearest = &simplex->nearest;
    double before = distance_squared(nearest);
    if (simplex->count == 2) {
        try_segment(simplex->corners, 0, 1, nearest);
    } else if (simplex->count == 3) {
        try_triangle(simplex->corners, 0, 1, 2, nearest);
    } else {
        try_tetrahedron(simplex->corners, nearest);
    }
    int kept = 0;
    for (int i = 0; i < simplex->count; i++) {
        double weight = nearest->weights[i];
        nearest->weights[i] = 0;
        nearest->weights[kept] = weight;
        simplex->corners[kept] = simplex->corners[i];
        simplex->on_a[kept] = simplex->on_a[i];
        kept += weight > 0;
    }
    simplex->count = kept;
    return distance_squared(nearest) < before;
}

// ---- The search

// A disc reaches farthest along the part of the direction that lies in its plane.
static Vec3d add_rim(const Polytope *cylinder, Vec3d centre, Vec3d direction) {
    Vec3d normal = widen(cylinder->disc_normal);
    Vec3d radial = vec3d_cross(vec3d_cross(normal, direction), normal);
    double length = sqrt(vec3d_dot(radial, radial));
    return length > 0 ? vec3d_add_scaled(centre, radial, (double)cylinder->disc_radius / length)
                      : centre;
}

static Vec3d support_point(const Polytope *polytope, Vec3d direction) {
    int farthest = 0;
    double farthest_projection = -HUGE_VAL;
    for (int i = 0; i < polytope->corner_count; i++) {
        double projection = vec3d_dot(widen(polytope->corners[i]), direction);
        farthest = projection > farthest_projection ? i : farthest;
        farthest_projection = projection > farthest_projection ? projection : farthest_projection;
    }
    Vec3d corner = widen(polytope->corners[farthest]);
    return polytope->disc_radius > 0 ? add_rim(polytope, corner, direction) : corner;
}

static Vec3d add_corner(Simplex *simplex, Vec3d on_a, Vec3d on_b) {
    simplex->on_a[simplex->count] = on_a;
    return simplex->corners[simplex->count++] = vec3d_sub(on_b, on_a);
}

// Takes in the corner of the difference that lies farthest against a direction.
static Vec3d add_support(Simplex *simplex, const Polytope *a, const Polytope *b, Vec3d direction) {
    return add_corner(simplex, support_point(a, direction),
                      support_point(b, vec3d_sub((Vec3d){0}, direction)));
}

static bool reaches_origin(const Simplex *simplex) {
    return distance_squared(&simplex->nearest) < TOUCHING_DISTANCE * TOUCHING_DISTANCE;
}

static void close_in(Simplex *simplex, const Polytope *a, const Polytope *b, Vec3 guess) {
    simplex->nearest = (NearestPoint){add_support(simplex, a, b, widen(guess)), {1}};
    for (int step = 0; step < MAX_ITERATIONS && !reaches_origin(simplex); step++) {
        double before = distance_squared(&simplex->nearest);
        Vec3d next = add_support(simplex, a, b, simplex->nearest.at);
        if (before - vec3d_dot(simplex->nearest.at, next) <= MIN_PROGRESS * before ||
            !shrink_to_nearest(simplex)) {
            return;
        }
    }
}

bool gjk_gap(const Polytope *a, const Polytope *b, Vec3 guess, GjkGap *gap) {
    Simplex simplex; // Too large to be worth zeroing.
    simplex.count = 0;
    if (a->corner_count == 1 && b->corner_count == 3) { // The whole difference is one simplex.
        for (int i = 0; i < b->corner_count; i++) {
            add_corner(&simplex, widen(a->corners[0]), widen(b->corners[i]));
        }
        simplex.nearest = (NearestPoint){simplex.corners[0], {1}};
        try_triangle(simplex.corners, 0, 1, 2, &simplex.nearest);
    } else {
        close_in(&simplex, a, b, guess);
    }
    if (reaches_origin(&simplex)) {
        return false;
    }
    Vec3d on_a = {0};
    for (int i = 0; i < simplex.count; i++) {
        on_a = vec3d_add_scaled(on_a, simplex.on_a[i], simplex.nearest.weights[i]);
    }
    double distance = sqrt(distance_squared(&simplex.nearest));
    Vec3d normal = vec3d_add_scaled((Vec3d){0}, simplex.nearest.at, 1 / distance);
    *gap = (GjkGap){(float)distance, narrow(normal), narrow(on_a)};
    return true;
}

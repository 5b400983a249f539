// The differences b - a of all the points of two convex shapes form a convex shape too, whose
// distance from the origin is the distance between them. GJK closes in on its nearest point with a
// simplex of at most four corners. It works in doubles, for a 10 cm ball may face a 20 km floor.
#include "collide/gjk.h"

enum { MAX_CORNERS = 4, MAX_STEPS = 64 };

static const double TOUCHING_DISTANCE = 1e-6; // m
static const double MIN_PROGRESS = 1e-10;     // As a share of the squared distance.

typedef struct Wide {
    double x, y, z;
} Wide;

typedef struct Corner {
    Wide at; // b - a
    int index_a, index_b;
} Corner;

typedef struct Simplex {
    int count;
    Corner corners[MAX_CORNERS];
    double weights[MAX_CORNERS]; // Of each corner in `nearest`.
    Wide nearest;                // To the origin.
} Simplex;

static Wide widen(Vec3 v) {
    return (Wide){(double)v.x, (double)v.y, (double)v.z};
}

static Vec3 narrow(Wide v) {
    return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static Wide wide_add_scaled(Wide a, Wide b, double factor) {
    return (Wide){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static Wide wide_sub(Wide a, Wide b) {
    return (Wide){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double wide_dot(Wide a, Wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Wide wide_cross(Wide a, Wide b) {
    return (Wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double triple(Wide a, Wide b, Wide c) {
    return wide_dot(a, wide_cross(b, c));
}

// The barycentric coordinates of the origin's foot on the simplex's line, plane or space. Each is
// the length, area or volume that the foot makes with the other corners, not yet divided by the
// sum.
static void weigh_corners(Simplex *simplex) {
    double *weights = simplex->weights;
    Wide a = simplex->corners[0].at, b = simplex->corners[1].at;
    Wide c = simplex->corners[2].at, d = simplex->corners[3].at;
    if (simplex->count == 1) {
        weights[0] = 1;
    } else if (simplex->count == 2) {
        weights[0] = wide_dot(b, wide_sub(b, a));
        weights[1] = wide_dot(a, wide_sub(a, b));
    } else if (simplex->count == 3) {
        Wide normal = wide_cross(wide_sub(b, a), wide_sub(c, a));
        weights[0] = triple(normal, b, c);
        weights[1] = triple(normal, c, a);
        weights[2] = triple(normal, a, b);
    } else {
        double volume = triple(wide_sub(b, a), wide_sub(c, a), wide_sub(d, a));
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
    return wide_dot(simplex->nearest, simplex->nearest);
}

// Finds the nearest point, and keeps only the corners that it needs. Where the origin's foot falls
// outside, that point is on one of the sides that face it.
static void shrink_to_nearest(Simplex *simplex) {
    weigh_corners(simplex);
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
    simplex->nearest = (Wide){0};
    for (int i = 0; i < whole.count; i++) {
        simplex->weights[i] /= total;
        simplex->nearest =
            wide_add_scaled(simplex->nearest, whole.corners[i].at, simplex->weights[i]);
    }
}

static int farthest_corner(const Polytope *polytope, Wide direction, double sign) {
    int farthest = 0;
    double farthest_reach = -HUGE_VAL;
    for (int i = 0; i < polytope->corner_count; i++) {
        double reach = sign * wide_dot(widen(polytope->corners[i]), direction);
        if (reach > farthest_reach) {
            farthest = i;
            farthest_reach = reach;
        }
    }
    return farthest;
}

static Corner make_corner(const Polytope *a, int index_a, const Polytope *b, int index_b) {
    return (Corner){wide_sub(widen(b->corners[index_b]), widen(a->corners[index_a])), index_a,
                    index_b};
}

// Takes in the corner that lies farthest toward the origin. False if that brings it no nearer.
static bool step_nearer(Simplex *simplex, const Polytope *a, const Polytope *b) {
    Wide nearest = simplex->nearest;
    Corner next =
        make_corner(a, farthest_corner(a, nearest, 1), b, farthest_corner(b, nearest, -1));
    double before = distance_squared(simplex);
    if (before - wide_dot(nearest, next.at) <= MIN_PROGRESS * before) {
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
    Corner first = make_corner(a, 0, b, 0);
    Simplex simplex = {.count = 1, .corners = {first}, .weights = {1}, .nearest = first.at};
    for (int step = 0; step < MAX_STEPS && !reaches_origin(&simplex); step++) {
        if (!step_nearer(&simplex, a, b)) {
            break;
        }
    }
    if (reaches_origin(&simplex)) {
        return false;
    }
    Wide on_a = {0};
    for (int i = 0; i < simplex.count; i++) {
        Wide corner = widen(a->corners[simplex.corners[i].index_a]);
        on_a = wide_add_scaled(on_a, corner, simplex.weights[i]);
    }
    double distance = sqrt(distance_squared(&simplex));
    Wide normal = wide_add_scaled((Wide){0}, simplex.nearest, 1 / distance);
    *gap = (GjkGap){(float)distance, narrow(normal), narrow(on_a)};
    return true;
}

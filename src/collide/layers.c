#include "collide/layers.h"

// The spokes lie 15 degrees apart, as the corners of a cylinder's cap do.
enum { SPOKES = 6 };

// rad. No side of a regular polygon lies square to a spoke, where its two ends would tie.
#define FIRST_SPOKE_ANGLE 0.07F

#define LEVEL_SINE 0.01F           // A footprint that is tilted more stands on one corner or side.
#define SAME_CORNER_FRACTION 0.01F // Of the smaller collider's radius.
#define SAME_FOOTPRINT_COSINE 0.9999F

static bool needs_layers(const Manifold *manifold) {
    if (!manifold->is_reduced) {
        return false;
    }
    ManifoldPoint deepest =
        manifold->points[deepest_point(manifold->points, manifold->point_count)];
    float rise = 0, width = 0;
    for (int i = 0; i < manifold->point_count; i++) {
        rise = max_float(rise, manifold->points[i].separation - deepest.separation);
        width = max_float(width, vec3_distance(manifold->points[i].offset, deepest.offset));
    }
    return rise <= LEVEL_SINE * width;
}

// It turns with the body, so that a layer has the same corners from step to step.
static Vec3 spoke_of_layer(const Placed *placed, Vec3 normal, int layer) {
    const float max_cosine = 0.8F; // With the normal, of an axis that will serve.
    Basis basis = basis_from_quat(placed->pose.rotation);
    Vec3 axis = basis.axes[fabsf(vec3_dot(basis.axes[0], normal)) < max_cosine ? 0 : 2];
    float angle = FIRST_SPOKE_ANGLE + PI / 2 * (float)layer / SPOKES;
    return quat_rotate(quat_from_axis_angle(normal, angle), vec3_unit(vec3_on_plane(axis, normal)));
}

static bool is_on_footprint(const Manifold *manifold, const Manifold *first) {
    return manifold->point_count == MANIFOLD_MAX_POINTS &&
           vec3_dot(manifold->normal, first->normal) > SAME_FOOTPRINT_COSINE;
}

static bool has_corner(const Manifold *manifolds, int count, Vec3 corner, float tolerance) {
    for (const Manifold *manifold = manifolds; manifold < manifolds + count; manifold++) {
        for (int i = 0; i < manifold->point_count; i++) {
            if (vec3_distance(manifold->points[i].offset, corner) <= tolerance) {
                return true;
            }
        }
    }
    return false;
}

static bool adds_a_corner(const Manifold *layer, const Manifold *manifolds, int count,
                          float tolerance) {
    bool adds = false;
    for (int i = 0; i < layer->point_count; i++) {
        adds = adds || !has_corner(manifolds, count, layer->points[i].offset, tolerance);
    }
    return adds;
}

// Of several on one plane, which differ in their materials, the first is taken.
static bool find_layer(Placed a, Placed b, float margin, const Manifold *first, int number,
                       Manifold *layer) {
    a.spoke = b.spoke = spoke_of_layer(&a, first->normal, number);
    Manifold found[PAIR_MAX_MANIFOLDS];
    int count = collide_pair(&a, &b, margin, found);
    for (int i = 0; i < count; i++) {
        if (found[i].is_reduced && is_on_footprint(&found[i], first)) {
            *layer = found[i];
            layer->layer.number = (uint8_t)number;
            return true;
        }
    }
    return false;
}

int layers_add(const Placed *a, const Placed *b, float margin, Manifold *manifolds, int count) {
    // A large compound is scenery, and what stands on it has the footprint.
    if (!a->collider->is_many_sided &&
        !(b->collider->is_many_sided && collider_is_convex(b->collider))) {
        return count;
    }
    int given = count, first = 0;
    while (first < given && !needs_layers(&manifolds[first])) {
        first++;
    }
    float tolerance = SAME_CORNER_FRACTION * a->collider->outer_radius;
    for (int number = 1; first < given && number <= SPOKES && count < PAIR_MAX_MANIFOLDS;
         number++) {
        Manifold *layer = &manifolds[count];
        if (find_layer(*a, *b, margin, &manifolds[first], number, layer) &&
            adds_a_corner(layer, manifolds, count, tolerance)) {
            count++;
        }
    }
    for (int i = given; i < count; i++) {
        manifolds[first].layer.others = manifolds[i].layer.others = (uint8_t)(count - given);
    }
    return count;
}

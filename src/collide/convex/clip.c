#include "collide/convex/clip.h"

#include "collide/geometry/segment.h"

// A face counts as this much wider all round. In a neat stack corners lie exactly on edges, and
// would otherwise fall in and out of them by rounding.
static const float OVERHANG = 5e-4F; // m

// A capsule within 6 degrees of a face lies on it, and is held at both ends.
static const float LYING_COSINE = 0.995F;

enum {
    MOST_VERTICES = 2 * POLYTOPE_MOST_CORNERS,
    FIRST_CUT = POLYTOPE_MOST_CORNERS, // Sides are numbered below this, and cuts from it on.
};

// A vertex is known by the two sides that meet there, which is the same from tick to tick.
typedef struct Vertex {
    Vec3 at;
    uint16_t side_in, side_out;
} Vertex;

typedef struct Polygon {
    int count;
    Vertex vertices[MOST_VERTICES];
} Polygon;

static uint32_t name_feature(AxisKind kind, int first, int second, int side_in, int side_out) {
    return (uint32_t)kind << 30 | (uint32_t)first << 22 | (uint32_t)second << 14 |
           (uint32_t)side_in << 7 | (uint32_t)side_out;
}

// Of the faces round the corner that reaches deepest against `normal`, the one that lies flattest.
static int incident_face(const Polytope *polytope, Vec3 normal) {
    int corner = farthest_point(polytope->corners, polytope->corner_count, vec3_negate(normal));
    int best = 0;
    float best_lean = INFINITY;
    for (int i = 0; i < polytope->edge_count; i++) {
        PolytopeEdge edge = polytope->edges[i];
        if (edge.from == corner || edge.to == corner) {
            int face = edge.from == corner ? edge.left : edge.right;
            float lean = vec3_dot(polytope->planes[face].normal, normal);
            best = lean < best_lean ? face : best;
            best_lean = min_float(lean, best_lean);
        }
    }
    return best;
}

// A core with no faces is its own outline: a point or a segment.
static void outline(const Polytope *polytope, int face, Polygon *polygon) {
    bool has_faces = polytope->face_count > 0;
    polygon->count = has_faces ? polytope->faces[face].count : polytope->corner_count;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        Vec3 at = has_faces ? polytope_face_corner(polytope, face, i) : polytope->corners[i];
        polygon->vertices[i] = (Vertex){at, (uint16_t)before, (uint16_t)i};
    }
}

// Sutherland and Hodgman: keep the vertices behind the plane, and add one wherever a side crosses.
// Returns false, and writes nothing, if they are all behind it.
static bool cut_polygon(const Polygon *whole, Plane plane, uint16_t cut, Polygon *kept) {
    float heights[MOST_VERTICES];
    float highest = 0;
    for (int i = 0; i < whole->count; i++) {
        heights[i] = plane_height(plane, whole->vertices[i].at);
        highest = max_float(highest, heights[i]);
    }
    if (highest == 0) {
        return false;
    }
    int count = 0;
    for (int i = 0, last = whole->count - 1; i < whole->count && count + 1 < MOST_VERTICES;
         last = i++) {
        const Vertex *to = &whole->vertices[i];
        bool leaves = heights[i] > 0;
        if (leaves != (heights[last] > 0)) {
            float share = heights[last] / (heights[last] - heights[i]);
            kept->vertices[count++] =
                (Vertex){vec3_lerp(whole->vertices[last].at, to->at, share),
                         leaves ? to->side_in : cut, leaves ? cut : to->side_in};
        }
        if (!leaves) {
            kept->vertices[count++] = *to;
        }
    }
    kept->count = count;
    return true;
}

// Cuts polygons[0] along each side of a face, and returns whichever of the two holds the result.
static const Polygon *cut_to_face(const Polytope *polytope, int face, Polygon polygons[2]) {
    int count = polytope->faces[face].count;
    int current = 0;
    Vec3 from = polytope_face_corner(polytope, face, count - 1);
    for (int side = 0; side < count && polygons[current].count > 0; side++) {
        Vec3 to = polytope_face_corner(polytope, face, side);
        Vec3 outward = vec3_cross(vec3_sub(to, from), polytope->planes[face].normal);
        Plane fence = {outward, vec3_dot(outward, to) + OVERHANG * vec3_length(outward)};
        uint16_t cut = (uint16_t)(FIRST_CUT + side);
        if (cut_polygon(&polygons[current], fence, cut, &polygons[!current])) {
            current = !current;
        }
        from = to;
    }
    return &polygons[current];
}

static void clip_on_face(const ConvexPair *pair, const Axis *axis, float margin, Patch *patch) {
    bool on_a = axis->kind == AXIS_FACE_A;
    const Polytope *reference = on_a ? &pair->a : &pair->b;
    const Polytope *other = on_a ? &pair->b : &pair->a;
    int face = on_a ? axis->index_a : axis->index_b;
    Plane plane = reference->planes[face];
    int other_face = other->face_count > 0 ? incident_face(other, plane.normal) : 0;

    Polygon polygons[2];
    outline(other, other_face, &polygons[0]);
    const Polygon *over = cut_to_face(reference, face, polygons);
    float rounding = convex_pair_rounding(pair);
    patch_begin(patch, axis->normal);
    for (int i = 0; i < over->count; i++) {
        Vertex vertex = over->vertices[i];
        float separation = plane_height(plane, vertex.at) - rounding;
        if (separation <= margin) {
            Vec3 midway = vec3_add_scaled(vertex.at, plane.normal, -rounding - separation / 2);
            uint32_t feature =
                name_feature(axis->kind, face, other_face, vertex.side_in, vertex.side_out);
            patch_add(patch, (ManifoldPoint){midway, separation, feature});
        }
    }
}

static Segment edge_segment(const Polytope *polytope, int edge) {
    return (Segment){polytope->corners[polytope->edges[edge].from],
                     polytope->corners[polytope->edges[edge].to]};
}

static void touch_at_point(const ConvexPair *pair, const Axis *axis, float margin, Patch *patch) {
    Vec3 on_a = axis->on_a;
    if (axis->kind == AXIS_EDGES) {
        Segment edge_a = edge_segment(&pair->a, axis->index_a);
        on_a = segment_between(edge_a, edge_segment(&pair->b, axis->index_b)).from;
    }
    float to_midway = pair->collider_a->rounding + axis->separation / 2;
    patch_begin(patch, axis->normal);
    if (axis->separation <= margin) {
        patch_add(patch,
                  (ManifoldPoint){vec3_add_scaled(on_a, axis->normal, to_midway), axis->separation,
                                  name_feature(axis->kind, axis->index_a, axis->index_b, 0, 0)});
    }
}

Axis facing_axis_of_b(const ConvexPair *pair, Vec3 normal) {
    int best = 0;
    for (int face = 1; face < pair->b.face_count; face++) {
        if (vec3_dot(pair->b.planes[face].normal, normal) <
            vec3_dot(pair->b.planes[best].normal, normal)) {
            best = face;
        }
    }
    return (Axis){AXIS_FACE_B, .normal = vec3_negate(pair->b.planes[best].normal), .index_b = best};
}

static bool clip_lying_capsule(const ConvexPair *pair, const Axis *axis, float margin,
                               Patch *patch) {
    Axis face = facing_axis_of_b(pair, axis->normal);
    if (vec3_dot(face.normal, axis->normal) < LYING_COSINE) {
        return false;
    }
    clip_on_face(pair, &face, margin, patch);
    return patch_separation(patch) <= axis->separation + AXES_NEAR_TIE;
}

void clip_on_axis(const ConvexPair *pair, const Axis *axis, float margin, Patch *patch) {
    if (axis->kind == AXIS_FACE_A || axis->kind == AXIS_FACE_B) {
        clip_on_face(pair, axis, margin, patch);
    } else if (pair->collider_a->kind != COLLIDER_CAPSULE ||
               !clip_lying_capsule(pair, axis, margin, patch)) {
        touch_at_point(pair, axis, margin, patch);
    }
}

Axis clip_on_best_axis(const ConvexPair *pair, const Axes *axes, float margin, Patch *patch) {
    Axis steadiest = axes_steadiest(axes, pair), widest = axes_widest(axes);
    clip_on_axis(pair, &steadiest, margin, patch);
    if (steadiest.kind == widest.kind ||
        patch_separation(patch) <= widest.separation + 2 * AXES_NEAR_TIE) {
        return steadiest;
    }
    clip_on_axis(pair, &widest, margin, patch);
    return widest;
}

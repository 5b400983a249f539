// From a separating axis to a contact manifold: clipping, and reduction to four points.
#include "collide/geometry.h"
#include "collide/sat.h"

// ---- Patch

static const float SAME_PLACE = 2e-3F; // m
static const float SAME_DEPTH = 1e-4F; // m

// Where a face lies flat, rounding alone would choose its deepest point, anew in each tick. This
// slight tilt, along no line that a scene would favour, makes the same corner win every time.
static const Vec3 TIE_BREAKING_TILT = {0.83e-3F, 0.31e-3F, 0.46e-3F};

// For the same reason, a later point must beat an earlier one by this factor.
static const float CLEAR_WIN = 1.001F;

int deepest_point(const ManifoldPoint *points, int count) {
    int deepest = 0;
    for (int i = 1; i < count; i++) {
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    }
    return deepest;
}

float patch_separation(const Patch *patch) {
    return patch->count > 0 ? patch->points[deepest_point(patch->points, patch->count)].separation
                            : INFINITY;
}

void patch_add(Patch *patch, ManifoldPoint point) {
    for (int i = 0; i < patch->count; i++) {
        ManifoldPoint *old = &patch->points[i];
        if (vec3_length_squared(vec3_sub(old->offset, point.offset)) < square(SAME_PLACE)) {
            *old = point.separation < old->separation - SAME_DEPTH ? point : *old;
            return;
        }
    }
    if (patch->count == PATCH_MAX_POINTS) {
        patch_reduce(patch);
    }
    patch->points[patch->count++] = point;
}

// Each of these gives every point a merit: what it would add to those at the front of the patch.
typedef void Judge(const Patch *patch, float *merits);

static void judge_depth(const Patch *patch, float *merits) {
    ManifoldPoint first = patch->points[0];
    for (int i = 0; i < patch->count; i++) {
        float tilt = vec3_dot(vec3_sub(patch->points[i].offset, first.offset), TIE_BREAKING_TILT);
        merits[i] = tilt + (first.separation - patch->points[i].separation);
    }
}

static void judge_length(const Patch *patch, float *merits) {
    for (int i = 0; i < patch->count; i++) {
        merits[i] = vec3_length_squared(vec3_sub(patch->points[i].offset, patch->points[0].offset));
    }
}

// A point's height over this plane is twice the area that it makes with the side, on its right.
static inline Plane right_of_side(const Patch *patch, int from, int to) {
    Vec3 start = patch->points[from].offset;
    Vec3 right = vec3_cross(vec3_sub(patch->points[to].offset, start), patch->normal);
    return (Plane){right, vec3_dot(right, start)};
}

static void judge_triangle(const Patch *patch, float *merits) {
    Plane side = right_of_side(patch, 0, 1);
    for (int i = 0; i < patch->count; i++) {
        merits[i] = fabsf(plane_height(side, patch->points[i].offset));
    }
}

static void judge_quadrilateral(const Patch *patch, float *merits) {
    Plane ab = right_of_side(patch, 0, 1), bc = right_of_side(patch, 1, 2);
    Plane ca = right_of_side(patch, 2, 0);
    float outward = -sign_of(plane_height(ab, patch->points[2].offset));
    for (int i = 0; i < patch->count; i++) {
        Vec3 p = patch->points[i].offset;
        merits[i] =
            max_float(outward * plane_height(ab, p),
                      max_float(outward * plane_height(bc, p), outward * plane_height(ca, p)));
    }
}

void patch_reduce(Patch *patch) {
    static Judge *const JUDGES[MANIFOLD_MAX_POINTS] = {judge_depth, judge_length, judge_triangle,
                                                       judge_quadrilateral};
    if (patch->count <= MANIFOLD_MAX_POINTS) {
        return;
    }
    for (int chosen = 0; chosen < MANIFOLD_MAX_POINTS; chosen++) {
        float merits[PATCH_MAX_POINTS];
        JUDGES[chosen](patch, merits);
        int best = chosen;
        for (int i = chosen + 1; i < patch->count; i++) {
            best = merits[i] > merits[best] * CLEAR_WIN ? i : best;
        }
        ManifoldPoint winner = patch->points[best];
        patch->points[best] = patch->points[chosen];
        patch->points[chosen] = winner;
    }
    patch->count = MANIFOLD_MAX_POINTS;
}

// ---- Clip

// A face counts as this much wider all round. In a neat stack corners lie exactly on edges, and
// would otherwise fall in and out of them by rounding.
static const float OVERHANG = 5e-4F; // m

// A capsule within 6 degrees of a face lies on it, and is held at both ends.
static const float LYING_COSINE = 0.995F;

enum {
    MAX_VERTICES = 2 * POLYTOPE_MAX_CORNERS,
    FIRST_CUT = POLYTOPE_MAX_CORNERS, // Sides are numbered below this, and cuts from it on.
};

// A vertex is known by the two sides that meet there, which is the same from tick to tick.
typedef struct Vertex {
    Vec3 at;
    uint16_t side_in, side_out;
} Vertex;

typedef struct Polygon {
    int count;
    Vertex vertices[MAX_VERTICES];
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
    float heights[MAX_VERTICES];
    float highest = 0;
    for (int i = 0; i < whole->count; i++) {
        heights[i] = plane_height(plane, whole->vertices[i].at);
        highest = max_float(highest, heights[i]);
    }
    if (highest == 0) {
        return false;
    }
    int count = 0;
    for (int i = 0, last = whole->count - 1; i < whole->count && count + 1 < MAX_VERTICES;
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

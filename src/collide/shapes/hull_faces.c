#include "collide/shapes/hull_faces.h"

enum { NONE = -1 };

// Keeps the two sides of a thin hull apart, though each is within the tolerance of the other.
static const float COPLANAR_COSINE = 0.999F;

typedef struct Joiner {
    const TriangleHull *source;
    int left_of[POLYTOPE_MOST_CORNERS][POLYTOPE_MOST_CORNERS]; // The triangle beside each edge.
    int face_of[POLYTOPE_MOST_FACES];                          // For each triangle.
    int renumbered[POLYTOPE_MOST_CORNERS];                     // For each of the source's corners.
    int loop_length;
} Joiner;

static int next_corner(const HullTriangle *triangle, int side) {
    return triangle->corners[(side + 1) % 3];
}

static int largest_free_triangle(const Joiner *joiner) {
    const HullTriangle *triangles = joiner->source->triangles;
    int largest = NONE;
    for (int i = 0; i < joiner->source->triangle_count; i++) {
        if (joiner->face_of[i] == NONE &&
            (largest == NONE || triangles[i].area > triangles[largest].area)) {
            largest = i;
        }
    }
    return largest;
}

static int apex_opposite(const HullTriangle *triangle, int from, int to) {
    return triangle->corners[0] + triangle->corners[1] + triangle->corners[2] - from - to;
}

static bool loop_holds(const int *loop, int count, int corner) {
    for (int i = 0; i < count; i++) {
        if (loop[i] == corner) {
            return true;
        }
    }
    return false;
}

// Starts with the seed's outline, and takes in each coplanar neighbour that adds a new corner to
// it, so that the outline never crosses itself. Returns how many corners it has.
static int grow_outline(Joiner *joiner, int seed, int face, int *loop) {
    const TriangleHull *source = joiner->source;
    Vec3 normal = source->triangles[seed].normal;
    COPY_ITEMS(loop, source->triangles[seed].corners, 3);
    joiner->face_of[seed] = face;
    int count = 3;
    for (int side = 0; side < count;) {
        int from = loop[side], to = loop[(side + 1) % count];
        int neighbour = joiner->left_of[to][from];
        int apex = apex_opposite(&source->triangles[neighbour], from, to);
        float drop = vec3_dot(normal, vec3_sub(source->corners[loop[0]], source->corners[apex]));
        if (joiner->face_of[neighbour] != NONE || drop > source->tolerance ||
            vec3_dot(normal, source->triangles[neighbour].normal) < COPLANAR_COSINE ||
            loop_holds(loop, count, apex)) {
            side++;
            continue;
        }
        COPY_ITEMS(loop + side + 2, loop + side + 1, count - side - 1);
        loop[side + 1] = apex;
        count++;
        joiner->face_of[neighbour] = face;
    }
    return count;
}

static void add_face(Joiner *joiner, Hull *hull, int seed) {
    int face = hull->face_count++;
    int loop[POLYTOPE_MOST_CORNERS];
    int count = grow_outline(joiner, seed, face, loop);
    hull->faces[face] = (PolytopeFace){(uint16_t)joiner->loop_length, (uint16_t)count};
    for (int i = 0; i < count; i++) {
        hull->loops[joiner->loop_length++] = (uint8_t)joiner->renumbered[loop[i]];
    }
    Vec3 normal = joiner->source->triangles[seed].normal;
    Vec3 outermost = hull->corners[farthest_point(hull->corners, hull->corner_count, normal)];
    hull->planes[face] = (Plane){normal, vec3_dot(normal, outermost)};
}

// Keeps the corners that the triangle uses, and notes which edges are its own.
static void enter_triangle(Joiner *joiner, Hull *hull, int index) {
    const HullTriangle *triangle = &joiner->source->triangles[index];
    joiner->face_of[index] = NONE;
    for (int side = 0; side < 3; side++) {
        int corner = triangle->corners[side];
        joiner->left_of[corner][next_corner(triangle, side)] = index;
        if (joiner->renumbered[corner] == NONE) {
            joiner->renumbered[corner] = hull->corner_count;
            hull->corners[hull->corner_count++] = joiner->source->corners[corner];
        }
    }
}

static void add_edges(const Joiner *joiner, Hull *hull, int index) {
    const HullTriangle *triangle = &joiner->source->triangles[index];
    for (int side = 0; side < 3; side++) {
        int from = triangle->corners[side], to = next_corner(triangle, side);
        int left = joiner->face_of[index], right = joiner->face_of[joiner->left_of[to][from]];
        if (left < right) {
            hull->edges[hull->edge_count++] =
                (PolytopeEdge){(uint8_t)joiner->renumbered[from], (uint8_t)joiner->renumbered[to],
                               (uint8_t)left, (uint8_t)right};
        }
    }
}

void hull_set_faces(Hull *hull, const TriangleHull *triangles) {
    Joiner joiner = {.source = triangles};
    hull->corner_count = hull->face_count = hull->edge_count = 0;
    for (int i = 0; i < triangles->corner_count; i++) {
        joiner.renumbered[i] = NONE;
    }
    for (int i = 0; i < triangles->triangle_count; i++) {
        enter_triangle(&joiner, hull, i);
    }
    for (int seed; (seed = largest_free_triangle(&joiner)) != NONE;) {
        add_face(&joiner, hull, seed);
    }
    for (int i = 0; i < triangles->triangle_count; i++) {
        add_edges(&joiner, hull, i);
    }
}

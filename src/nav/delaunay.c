// Incremental Delaunay triangulation by edge flips, and the insertion of constraints.
#include "nav/delaunay.h"

enum { NO_POINT = -1 };

// Writes a half-edge, and tells its twin and its origin where it now is.
static inline void put_edge(Delaunay *delaunay, int edge, HalfEdge value) {
    delaunay->edges.items[edge] = value;
    delaunay->leaving.items[value.origin] = edge;
    if (value.twin != NO_EDGE) {
        delaunay->edges.items[value.twin].twin = edge;
    }
}

// Whether an edge may stay: it is on the outside, is fixed, or has an empty circle.
// The edge ab of the triangles abc and bad is legal unless d lies in the circle through a, b, c.
static bool delaunay_edge_is_legal(const Delaunay *delaunay, int edge) {
    HalfEdge half = delaunay->edges.items[edge];
    if (half.twin == NO_EDGE || half.fixed) {
        return true;
    }
    Point a = delaunay_origin(delaunay, edge);
    Point b = delaunay_origin(delaunay, half.twin);
    Point c = delaunay_origin(delaunay, previous_edge(edge));
    Point d = delaunay_origin(delaunay, previous_edge(half.twin));
    return !in_circle(a, b, c, d);
}

// Swaps an edge for the other diagonal of the quadrilateral round it.
// The triangles abc and bad become dbc and cad. The half-edges bc and ad keep their places.
static void delaunay_flip(Delaunay *delaunay, int edge) {
    const HalfEdge *edges = delaunay->edges.items;
    int twin = edges[edge].twin;
    HalfEdge ca = edges[previous_edge(edge)];
    HalfEdge db = edges[previous_edge(twin)];
    delaunay->leaving.items[edges[edge].origin] = next_edge(twin);
    delaunay->leaving.items[edges[twin].origin] = next_edge(edge);
    put_edge(delaunay, edge, db);
    put_edge(delaunay, twin, ca);
    put_edge(delaunay, previous_edge(edge), (HalfEdge){ca.origin, previous_edge(twin)});
    put_edge(delaunay, previous_edge(twin), (HalfEdge){db.origin, previous_edge(edge)});
}

// Lawson's flips ("Software for C1 surface interpolation", 1977).
// Flip an illegal edge, suspect the four round it, and go on until none is left.
// Edges that meet a point that has just been inserted are always legal.
static void legalise(Delaunay *delaunay, int inserted) {
    IntArray *suspects = &delaunay->suspects;
    while (suspects->count > 0) {
        int edge = suspects->items[--suspects->count];
        if (delaunay_edge_is_legal(delaunay, edge)) {
            continue;
        }
        int twin = delaunay->edges.items[edge].twin;
        delaunay_flip(delaunay, edge);
        ARRAY_PUSH(suspects, edge);
        ARRAY_PUSH(suspects, next_edge(twin));
        if (delaunay->edges.items[twin].origin != inserted) {
            ARRAY_PUSH(suspects, twin);
            ARRAY_PUSH(suspects, next_edge(edge));
        }
    }
}

// Walks from an edge toward a point, and returns an edge of the triangle that holds it.
static int walk_to(const Delaunay *delaunay, int edge, Point point) {
    for (int sides_passed = 0; sides_passed < 3; sides_passed++) {
        Point from = delaunay_origin(delaunay, edge);
        if (orientation(from, delaunay_origin(delaunay, next_edge(edge)), point) < 0) {
            edge = delaunay->edges.items[edge].twin;
            sides_passed = 0;
        }
        edge = next_edge(edge);
    }
    return edge;
}

// Splits a triangle in three about a point. If the point lies on an edge, one of the three is
// flat; that edge is then illegal, and the first flip mends it.
static void insert_point(Delaunay *delaunay, int point, int triangle) {
    int added = delaunay->edges.count;
    ARRAY_RESIZE(&delaunay->edges, added + 6);
    const int bases[3] = {3 * triangle, added, added + 3};
    HalfEdge outer[3];
    COPY_ITEMS(outer, &delaunay->edges.items[3 * triangle], 3);
    for (int k = 0; k < 3; k++) {
        int after = (k + 1) % 3;
        put_edge(delaunay, bases[k], outer[k]);
        put_edge(delaunay, bases[k] + 1, (HalfEdge){outer[after].origin, bases[after] + 2});
        put_edge(delaunay, bases[after] + 2, (HalfEdge){point, bases[k] + 1});
        ARRAY_PUSH(&delaunay->suspects, bases[k]);
    }
    legalise(delaunay, point);
}

// The next half-edge counter-clockwise round the same origin.
static int turn_edge(const Delaunay *delaunay, int edge) {
    return delaunay->edges.items[previous_edge(edge)].twin;
}

int delaunay_find_edge(const Delaunay *delaunay, int from, int to) {
    if (from >= delaunay->points.count - 3) { // There is no way round a corner of the frame.
        return delaunay->edges.items[delaunay_find_edge(delaunay, to, from)].twin;
    }
    int first = delaunay->leaving.items[from];
    int edge = first;
    do {
        if (delaunay->edges.items[next_edge(edge)].origin == to) {
            return edge;
        }
        edge = turn_edge(delaunay, edge);
    } while (edge != first);
    return NO_EDGE;
}

static void list_crossing_edges(Delaunay *delaunay, int from, int to) {
    const HalfEdge *edges = delaunay->edges.items;
    Point a = delaunay->points.items[from];
    Point b = delaunay->points.items[to];
    int edge = delaunay->leaving.items[from];
    while (orientation(a, b, delaunay_origin(delaunay, next_edge(edge))) >= 0 ||
           orientation(a, b, delaunay_origin(delaunay, previous_edge(edge))) <= 0) {
        edge = turn_edge(delaunay, edge);
    }
    delaunay->crossing.count = 0;
    for (edge = next_edge(edge);;) {
        int twin = edges[edge].twin;
        ARRAY_PUSH(&delaunay->crossing, key_of(edges[edge].origin, edges[twin].origin));
        if (edges[previous_edge(twin)].origin == to) {
            return;
        }
        bool apex_on_left = orientation(a, b, delaunay_origin(delaunay, previous_edge(twin))) > 0;
        edge = apex_on_left ? next_edge(twin) : previous_edge(twin);
    }
}

static Segment2i segment_of(const Delaunay *delaunay, uint64_t ends) {
    const Point *points = delaunay->points.items;
    return (Segment2i){points[key_first(ends)], points[key_second(ends)]};
}

// Flips an edge unless its quadrilateral is not convex, and returns the diagonal that is left.
static uint64_t try_to_flip(Delaunay *delaunay, uint64_t ends) {
    const HalfEdge *edges = delaunay->edges.items;
    int edge = delaunay_find_edge(delaunay, key_first(ends), key_second(ends));
    uint64_t other =
        key_of(edges[previous_edge(edge)].origin, edges[previous_edge(edges[edge].twin)].origin);
    if (!segments_cross(segment_of(delaunay, ends), segment_of(delaunay, other))) {
        return ends;
    }
    delaunay_flip(delaunay, edge);
    return other;
}

// Sloan, "A fast algorithm for generating constrained Delaunay triangulations", 1993.
// Flip the edges that cross the constraint, round and round, until none does.
static void flip_crossing_edges(Delaunay *delaunay, uint64_t constraint) {
    list_crossing_edges(delaunay, key_first(constraint), key_second(constraint));
    KeyArray *crossing = &delaunay->crossing;
    while (crossing->count > 0) {
        int kept = 0;
        for (int i = 0; i < crossing->count; i++) {
            uint64_t ends = try_to_flip(delaunay, crossing->items[i]);
            if (segments_cross(segment_of(delaunay, ends), segment_of(delaunay, constraint))) {
                crossing->items[kept++] = ends;
            }
        }
        crossing->count = kept;
    }
}

static void insert_constraint(Delaunay *delaunay, uint64_t constraint) {
    int edge = delaunay_find_edge(delaunay, key_first(constraint), key_second(constraint));
    if (edge == NO_EDGE) {
        flip_crossing_edges(delaunay, constraint);
        edge = delaunay_find_edge(delaunay, key_first(constraint), key_second(constraint));
    }
    HalfEdge *edges = delaunay->edges.items;
    edges[edge].fixed = true;
    edges[edges[edge].twin].fixed = true;
}

// Starts with a super-triangle, the frame, that holds the whole box, so that no point needs a
// special case.
static void start_with_frame(Delaunay *delaunay, Box2i box, const PointArray *points) {
    int32_t size = max_int(box.max.x - box.min.x, box.max.y - box.min.y);
    ARRAY_COPY(&delaunay->points, points);
    ARRAY_PUSH(&delaunay->points, (Point){box.min.x - size, box.min.y - size});
    ARRAY_PUSH(&delaunay->points, (Point){box.min.x + 5 * size, box.min.y - size});
    ARRAY_PUSH(&delaunay->points, (Point){box.min.x - size, box.min.y + 5 * size});
    ARRAY_RESIZE(&delaunay->leaving, delaunay->points.count);
    ARRAY_RESIZE(&delaunay->edges, 3);
    for (int k = 0; k < 3; k++) {
        put_edge(delaunay, k, (HalfEdge){points->count + k, NO_EDGE});
    }
}

void delaunay_build(Delaunay *delaunay, Box2i box, const PointArray *points,
                    const KeyArray *constraints) {
    start_with_frame(delaunay, box, points);
    for (int i = 0; i < points->count; i++) {
        int nearby = i == 0 ? 0 : delaunay->leaving.items[i - 1];
        insert_point(delaunay, i, walk_to(delaunay, nearby, points->items[i]) / 3);
    }
    for (int i = 0; i < constraints->count; i++) {
        insert_constraint(delaunay, constraints->items[i]);
    }
    delaunay_legalise(delaunay);
}

void delaunay_legalise(Delaunay *delaunay) {
    for (int edge = 0; edge < delaunay->edges.count; edge++) {
        if (delaunay->edges.items[edge].twin > edge) {
            ARRAY_PUSH(&delaunay->suspects, edge);
        }
    }
    legalise(delaunay, NO_POINT);
}

// By Euler's formula, n points have about 2n triangles and 3n edges.
void delaunay_reserve(Delaunay *delaunay, int points) {
    ARRAY_RESERVE(&delaunay->points, points);
    ARRAY_RESERVE(&delaunay->edges, 6 * points);
    ARRAY_RESERVE(&delaunay->leaving, points);
    ARRAY_RESERVE(&delaunay->suspects, 3 * points);
    ARRAY_RESERVE(&delaunay->crossing, points);
}

void delaunay_free(Delaunay *delaunay) {
    ARRAY_FREE(&delaunay->points);
    ARRAY_FREE(&delaunay->edges);
    ARRAY_FREE(&delaunay->leaving);
    ARRAY_FREE(&delaunay->suspects);
    ARRAY_FREE(&delaunay->crossing);
}

#include "nav/delaunay.h"
#include "nav/plane_geometry.h"
#include "support/test.h"

TEST(orientation_is_exact_where_doubles_are_not) {
    const int32_t far = 1 << 29;
    Point a = {-far, -far};
    Point b = {far - 1, far - 2};
    ck_assert_int_eq(orientation(a, b, (Point){far, far - 1}), 1);
    ck_assert_int_eq(orientation(a, b, (Point){far - 2, far - 3}), -1);
}

TEST(a_point_on_the_circle_is_not_in_it) {
    const int32_t scale = 1 << 24; // On the circle of radius 5: (5, 0), (3, 4), (-4, 3), (0, -5).
    Point a = {5 * scale, 0};
    Point b = {3 * scale, 4 * scale};
    Point c = {-4 * scale, 3 * scale};
    ck_assert(!in_circle(a, b, c, (Point){0, -5 * scale}));
    ck_assert(in_circle(a, b, c, (Point){0, -5 * scale + 1}));
    ck_assert(!in_circle(a, b, c, (Point){1, -5 * scale}));
}

TEST(a_crossing_rounds_to_the_nearest_point_and_halves_round_up) {
    Segment2i rising = {{-3, -3}, {0, 0}};
    Segment2i falling = {{-3, 0}, {0, -3}};
    ck_assert(segments_cross(rising, falling));
    ck_assert(point_equal(segments_crossing(rising, falling), (Point){-1, -1}));
    ck_assert(!segments_cross(rising, (Segment2i){{0, 0}, {5, -1}}));
}

static Point random_point(Random *random, int size) {
    int x = random_below(random, size + 1);
    return (Point){x, random_below(random, size + 1)};
}

// On a grid this coarse, nearly every segment is bent and every tie occurs.
static Box2i snap_a_tangle(Snapper *snapper, Random *random) {
    int size = 4 + random_below(random, 30);
    while (snapper->segments.count < 15) {
        Point a = random_point(random, size);
        Point b = random_point(random, size);
        if (point_before(a, b)) {
            ARRAY_PUSH(&snapper->segments, (Segment2i){a, b});
        }
    }
    Box2i box = {{0, 0}, {size, size}};
    snap_segments(snapper, box);
    return box;
}

static Segment2i piece_at(const Snapper *snapper, int index) {
    uint64_t ends = snapper->pieces.items[index];
    return (Segment2i){snapper->points.items[key_first(ends)],
                       snapper->points.items[key_second(ends)]};
}

static void assert_pieces_meet_only_at_ends(const Snapper *snapper) {
    for (int i = 0; i < snapper->pieces.count; i++) {
        Segment2i piece = piece_at(snapper, i);
        for (int j = 0; j < i; j++) {
            ASSERT_THAT(!segments_cross(piece, piece_at(snapper, j)), "two pieces cross");
        }
        for (int j = 0; j < snapper->points.count; j++) {
            Point point = snapper->points.items[j];
            ASSERT_THAT(orientation(piece.from, piece.to, point) != 0 ||
                            alignment(point, piece.from, piece.to) >= 0,
                        "a piece passes through a point");
        }
    }
}

static void assert_constrained_delaunay(const Delaunay *delaunay, const Snapper *snapper) {
    // Euler: n points inside a triangle make 2n + 1 triangles.
    ASSERT_THAT(delaunay->edges.count == 3 * (2 * snapper->points.count + 1),
                "triangles are missing");
    for (int edge = 0; edge < delaunay->edges.count; edge++) {
        HalfEdge half = delaunay->edges.items[edge];
        Point a = delaunay_origin(delaunay, edge);
        Point b = delaunay_origin(delaunay, next_edge(edge));
        Point c = delaunay_origin(delaunay, previous_edge(edge));
        ASSERT_THAT(orientation(a, b, c) > 0, "a triangle is flat or inside out");
        ASSERT_THAT(half.twin == NO_EDGE || half.fixed ||
                        !in_circle(a, b, c, delaunay_origin(delaunay, previous_edge(half.twin))),
                    "a free edge has a point in its circle");
    }
    for (int i = 0; i < snapper->pieces.count; i++) {
        uint64_t ends = snapper->pieces.items[i];
        int edge = delaunay_find_edge(delaunay, key_first(ends), key_second(ends));
        ASSERT_THAT(edge != NO_EDGE && delaunay->edges.items[edge].fixed, "a constraint is lost");
    }
}

PROPERTY(a_tangle_is_snapped_apart_and_triangulated, 5) {
    Random random = random_seeded(SEED);
    for (int tangle = 0; tangle < 100; tangle++) {
        Snapper snapper = {0};
        Delaunay delaunay = {0};
        Box2i box = snap_a_tangle(&snapper, &random);
        assert_pieces_meet_only_at_ends(&snapper);
        delaunay_build(&delaunay, box, &snapper.points, &snapper.pieces);
        assert_constrained_delaunay(&delaunay, &snapper);
        delaunay_free(&delaunay);
        snapper_free(&snapper);
    }
}

TEST(a_thin_diamond_is_cut_across_unless_its_length_is_fixed) {
    Point corners[] = {{0, 10}, {10, 8}, {10, 12}, {20, 10}};
    PointArray points = {corners, COUNT_OF(corners)};
    Box2i box = {{0, 0}, {20, 20}};
    Delaunay delaunay = {0};
    delaunay_build(&delaunay, box, &points, &(KeyArray){0});
    ck_assert_int_ne(delaunay_find_edge(&delaunay, 1, 2), NO_EDGE);

    uint64_t lengthwise = key_of(0, 3);
    delaunay_build(&delaunay, box, &points, &(KeyArray){&lengthwise, 1});
    ck_assert_int_eq(delaunay_find_edge(&delaunay, 1, 2), NO_EDGE);
    ck_assert_int_ne(delaunay_find_edge(&delaunay, 0, 3), NO_EDGE);
    delaunay_free(&delaunay);
}

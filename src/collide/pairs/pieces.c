#include "collide/pairs/pieces.h"

typedef struct PairWalk {
    Placed a, b;
    float margin;
    PiecePairVisitor *visit;
    void *context;
    PiecePair pair;
} PairWalk;

static void visit_pieces_near(const Placed *whole, const Placed *other, PieceVisitor *visit,
                              PairWalk *walk) {
    Aabb region = {0};
    if (!collider_is_convex(whole->collider)) {
        Transform seen_from_whole = transform_relative(whole->pose, other->pose);
        region = aabb_grow(collider_bounds(other->collider, seen_from_whole), walk->margin);
    }
    collider_visit_pieces(whole->collider, region, visit, walk);
}

static void visit_piece_of_b(void *context, const Piece *piece) {
    PairWalk *walk = context;
    walk->pair.b = piece_placed(&walk->b, piece);
    walk->pair.part_b = piece->index;
    walk->visit(walk->context, &walk->pair);
}

static void visit_piece_of_a(void *context, const Piece *piece) {
    PairWalk *walk = context;
    walk->pair.a = piece->collider == walk->a.collider ? walk->a : piece_placed(&walk->a, piece);
    walk->pair.part_a = piece->index;
    visit_pieces_near(&walk->b, &walk->pair.a, visit_piece_of_b, walk);
}

void visit_piece_pairs(const Placed *a, const Placed *b, float margin, PiecePairVisitor *visit,
                       void *context) {
    PairWalk walk = {*a, *b, margin, visit, context};
    walk.a.pose.position = VEC3_ZERO;
    walk.b.pose.position = vec3_sub(b->pose.position, a->pose.position);
    visit_pieces_near(&walk.a, &walk.b, visit_piece_of_a, &walk);
}

// Takes meshes and compounds apart, so that everything else need only handle convex shapes.
#pragma once

#include "collide/collider.h"

// The poses are in world axes but measured from A's origin, which keeps their digits.
typedef struct PiecePair {
    Placed a, b;
    int part_a, part_b;
} PiecePair;

typedef void PiecePairVisitor(void *context, const PiecePair *pair);

// Visits at least every pair of pieces that are no more than `margin` metres apart.
void visit_piece_pairs(const Placed *a, const Placed *b, float margin, PiecePairVisitor *visit,
                       void *context);

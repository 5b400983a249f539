#include "collide/manifold.h"

#include "collide/cylinder_contact.h"
#include "collide/pair_table.h"

// ---- The midphase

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

// ---- Clustering the contacts of many pieces by their normals

// Pieces whose normals are within half a degree share a manifold.
#define SAME_NORMAL_COSINE 0.99996F

typedef PairFunction *PairTable(ColliderKind first, ColliderKind second);

// The points that share one normal, and one pair of materials.
typedef struct ContactCluster {
    ContactSet set;
    float separation; // m, of the deepest point, which lies on these parts
    int part_a, part_b;
    int materials;
} ContactCluster;

typedef struct Clustering {
    PairTable *table;
    const Collider *a, *b;
    float margin;
    float scale; // Of the tolerances.
    int cluster_count;
    ContactCluster clusters[PAIR_MAX_MANIFOLDS];
} Clustering;

// Makes a manifold of B against A into one of A against B.
static void reverse(Manifold *manifold, const Placed *a, const Placed *b) {
    Vec3 a_to_b = vec3_sub(b->pose.position, a->pose.position);
    manifold->normal = vec3_negate(manifold->normal);
    for (int i = 0; i < manifold->point_count; i++) {
        manifold->points[i].offset = vec3_add(a_to_b, manifold->points[i].offset);
    }
}

static bool collide_convex(PairTable *table, const Placed *a, const Placed *b, float margin,
                           Manifold *manifold) {
    ColliderKind kind_a = a->collider->kind, kind_b = b->collider->kind;
    if (pair_is_in_order(kind_a, kind_b)) {
        return table(kind_a, kind_b)(a, b, margin, manifold);
    }
    if (!table(kind_b, kind_a)(b, a, margin, manifold)) {
        return false;
    }
    reverse(manifold, a, b);
    return true;
}

// The cluster for a normal. When all are taken the shallowest gives way, or else there is none.
static ContactCluster *cluster_for(Clustering *clustering, Vec3 normal, float separation,
                                   int materials) {
    ContactCluster *chosen = clustering->clusters;
    for (int i = 0; i < clustering->cluster_count; i++) {
        ContactCluster *cluster = &clustering->clusters[i];
        if (vec3_dot(cluster->set.normal, normal) > SAME_NORMAL_COSINE &&
            cluster->materials == materials) {
            return cluster;
        }
        chosen = cluster->separation > chosen->separation ? cluster : chosen;
    }
    if (clustering->cluster_count < PAIR_MAX_MANIFOLDS) {
        chosen = &clustering->clusters[clustering->cluster_count++];
    } else if (chosen->separation <= separation) {
        return NULL;
    }
    contact_set_begin(&chosen->set, normal, clustering->scale);
    chosen->separation = INFINITY;
    chosen->materials = materials;
    return chosen;
}

// Odd multipliers spread the parts over all the bits, so that two features rarely share a name.
static uint32_t feature_of_parts(uint32_t feature, int part_a, int part_b) {
    return feature + 0x9E3779B1U * (uint32_t)part_a + 0x85EBCA6BU * (uint32_t)part_b;
}

static void add_piece_pair(void *context, const PiecePair *pair) {
    Clustering *clustering = context;
    Manifold own;
    if (!collide_convex(clustering->table, &pair->a, &pair->b, clustering->margin, &own)) {
        return;
    }
    float separation = own.points[deepest_point(own.points, own.point_count)].separation;
    int materials = collider_material_number(clustering->a, pair->part_a) << 8 |
                    collider_material_number(clustering->b, pair->part_b);
    ContactCluster *cluster = cluster_for(clustering, own.normal, separation, materials);
    if (cluster == NULL) {
        return;
    }
    if (separation < cluster->separation) {
        cluster->set.normal = own.normal;
        cluster->separation = separation;
        cluster->part_a = pair->part_a;
        cluster->part_b = pair->part_b;
        if (vec3_length_squared(pair->a.spoke) > 0) {
            cluster->set.spoke = pair->a.spoke;
        } else if (pair->a.collider->kind == COLLIDER_CYLINDER) {
            Basis axes = basis_from_quat(pair->a.pose.rotation);
            cluster->set.spoke = cylinder_level_spoke(&axes, own.normal);
        }
    }
    cluster->set.is_reduced |= own.is_reduced;
    for (int i = 0; i < own.point_count; i++) {
        ManifoldPoint point = own.points[i];
        point.offset = vec3_add(pair->a.pose.position, point.offset);
        point.feature = feature_of_parts(point.feature, pair->part_a, pair->part_b);
        contact_set_add(&cluster->set, point);
    }
}

static int collide_pieces(PairTable *table, const Placed *a, const Placed *b, float margin,
                          Manifold *manifolds) {
    Clustering clustering; // Too large to be worth zeroing.
    clustering.table = table;
    clustering.a = a->collider;
    clustering.b = b->collider;
    clustering.margin = margin;
    clustering.scale = tolerance_scale(a->collider, b->collider);
    clustering.cluster_count = 0;
    visit_piece_pairs(a, b, margin, add_piece_pair, &clustering);
    for (int i = 0; i < clustering.cluster_count; i++) {
        ContactCluster *cluster = &clustering.clusters[i];
        contact_set_reduce(&cluster->set);
        manifolds[i] =
            (Manifold){cluster->set.normal, cluster->set.count, .part_a = cluster->part_a,
                       .part_b = cluster->part_b, .is_reduced = cluster->set.is_reduced};
        COPY_ITEMS(manifolds[i].points, cluster->set.points, cluster->set.count);
    }
    return clustering.cluster_count;
}

static int collide_by(PairTable *table, const Placed *a, const Placed *b, float margin,
                      Manifold *manifolds) {
    if (collider_is_convex(a->collider) && collider_is_convex(b->collider)) {
        return collide_convex(table, a, b, margin, manifolds);
    }
    if (a->collider->kind != COLLIDER_MESH) {
        return collide_pieces(table, a, b, margin, manifolds);
    }
    if (b->collider->kind == COLLIDER_MESH) {
        return 0;
    }
    // Measured from the body, and not from the mesh's far origin, the points keep their digits.
    int count = collide_pieces(table, b, a, margin, manifolds);
    for (int i = 0; i < count; i++) {
        reverse(&manifolds[i], a, b);
        int triangle = manifolds[i].part_b;
        manifolds[i].part_b = manifolds[i].part_a;
        manifolds[i].part_a = triangle;
    }
    return count;
}

int collide_pair(const Placed *a, const Placed *b, float margin, Manifold *manifolds) {
    return collide_by(simd_pair_function, a, b, margin, manifolds);
}

int collide_pair_reference(const Placed *a, const Placed *b, float margin, Manifold *manifolds) {
    return collide_by(pair_function, a, b, margin, manifolds);
}

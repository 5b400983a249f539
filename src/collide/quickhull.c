#include "collide/quickhull.h"

#include "base/memory.h"

// The points are snapped to a grid, where "above or below this face?" has an exact answer in 64-bit
// integers. So no arrangement of them, however regular, can leave the hull with a hole or a fold.

enum {
    GRID_STEPS = 1 << 19, // Across the cloud: a product of three differences then fits 63 bits.
    TOLERANCE_STEPS = 8,
};

typedef struct GridVector {
    int64_t x, y, z;
} GridVector;

typedef struct Facet {
    int corners[3];
    GridVector normal; // As long as twice the area.
    double normal_length;
} Facet;

// A point that may yet become a corner.
typedef struct HullCandidate {
    GridVector at;
    int index;
    Facet beneath; // A facet that it stands above,
    double height; // and by how many steps.
} HullCandidate;

typedef struct HullBuilder {
    const Vec3 *points;
    TriangleHull *hull;
    double step; // m
    ARRAY(HullCandidate) candidates;
    GridVector corners[POLYTOPE_MAX_CORNERS];
    Facet facets[POLYTOPE_MAX_FACES];
    int facet_count;
} HullBuilder;

static GridVector grid_sub(GridVector a, GridVector b) {
    return (GridVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static GridVector grid_cross(GridVector a, GridVector b) {
    return (GridVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double grid_length(GridVector v) {
    double x = (double)v.x, y = (double)v.y, z = (double)v.z;
    return sqrt(x * x + y * y + z * z);
}

static Facet make_facet(const HullBuilder *builder, int a, int b, int c) {
    const GridVector *at = builder->corners;
    GridVector normal = grid_cross(grid_sub(at[b], at[a]), grid_sub(at[c], at[a]));
    return (Facet){{a, b, c}, normal, grid_length(normal)};
}

// In steps. The sign is exact.
static double height_above(const HullBuilder *builder, const Facet *facet, GridVector point) {
    GridVector offset = grid_sub(point, builder->corners[facet->corners[0]]);
    GridVector normal = facet->normal;
    return (double)(normal.x * offset.x + normal.y * offset.y + normal.z * offset.z) /
           facet->normal_length;
}

static void snap_points(HullBuilder *builder, int count) {
    Aabb bounds = AABB_EMPTY;
    for (int i = 0; i < count; i++) {
        bounds = aabb_include(bounds, builder->points[i]);
    }
    Vec3 size = aabb_size(bounds);
    float span = max_float(max_float(size.x, size.y), max_float(size.z, SHORTEST_DIRECTION));
    builder->step = (double)span / GRID_STEPS;
    ARRAY_RESIZE(&builder->candidates, count);
    for (int i = 0; i < count; i++) {
        Vec3 place = vec3_scale(vec3_sub(builder->points[i], bounds.min), GRID_STEPS / span);
        GridVector at = {llroundf(place.x), llroundf(place.y), llroundf(place.z)};
        builder->candidates.items[i] = (HullCandidate){.at = at, .index = i};
    }
}

// Of points that nearly tie, the one farthest from the grid's origin is a true corner and not the
// middle of an edge, so distance earns a small bonus.
static HullCandidate highest_candidate(const HullBuilder *builder) {
    const double bonus = 0.01 / GRID_STEPS;
    const HullCandidate *best = builder->candidates.items;
    double best_score = 0;
    for (int i = 0; i < builder->candidates.count; i++) {
        const HullCandidate *next = &builder->candidates.items[i];
        double score = next->height * (1 + bonus * grid_length(next->at));
        if (score > best_score) {
            best = next;
            best_score = score;
        }
    }
    return *best;
}

static int add_corner(HullBuilder *builder, const HullCandidate *candidate) {
    int corner = builder->hull->corner_count++;
    builder->corners[corner] = candidate->at;
    builder->hull->corners[corner] = builder->points[candidate->index];
    return corner;
}

// In steps, from the point, line or plane that the first one, two or three corners span.
static double distance_from_corners(const HullBuilder *builder, GridVector point) {
    GridVector offset = grid_sub(point, builder->corners[0]);
    if (builder->hull->corner_count < 2) {
        return grid_length(offset);
    }
    if (builder->hull->corner_count == 2) {
        GridVector line = grid_sub(builder->corners[1], builder->corners[0]);
        return grid_length(grid_cross(offset, line)) / grid_length(line);
    }
    Facet base = make_facet(builder, 0, 1, 2);
    return fabs(height_above(builder, &base, point));
}

static bool start_with_tetrahedron(HullBuilder *builder, double thinnest_steps) {
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i < builder->candidates.count; i++) {
            HullCandidate *candidate = &builder->candidates.items[i];
            candidate->height = distance_from_corners(builder, candidate->at);
        }
        HullCandidate farthest = highest_candidate(builder);
        if (farthest.height < thinnest_steps) {
            return false;
        }
        add_corner(builder, &farthest);
    }
    Facet base = make_facet(builder, 0, 1, 2);
    int b = height_above(builder, &base, builder->corners[3]) < 0 ? 1 : 2;
    int c = 3 - b;
    const Facet facets[] = {make_facet(builder, 0, b, c), make_facet(builder, b, 0, 3),
                            make_facet(builder, c, b, 3), make_facet(builder, 0, c, 3)};
    builder->facet_count = COUNT_OF(facets);
    COPY_ITEMS(builder->facets, facets, COUNT_OF(facets));
    return true;
}

static void find_facet_beneath(const HullBuilder *builder, HullCandidate *candidate) {
    candidate->height = 0;
    for (int i = 0; i < builder->facet_count; i++) {
        double height = height_above(builder, &builder->facets[i], candidate->at);
        if (height > candidate->height) {
            candidate->height = height;
            candidate->beneath = builder->facets[i];
        }
    }
}

// Only a candidate whose facet the newest corner has replaced needs a new one.
static void drop_enclosed_candidates(HullBuilder *builder) {
    GridVector newest = builder->corners[builder->hull->corner_count - 1];
    int kept = 0;
    for (int i = 0; i < builder->candidates.count; i++) {
        HullCandidate *candidate = &builder->candidates.items[i];
        if (candidate->beneath.normal_length == 0 ||
            height_above(builder, &candidate->beneath, newest) > 0) {
            find_facet_beneath(builder, candidate);
        }
        if (candidate->height > TOLERANCE_STEPS) {
            builder->candidates.items[kept++] = *candidate;
        }
    }
    builder->candidates.count = kept;
}

// Removes the facets that the corner sees, and joins it to the horizon that they leave.
static void join_corner(HullBuilder *builder, int corner) {
    bool removed_edge[POLYTOPE_MAX_CORNERS][POLYTOPE_MAX_CORNERS] = {{false}};
    int kept = 0;
    for (int i = 0; i < builder->facet_count; i++) {
        Facet facet = builder->facets[i];
        if (height_above(builder, &facet, builder->corners[corner]) <= 0) {
            builder->facets[kept++] = facet;
            continue;
        }
        for (int side = 0; side < 3; side++) {
            removed_edge[facet.corners[side]][facet.corners[(side + 1) % 3]] = true;
        }
    }
    for (int from = 0; from < corner; from++) {
        for (int to = 0; to < corner; to++) {
            if (removed_edge[from][to] && !removed_edge[to][from]) {
                builder->facets[kept++] = make_facet(builder, from, to, corner);
            }
        }
    }
    builder->facet_count = kept;
}

static void write_triangles(const HullBuilder *builder) {
    TriangleHull *hull = builder->hull;
    hull->tolerance = (float)(TOLERANCE_STEPS * builder->step);
    hull->triangle_count = builder->facet_count;
    for (int i = 0; i < builder->facet_count; i++) {
        const Facet *facet = &builder->facets[i];
        Vec3 normal = {(float)facet->normal.x, (float)facet->normal.y, (float)facet->normal.z};
        COPY_ITEMS(hull->triangles[i].corners, facet->corners, 3);
        hull->triangles[i].normal = vec3_unit(normal);
        hull->triangles[i].area = (float)(facet->normal_length * builder->step * builder->step / 2);
    }
}

bool quickhull(const Vec3 *points, int count, float thinnest, TriangleHull *hull) {
    if (count < 4) {
        return false;
    }
    hull->corner_count = 0;
    HullBuilder builder = {.points = points, .hull = hull};
    snap_points(&builder, count);
    bool solid =
        start_with_tetrahedron(&builder, fmax((double)thinnest / builder.step, TOLERANCE_STEPS));
    while (solid) {
        drop_enclosed_candidates(&builder);
        hull->lost_corners = builder.candidates.count > 0;
        if (builder.candidates.count == 0 || hull->corner_count == POLYTOPE_MAX_CORNERS) {
            break;
        }
        HullCandidate highest = highest_candidate(&builder);
        join_corner(&builder, add_corner(&builder, &highest));
    }
    write_triangles(&builder);
    ARRAY_FREE(&builder.candidates);
    return solid;
}

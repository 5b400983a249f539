#include "collide/quickhull.h"

#include "base/memory.h"

// ---- Weld

// Cells are this many tolerances wide, so that most points need look in only one.
enum { CELL_TOLERANCES = 16, NONE = -1 };

// A hash table of the points kept so far, by cell, with open addressing.
typedef struct Welder {
    const Vec3 *points;
    double cell_size; // m
    int *slots;
    uint64_t slot_count;
} Welder;

// The origin is a cell's centre, so that round coordinates do not lie on borders.
static int64_t cell_of(const Welder *welder, float coordinate) {
    return llround((double)coordinate / welder->cell_size);
}

static uint64_t first_slot(const Welder *welder, int64_t x, int64_t y, int64_t z) {
    const uint64_t stir = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    uint64_t hash = (((uint64_t)x * stir + (uint64_t)y) * stir + (uint64_t)z) * stir;
    return (hash >> 32) % welder->slot_count;
}

// The slot, from `slot` on, of a point in the region; or else the first empty one.
static uint64_t probe(const Welder *welder, uint64_t slot, Aabb region) {
    while (welder->slots[slot] != NONE &&
           !aabb_contains(region, welder->points[welder->slots[slot]])) {
        slot = (slot + 1) % welder->slot_count;
    }
    return slot;
}

static int find_in(const Welder *welder, Aabb region) {
    for (int64_t x = cell_of(welder, region.min.x); x <= cell_of(welder, region.max.x); x++) {
        for (int64_t y = cell_of(welder, region.min.y); y <= cell_of(welder, region.max.y); y++) {
            for (int64_t z = cell_of(welder, region.min.z); z <= cell_of(welder, region.max.z);
                 z++) {
                int found = welder->slots[probe(welder, first_slot(welder, x, y, z), region)];
                if (found != NONE) {
                    return found;
                }
            }
        }
    }
    return NONE;
}

static void keep(Welder *welder, int index) {
    Vec3 point = welder->points[index];
    uint64_t slot = first_slot(welder, cell_of(welder, point.x), cell_of(welder, point.y),
                               cell_of(welder, point.z));
    welder->slots[probe(welder, slot, AABB_EMPTY)] = index;
}

int *weld_points(const Vec3 *points, int count, float tolerance) {
    int slot_count = 2 * count + 1;
    Welder welder = {points, CELL_TOLERANCES * (double)tolerance, NEW(int, slot_count),
                     (uint64_t)slot_count};
    for (int i = 0; i < slot_count; i++) {
        welder.slots[i] = NONE;
    }
    int *firsts = NEW(int, count);
    for (int i = 0; i < count; i++) {
        firsts[i] = find_in(&welder, aabb_grow((Aabb){points[i], points[i]}, tolerance));
        if (firsts[i] == NONE) {
            firsts[i] = i;
            keep(&welder, i);
        }
    }
    free(welder.slots);
    return firsts;
}

// ---- Quickhull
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
typedef struct Candidate {
    GridVector at;
    int index;
    Facet beneath; // A facet that it stands above,
    double height; // and by how many steps.
} Candidate;

typedef struct Builder {
    const Vec3 *points;
    TriangleHull *hull;
    double step; // m
    ARRAY(Candidate) candidates;
    GridVector corners[POLYTOPE_MAX_CORNERS];
    Facet facets[POLYTOPE_MAX_FACES];
    int facet_count;
} Builder;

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

static Facet make_facet(const Builder *builder, int a, int b, int c) {
    const GridVector *at = builder->corners;
    GridVector normal = grid_cross(grid_sub(at[b], at[a]), grid_sub(at[c], at[a]));
    return (Facet){{a, b, c}, normal, grid_length(normal)};
}

// In steps. The sign is exact.
static double height_above(const Builder *builder, const Facet *facet, GridVector point) {
    GridVector offset = grid_sub(point, builder->corners[facet->corners[0]]);
    GridVector normal = facet->normal;
    return (double)(normal.x * offset.x + normal.y * offset.y + normal.z * offset.z) /
           facet->normal_length;
}

static void snap_points(Builder *builder, int count) {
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
        builder->candidates.items[i] = (Candidate){.at = at, .index = i};
    }
}

// Of points that nearly tie, the one farthest from the grid's origin is a true corner and not the
// middle of an edge, so distance earns a small bonus.
static Candidate highest_candidate(const Builder *builder) {
    const double bonus = 0.01 / GRID_STEPS;
    const Candidate *best = builder->candidates.items;
    double best_merit = 0;
    for (int i = 0; i < builder->candidates.count; i++) {
        const Candidate *next = &builder->candidates.items[i];
        double merit = next->height * (1 + bonus * grid_length(next->at));
        if (merit > best_merit) {
            best = next;
            best_merit = merit;
        }
    }
    return *best;
}

static int add_corner(Builder *builder, const Candidate *candidate) {
    int corner = builder->hull->corner_count++;
    builder->corners[corner] = candidate->at;
    builder->hull->corners[corner] = builder->points[candidate->index];
    return corner;
}

// In steps, from the point, line or plane that the first one, two or three corners span.
static double distance_from_corners(const Builder *builder, GridVector point) {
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

static bool start_with_tetrahedron(Builder *builder, double thinnest_steps) {
    for (int corner = 0; corner < 4; corner++) {
        for (int i = 0; i < builder->candidates.count; i++) {
            Candidate *candidate = &builder->candidates.items[i];
            candidate->height = distance_from_corners(builder, candidate->at);
        }
        Candidate farthest = highest_candidate(builder);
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

static void find_facet_beneath(const Builder *builder, Candidate *candidate) {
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
static void drop_enclosed_candidates(Builder *builder) {
    GridVector newest = builder->corners[builder->hull->corner_count - 1];
    int kept = 0;
    for (int i = 0; i < builder->candidates.count; i++) {
        Candidate *candidate = &builder->candidates.items[i];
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

// Removes the facets that the corner sees, and joins it to the rim of the hole.
static void join_corner(Builder *builder, int corner) {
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

static void write_triangles(const Builder *builder) {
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
    Builder builder = {.points = points, .hull = hull};
    snap_points(&builder, count);
    bool solid =
        start_with_tetrahedron(&builder, fmax((double)thinnest / builder.step, TOLERANCE_STEPS));
    while (solid && hull->corner_count < POLYTOPE_MAX_CORNERS) {
        drop_enclosed_candidates(&builder);
        if (builder.candidates.count == 0) {
            break;
        }
        Candidate highest = highest_candidate(&builder);
        join_corner(&builder, add_corner(&builder, &highest));
    }
    write_triangles(&builder);
    ARRAY_FREE(&builder.candidates);
    return solid;
}

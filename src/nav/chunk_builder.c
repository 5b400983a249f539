#include "nav/chunk.h"

enum { NOT_VISITED = -1 };

static void gather_segments(Builder *builder, Box box) {
    SegmentArray *segments = &builder->snapper.segments;
    Point low_right = {box.max.x, box.min.y};
    Point high_left = {box.min.x, box.max.y};
    segments->count = 0;
    ARRAY_PUSH(segments, (Segment){box.min, low_right});
    ARRAY_PUSH(segments, (Segment){box.min, high_left});
    ARRAY_PUSH(segments, (Segment){low_right, box.max});
    ARRAY_PUSH(segments, (Segment){high_left, box.max});
    for (int i = 0; i < builder->shapes.count; i++) {
        const SegmentArray *edges = &builder->shapes.items[i]->edges;
        for (int k = 0; k < edges->count; k++) {
            if (box_overlap(box_of_segment(edges->items[k]), box)) {
                ARRAY_PUSH(segments, edges->items[k]);
            }
        }
    }
}

// Collects the triangles that can be reached from `first` without crossing a shape's edge.
// False if they lie outside the chunk.
static bool flood_patch(Builder *builder, int first) {
    bool inside = true;
    builder->patch.count = 0;
    builder->yields.items[first].first = 0;
    ARRAY_PUSH(&builder->patch, first);
    for (int i = 0; i < builder->patch.count; i++) {
        for (int k = 0; k < 3; k++) {
            HalfEdge edge = builder->plan.edges.items[3 * builder->patch.items[i] + k];
            inside = inside && edge.twin != NO_EDGE;
            if (edge.twin != NO_EDGE && !edge.fixed &&
                builder->yields.items[edge.twin / 3].first == NOT_VISITED) {
                builder->yields.items[edge.twin / 3].first = 0;
                ARRAY_PUSH(&builder->patch, edge.twin / 3);
            }
        }
    }
    return inside;
}

// The middle of the patch's largest triangle, which is the least likely to be fooled by snapping.
static Point sample_patch(const Builder *builder) {
    Point sample = {0, 0};
    int64_t largest = 0;
    for (int i = 0; i < builder->patch.count; i++) {
        Point a = delaunay_origin(&builder->plan, 3 * builder->patch.items[i]);
        Point b = delaunay_origin(&builder->plan, 3 * builder->patch.items[i] + 1);
        Point c = delaunay_origin(&builder->plan, 3 * builder->patch.items[i] + 2);
        if (orientation(a, b, c) > largest) {
            largest = orientation(a, b, c);
            sample = (Point){(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
        }
    }
    return sample;
}

// A full order, so that the order of the shapes never shows in the chunk.
static bool is_above(Floor a, Floor b) {
    if (a.height != b.height) {
        return a.height > b.height;
    }
    if (a.area != b.area) {
        return a.area > b.area;
    }
    Vec2 steeper = vec2_sub(a.sheet->slope, b.sheet->slope);
    if (steeper.x != 0 || steeper.y != 0) {
        return steeper.x != 0 ? steeper.x > 0 : steeper.y > 0;
    }
    return point_before(a.sheet->bounds.min, b.sheet->bounds.min);
}

// Lists the sheets over a point, highest first.
static void find_floors(Builder *builder, Point sample) {
    builder->floors.count = 0;
    for (int i = 0; i < builder->shapes.count; i++) {
        const MeshShape *shape = builder->shapes.items[i];
        if (shape->role != NAV_SHEET || !shape_contains(shape, sample)) {
            continue;
        }
        Floor floor = {shape, sheet_height(shape, sample), shape->area};
        int at = ARRAY_PUSH(&builder->floors, floor);
        for (; at > 0 && is_above(floor, builder->floors.items[at - 1]); at--) {
            builder->floors.items[at] = builder->floors.items[at - 1];
        }
        builder->floors.items[at] = floor;
    }
}

// Paints the floor with the areas over it. False if an obstacle stands on it.
static bool furnish_floor(const Builder *builder, Floor *floor, Point sample) {
    for (int i = 0; i < builder->shapes.count; i++) {
        const MeshShape *shape = builder->shapes.items[i];
        if ((shape->role == NAV_OBSTACLE || shape->role == NAV_AREA) &&
            shape_affects_height(shape, floor->height) && shape_contains(shape, sample)) {
            if (shape->role == NAV_OBSTACLE) {
                return false;
            }
            floor->area = max_int(floor->area, shape->area);
        }
    }
    return true;
}

// Drops the floors that are blocked, or merged into one just above.
static void keep_free_floors(Builder *builder, Point sample, float step_height) {
    int kept = 0;
    float ceiling = INFINITY;
    for (int i = 0; i < builder->floors.count; i++) {
        Floor floor = builder->floors.items[i];
        if (ceiling - floor.height > step_height) {
            ceiling = floor.height;
            if (furnish_floor(builder, &floor, sample)) {
                builder->floors.items[kept++] = floor;
            }
        }
    }
    builder->floors.count = kept;
}

static void yield_triangles(Builder *builder, Chunk *chunk, int cell, int plan_triangle) {
    builder->yields.items[plan_triangle] = (Span){chunk->triangles.count, builder->floors.count};
    for (int i = 0; i < builder->floors.count; i++) {
        Floor floor = builder->floors.items[i];
        ARRAY_PUSH(&chunk->triangles, (Triangle){.area = (uint8_t)floor.area, .cell = cell});
        Triangle *triangle = &ARRAY_LAST(&chunk->triangles);
        for (int k = 0; k < 3; k++) {
            triangle->corner[k] = delaunay_origin(&builder->plan, 3 * plan_triangle + k);
            triangle->station[k] = NO_STATION;
            triangle->height[k] = sheet_height(floor.sheet, triangle->corner[k]);
        }
    }
}

static void lay_floors(Builder *builder, Chunk *chunk, int cell, float step_height) {
    ARRAY_RESIZE(&builder->yields, builder->plan.edges.count / 3);
    for (int i = 0; i < builder->yields.count; i++) {
        builder->yields.items[i] = (Span){NOT_VISITED, 0};
    }
    for (int i = 0; i < builder->yields.count; i++) {
        if (builder->yields.items[i].first != NOT_VISITED || !flood_patch(builder, i)) {
            continue;
        }
        Point sample = sample_patch(builder);
        find_floors(builder, sample);
        keep_free_floors(builder, sample, step_height);
        for (int k = 0; k < builder->patch.count; k++) {
            yield_triangles(builder, chunk, cell, builder->patch.items[k]);
        }
    }
}

static void fence_edge(const Builder *builder, Chunk *chunk, const MeshShape *fence, int edge) {
    Span span = builder->yields.items[edge / 3];
    for (int i = span.first; i < span.first + span.count; i++) {
        Triangle *triangle = &chunk->triangles.items[i];
        if (shape_affects_height(fence, triangle->height[edge % 3])) {
            triangle->fenced |= (uint8_t)(1 << edge % 3);
        }
    }
}

static void raise_fence(Builder *builder, Chunk *chunk, const MeshShape *fence) {
    const IntArray *route = &builder->snapper.route;
    for (int i = 0; i < fence->edges.count; i++) {
        snap_route(&builder->snapper, fence->edges.items[i]);
        for (int k = 1; k < route->count; k++) {
            int edge = delaunay_find_edge(&builder->plan, route->items[k - 1], route->items[k]);
            fence_edge(builder, chunk, fence, edge);
            fence_edge(builder, chunk, fence, builder->plan.edges.items[edge].twin);
        }
    }
}

// Joins the floors on either side of an edge of the plan wherever they meet.
static void join_floors(const Builder *builder, Chunk *chunk, int edge, float step_height) {
    int twin = builder->plan.edges.items[edge].twin;
    Span here = builder->yields.items[edge / 3];
    Span there = builder->yields.items[twin / 3];
    for (int i = here.first; i < here.first + here.count; i++) {
        for (int j = there.first; j < there.first + there.count; j++) {
            seam_try_join((Seam){&chunk->triangles.items[i], edge % 3},
                          (Seam){&chunk->triangles.items[j], twin % 3}, step_height);
        }
    }
}

void chunk_build(Builder *builder, Chunk *chunk, int cell, Box box, float step_height) {
    gather_segments(builder, box);
    snap_segments(&builder->snapper, box);
    delaunay_build(&builder->plan, box, &builder->snapper.points, &builder->snapper.pieces);

    chunk->triangles.count = 0;
    lay_floors(builder, chunk, cell, step_height);
    for (int i = 0; i < builder->shapes.count; i++) {
        if (builder->shapes.items[i]->role == NAV_FENCE) {
            raise_fence(builder, chunk, builder->shapes.items[i]);
        }
    }
    for (int edge = 0; edge < builder->plan.edges.count; edge++) {
        if (builder->plan.edges.items[edge].twin > edge) {
            join_floors(builder, chunk, edge, step_height);
        }
    }
    builder->patch.count = 0;
    chunk_survey(chunk, box, &builder->patch);
}

void chunk_builder_reserve(Builder *builder, int points) {
    snapper_reserve(&builder->snapper, points);
    delaunay_reserve(&builder->plan, points);
    ARRAY_RESERVE(&builder->shapes, points);
    ARRAY_RESERVE(&builder->patch, 2 * points);
    ARRAY_RESERVE(&builder->yields, 2 * points);
}

void chunk_builder_free(Builder *builder) {
    ARRAY_FREE(&builder->shapes);
    snapper_free(&builder->snapper);
    delaunay_free(&builder->plan);
    ARRAY_FREE(&builder->patch);
    ARRAY_FREE(&builder->floors);
    ARRAY_FREE(&builder->yields);
}

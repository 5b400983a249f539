// The contours, barriers and columns of the triangle soups over one chunk.
#include "nav/bake.h"

#define MIN_OVERLAP 0.005  // m by which two floors must pass through each other to need a crease
#define SLAB_INSET 0.005   // m; a contour's barrier stands this far inside the slab
#define SHARED_MARGIN 1e-6 // m; so that what stands on a shared side is over both of its floors

enum { BINS_PER_SURFACE = 1, MAX_BINS_ACROSS = 128, MAX_CLIP_PLANES = 7 };

void baker_begin(Baker *baker, Box2i box, float step_height) {
    baker->box = box;
    baker->climb = step_height + HEIGHT_TOLERANCE;
    baker->floors_tried = 0;
    baker->surfaces.count = baker->edges.count = baker->segments.count = baker->barriers.count = 0;
}

void baker_add_soup(Baker *baker, const Soup *soup, int cell) {
    const KeyArray *keys = &soup->by_cell;
    baker->limits = soup->limits;
    for (int i = keys_first_from(keys, key_of(cell, 0));
         i < keys->count && key_first(keys->items[i]) == cell; i++) {
        ARRAY_PUSH(&baker->surfaces,
                   (BakedSurface){&soup->surfaces.items[key_second(keys->items[i])]});
    }
}

void baker_free(Baker *baker) {
    ARRAY_FREE(&baker->surfaces);
    ARRAY_FREE(&baker->starts);
    ARRAY_FREE(&baker->binned);
    ARRAY_FREE(&baker->edges);
    ARRAY_FREE(&baker->segments);
    ARRAY_FREE(&baker->barriers);
    ARRAY_FREE(&baker->column);
}

// ---- Bins

static Point bin_of(const Baker *baker, Point point) {
    int size = baker->bin_size;
    return (Point){clamp_int((point.x - baker->box.min.x) / size, 0, baker->bins_across - 1),
                   clamp_int((point.y - baker->box.min.y) / size, 0, baker->bins_across - 1)};
}

static Box2i bins_under(const Baker *baker, Box2i box) {
    return (Box2i){bin_of(baker, box.min), bin_of(baker, box.max)};
}

const int *baker_bin_at(const Baker *baker, Point point) {
    Point bin = bin_of(baker, point);
    return &baker->starts.items[bin.y * baker->bins_across + bin.x];
}

// By separating axes: false if the bin, grown by a crack, lies wholly outside one of the sides.
static bool may_touch_bin(const Baker *baker, const SoupSurface *surface, Point bin) {
    Point min = {baker->box.min.x + bin.x * baker->bin_size,
                 baker->box.min.y + bin.y * baker->bin_size};
    Box2i box =
        box_grow((Box2i){min, {min.x + baker->bin_size, min.y + baker->bin_size}}, MAX_CRACK);
    for (int k = 0; k < 3; k++) {
        Point from = surface->corner[k];
        Point to = surface->corner[(k + 1) % 3];
        Point innermost = {to.y > from.y ? box.min.x : box.max.x,
                           to.x > from.x ? box.max.y : box.min.y};
        if (orientation(from, to, innermost) < 0) {
            return false;
        }
    }
    return true;
}

// Moves the start of each bin that a surface touches back by one, and may put the surface there.
static void enter_bins(Baker *baker, int index, int *binned) {
    const SoupSurface *surface = baker->surfaces.items[index].surface;
    Box2i bins = bins_under(baker, box_grow(surface->bounds, MAX_CRACK));
    for (int row = bins.min.y; row <= bins.max.y; row++) {
        for (int column = bins.min.x; column <= bins.max.x; column++) {
            if (!may_touch_bin(baker, surface, (Point){column, row})) {
                continue;
            }
            int at = --baker->starts.items[row * baker->bins_across + column];
            if (binned != NULL) {
                binned[at] = index;
            }
        }
    }
}

// A counting sort.
static void fill_bins(Baker *baker) {
    int across = (int)sqrt((double)baker->surfaces.count * BINS_PER_SURFACE);
    baker->bins_across = clamp_int(across, 1, MAX_BINS_ACROSS);
    baker->bin_size = (baker->box.max.x - baker->box.min.x) / baker->bins_across + 1;
    IntArray *starts = &baker->starts;
    ARRAY_RESIZE(starts, baker->bins_across * baker->bins_across + 1);
    memset(starts->items, 0, (size_t)starts->count * sizeof *starts->items);
    for (int i = 0; i < baker->surfaces.count; i++) {
        enter_bins(baker, i, NULL);
    }
    int total = 0;
    for (int bin = 0; bin < starts->count; bin++) {
        total -= starts->items[bin];
        starts->items[bin] = total;
    }
    ARRAY_RESIZE(&baker->binned, total);
    for (int i = 0; i < baker->surfaces.count; i++) {
        enter_bins(baker, i, baker->binned.items);
    }
}

// ---- Contours
// Each depends only on one floor and one surface, so two chunks agree on those at their border.

// The points p with normal . p >= offset.
typedef struct FloorSide {
    Vec2d normal;
    double offset; // m
} FloorSide;

// A floor, grown by the width of a crack wherever no other triangle continues it.
typedef struct GrownFloor {
    HeightPlane plane;
    float low, high; // m
    Box2i bounds;
    FloorSide sides[MAX_CLIP_PLANES];
    int side_count;
} GrownFloor;

// A point of a surface, and its height above a floor's plane.
typedef struct RisePoint {
    Vec2d at;
    double rise; // m
} RisePoint;

static GrownFloor grow_bounds(const HeightPlane *plane, Box2i bounds) {
    bounds = box_grow(bounds, MAX_CRACK);
    Vec2d min = vec2d_of(bounds.min);
    Vec2d max = vec2d_of(bounds.max);
    return (GrownFloor){*plane,
                        -INFINITY,
                        INFINITY,
                        bounds,
                        {{{1, 0}, min.x}, {{0, 1}, min.y}, {{-1, 0}, -max.x}, {{0, -1}, -max.y}},
                        4};
}

static GrownFloor grow_floor(const SoupSurface *surface) {
    GrownFloor floor = grow_bounds(&surface->plane, surface->bounds);
    floor.low = surface->low - SAME_FLOOR;
    floor.high = surface->high + SAME_FLOOR;
    for (int k = 0; k < 3; k++) {
        Vec2d from = vec2d_of(surface->corner[k]);
        Vec2d to = vec2d_of(surface->corner[(k + 1) % 3]);
        Vec2d normal = vec2d_perpendicular(vec2d_direction(from, to));
        double margin = surface->shared >> k & 1 ? SHARED_MARGIN : to_metres(MAX_CRACK);
        floor.sides[floor.side_count++] = (FloorSide){normal, vec2d_dot(normal, from) - margin};
    }
    return floor;
}

static double floor_height(const GrownFloor *floor, Vec2d point) {
    const HeightPlane *plane = &floor->plane;
    Vec2d slope = {(double)plane->slope.x, (double)plane->slope.y};
    return (double)plane->height + vec2d_dot(slope, vec2d_sub(point, vec2d_of(plane->origin)));
}

static double depth_inside(FloorSide side, Vec2d point) {
    return vec2d_dot(side.normal, point) - side.offset;
}

// Sutherland and Hodgman, "Reentrant polygon clipping", 1974. Returns the new count.
static int clip_polygon(const RisePoint *points, int count, FloorSide side, RisePoint *clipped) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        RisePoint from = points[i == 0 ? count - 1 : i - 1];
        RisePoint to = points[i];
        double from_depth = depth_inside(side, from.at);
        double to_depth = depth_inside(side, to.at);
        if ((from_depth < 0) != (to_depth < 0)) {
            double t = from_depth / (from_depth - to_depth);
            clipped[kept++] =
                (RisePoint){vec2d_lerp(from.at, to.at, t), from.rise + t * (to.rise - from.rise)};
        }
        if (to_depth >= 0) {
            clipped[kept++] = to;
        }
    }
    return kept;
}

typedef struct HeightRange {
    double low, high; // m; empty if low > high
} HeightRange;

// How far above the floor a triangle is, in the part of it that lies over the floor.
static HeightRange rise_over(const GrownFloor *floor, const RisePoint triangle[3]) {
    enum { MAX_CORNERS = 48 }; // Even with rounding, a clip adds at most half as many again.
    RisePoint polygons[2][MAX_CORNERS];
    const RisePoint *points = triangle;
    int count = 3;
    for (int i = 0; i < floor->side_count && count > 0; i++) {
        count = clip_polygon(points, count, floor->sides[i], polygons[i % 2]);
        points = polygons[i % 2];
    }
    HeightRange range = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < count; i++) {
        range = (HeightRange){min_double(range.low, points[i].rise),
                              max_double(range.high, points[i].rise)};
    }
    return range;
}

// False if no part of the segment lies over the floor.
static bool clip_segment(const GrownFloor *floor, Vec2d ends[2]) {
    for (int i = 0; i < floor->side_count; i++) {
        double from = depth_inside(floor->sides[i], ends[0]);
        double to = depth_inside(floor->sides[i], ends[1]);
        if (from < 0 && to < 0) {
            return false;
        }
        if (from < 0 || to < 0) {
            ends[to < 0] = vec2d_lerp(ends[0], ends[1], from / (from - to));
        }
    }
    return true;
}

static Segment2i forward_segment(Point from, Point to) {
    return point_before(to, from) ? (Segment2i){to, from} : (Segment2i){from, to};
}

static Segment2i add_segment(Baker *baker, Point from, Point to) {
    Segment2i segment = forward_segment(from, to);
    if (box_overlap(box_of_segment(segment), baker->box)) {
        ARRAY_PUSH(&baker->segments, segment);
    }
    return segment;
}

// A barrier that is a line in space.
static void add_rail(Baker *baker, Segment2i segment, const Vec2d ends[2], const double heights[2],
                     float headroom) {
    Vec2d axis = vec2d_direction(ends[0], ends[1]);
    Vec2d from = {vec2d_dot(axis, ends[0]), heights[0]};
    Vec2d to = {vec2d_dot(axis, ends[1]), heights[1]};
    ARRAY_PUSH(&baker->barriers, (Barrier){segment, axis, {from, to, to}, headroom});
}

// The line along which a surface is `rise` above the floor. False if there is none. Where the
// surface ends, it runs on over any crack to the next floor, or over what rounding has left there.
static bool find_contour(const SoupSurface *surface, const RisePoint triangle[3], double rise,
                         Vec2d ends[2]) {
    double overrun = to_metres(surface_is_walkable(surface) ? MAX_CRACK : MAX_LEDGE);
    double overruns[2] = {0};
    int count = 0;
    for (int k = 0; k < 3; k++) {
        RisePoint from = triangle[k];
        RisePoint to = triangle[(k + 1) % 3];
        if ((from.rise < rise) != (to.rise < rise)) {
            overruns[count] =
                surface->kind == SURFACE_WALL || surface->shared >> k & 1 ? 0 : overrun;
            ends[count++] = vec2d_lerp(from.at, to.at, (rise - from.rise) / (to.rise - from.rise));
        }
    }
    Vec2d along = vec2d_direction(ends[0], ends[1]);
    ends[0] = vec2d_add_scaled(ends[0], along, -overruns[0]);
    ends[1] = vec2d_add_scaled(ends[1], along, overruns[1]);
    return count == 2;
}

// `inset` leads from the contour's rise into the slab.
static void add_contour(Baker *baker, const GrownFloor *floor, const SoupSurface *surface,
                        const RisePoint triangle[3], double rise, double inset) {
    Vec2d ends[2] = {0};
    if (!find_contour(surface, triangle, rise, ends) || !clip_segment(floor, ends)) {
        return;
    }
    Point from = vec2d_snap(ends[0]);
    Point to = vec2d_snap(ends[1]);
    if (surface->kind == SURFACE_WALL) { // The wall's own edges already run there.
        add_segment(baker, from, from);
        add_segment(baker, to, to);
        return;
    }
    Segment2i segment = add_segment(baker, from, to);
    if (surface->kind == SURFACE_STEEP) { // What it blocks may be too narrow to hold a triangle.
        const double heights[] = {floor_height(floor, ends[0]) + rise + inset,
                                  floor_height(floor, ends[1]) + rise + inset};
        add_rail(baker, segment, ends, heights, surface->headroom);
    }
}

static void cut_surface(Baker *baker, const GrownFloor *floor, BakedSurface *baked) {
    const SoupSurface *surface = baked->surface;
    if (surface->high < floor->low || surface->low > floor->high + surface->headroom ||
        !box_overlap(surface->bounds, floor->bounds)) {
        return;
    }
    RisePoint triangle[3];
    bool rises = false;
    for (int k = 0; k < 3; k++) {
        Vec2d at = vec2d_of(surface->corner[k]);
        triangle[k] = (RisePoint){at, (double)surface->height[k] - floor_height(floor, at)};
        rises = rises || triangle[k].rise > (double)HEIGHT_TOLERANCE;
    }
    if (!rises) {
        return;
    }
    HeightRange range = rise_over(floor, triangle);
    double bottom = (double)baker->climb;
    double top = (double)(surface->headroom - HEIGHT_TOLERANCE);
    baked->blocks |= range.high > bottom && range.low < top;
    if (surface_is_walkable(surface) && range.low < -MIN_OVERLAP && range.high > MIN_OVERLAP) {
        add_contour(baker, floor, surface, triangle, 0, 0);
    }
    if (range.low < bottom && range.high > bottom) {
        add_contour(baker, floor, surface, triangle, bottom, SLAB_INSET);
    }
    if (range.low < top && range.high > top) {
        add_contour(baker, floor, surface, triangle, top, -SLAB_INSET);
    }
}

static void cut_floor(Baker *baker, const GrownFloor *floor) {
    Box2i bins = bins_under(baker, floor->bounds);
    baker->floors_tried++;
    for (int row = bins.min.y; row <= bins.max.y; row++) {
        const int *starts = &baker->starts.items[row * baker->bins_across];
        for (int i = starts[bins.min.x]; i < starts[bins.max.x + 1]; i++) {
            BakedSurface *baked = &baker->surfaces.items[baker->binned.items[i]];
            if (baked->last_floor != baker->floors_tried) {
                baked->last_floor = baker->floors_tried;
                cut_surface(baker, floor, baked);
            }
        }
    }
}

void baker_cut_floors(Baker *baker) {
    fill_bins(baker);
    for (int i = 0; i < baker->surfaces.count; i++) {
        if (surface_is_walkable(baker->surfaces.items[i].surface)) {
            GrownFloor floor = grow_floor(baker->surfaces.items[i].surface);
            cut_floor(baker, &floor);
        }
    }
}

void baker_cut_sheet(Baker *baker, const HeightPlane *plane, Box2i bounds) {
    GrownFloor floor = grow_bounds(plane, bounds);
    cut_floor(baker, &floor);
}

// ---- Edges and barriers

// A barrier that is a whole triangle, seen from the side.
static void add_wall(Baker *baker, Segment2i segment, const SoupSurface *wall) {
    Barrier barrier = {segment, .headroom = wall->headroom};
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        Vec2d from = vec2d_of(wall->corner[k]);
        Vec2d to = vec2d_of(wall->corner[(k + 1) % 3]);
        if (vec2d_distance_squared(from, to) > longest) {
            longest = vec2d_distance_squared(from, to);
            barrier.axis = vec2d_direction(from, to);
        }
    }
    for (int k = 0; k < 3; k++) {
        barrier.profile[k] =
            (Vec2d){vec2d_dot(barrier.axis, vec2d_of(wall->corner[k])), (double)wall->height[k]};
    }
    ARRAY_PUSH(&baker->barriers, barrier);
}

static void list_edges(Baker *baker, const BakedSurface *baked) {
    const Point *corner = baked->surface->corner;
    for (int k = 0; k < 3; k++) {
        Segment2i segment = forward_segment(corner[k], corner[(k + 1) % 3]);
        if (box_overlap(box_of_segment(segment), baker->box)) {
            ARRAY_PUSH(&baker->edges, (SurfaceEdge){segment, baked, k});
        }
    }
}

static void add_edge_barrier(Baker *baker, SurfaceEdge edge) {
    const SoupSurface *surface = edge.baked->surface;
    int next = (edge.side + 1) % 3;
    if (surface->kind == SURFACE_WALL) {
        add_wall(baker, edge.segment, surface);
    } else {
        const Vec2d ends[] = {vec2d_of(surface->corner[edge.side]),
                              vec2d_of(surface->corner[next])};
        const double heights[] = {(double)surface->height[edge.side],
                                  (double)surface->height[next]};
        add_rail(baker, edge.segment, ends, heights, surface->headroom);
    }
}

// Whether two edges on one segment have one flat floor on both sides, as a quad's diagonal does.
static bool is_inner_edge(SurfaceEdge first, SurfaceEdge second) {
    const SoupSurface *a = first.baked->surface;
    const SoupSurface *b = second.baked->surface;
    int a_end = (first.side + 1) % 3;
    int b_end = (second.side + 1) % 3;
    Vec2 steeper = vec2_sub(a->plane.slope, b->plane.slope);
    return a->kind == SURFACE_FLOOR && b->kind == SURFACE_FLOOR && a->area == b->area &&
           a->facing == b->facing && a->headroom == b->headroom &&
           point_equal(a->corner[first.side], b->corner[b_end]) &&
           a->height[first.side] == b->height[b_end] &&
           a->height[a_end] == b->height[second.side] &&
           fabsf(steeper.x) + fabsf(steeper.y) <= MAX_SLOPE_DIFFERENCE;
}

// Takes all the edges that lie on one segment. Inner ones would only cut up the other storeys.
static void add_coincident_edges(Baker *baker, const SurfaceEdge *edges, int count) {
    bool is_needed = false;
    for (int i = 0; i < count; i++) {
        bool is_inner = false;
        for (int j = 0; j < count && !is_inner; j++) {
            is_inner = is_inner_edge(edges[i], edges[j]);
        }
        is_needed = is_needed || !is_inner;
        Segment2i segment = edges[i].segment;
        if (!is_inner && edges[i].baked->blocks && !point_equal(segment.from, segment.to)) {
            add_edge_barrier(baker, edges[i]);
        }
    }
    if (is_needed) {
        ARRAY_PUSH(&baker->segments, edges[0].segment);
    }
}

// Also for whatever begins with a segment.
static int compare_segments(const void *first, const void *second) {
    const Segment2i *a = first;
    const Segment2i *b = second;
    return point_equal(a->from, b->from)
               ? point_before(b->to, a->to) - point_before(a->to, b->to)
               : point_before(b->from, a->from) - point_before(a->from, b->from);
}

static void add_listed_edges(Baker *baker) {
    SurfaceEdge *edges = baker->edges.items;
    if (baker->edges.count > 0) {
        qsort(edges, (size_t)baker->edges.count, sizeof *edges, compare_segments);
    }
    for (int first = 0, end = 0; first < baker->edges.count; first = end) {
        while (end < baker->edges.count && compare_segments(&edges[first], &edges[end]) == 0) {
            end++;
        }
        add_coincident_edges(baker, &edges[first], end - first);
    }
}

// Many contours belong to several floors.
static void drop_repeated_segments(SegmentArray *segments) {
    if (segments->count == 0) {
        return;
    }
    qsort(segments->items, (size_t)segments->count, sizeof(Segment2i), compare_segments);
    int kept = 1;
    for (int i = 1; i < segments->count; i++) {
        if (compare_segments(&segments->items[i], &segments->items[kept - 1]) != 0) {
            segments->items[kept++] = segments->items[i];
        }
    }
    segments->count = kept;
}

// A surface that blocks nothing here is left out, unless it reaches the border: it may block
// something in the next chunk, and the two must have the same points on their seam.
void baker_add_edges(Baker *baker) {
    Box2i inner = box_grow(baker->box, -MAX_WALL_WIDTH);
    for (int i = 0; i < baker->surfaces.count; i++) {
        BakedSurface baked = baker->surfaces.items[i];
        Box2i bounds = baked.surface->bounds;
        if (baked.blocks || surface_is_walkable(baked.surface) ||
            !box_contains(inner, bounds.min) || !box_contains(inner, bounds.max)) {
            list_edges(baker, &baker->surfaces.items[i]);
        }
    }
    add_listed_edges(baker);
    Box2i limits = baker->limits;
    const Point others[] = {{limits.max.x, limits.min.y}, {limits.min.x, limits.max.y}};
    for (int i = 0; i < COUNT_OF(others); i++) {
        add_segment(baker, limits.min, others[i]);
        add_segment(baker, others[i], limits.max);
    }
    drop_repeated_segments(&baker->segments);
}

// Its heights are taken over a short stretch, so that the edges of a wall that leans by a hair
// leave no gap between them.
bool baker_is_barred(const Baker *baker, const Barrier *barrier, Vec2d point, float height) {
    double at = vec2d_dot(barrier->axis, point);
    double stretch = to_metres(MAX_WALL_WIDTH);
    HeightRange range = {HUGE_VAL, -HUGE_VAL};
    for (int k = 0; k < 3; k++) {
        Vec2d from = barrier->profile[k];
        Vec2d to = barrier->profile[(k + 1) % 3];
        double first = max_double(min_double(from.x, to.x), at - stretch);
        double last = min_double(max_double(from.x, to.x), at + stretch);
        if (first <= last) {
            bool is_vertical = from.x == to.x;
            double a =
                is_vertical ? from.y : vec2d_lerp(from, to, (first - from.x) / (to.x - from.x)).y;
            double b =
                is_vertical ? to.y : vec2d_lerp(from, to, (last - from.x) / (to.x - from.x)).y;
            range = (HeightRange){min_double(range.low, min_double(a, b)),
                                  max_double(range.high, max_double(a, b))};
        }
    }
    return range.high > (double)(height + baker->climb) &&
           range.low < (double)(height + barrier->headroom - HEIGHT_TOLERANCE);
}

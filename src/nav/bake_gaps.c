// Finds the rims of a soup's floors, and lays a strip between any two that face each other closely.
#include "nav/bake_gaps.h"

#define MAX_GAP 0.1      // m
#define MIN_GAP 0.005    // m; a narrower one closes by itself, as a crack
#define MIN_STRETCH 0.25 // m side by side; shorter rims belong to ornaments, not to a walk
#define MIN_FACING 0.9   // The cosine of the angle by which two rims may be out of parallel.

// One side of a floor, which lies to its left.
typedef struct FloorRim {
    SoupSurface *floor;
    int index;
    Segment2i segment;
    float from_height, to_height; // m
    Box2i bounds;
} FloorRim;

typedef ARRAY(FloorRim) FloorRims;

// ---- Rims

static int compare_rims(const void *first, const void *second) {
    const FloorRim *a = first;
    const FloorRim *b = second;
    if (!point_equal(a->bounds.min, b->bounds.min)) {
        return point_before(a->bounds.min, b->bounds.min) ? -1 : 1;
    }
    if (!point_equal(a->bounds.max, b->bounds.max)) {
        return point_before(a->bounds.max, b->bounds.max) ? -1 : 1;
    }
    return a->floor != b->floor ? (a->floor > b->floor) - (a->floor < b->floor)
                                : a->index - b->index;
}

static bool has_same_bounds(const FloorRim *a, const FloorRim *b) {
    return point_equal(a->bounds.min, b->bounds.min) && point_equal(a->bounds.max, b->bounds.max);
}

static bool are_twins(const FloorRim *a, const FloorRim *b) {
    return point_equal(a->segment.from, b->segment.to) && a->from_height == b->to_height &&
           a->to_height == b->from_height &&
           surface_is_walkable(a->floor) == surface_is_walkable(b->floor);
}

// The sides of all but the walls, in order of their least x.
static FloorRims list_sides(Soup *soup) {
    FloorRims sides = {0};
    for (int i = 0; i < soup->surfaces.count; i++) {
        SoupSurface *floor = &soup->surfaces.items[i];
        for (int k = 0; k < 3 && floor->kind != SURFACE_WALL; k++) {
            Segment2i side = {floor->corner[k], floor->corner[(k + 1) % 3]};
            ARRAY_PUSH(&sides, (FloorRim){floor, k, side, floor->height[k],
                                          floor->height[(k + 1) % 3], box_of_segment(side)});
        }
    }
    if (sides.count > 0) {
        qsort(sides.items, (size_t)sides.count, sizeof *sides.items, compare_rims);
    }
    return sides;
}

// Marks the shared sides, and lists the others in the same order. The underside of a solid is no
// floor.
static FloorRims list_rims(Soup *soup) {
    FloorRims sides = list_sides(soup);
    FloorRims rims = {0};
    for (int first = 0, i = 0; i < sides.count; i++) {
        const FloorRim *side = &sides.items[i];
        first = has_same_bounds(&sides.items[first], side) ? first : i;
        bool is_shared = false;
        for (int j = first; j < sides.count && has_same_bounds(&sides.items[j], side) && !is_shared;
             j++) {
            is_shared = are_twins(side, &sides.items[j]);
        }
        side->floor->shared |= (uint8_t)(is_shared << side->index);
        if (!is_shared && surface_is_walkable(side->floor) && side->floor->facing >= 0) {
            ARRAY_PUSH(&rims, *side);
        }
    }
    ARRAY_FREE(&sides);
    return rims;
}

// ---- Bridges

typedef struct RimPoint {
    Vec2d at;
    float height; // m
} RimPoint;

// The point of a rim that lies this far along an axis.
static RimPoint rim_point(const FloorRim *rim, Vec2d axis, double distance) {
    Vec2d from = vec2d_of(rim->segment.from);
    Vec2d to = vec2d_of(rim->segment.to);
    double t = (distance - vec2d_dot(axis, from)) / vec2d_dot(axis, vec2d_sub(to, from));
    return (RimPoint){vec2d_lerp(from, to, t), lerp(rim->from_height, rim->to_height, (float)t)};
}

// The corners run counter-clockwise.
static void add_strip(SoupSurfaces *bridges, const SoupSurface *floor, const RimPoint corners[4]) {
    for (int half = 1; half <= 2; half++) {
        const RimPoint points[] = {corners[0], corners[half], corners[half + 1]};
        SoupSurface bridge = {.headroom = floor->headroom,
                              .kind = SURFACE_RISER,
                              .area = floor->area,
                              .faces_down = floor->faces_down};
        for (int k = 0; k < 3; k++) {
            bridge.corner[k] = vec2d_snap(points[k].at);
            bridge.height[k] = points[k].height;
        }
        if (orientation(bridge.corner[0], bridge.corner[1], bridge.corner[2]) > 0 &&
            !triangle_is_narrower(bridge.corner, MAX_WALL_WIDTH)) {
            surface_measure(&bridge);
            ARRAY_PUSH(bridges, bridge);
        }
    }
}

// Over the stretch where the two run side by side, in opposite directions.
static void bridge_rims(SoupSurfaces *bridges, const FloorRim *near, const FloorRim *far,
                        float climb) {
    Vec2d axis = vec2d_direction(vec2d_of(near->segment.from), vec2d_of(near->segment.to));
    Vec2d back = vec2d_direction(vec2d_of(far->segment.to), vec2d_of(far->segment.from));
    double first = max_double(vec2d_dot(axis, vec2d_of(near->segment.from)),
                              vec2d_dot(axis, vec2d_of(far->segment.to)));
    double last = min_double(vec2d_dot(axis, vec2d_of(near->segment.to)),
                             vec2d_dot(axis, vec2d_of(far->segment.from)));
    if (vec2d_dot(axis, back) < MIN_FACING || last - first < MIN_STRETCH) {
        return;
    }
    const RimPoint corners[] = {rim_point(near, axis, first), rim_point(far, axis, first),
                                rim_point(far, axis, last), rim_point(near, axis, last)};
    double first_gap = vec2d_cross(vec2d_sub(corners[1].at, corners[0].at), axis);
    double last_gap = vec2d_cross(vec2d_sub(corners[2].at, corners[3].at), axis);
    double widest = max_double(first_gap, last_gap);
    float rise = max_float(fabsf(corners[1].height - corners[0].height),
                           fabsf(corners[2].height - corners[3].height));
    if (min_double(first_gap, last_gap) > -MIN_GAP && widest > MIN_GAP &&
        widest <= MAX_GAP + to_metres(MAX_WALL_WIDTH) && rise <= climb + HEIGHT_TOLERANCE) {
        add_strip(bridges, near->floor, corners);
    }
}

// Sweeps along x, so that a rim is tried only against those that start within its reach.
void soup_bridge_gaps(Soup *soup, float climb) {
    FloorRims rims = list_rims(soup);
    SoupSurfaces bridges = {0};
    for (int i = 0; i < rims.count; i++) {
        Box2i reach = box_grow(rims.items[i].bounds, to_units(MAX_GAP) + MAX_WALL_WIDTH);
        for (int j = i + 1; j < rims.count && rims.items[j].bounds.min.x <= reach.max.x; j++) {
            if (box_overlap(reach, rims.items[j].bounds)) {
                bridge_rims(&bridges, &rims.items[i], &rims.items[j], climb);
            }
        }
    }
    for (int i = 0; i < bridges.count; i++) {
        ARRAY_PUSH(&soup->surfaces, bridges.items[i]);
    }
    ARRAY_FREE(&bridges);
    ARRAY_FREE(&rims);
}

// What lies over one triangle of a chunk's triangulation: its floors, and the room above them.
#include "nav/bake.h"

// The even-odd rule, by which a point on an edge is in just one of the triangles that share it.
static bool surface_contains(const SoupSurface *surface, Point point) {
    bool inside = false;
    for (int k = 0; k < 3; k++) {
        Point from = surface->corner[k];
        Point to = surface->corner[(k + 1) % 3];
        if ((from.x <= point.x) != (to.x <= point.x)) {
            inside ^=
                (from.x < to.x ? orientation(from, to, point) : orientation(to, from, point)) >= 0;
        }
    }
    return inside;
}

// Whether a point is within a crack's width of a surface.
static bool is_beside(const SoupSurface *surface, Point point) {
    if (!box_contains(box_grow(surface->bounds, MAX_CRACK), point)) {
        return false;
    }
    double crack = to_metres(MAX_CRACK);
    bool is_inside = true;
    for (int k = 0; k < 3; k++) {
        Point from = surface->corner[k];
        Point to = surface->corner[(k + 1) % 3];
        double side = (double)orientation(from, to, point);
        if (side > 0) {
            continue;
        }
        if (side * side > MAX_CRACK * MAX_CRACK * (double)alignment(from, to, to)) {
            return false;
        }
        if (distance_squared_to_segment(vec2d_of(point), vec2d_of(from), vec2d_of(to)) <=
            crack * crack) {
            return true;
        }
        is_inside = false;
    }
    return is_inside;
}

// Whether a floor, or another triangle that continues it, comes within a crack's width of a point.
static bool floor_reaches(const Baker *baker, const SoupSurface *floor, Point point) {
    if (is_beside(floor, point)) {
        return true;
    }
    float height = plane_height(&floor->plane, point);
    const int *starts = baker_bin_at(baker, point);
    for (int i = starts[0]; i < starts[1]; i++) {
        const SoupSurface *other = baker->surfaces.items[baker->binned.items[i]].surface;
        if (surface_is_walkable(other) &&
            fabsf(plane_height(&other->plane, point) - height) <= SAME_FLOOR &&
            is_beside(other, point)) {
            return true;
        }
    }
    return false;
}

static bool column_has_floor_near(const Baker *baker, float height, float range) {
    for (int i = 0; i < baker->direct_hits; i++) {
        ColumnHit hit = baker->column.items[i];
        if (surface_is_walkable(hit.surface) && fabsf(hit.height - height) <= range) {
            return true;
        }
    }
    return false;
}

static bool floor_spans(const Baker *baker, const SoupSurface *floor, const Point corners[3]) {
    return floor_reaches(baker, floor, corners[0]) && floor_reaches(baker, floor, corners[1]) &&
           floor_reaches(baker, floor, corners[2]);
}

// A needle may hold no whole point, so its sample can fall on a floor that it only passes by.
static void drop_passing_floors(Baker *baker, const Point corners[3]) {
    int kept = 0;
    for (int i = 0; i < baker->column.count; i++) {
        ColumnHit hit = baker->column.items[i];
        if (!surface_is_walkable(hit.surface) || floor_spans(baker, hit.surface, corners)) {
            baker->column.items[kept++] = hit;
        }
    }
    baker->is_whole = kept == baker->column.count;
    baker->column.count = kept;
}

// From a point outside a surface to the nearest point of it, in plan.
static Vec2d offset_to(const SoupSurface *surface, Vec2d point) {
    Vec2d nearest = vec2d_of(surface->corner[0]);
    for (int k = 0; k < 3; k++) {
        Vec2d other = vec2d_nearest_on_segment(point, vec2d_of(surface->corner[k]),
                                               vec2d_of(surface->corner[(k + 1) % 3]));
        bool is_nearer =
            vec2d_distance_squared(point, other) < vec2d_distance_squared(point, nearest);
        nearest = is_nearer ? other : nearest;
    }
    return vec2d_sub(nearest, point);
}

// The underside of a solid is walkable only in name: there is never room on it.
static bool may_border_crack(const SoupSurface *surface, Point point) {
    return box_contains(box_grow(surface->bounds, MAX_CRACK), point) &&
           surface_is_walkable(surface) && surface->facing >= 0;
}

// Whether a point beside a floor has another on its far side, within a step of the first.
static bool is_in_crack(const Baker *baker, ColumnHit floor, Point point) {
    Vec2d toward = offset_to(floor.surface, vec2d_of(point));
    const int *starts = baker_bin_at(baker, point);
    for (int i = starts[0]; i < starts[1]; i++) {
        const SoupSurface *other = baker->surfaces.items[baker->binned.items[i]].surface;
        if (may_border_crack(other, point) &&
            fabsf(plane_height(&other->plane, point) - floor.height) <= baker->climb &&
            is_beside(other, point) && vec2d_dot(toward, offset_to(other, vec2d_of(point))) < 0) {
            return true;
        }
    }
    return false;
}

// A sliver takes on the floors beside it if it lies in a crack between them, or if it is so thin
// that only the rounding of edges which should coincide can have made it. Any other sliver is just
// beyond a floor's rim, where no contour says how far along it an agent could step or stand.
static void add_floors_beside(Baker *baker, const Point corners[3], Point sample) {
    bool is_rounding = triangle_is_narrower(corners, MAX_LEDGE);
    const int *starts = baker_bin_at(baker, sample);
    for (int i = starts[0]; i < starts[1]; i++) {
        const SoupSurface *surface = baker->surfaces.items[baker->binned.items[i]].surface;
        if (!may_border_crack(surface, sample)) {
            continue;
        }
        ColumnHit hit = {surface, plane_height(&surface->plane, sample)};
        if (!column_has_floor_near(baker, hit.height, is_rounding ? SAME_FLOOR : baker->climb) &&
            is_beside(surface, sample) && (is_rounding || is_in_crack(baker, hit, sample)) &&
            floor_spans(baker, surface, corners)) {
            ARRAY_PUSH(&baker->column, hit);
        }
    }
}

static void look_up_column(Baker *baker, const Point corners[3], Point sample) {
    const int *starts = baker_bin_at(baker, sample);
    baker->column.count = 0;
    for (int i = starts[0]; i < starts[1]; i++) {
        const SoupSurface *surface = baker->surfaces.items[baker->binned.items[i]].surface;
        if (box_contains(surface->bounds, sample) && surface_contains(surface, sample)) {
            ARRAY_PUSH(&baker->column, (ColumnHit){surface, plane_height(&surface->plane, sample)});
        }
    }
    baker->is_whole = true;
    if (triangle_is_narrower(corners, MAX_HAIRLINE)) {
        drop_passing_floors(baker, corners);
    }
    baker->direct_hits = baker->column.count;
    if (triangle_is_narrower(corners, MAX_CRACK)) {
        add_floors_beside(baker, corners, sample);
    }
}

void baker_find_floors(Baker *baker, const Point corners[3], FloorLayers *floors) {
    Point sample = triangle_centroid(corners);
    look_up_column(baker, corners, sample);
    for (int i = 0; i < baker->column.count && box_contains(baker->limits, sample); i++) {
        ColumnHit hit = baker->column.items[i];
        if (surface_is_walkable(hit.surface)) {
            ARRAY_PUSH(floors, (FloorLayer){hit.surface->plane, hit.height, hit.surface->area,
                                            hit.surface->faces_down});
        }
    }
}

// The winding number: a point is inside a solid if more tops than bottoms lie above it. The count
// stops at a surface that bounds no solid, which may be the ceiling of a hollow within one.
static bool is_inside_solid(const Baker *baker, float height) {
    const ColumnHit *hits = baker->column.items;
    float ceiling = INFINITY;
    for (int i = 0; i < baker->direct_hits; i++) {
        if (hits[i].surface->facing == 0 && hits[i].height > height) {
            ceiling = min_float(ceiling, hits[i].height);
        }
    }
    int winding = 0;
    for (int i = 0; i < baker->direct_hits; i++) {
        winding +=
            hits[i].height > height && hits[i].height < ceiling ? hits[i].surface->facing : 0;
    }
    return winding > 0;
}

bool baker_has_room(const Baker *baker, float height) {
    for (int i = 0; i < baker->column.count; i++) {
        ColumnHit hit = baker->column.items[i];
        float rise = hit.height - height;
        if (rise > baker->climb && rise < hit.surface->headroom - HEIGHT_TOLERANCE) {
            return false;
        }
    }
    return !baker->is_whole || !is_inside_solid(baker, height + baker->climb);
}

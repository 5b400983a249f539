// The walls near a point or a line, and room for a disc among them.
#include "nav/query/probe.h"

// A segment's own frame, in which it runs from the origin along x.
typedef struct Lane {
    Plan origin, axis;
    double length, range; // m
} Lane;

static Plan into_lane(const Lane *lane, Point point) {
    Plan offset = plan_sub(plan_of(point), lane->origin);
    return (Plan){plan_dot(lane->axis, offset), plan_cross(lane->axis, offset)};
}

// A quick test against the box round the lane, which errs toward true.
static bool may_reach(const Lane *lane, Plan a, Plan b) {
    double range = lane->range + 2 * SLACK;
    return min_double(a.y, b.y) <= range && max_double(a.y, b.y) >= -range &&
           min_double(a.x, b.x) <= lane->length + range && max_double(a.x, b.x) >= -range;
}

// Two segments that do not cross are nearest at an end of one of them.
static bool is_within_range(const Lane *lane, Plan a, Plan b) {
    if ((a.y < 0) != (b.y < 0)) {
        double crossing = a.x + (b.x - a.x) * a.y / (a.y - b.y);
        if (crossing >= 0 && crossing <= lane->length) {
            return true;
        }
    }
    Plan start = {0, 0};
    Plan end = {lane->length, 0};
    double limit = lane->range * lane->range;
    return plan_gap_squared(a, start, end) < limit || plan_gap_squared(b, start, end) < limit ||
           plan_gap_squared(start, a, b) < limit || plan_gap_squared(end, a, b) < limit;
}

static void spread_from(Probe *probe, const Lane *lane, const Triangle *triangle) {
    Plan corners[3];
    for (int k = 0; k < 3; k++) {
        corners[k] = into_lane(lane, triangle->corner[k]);
    }
    for (int k = 0; k < 3; k++) {
        const Triangle *neighbour = triangle->across[k];
        if (!may_reach(lane, corners[k], corners[after(k)])) {
            continue;
        }
        if (neighbour == NULL && is_within_range(lane, corners[k], corners[after(k)])) {
            ARRAY_PUSH(&probe->walls, (Side){triangle, k});
        } else if (neighbour != NULL && marks_visit(&probe->visited, (uintptr_t)neighbour)) {
            ARRAY_PUSH(&probe->triangles, neighbour);
        }
    }
}

int probe_walls(Probe *probe, const Triangle *start, Plan from, Plan to, double range, int most) {
    probe->walls.count = 0;
    if (!(range > 0)) {
        return 0;
    }
    double length = plan_distance(from, to);
    Lane lane = {from, length > 0 ? plan_direction(from, to) : (Plan){1, 0}, length, range};
    marks_clear(&probe->visited);
    marks_visit(&probe->visited, (uintptr_t)start);
    probe->triangles.count = 0;
    ARRAY_PUSH(&probe->triangles, start);
    for (int i = 0; i < probe->triangles.count && probe->walls.count < most; i++) {
        spread_from(probe, &lane, probe->triangles.items[i]);
    }
    return min_int(probe->walls.count, most);
}

// Where the disc must go to clear the nearest of the listed walls.
static Plan pushed_clear(const Probe *probe, Plan centre, double radius) {
    Plan pushed = centre;
    double least = INFINITY;
    for (int i = 0; i < probe->walls.count; i++) {
        Plan nearest = side_nearest(probe->walls.items[i], centre);
        double gap = plan_distance(nearest, centre);
        if (gap < least) {
            least = gap;
            Plan away =
                gap > SLACK ? plan_direction(nearest, centre) : side_normal(probe->walls.items[i]);
            pushed = plan_add_scaled(nearest, away, radius + SLACK);
        }
    }
    return pushed;
}

// Pushes a disc off one wall after another. Nowhere, if it is wedged or has to go too far.
static Spot make_room(Probe *probe, Spot spot, Plan wanted, double radius, double reach) {
    const int most_pushes = 8;
    for (int push = 0; push < most_pushes && spot.triangle != NULL; push++) {
        Plan centre = plan_of(spot.point);
        if (plan_distance(centre, wanted) > reach + 2 * SLACK) {
            break;
        }
        if (probe_walls(probe, spot.triangle, centre, centre, radius - SLACK, NAV_NO_LIMIT) == 0) {
            return spot;
        }
        spot = probe_walk(probe, spot, plan_snap(pushed_clear(probe, centre, radius)), NULL).end;
    }
    return (Spot){0};
}

Spot probe_place(Probe *probe, const NavMesh *mesh, Vec3 position, double radius, double reach) {
    Spot nearest = spot_find(mesh, position, reach);
    if (nearest.triangle == NULL || radius <= SLACK) {
        return nearest;
    }
    Plan wanted = plan_of(point_from_world(position));
    Spot spot = make_room(probe, nearest, wanted, radius, reach);

    // The nearest floor may be a slot that is too narrow: try again from further and further out.
    const int directions = 8;
    const int most_rings = 4;
    Plan offset = {1, 0};
    for (int i = 0; spot.triangle == NULL && reach > 0 && i < directions * most_rings; i++) {
        int ring = 1 + i / directions;
        double distance = ring * min_double(radius, reach / most_rings);
        Point point = plan_snap(plan_add_scaled(plan_of(nearest.point), offset, distance));
        spot = make_room(probe, probe_walk(probe, nearest, point, NULL).end, wanted, radius, reach);
        offset = plan_turn(offset, M_SQRT1_2, M_SQRT1_2);
    }
    return spot;
}

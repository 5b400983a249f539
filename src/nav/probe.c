#include "nav/probe.h"

// ---- Probe

void probe_reserve(Probe *probe) {
    ARRAY_RESERVE(&probe->triangles, WORKING_ROOM);
    marks_grow(&probe->visited);
    ARRAY_RESERVE(&probe->cones, WORKING_ROOM);
    ARRAY_RESERVE(&probe->walls, WORKING_ROOM);
    ARRAY_RESERVE(&probe->vertices, WORKING_ROOM);
    ARRAY_RESERVE(&probe->borders, WORKING_ROOM);
}

void probe_free(Probe *probe) {
    ARRAY_FREE(&probe->triangles);
    free(probe->visited.entries);
    ARRAY_FREE(&probe->cones);
    ARRAY_FREE(&probe->walls);
    ARRAY_FREE(&probe->vertices);
    ARRAY_FREE(&probe->borders);
}

// ---- Walk

// The side by which the line leaves a point that is on it: one that the point is not on, with its
// start to the right of the line and its end to the left. NULL if the line runs into a wall.
static Side find_exit(Probe *probe, Spot pivot, Segment line) {
    spot_triangles(pivot, &probe->triangles);
    for (int i = 0; i < probe->triangles.count; i++) {
        for (Side side = {probe->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (orientation(line.from, line.to, side_from(side)) <= 0 &&
                orientation(line.from, line.to, side_to(side)) >= 0 &&
                orientation(side_from(side), side_to(side), pivot.point) > 0) {
                return side;
            }
        }
    }
    return (Side){0};
}

// Of the walls that meet at a pivot, the one that the line runs into most squarely.
static Side wall_at(const Probe *probe, Point pivot, Segment line) {
    Plan heading = plan_sub(plan_of(line.to), plan_of(line.from));
    Side wall = {0};
    double least = INFINITY;
    for (int i = 0; i < probe->triangles.count; i++) {
        for (Side side = {probe->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (side_is_wall(side) && orientation(side_from(side), side_to(side), pivot) == 0 &&
                plan_dot(side_normal(side), heading) < least) {
                least = plan_dot(side_normal(side), heading);
                wall = side;
            }
        }
    }
    return wall;
}

// The line enters a triangle by one side, and leaves on whichever side of the far corner it passes.
static Side next_exit(Side exit, Segment line) {
    Side entry = side_across(exit);
    bool apex_on_left = orientation(line.from, line.to, side_from(side_previous(entry))) > 0;
    return apex_on_left ? side_next(entry) : side_previous(entry);
}

// Moves the walk on through the exit's triangle. False if the line ends in it.
static bool cross_triangle(Walk *walk, Side exit, Segment line, const float *weights) {
    int64_t before_exit = orientation(side_from(exit), side_to(exit), line.from);
    int64_t past_exit = -orientation(side_from(exit), side_to(exit), line.to);
    double share = past_exit <= 0 ? 1 : (double)before_exit / (double)(before_exit + past_exit);
    walk->cost += (share - walk->share) * (weights ? (double)weights[exit.triangle->area] : 1);
    walk->share = share;
    walk->areas |= 1U << exit.triangle->area;
    return past_exit > 0;
}

static void follow(Probe *probe, Walk *walk, Segment line, const float *weights) {
    Side exit = find_exit(probe, walk->end, line);
    while (exit.triangle != NULL) {
        if (!cross_triangle(walk, exit, line, weights)) {
            walk->end = (Spot){exit.triangle, line.to};
            return;
        }
        bool meets_start = orientation(line.from, line.to, side_from(exit)) == 0;
        if (meets_start || orientation(line.from, line.to, side_to(exit)) == 0) {
            walk->end = spot_at(meets_start ? exit : side_next(exit));
            exit = find_exit(probe, walk->end, line);
        } else if (side_is_wall(exit)) {
            Plan stop = plan_lerp(plan_of(line.from), plan_of(line.to), walk->share);
            walk->end = spot_within(exit.triangle, plan_snap(stop));
            walk->wall = exit;
            walk->blocked = true;
            return;
        } else {
            exit = next_exit(exit, line);
        }
    }
    walk->wall = wall_at(probe, walk->end.point, line);
    walk->blocked = true;
}

Walk probe_walk(Probe *probe, Spot from, Point to, const float *weights) {
    if (point_equal(from.point, to)) {
        return (Walk){.end = from, .share = 1, .areas = 1U << from.triangle->area};
    }
    Walk walk = {.end = from};
    follow(probe, &walk, (Segment){from.point, to}, weights);
    walk.cost *= point_distance(from.point, to);
    return walk;
}

bool probe_arrived(Probe *probe, const Walk *walk, Spot spot) {
    if (walk->blocked) {
        return false;
    }
    spot_triangles(walk->end, &probe->triangles);
    for (int i = 0; i < probe->triangles.count; i++) {
        if (probe->triangles.items[i] == spot.triangle) {
            return true;
        }
    }
    return false;
}

// ---- Clearance
// The walls near a point or a line, and room for a disc among them.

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

// ---- Look
// What can be seen from a point, by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and
// Kroeller): a cone of sight passes from triangle to triangle, and each vertex within it splits it.

// A bit for each limit of the window that a point is beyond. An edge whose ends are both beyond
// the same limit lies wholly outside.
static inline unsigned limits_passed(const Window *window, Point point) {
    if (window == NULL) {
        return 0;
    }
    const HalfPlane *sides = window->sides;
    return (unsigned)((point.x < window->box.min.x) | (point.x > window->box.max.x) << 1 |
                      (point.y < window->box.min.y) << 2 | (point.y > window->box.max.y) << 3 |
                      (plan_dot(sides[0].normal, plan_of(point)) < sides[0].offset) << 4 |
                      (plan_dot(sides[1].normal, plan_of(point)) < sides[1].offset) << 5);
}

static inline void note_border(Probe *probe, Side side, const Window *window) {
    if (window != NULL && window->lists_borders && !side_is_wall(side) &&
        side.triangle->area != side_across(side).triangle->area) {
        ARRAY_PUSH(&probe->borders, side);
    }
}

static inline bool is_open(const Cone *cone) {
    return !side_is_wall(cone->exit) && (cone->right_limits & cone->left_limits) == 0;
}

// Follows a cone as far as a wall. Where it splits, the left part is put by for later.
static void follow_cone(Probe *probe, Point eye, Cone cone, const Window *window) {
    while (is_open(&cone)) {
        note_border(probe, cone.exit, window);
        Side entry = side_across(cone.exit);
        Side left_exit = side_previous(entry);
        Point apex = side_from(left_exit);
        unsigned limits = limits_passed(window, apex);
        int64_t from_right = orientation(eye, cone.right, apex);
        int64_t from_left = orientation(eye, apex, cone.left);
        if (from_right >= 0 && from_left >= 0 && limits == 0) {
            ARRAY_PUSH(&probe->vertices, left_exit);
        }
        if (from_right <= 0) {
            cone.exit = left_exit;
            cone.right_limits = limits;
            continue;
        }
        if (from_left > 0) {
            Cone left_part = {left_exit, apex, cone.left, limits, cone.left_limits};
            if (is_open(&left_part)) {
                ARRAY_PUSH(&probe->cones, left_part);
            }
            cone.left = apex;
        }
        cone.exit = side_next(entry);
        cone.left_limits = limits;
    }
}

static void start_cones(Probe *probe, Point eye, const Triangle *triangle, const Window *window) {
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        unsigned limits = limits_passed(window, side_from(side));
        if (limits == 0 && !point_equal(side_from(side), eye)) {
            ARRAY_PUSH(&probe->vertices, side);
        }
        if (orientation(side_from(side), side_to(side), eye) > 0) {
            Cone cone = {side, side_from(side), side_to(side), limits,
                         limits_passed(window, side_to(side))};
            ARRAY_PUSH(&probe->cones, cone);
        } else {
            note_border(probe, side, window);
        }
    }
}

void probe_look(Probe *probe, Spot eye, const Window *window) {
    probe->vertices.count = 0;
    probe->borders.count = 0;
    spot_triangles(eye, &probe->triangles);
    for (int i = 0; i < probe->triangles.count; i++) {
        start_cones(probe, eye.point, probe->triangles.items[i], window);
    }
    while (probe->cones.count > 0) {
        follow_cone(probe, eye.point, probe->cones.items[--probe->cones.count], window);
    }
}

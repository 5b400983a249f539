#include "nav/query/probe.h"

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

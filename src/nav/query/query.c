// The questions that need no search: the nearest point, rays, moves and nearby walls.
#include "nav/search/search.h"

#define SKIN 0.004 // m that a move keeps from a wall, so that rounding cannot carry it through

NavQuery *nav_query_create(const NavMesh *mesh) {
    NavQuery *query = NEW(NavQuery, 1);
    query->mesh = mesh;
    probe_reserve(&query->probe);
    search_reserve(query);
    return query;
}

void nav_query_destroy(NavQuery *query) {
    if (query != NULL) {
        probe_free(&query->probe);
        search_free(query);
        free(query);
    }
}

bool nav_nearest(NavQuery *query, Vec3 position, float radius, float reach, NavPlace *place) {
    Spot spot =
        probe_place(&query->probe, query->mesh, position, sane_length(radius), sane_length(reach));
    if (spot.triangle != NULL) {
        *place = (NavPlace){spot_position(spot), spot.triangle->area};
    }
    return spot.triangle != NULL;
}

// The share of `motion` after which a disc touches a point: the lesser root of
// |centre + t motion - point|^2 = radius^2.
static double share_to_point(Plan centre, Plan motion, double radius, Plan point) {
    Plan offset = plan_sub(point, centre);
    double closing = plan_dot(offset, motion);
    double clear = plan_dot(offset, offset) - radius * radius;
    double discriminant = closing * closing - plan_dot(motion, motion) * clear;
    return closing > 0 && discriminant > 0 ? clear / (closing + sqrt(discriminant)) : HUGE_VAL;
}

// A disc first touches a wall on its face or at one of its ends.
static double share_to_wall(Plan centre, Plan motion, double radius, Side wall) {
    Plan from = plan_of(side_from(wall));
    Plan to = plan_of(side_to(wall));
    Plan normal = side_normal(wall);
    double clear = plan_dot(plan_sub(centre, from), normal) - radius;
    double closing = -plan_dot(motion, normal);
    if (clear >= 0 && closing > 0) {
        Plan moved = plan_add_scaled(centre, motion, clear / closing);
        double along = plan_dot(plan_sub(moved, from), plan_sub(to, from));
        if (along >= 0 && along <= plan_distance_squared(from, to)) {
            return clear / closing;
        }
    }
    return min_double(share_to_point(centre, motion, radius, from),
                      share_to_point(centre, motion, radius, to));
}

// Cuts short the walk of a disc's centre where its rim first meets a wall.
static void widen_walk(Probe *probe, Walk *walk, Spot start, Point to, double radius) {
    Plan centre = plan_of(start.point);
    Plan motion = plan_sub(plan_of(to), centre);
    int count = probe_walls(probe, start.triangle, centre, plan_of(walk->end.point), radius - SLACK,
                            NAV_NO_LIMIT);
    for (int i = 0; i < count; i++) {
        Plan nearest = side_nearest(probe->walls.items[i], centre);
        radius = min_double(radius, plan_distance(centre, nearest));
    }
    double least = walk->share;
    Side first = {0};
    for (int i = 0; i < count && radius > SLACK; i++) {
        double share = share_to_wall(centre, motion, radius - SLACK, probe->walls.items[i]);
        first = share < least ? probe->walls.items[i] : first;
        least = min_double(share, least);
    }
    if (first.triangle != NULL) {
        *walk = probe_walk(probe, start, plan_snap(plan_add_scaled(centre, motion, least)), NULL);
        walk->blocked = true;
        walk->wall = first;
        walk->share = least;
    }
}

static Plan normal_at_end(const Walk *walk) {
    Plan centre = plan_of(walk->end.point);
    Plan nearest = side_nearest(walk->wall, centre);
    return plan_distance(nearest, centre) > SLACK ? plan_direction(nearest, centre)
                                                  : side_normal(walk->wall);
}

NavHit nav_ray(NavQuery *query, Vec3 from, Vec3 to, float radius) {
    Spot start = spot_find(query->mesh, from, 0);
    if (start.triangle == NULL || !position_in_range(to)) {
        return (NavHit){.blocked = true, .position = from};
    }
    Walk walk = probe_walk(&query->probe, start, point_from_world(to), NULL);
    widen_walk(&query->probe, &walk, start, point_from_world(to), sane_length(radius));
    NavHit hit = {walk.blocked, (float)walk.share, spot_position(walk.end), .areas = walk.areas};
    if (walk.blocked) {
        hit.normal = plan_to_vec2(normal_at_end(&walk));
    }
    return hit;
}

Vec3 nav_move(NavQuery *query, Vec3 from, Vec3 to) {
    Spot spot = spot_find(query->mesh, from, 0);
    if (spot.triangle == NULL || !position_in_range(to)) {
        return from;
    }
    const int most_slides = 3;
    Plan target = plan_of(point_from_world(to));
    for (int slide = 0; slide < most_slides; slide++) {
        Walk walk = probe_walk(&query->probe, spot, plan_snap(target), NULL);
        if (!walk.blocked) {
            return spot_position(walk.end);
        }
        Plan normal = side_normal(walk.wall);
        Plan rest = plan_add_scaled(plan_of(walk.end.point), normal, SKIN);
        Walk back = probe_walk(&query->probe, walk.end, plan_snap(rest), NULL);
        spot = back.blocked ? spot : back.end;
        target = plan_add_scaled(target, normal, plan_dot(plan_sub(rest, target), normal));
    }
    return spot_position(spot);
}

static double wall_gap(NavWall wall, Plan point) {
    return plan_gap_squared(point, (Plan){(double)wall.from.x, (double)wall.from.y},
                            (Plan){(double)wall.to.x, (double)wall.to.y});
}

int nav_walls_near(NavQuery *query, Vec3 position, float range, NavWall *walls, int most) {
    Spot spot = spot_find(query->mesh, position, 0);
    if (spot.triangle == NULL) {
        return 0;
    }
    Plan centre = plan_of(spot.point);
    int found =
        probe_walls(&query->probe, spot.triangle, centre, centre, sane_length(range), NAV_NO_LIMIT);
    int count = 0;
    for (int i = 0; i < found; i++) {
        Side side = query->probe.walls.items[i];
        NavWall wall = {plan_to_vec2(plan_of(side_from(side))),
                        plan_to_vec2(plan_of(side_to(side)))};
        int at = count;
        for (; at > 0 && wall_gap(wall, centre) < wall_gap(walls[at - 1], centre); at--) {
            if (at < most) {
                walls[at] = walls[at - 1];
            }
        }
        if (at < most) {
            walls[at] = wall;
            count = min_int(count + 1, most);
        }
    }
    return count;
}

// Locations on the navmesh, and the queries that need no search.
#include "nav/nav_query.h"

#include "nav/path.h"

// ---- Marks

void marks_clear(Marks *marks) {
    if (marks->round == UINT32_MAX) {
        free(marks->entries);
        *marks = (Marks){0};
    }
    marks->round++;
    marks->count = 0;
}

void marks_grow(Marks *marks) {
    const int smallest = 1024;
    Marks old = *marks;
    marks->size = old.size == 0 ? smallest : 2 * old.size;
    marks->entries = NEW(Mark, marks->size);
    marks->count = 0;
    for (int i = 0; i < old.size; i++) {
        if (old.entries[i].round == old.round) {
            *marks_at(marks, old.entries[i].key) = old.entries[i].value;
        }
    }
    free(old.entries);
}

// ---- Spot

// Of the triangles that hold the point, the nearest in height. Between equals it takes the one
// that lies toward +x and +y, so that a point where two floors merely touch has one answer.
static Spot find_under(const NavMesh *mesh, Point point, float height) {
    Spot best = {NULL, point};
    int cell = mesh_cell_at(mesh, point);
    const Chunk *chunk = cell == NO_CELL ? NULL : mesh->cells[cell].chunk;
    float least = mesh->settings.height_reach;
    for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
        const Triangle *triangle = &chunk->triangles.items[i];
        if (!triangle_contains(triangle, point)) {
            continue;
        }
        float gap = fabsf(triangle_height(triangle, point) - height);
        bool preferred = triangle_contains(triangle, (Point){point.x + 1, point.y + 1});
        if (gap == 0 && preferred) {
            return (Spot){triangle, point}; // No other could be better.
        }
        if (gap < least || (gap == least && (preferred || best.triangle == NULL))) {
            least = gap;
            best.triangle = triangle;
        }
    }
    return best;
}

typedef struct Nearest {
    Plan to;
    float height, height_reach; // m
    double distance_squared;    // m^2
    Spot spot;
} Nearest;

static void consider_walls(Nearest *nearest, const Chunk *chunk) {
    for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
        for (Side side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (!side_is_wall(side)) {
                continue;
            }
            Plan point = side_nearest(side, nearest->to);
            double distance_squared = plan_distance_squared(point, nearest->to);
            if (distance_squared >= nearest->distance_squared) {
                continue;
            }
            Spot spot = spot_within(side.triangle, plan_snap(point));
            if (fabsf(spot_position(spot).y - nearest->height) <= nearest->height_reach) {
                nearest->distance_squared = distance_squared;
                nearest->spot = spot;
            }
        }
    }
}

static Spot find_beside(const NavMesh *mesh, Point point, float height, double reach) {
    Nearest nearest = {plan_of(point), height, mesh->settings.height_reach, reach * reach};
    Box cells = mesh_cells_under(mesh, box_grow((Box){point, point}, to_units(reach)));
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            consider_walls(&nearest, mesh->cells[mesh_cell_index(mesh, column, row)].chunk);
        }
    }
    return nearest.spot;
}

Spot spot_find(const NavMesh *mesh, Vec3 position, double reach) {
    if (!position_in_range(position)) {
        return (Spot){0};
    }
    Point point = point_from_world(position);
    Spot under = find_under(mesh, point, position.y);
    if (under.triangle != NULL) {
        return under;
    }
    return find_beside(mesh, point, position.y, min_double(max_double(reach, SLACK), NAV_RANGE));
}

Spot spot_within(const Triangle *triangle, Point point) {
    static const Point NUDGES[] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    for (int i = 0; i < COUNT_OF(NUDGES); i++) {
        Point nudged = {point.x + NUDGES[i].x, point.y + NUDGES[i].y};
        if (triangle_contains(triangle, nudged)) {
            return (Spot){triangle, nudged};
        }
    }
    // A sliver may hold no whole point here. Go toward its nearest corner until it does.
    Point corner = triangle->corner[0];
    for (int k = 1; k < 3; k++) {
        bool nearer = point_distance(point, triangle->corner[k]) < point_distance(point, corner);
        corner = nearer ? triangle->corner[k] : corner;
    }
    const int halvings = 16;
    for (int i = halvings; i > 0; i--) {
        Point moved = plan_snap(plan_lerp(plan_of(point), plan_of(corner), 1.0 / (1 << i)));
        if (triangle_contains(triangle, moved)) {
            return (Spot){triangle, moved};
        }
    }
    return (Spot){triangle, corner};
}

// Turns clockwise round a vertex as far as a wall, or all the way round if there is none.
static Side first_of_fan(Side vertex) {
    Side side = vertex;
    while (!side_is_wall(side)) {
        side = side_next(side_across(side));
        if (side.triangle == vertex.triangle) {
            break;
        }
    }
    return side;
}

// The same vertex in the next triangle counter-clockwise, which is NULL beyond a wall.
static Side next_of_fan(Side vertex) {
    return side_across(side_previous(vertex));
}

static void list_fan(Side vertex, TriangleRefs *triangles) {
    Side first = first_of_fan(vertex);
    Side side = first;
    do {
        ARRAY_PUSH(triangles, side.triangle);
        side = next_of_fan(side);
    } while (side.triangle != NULL && side.triangle != first.triangle);
}

void spot_triangles(Spot spot, TriangleRefs *triangles) {
    triangles->count = 0;
    for (Side side = {spot.triangle, 0}; side.index < 3; side.index++) {
        if (point_equal(side_from(side), spot.point)) {
            list_fan(side, triangles);
            return;
        }
    }
    ARRAY_PUSH(triangles, spot.triangle);
    for (Side side = {spot.triangle, 0}; side.index < 3; side.index++) {
        if (!side_is_wall(side) && orientation(side_from(side), side_to(side), spot.point) == 0) {
            ARRAY_PUSH(triangles, side_across(side).triangle);
        }
    }
}

bool vertex_is_on_wall(Side vertex) {
    return side_is_wall(first_of_fan(vertex));
}

// The floor must span more than half a turn there. At the end of a fence it spans a whole one.
Corner corner_at(Side vertex) {
    Side first = first_of_fan(vertex);
    if (!side_is_wall(first)) {
        return (Corner){0};
    }
    Side last = vertex;
    while (next_of_fan(last).triangle != NULL) {
        last = next_of_fan(last);
    }
    Corner corner = {first, side_to(first), side_from(side_previous(last))};
    int64_t turn = orientation(side_from(vertex), corner.ahead, corner.behind);
    bool folded = turn == 0 && alignment(side_from(vertex), corner.ahead, corner.behind) > 0;
    return turn < 0 || folded ? corner : (Corner){0};
}

// ---- Query
// The questions that need no search: the nearest point, rays, moves and nearby walls.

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

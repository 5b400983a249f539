// Locations on the navmesh, and the queries that need no search.
#include "nav/nav_query.h"

#include "nav/path.h"

// ---- The visited table

void visited_clear(VisitedTable *table) {
    if (table->generation == UINT32_MAX) {
        free(table->entries);
        *table = (VisitedTable){0};
    }
    table->generation++;
    table->count = 0;
}

void visited_grow(VisitedTable *table) {
    const int smallest = 1024;
    VisitedTable old = *table;
    table->size = old.size == 0 ? smallest : 2 * old.size;
    table->entries = NEW(VisitedEntry, table->size);
    table->count = 0;
    for (int i = 0; i < old.size; i++) {
        if (old.entries[i].generation == old.generation) {
            *visited_at(table, old.entries[i].key) = old.entries[i].value;
        }
    }
    free(old.entries);
}

// ---- Point location

// Geometry cannot tell a one-sided ceiling from a floor that is inside out. But whoever is under it
// sees a ceiling, and so it counts as further away than any other floor within reach.
static float height_gap(const NavMesh *mesh, const NavTriangle *triangle, Point point, float height,
                        float height_reach) {
    float rise = triangle_height(triangle, point) - height;
    bool is_ceiling = triangle->faces_down && rise > mesh->settings.step_height + HEIGHT_TOLERANCE;
    return is_ceiling ? max_float(rise, height_reach) : fabsf(rise);
}

// Of the triangles that hold the point, the nearest in height. Between equals it takes the one
// that lies toward +x and +y, so that a point where two floors merely touch has one answer.
static NavLocation find_under(const NavMesh *mesh, Point point, float height, float height_reach) {
    NavLocation best = {NULL, point};
    int cell = mesh_cell_at(mesh, point);
    const Chunk *chunk = cell == NO_CELL ? NULL : mesh->cells[cell].chunk;
    float least = height_reach;
    for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
        const NavTriangle *triangle = &chunk->triangles.items[i];
        if (!triangle_contains(triangle, point)) {
            continue;
        }
        float gap = height_gap(mesh, triangle, point, height, height_reach);
        bool preferred = triangle_contains(triangle, (Point){point.x + 1, point.y + 1});
        if (gap == 0 && preferred) {
            return (NavLocation){triangle, point}; // No other could be better.
        }
        if (gap < least || (gap == least && (preferred || best.triangle == NULL))) {
            least = gap;
            best.triangle = triangle;
        }
    }
    return best;
}

typedef struct NearestWall {
    Vec2d to;
    float height, height_reach; // m
    double distance_squared;    // m^2
    NavLocation location;
} NearestWall;

static void consider_walls(NearestWall *nearest, const Chunk *chunk) {
    for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
        for (TriangleSide side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (!side_is_wall(side)) {
                continue;
            }
            Vec2d point = side_nearest(side, nearest->to);
            double distance_squared = vec2d_distance_squared(point, nearest->to);
            if (distance_squared >= nearest->distance_squared) {
                continue;
            }
            NavLocation location = location_within(side.triangle, vec2d_snap(point));
            if (fabsf(location_position(location).y - nearest->height) <= nearest->height_reach) {
                nearest->distance_squared = distance_squared;
                nearest->location = location;
            }
        }
    }
}

static NavLocation find_beside(const NavMesh *mesh, Point point, float height, double reach,
                               float height_reach) {
    NearestWall nearest = {vec2d_of(point), height, height_reach, reach * reach};
    Box2i cells = mesh_cells_near(mesh, point, reach);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            consider_walls(&nearest, mesh->cells[mesh_cell_index(mesh, column, row)].chunk);
        }
    }
    return nearest.location;
}

NavLocation location_find(const NavMesh *mesh, Vec3 position, double reach) {
    return location_find_within(mesh, position, reach, mesh->settings.height_reach);
}

NavLocation location_find_within(const NavMesh *mesh, Vec3 position, double reach,
                                 float height_reach) {
    if (!position_in_range(position)) {
        return (NavLocation){0};
    }
    Point point = point_from_world(position);
    NavLocation under = find_under(mesh, point, position.y, height_reach);
    if (under.triangle != NULL) {
        return under;
    }
    return find_beside(mesh, point, position.y, min_double(max_double(reach, SLACK), NAV_RANGE),
                       height_reach);
}

NavLocation location_within(const NavTriangle *triangle, Point point) {
    static const Point NUDGES[] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                   {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    for (int i = 0; i < COUNT_OF(NUDGES); i++) {
        Point nudged = {point.x + NUDGES[i].x, point.y + NUDGES[i].y};
        if (triangle_contains(triangle, nudged)) {
            return (NavLocation){triangle, nudged};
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
        Point moved = vec2d_snap(vec2d_lerp(vec2d_of(point), vec2d_of(corner), 1.0 / (1 << i)));
        if (triangle_contains(triangle, moved)) {
            return (NavLocation){triangle, moved};
        }
    }
    return (NavLocation){triangle, corner};
}

// ---- The fan of triangles round a vertex

// Turns clockwise round a vertex as far as a wall, or all the way round if there is none.
static TriangleSide first_of_fan(TriangleSide vertex) {
    TriangleSide side = vertex;
    while (!side_is_wall(side)) {
        side = side_next(side_across(side));
        if (side.triangle == vertex.triangle) {
            break;
        }
    }
    return side;
}

static void list_fan(TriangleSide vertex, TriangleRefs *triangles) {
    TriangleSide first = first_of_fan(vertex);
    TriangleSide side = first;
    do {
        ARRAY_PUSH(triangles, side.triangle);
        side = next_of_fan(side);
    } while (side.triangle != NULL && side.triangle != first.triangle);
}

void location_triangles(NavLocation location, TriangleRefs *triangles) {
    triangles->count = 0;
    for (TriangleSide side = {location.triangle, 0}; side.index < 3; side.index++) {
        if (point_equal(side_from(side), location.point)) {
            list_fan(side, triangles);
            return;
        }
    }
    ARRAY_PUSH(triangles, location.triangle);
    for (TriangleSide side = {location.triangle, 0}; side.index < 3; side.index++) {
        if (!side_is_wall(side) &&
            orientation(side_from(side), side_to(side), location.point) == 0) {
            ARRAY_PUSH(triangles, side_across(side).triangle);
        }
    }
}

bool vertex_is_on_wall(TriangleSide vertex) {
    return side_is_wall(first_of_fan(vertex));
}

// The floor must span more than half a turn there. At the end of a fence it spans a whole one.
WallCorner corner_at(TriangleSide vertex) {
    TriangleSide first = first_of_fan(vertex);
    if (!side_is_wall(first)) {
        return (WallCorner){0};
    }
    WallCorner corner = {first, side_to(first)};
    for (TriangleSide side = first; side.triangle != NULL; side = next_of_fan(side)) {
        corner.half_turns = count_half_turns(corner.half_turns, corner.ahead, side);
        corner.behind = side_from(side_previous(side));
    }
    return corner.half_turns > 0 ? corner : (WallCorner){0};
}

TriangleSide corner_facing(WallCorner corner, int half_turn, Vec2d direction) {
    TriangleSide side = corner.wall;
    for (int passed = 0; next_of_fan(side).triangle != NULL; side = next_of_fan(side)) {
        passed = count_half_turns(passed, corner.ahead, side);
        Vec2d end = vec2d_sub(vec2d_of(side_from(side_previous(side))), vec2d_of(side_from(side)));
        if (passed > half_turn || (passed == half_turn && vec2d_cross(direction, end) >= 0)) {
            break;
        }
    }
    return side;
}

bool location_winds(NavLocation location) {
    for (TriangleSide side = {location.triangle, 0}; side.index < 3; side.index++) {
        if (point_equal(side_from(side), location.point)) {
            return corner_winds(corner_at(side));
        }
    }
    return false;
}

// ---- The nearest point, rays, moves and nearby walls

#define SKIN 0.004 // m that a move keeps from a wall, so that rounding cannot carry it through

enum { MAX_SLIDES = 3 };

bool nav_nearest(NavQuery *query, Vec3 position, float radius, float reach, NavPlace *place) {
    NavLocation location = probe_place(&query->probe, query->mesh, position, valid_length(radius),
                                       valid_length(reach));
    if (location.triangle != NULL) {
        *place = (NavPlace){location_position(location), location.triangle->area};
    }
    return location.triangle != NULL;
}

// The fraction of `motion` after which a disc touches a point: the smaller root of
// |centre + t motion - point|^2 = radius^2.
static double sweep_to_point(Vec2d centre, Vec2d motion, double radius, Vec2d point) {
    Vec2d offset = vec2d_sub(point, centre);
    double closing = vec2d_dot(offset, motion);
    double clear = vec2d_dot(offset, offset) - radius * radius;
    double discriminant = closing * closing - vec2d_dot(motion, motion) * clear;
    return closing > 0 && discriminant > 0 ? clear / (closing + sqrt(discriminant)) : HUGE_VAL;
}

// A disc first touches a wall on its face or at one of its ends.
static double sweep_to_wall(Vec2d centre, Vec2d motion, double radius, TriangleSide wall) {
    Vec2d from = vec2d_of(side_from(wall));
    Vec2d to = vec2d_of(side_to(wall));
    Vec2d normal = side_normal(wall);
    double clear = vec2d_dot(vec2d_sub(centre, from), normal) - radius;
    double closing = -vec2d_dot(motion, normal);
    if (clear >= 0 && closing > 0) {
        Vec2d moved = vec2d_add_scaled(centre, motion, clear / closing);
        double along = vec2d_dot(vec2d_sub(moved, from), vec2d_sub(to, from));
        if (along >= 0 && along <= vec2d_distance_squared(from, to)) {
            return clear / closing;
        }
    }
    return min_double(sweep_to_point(centre, motion, radius, from),
                      sweep_to_point(centre, motion, radius, to));
}

// Cuts short the walk of a disc's centre where its rim first meets a wall.
static void widen_walk(NavProbe *probe, StraightWalk *walk, NavLocation start, Point to,
                       double radius) {
    Vec2d centre = vec2d_of(start.point);
    Vec2d motion = vec2d_sub(vec2d_of(to), centre);
    int count = probe_walls(probe, start.triangle, centre, vec2d_of(walk->end.point),
                            radius - SLACK, NAV_NO_LIMIT);
    for (int i = 0; i < count; i++) {
        Vec2d nearest = side_nearest(probe->walls.items[i], centre);
        radius = min_double(radius, vec2d_distance(centre, nearest));
    }
    double least = walk->fraction;
    TriangleSide first = {0};
    for (int i = 0; i < count && radius > SLACK; i++) {
        double fraction = sweep_to_wall(centre, motion, radius - SLACK, probe->walls.items[i]);
        first = fraction < least ? probe->walls.items[i] : first;
        least = min_double(fraction, least);
    }
    if (first.triangle != NULL) {
        *walk = probe_walk(probe, start, vec2d_snap(vec2d_add_scaled(centre, motion, least)), NULL);
        walk->blocked = true;
        walk->wall = first;
        walk->fraction = least;
    }
}

static Vec2d normal_at_end(const StraightWalk *walk) {
    Vec2d centre = vec2d_of(walk->end.point);
    Vec2d nearest = side_nearest(walk->wall, centre);
    return vec2d_distance(nearest, centre) > SLACK ? vec2d_direction(nearest, centre)
                                                   : side_normal(walk->wall);
}

NavLocation probe_slide(NavProbe *probe, NavLocation from, Point to, double radius) {
    Vec2d target = vec2d_of(to);
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        StraightWalk walk = probe_walk(probe, from, vec2d_snap(target), NULL);
        widen_walk(probe, &walk, from, vec2d_snap(target), radius);
        from = walk.end;
        if (!walk.blocked) {
            break;
        }
        Vec2d normal = normal_at_end(&walk);
        double depth = vec2d_dot(vec2d_sub(vec2d_of(from.point), vec2d_of(to)), normal);
        target = vec2d_add_scaled(vec2d_of(to), normal, depth + SKIN);
    }
    return from;
}

NavHit nav_ray(NavQuery *query, Vec3 from, Vec3 to, float radius) {
    NavLocation start = location_find(query->mesh, from, 0);
    if (start.triangle == NULL || !position_in_range(to)) {
        return (NavHit){.blocked = true, .position = from};
    }
    StraightWalk walk = probe_walk(&query->probe, start, point_from_world(to), NULL);
    widen_walk(&query->probe, &walk, start, point_from_world(to), valid_length(radius));
    NavHit hit = {walk.blocked, (float)walk.fraction, location_position(walk.end),
                  .areas = walk.areas};
    if (walk.blocked) {
        hit.normal = vec2d_to_vec2(normal_at_end(&walk));
    }
    return hit;
}

Vec3 nav_move(NavQuery *query, Vec3 from, Vec3 to) {
    NavLocation location = location_find(query->mesh, from, 0);
    if (location.triangle == NULL || !position_in_range(to)) {
        return from;
    }
    Vec2d target = vec2d_of(point_from_world(to));
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        StraightWalk walk = probe_walk(&query->probe, location, vec2d_snap(target), NULL);
        if (!walk.blocked) {
            return location_position(walk.end);
        }
        Vec2d normal = side_normal(walk.wall);
        Vec2d rest = vec2d_add_scaled(vec2d_of(walk.end.point), normal, SKIN);
        StraightWalk back = probe_walk(&query->probe, walk.end, vec2d_snap(rest), NULL);
        location = back.blocked ? location : back.end;
        target = vec2d_add_scaled(target, normal, vec2d_dot(vec2d_sub(rest, target), normal));
    }
    return location_position(location);
}

static double wall_gap(NavWall wall, Vec2d point) {
    return distance_squared_to_segment(point, (Vec2d){(double)wall.from.x, (double)wall.from.y},
                                       (Vec2d){(double)wall.to.x, (double)wall.to.y});
}

int nav_walls_near(NavQuery *query, Vec3 position, float range, NavWall *walls, int most) {
    NavLocation location = location_find(query->mesh, position, 0);
    if (location.triangle == NULL) {
        return 0;
    }
    Vec2d centre = vec2d_of(location.point);
    int found = probe_walls(&query->probe, location.triangle, centre, centre, valid_length(range),
                            NAV_NO_LIMIT);
    int count = 0;
    for (int i = 0; i < found; i++) {
        TriangleSide side = query->probe.walls.items[i];
        NavWall wall = {vec2d_to_vec2(vec2d_of(side_from(side))),
                        vec2d_to_vec2(vec2d_of(side_to(side)))};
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

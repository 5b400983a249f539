#include "nav/query/spot.h"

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

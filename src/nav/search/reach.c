// Whether a goal can be reached at all. It floods whole regions, a few to a chunk, so that a
// hopeless journey is refused without a search.
#include "nav/search/search.h"

static uint64_t region_key(const Triangle *triangle) {
    return key_of(triangle->cell, triangle->region);
}

static bool is_reached(NavQuery *query, const Triangle *triangle) {
    return *marks_at(&query->known, region_key(triangle)) != UNMARKED;
}

static void reach_region(NavQuery *query, const Triangle *triangle) {
    if (triangle != NULL && marks_visit(&query->known, region_key(triangle))) {
        ARRAY_PUSH(&query->regions, (Region){triangle->cell, triangle->region});
    }
}

static void spread(NavQuery *query, Region region) {
    const Chunk *chunk = query->mesh->cells[region.cell].chunk;
    for (int border = 0; border < BORDER_COUNT; border++) {
        for (int i = 0; i < chunk->seams[border].count; i++) {
            Seam seam = chunk->seams[border].items[i];
            if (seam.triangle->region == region.number) {
                reach_region(query, seam.triangle->across[seam.index]);
            }
        }
    }
}

static void take_passages(NavQuery *query) {
    for (int i = 0; i < query->journey.passages.count; i++) {
        const Passage *passage = &query->journey.passages.items[i];
        if (is_reached(query, passage->from.triangle)) {
            reach_region(query, passage->to.triangle);
        }
    }
}

// Stops as soon as it reaches the goal. If it does not, it has listed all that it can reach.
static bool flood_to_goal(NavQuery *query) {
    const Triangle *goal = query->journey.goal.triangle;
    marks_clear(&query->known);
    query->regions.count = 0;
    reach_region(query, query->journey.start.triangle);
    for (int i = 0; i < query->regions.count; i++) {
        if (goal != NULL && is_reached(query, goal)) {
            return true;
        }
        spread(query, query->regions.items[i]);
        if (i + 1 == query->regions.count) {
            take_passages(query);
        }
    }
    return false;
}

typedef struct StandIn {
    Plan goal;
    double distance; // m
    Spot spot;
} StandIn;

static void consider_side(StandIn *best, Side side) {
    Plan point = side_nearest(side, best->goal);
    if (plan_distance(point, best->goal) < best->distance) {
        best->distance = plan_distance(point, best->goal);
        best->spot = spot_within(side.triangle, plan_snap(point));
    }
}

// The frontier is where the region runs on into chunks that are not built.
static void consider_frontier(StandIn *best, const NavMesh *mesh, Region region) {
    for (Border border = 0; border < BORDER_COUNT; border++) {
        const SeamArray *seams = &mesh->cells[region.cell].chunk->seams[border];
        bool open = mesh_cell_is_unknown(mesh, mesh_cell_beyond(mesh, region.cell, border));
        for (int i = 0; open && i < seams->count; i++) {
            if (seams->items[i].triangle->region == region.number) {
                consider_side(best, (Side){seams->items[i].triangle, seams->items[i].index});
            }
        }
    }
}

static void consider_walls(StandIn *best, const NavMesh *mesh, Region region) {
    const Chunk *chunk = mesh->cells[region.cell].chunk;
    for (int i = 0; i < chunk->triangles.count; i++) {
        for (Side side = {&chunk->triangles.items[i], 0}; side.index < 3; side.index++) {
            if (side.triangle->region == region.number && side_is_wall(side)) {
                consider_side(best, side);
            }
        }
    }
}

typedef void Consider(StandIn *best, const NavMesh *mesh, Region region);

static Spot nearest_reached(const NavQuery *query, Consider *consider) {
    StandIn best = {plan_of(point_from_world(query->request.goal)), INFINITY};
    for (int i = 0; i < query->regions.count; i++) {
        consider(&best, query->mesh, query->regions.items[i]);
    }
    return best.spot;
}

static void fall_short(NavQuery *query, Spot stand_in) {
    Journey *journey = &query->journey;
    const double radii_of_reach = 4;
    Spot roomy = journey->radius == 0
                     ? stand_in
                     : probe_place(&query->probe, query->mesh, spot_position(stand_in),
                                   journey->radius, radii_of_reach * journey->radius);
    journey->goal = roomy.triangle != NULL ? roomy : stand_in;
    journey->falls_short = true;
    journey->may_fall_short = true;
}

// A goal that could not be placed may yet have room, once the chunks round it are built.
static bool goal_is_in_doubt(const NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    Point goal = point_from_world(query->request.goal);
    Box cells =
        mesh_cells_under(mesh, box_grow((Box){goal, goal}, to_units(query->journey.radius)));
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            if (mesh_cell_is_unknown(mesh, mesh_cell_index(mesh, column, row))) {
                return true;
            }
        }
    }
    return false;
}

bool journey_settle_goal(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    Journey *journey = &query->journey;
    const Triangle *goal = journey->goal.triangle;
    bool may_lie_beyond = mesh_is_streamed(mesh) && (goal != NULL || goal_is_in_doubt(query));
    bool by_islands = goal != NULL && atlas_is_current(mesh) && journey->passages.count == 0;
    if (by_islands && goal->island == journey->start.triangle->island) {
        return true;
    }
    if ((goal == NULL || by_islands) && !may_lie_beyond && !journey->may_fall_short) {
        return false;
    }
    if (flood_to_goal(query)) {
        // The way may prove too narrow, with a wider one in chunks that are not built.
        journey->may_fall_short =
            journey->may_fall_short || (may_lie_beyond && journey->radius > 0);
        return true;
    }
    Spot stand_in = may_lie_beyond ? nearest_reached(query, consider_frontier) : (Spot){0};
    if (stand_in.triangle == NULL && journey->may_fall_short) {
        stand_in = nearest_reached(query, consider_walls);
    }
    if (stand_in.triangle != NULL) {
        fall_short(query, stand_in);
    }
    return stand_in.triangle != NULL;
}

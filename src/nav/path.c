#include "nav/path.h"

#include "nav/tangent_search.h"

// ---- Journey
// Turns a request into a journey: its ends, and the weights and links that could matter to it.

#define SMALLEST_BORDER_SPACING 0.01 // m

static double or_else(float value, double otherwise) {
    return value > 0 && isfinite(value) ? (double)value : otherwise;
}

static uint32_t areas_anywhere(const NavMesh *mesh) {
    uint32_t areas = 0;
    for (int area = 0; area < NAV_AREA_COUNT; area++) {
        areas |= (uint32_t)(mesh->chunks_with_area[area] > 0) << area;
    }
    return areas;
}

// No point of a path lies further than half its length from the midpoint of its ends.
static uint32_t areas_in_reach(const NavMesh *mesh, const Journey *journey) {
    if (journey->longest > NAV_RANGE) {
        return areas_anywhere(mesh);
    }
    Point middle =
        plan_snap(plan_lerp(plan_of(journey->start.point), plan_of(journey->goal.point), 0.5));
    Box cells =
        mesh_cells_under(mesh, box_grow((Box){middle, middle}, to_units(journey->longest / 2)));
    uint32_t areas = 1U << journey->start.triangle->area;
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            const Chunk *chunk = mesh->cells[mesh_cell_index(mesh, column, row)].chunk;
            areas |= chunk != NULL ? chunk->areas : 0;
        }
    }
    return areas;
}

static void weigh_areas(const NavMesh *mesh, const NavRequest *request, Journey *journey) {
    uint32_t areas = areas_in_reach(mesh, journey);
    float least = INFINITY;
    float most = 0;
    for (int area = 0; area < NAV_AREA_COUNT; area++) {
        journey->weights[area] = (float)or_else(request->weights[area], 1);
        if (areas >> area & 1) {
            least = min_float(least, journey->weights[area]);
            most = max_float(most, journey->weights[area]);
        }
    }
    journey->least_weight = (double)least;
    journey->weighted = least < most;
    journey->border_spacing =
        max_double(or_else(request->border_spacing, 1), SMALLEST_BORDER_SPACING);
}

static void add_passage(NavQuery *query, Vec3 from, Vec3 to, float cost) {
    Journey *journey = &query->journey;
    double through = point_distance(journey->start.point, point_from_world(from)) +
                     point_distance(point_from_world(from), point_from_world(to));
    if (through > journey->longest) {
        return;
    }
    Passage passage = {spot_find(query->mesh, from, 0), spot_find(query->mesh, to, 0),
                       (double)cost};
    if (passage.from.triangle != NULL && passage.to.triangle != NULL) {
        ARRAY_PUSH(&journey->passages, passage);
    }
}

static void list_passages(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    for (int i = 0; i < mesh->links.count; i++) {
        const NavLink *link = &mesh->links.items[i];
        bool too_big = link->largest_radius > 0 && query->request.radius > link->largest_radius;
        if (pool_slot_in_use(&mesh->link_pool, i) && !too_big) {
            add_passage(query, link->from, link->to, link->cost);
            if (link->two_way) {
                add_passage(query, link->to, link->from, link->cost);
            }
        }
    }
}

// A* finds the best path only if its estimate is never too high. The straight line to the goal
// would be, where a link is cheaper than walking; so the estimate may also go by way of those.
double journey_estimate(const Journey *journey, Plan from) {
    double least = journey->least_weight * plan_distance(from, plan_of(journey->goal.point));
    for (int i = 0; journey->has_bargains && i < journey->passages.count; i++) {
        const Passage *passage = &journey->passages.items[i];
        if (passage->bargain) {
            double approach = plan_distance(from, plan_of(passage->from.point));
            least = min_double(least, journey->least_weight * approach + passage->cost_to_goal);
        }
    }
    return least;
}

// Bellman and Ford's method, as though there were no walls: improve each until none improves.
static void price_bargains(Journey *journey) {
    for (int i = 0; i < journey->passages.count; i++) {
        Passage *passage = &journey->passages.items[i];
        double length = point_distance(passage->from.point, passage->to.point);
        passage->bargain = passage->cost < journey->least_weight * length;
        passage->cost_to_goal = INFINITY;
        journey->has_bargains = journey->has_bargains || passage->bargain;
    }
    for (bool improved = journey->has_bargains; improved;) {
        improved = false;
        for (int i = 0; i < journey->passages.count; i++) {
            Passage *passage = &journey->passages.items[i];
            double cost = passage->cost + journey_estimate(journey, plan_of(passage->to.point));
            improved = improved || cost < passage->cost_to_goal;
            passage->cost_to_goal = min_double(cost, passage->cost_to_goal);
        }
    }
}

// Fills in the query's journey from its request. False if there is no path to look for.
static bool journey_plan(NavQuery *query) {
    const NavRequest *request = &query->request;
    Journey *journey = &query->journey;
    *journey = (Journey){.passages = journey->passages,
                         .longest = or_else(request->longest, INFINITY),
                         .least_weight = 1,
                         .may_fall_short = request->partial};
    journey->passages.count = 0;
    bool plain = request->method != NAV_SHORTEST;
    journey->radius =
        plain || sane_length(request->radius) <= SLACK ? 0 : sane_length(request->radius);
    double reach = sane_length(request->reach);
    journey->start =
        probe_place(&query->probe, query->mesh, request->start, journey->radius, reach);
    journey->goal = probe_place(&query->probe, query->mesh, request->goal, journey->radius, reach);
    if (journey->start.triangle == NULL || !position_in_range(request->goal)) {
        return false;
    }
    if (!plain) {
        list_passages(query);
    }
    if (!journey_settle_goal(query)) {
        return false;
    }
    if (!plain) {
        weigh_areas(query->mesh, request, journey);
        price_bargains(journey);
    }
    return true;
}

// ---- Reach
// Whether a goal can be reached at all. It floods whole regions, a few to a chunk, so that a
// hopeless journey is refused without a search.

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

// ---- Pocket

enum { TRIANGLES_A_STEP = 64 };

static void reach(Pocket *pocket, const Triangle *triangle) {
    pocket->is_open = pocket->is_open || triangle == pocket->start;
    if (marks_visit(&pocket->reached, (uintptr_t)triangle)) {
        ARRAY_PUSH(&pocket->shore, triangle);
    }
}

void pocket_begin(Pocket *pocket, Spot goal, Spot start, double radius) {
    *pocket = (Pocket){pocket->reached, pocket->shore, goal.triangle, start.triangle,
                       .width = 2 * (radius - 2 * SLACK)};
    marks_clear(&pocket->reached);
    pocket->shore.count = 0;
    reach(pocket, goal.triangle);
}

// A side that runs from wall to wall is a gap of its own length.
static bool is_too_short(Side side, double width) {
    return point_distance(side_from(side), side_to(side)) < width && vertex_is_on_wall(side) &&
           vertex_is_on_wall(side_next(side));
}

// Any way through a triangle that has a wall passes between that wall and the corner opposite.
static bool is_pinched(const Triangle *triangle, double width) {
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        Side opposite = side_previous(side);
        Plan apex = plan_of(side_from(opposite));
        if (side_is_wall(side) && plan_distance(apex, side_nearest(side, apex)) < width &&
            vertex_is_on_wall(opposite)) {
            return true;
        }
    }
    return false;
}

static void pocket_spread(Pocket *pocket, const Triangle *triangle) {
    if (triangle != pocket->goal && is_pinched(triangle, pocket->width)) {
        return;
    }
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        if (!side_is_wall(side) && !is_too_short(side, pocket->width)) {
            reach(pocket, side_across(side).triangle);
        }
    }
}

bool pocket_proves_shut(Pocket *pocket) {
    for (int i = 0; i < TRIANGLES_A_STEP && !pocket->is_open && pocket->shore.count > 0; i++) {
        pocket_spread(pocket, pocket->shore.items[--pocket->shore.count]);
    }
    return !pocket->is_open && pocket->shore.count == 0;
}

static void pocket_reserve(Pocket *pocket) {
    marks_grow(&pocket->reached);
    ARRAY_RESERVE(&pocket->shore, WORKING_ROOM);
}

static void pocket_free(Pocket *pocket) {
    free(pocket->reached.entries);
    ARRAY_FREE(&pocket->shore);
}

// ---- Path
// Finding a path: plan the journey, try the straight line, and then run a search step by step.

void search_prepend(NavQuery *query, Vec3 point, bool by_link) {
    bool repeated = query->points.count > 0 && !ARRAY_LAST(&query->by_link) &&
                    vec3_distance(point, ARRAY_LAST(&query->points)) == 0;
    if (repeated) {
        ARRAY_LAST(&query->by_link) = by_link;
    } else {
        ARRAY_PUSH(&query->points, point);
        ARRAY_PUSH(&query->by_link, by_link);
    }
}

static void finish(NavQuery *query, NavStatus status) {
    query->status = status == NAV_FOUND && query->journey.falls_short ? NAV_PARTIAL : status;
    Vec3 *points = query->points.items;
    bool *by_link = query->by_link.items;
    for (int i = 0, j = query->points.count - 1; i < j; i++, j--) {
        Vec3 point = points[i];
        bool link = by_link[i];
        points[i] = points[j];
        by_link[i] = by_link[j];
        points[j] = point;
        by_link[j] = link;
    }
    for (int i = 1; query->trace != NULL && i < query->points.count; i++) {
        ARRAY_PUSH(query->trace, (NavTraceEvent){NAV_TRACE_PATH, points[i - 1], points[i]});
    }
}

// Nothing beats a free straight line, unless some ground or some link is cheaper than the rest.
static bool goes_straight(NavQuery *query) {
    const Journey *journey = &query->journey;
    if (query->request.method != NAV_SHORTEST || journey->has_bargains ||
        point_distance(journey->start.point, journey->goal.point) > journey->longest) {
        return false;
    }
    search_trace(query, NAV_TRACE_RAY, journey->start, journey->goal);
    Walk walk = probe_walk(&query->probe, journey->start, journey->goal.point, journey->weights);
    double least =
        journey->least_weight * point_distance(journey->start.point, journey->goal.point);
    return probe_arrived(&query->probe, &walk, journey->goal) &&
           (!journey->weighted || walk.cost <= least + SLACK) &&
           probe_walls(&query->probe, journey->start.triangle, plan_of(journey->start.point),
                       plan_of(journey->goal.point), journey->radius - SLACK, 1) == 0;
}

static const Method *choose_method(const NavQuery *query) {
    const Journey *journey = &query->journey;
    if (query->request.method != NAV_SHORTEST) {
        return query->request.method == NAV_FUNNEL ? &FUNNEL_METHOD : &DIJKSTRA_METHOD;
    }
    bool plain = journey->radius == 0 && !journey->weighted && journey->passages.count == 0 &&
                 isinf(journey->longest);
    return plain && atlas_is_current(query->mesh) ? &ATLAS_METHOD : &TANGENT_METHOD;
}

static void start_search(NavQuery *query) {
    query->revision = query->mesh->revision;
    query->points.count = 0;
    query->by_link.count = 0;
    query->cost = -1;
    if (query->trace != NULL) {
        query->trace->count = 0;
    }
    if (!journey_plan(query)) {
        finish(query, NAV_NO_PATH);
    } else if (goes_straight(query)) {
        search_prepend(query, spot_position(query->journey.goal), false);
        search_prepend(query, spot_position(query->journey.start), false);
        finish(query, NAV_FOUND);
    } else {
        query->status = NAV_SEARCHING;
        query->open.count = 0;
        marks_clear(&query->known);
        query->method = choose_method(query);
        query->method->begin(query);
    }
}

void nav_path_begin(NavQuery *query, const NavRequest *request) {
    query->request = *request;
    start_search(query);
}

static NavPath path_so_far(const NavQuery *query) {
    const Vec3 *points = query->points.items;
    double length = 0;
    for (int i = 1; i < query->points.count; i++) {
        length += point_distance(point_from_world(points[i - 1]), point_from_world(points[i]));
    }
    double cost = query->cost < 0 ? length * query->journey.least_weight : query->cost;
    return (NavPath){query->status, points,      query->by_link.items, query->points.count,
                     (float)length, (float)cost, query->revision};
}

NavPath nav_path_continue(NavQuery *query, int budget) {
    if (query->status == NAV_SEARCHING && query->revision != query->mesh->revision) {
        start_search(query);
    }
    for (int i = 0; i < budget && query->status == NAV_SEARCHING; i++) {
        NavStatus status = query->method->step(query);
        if (status != NAV_SEARCHING) {
            finish(query, status);
        }
    }
    return path_so_far(query);
}

NavPath nav_find_path(NavQuery *query, const NavRequest *request) {
    nav_path_begin(query, request);
    return nav_path_continue(query, NAV_NO_LIMIT);
}

// Whether a cell that the leg passes within `margin` units of has changed since the revision.
static bool leg_has_changed(const NavMesh *mesh, Segment leg, int32_t margin, uint64_t revision) {
    Box cells = mesh_cells_under(mesh, box_grow(box_of_segment(leg), margin));
    // How far to either side of the leg's line a grown cell reaches, on orientation's scale.
    int64_t reach = ((int64_t)abs(leg.to.x - leg.from.x) + abs(leg.to.y - leg.from.y)) *
                    (mesh->cell_size / 2 + margin);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            int cell = mesh_cell_index(mesh, column, row);
            if (mesh->cells[cell].changed_at <= revision) {
                continue;
            }
            Point middle = box_grow(mesh_cell_box(mesh, cell), -mesh->cell_size / 2).min;
            if (llabs(orientation(leg.from, leg.to, middle)) <= reach) {
                return true;
            }
        }
    }
    return false;
}

bool nav_path_is_current(const NavMesh *mesh, const NavPath *path, float radius) {
    int32_t margin = to_units(sane_length(radius) + 4 * SLACK);
    for (int i = 0; i < path->count && path->revision != mesh->revision; i++) {
        bool jumps = i == 0 || (path->by_link != NULL && path->by_link[i]);
        Segment leg = {point_from_world(path->points[jumps ? i : i - 1]),
                       point_from_world(path->points[i])};
        if (leg_has_changed(mesh, leg, margin, path->revision)) {
            return false;
        }
    }
    return path->count > 0 || path->revision == mesh->revision;
}

void nav_query_trace(NavQuery *query, NavTrace *trace) {
    query->trace = trace;
}

void search_reserve(NavQuery *query) {
    ARRAY_RESERVE(&query->journey.passages, WORKING_ROOM);
    ARRAY_RESERVE(&query->regions, WORKING_ROOM);
    ARRAY_RESERVE(&query->open, 4 * WORKING_ROOM);
    marks_grow(&query->known);
    ARRAY_RESERVE(&query->tangent.waypoints, 4 * WORKING_ROOM);
    ARRAY_RESERVE(&query->tangent.legs, 4 * WORKING_ROOM);
    pocket_reserve(&query->tangent.pocket);
    ARRAY_RESERVE(&query->points, WORKING_ROOM);
    ARRAY_RESERVE(&query->by_link, WORKING_ROOM);
}

void search_free(NavQuery *query) {
    ARRAY_FREE(&query->journey.passages);
    ARRAY_FREE(&query->regions);
    ARRAY_FREE(&query->open);
    free(query->known.entries);
    ARRAY_FREE(&query->plain.nodes);
    ARRAY_FREE(&query->plain.portals);
    ARRAY_FREE(&query->tangent.waypoints);
    ARRAY_FREE(&query->tangent.legs);
    pocket_free(&query->tangent.pocket);
    ARRAY_FREE(&query->atlas.visits);
    ARRAY_FREE(&query->points);
    ARRAY_FREE(&query->by_link);
}

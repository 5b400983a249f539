// From a request to a path: placing its ends, testing reachability, and running a search in steps.
#include "nav/path.h"

// ---- Weights, links and the heuristic

#define MIN_BORDER_SPACING 0.01 // m

static double or_else(float value, double otherwise) {
    return value > 0 && isfinite(value) ? (double)value : otherwise;
}

// No point of a path lies further than half its length from the midpoint of its ends.
static uint32_t areas_in_reach(const NavMesh *mesh, const PathProblem *problem) {
    uint32_t areas = 1U << problem->start.triangle->area;
    if (problem->longest > NAV_RANGE) {
        for (int area = 0; area < NAV_AREA_COUNT; area++) {
            areas |= (uint32_t)(mesh->chunks_with_area[area] > 0) << area;
        }
        return areas;
    }
    Point middle =
        vec2d_snap(vec2d_lerp(vec2d_of(problem->start.point), vec2d_of(problem->goal.point), 0.5));
    Box2i cells = mesh_cells_near(mesh, middle, problem->longest / 2);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            const Chunk *chunk = mesh->cells[mesh_cell_index(mesh, column, row)].chunk;
            areas |= chunk != NULL ? chunk->areas : 0;
        }
    }
    return areas;
}

static void weigh_areas(const NavMesh *mesh, const NavRequest *request, PathProblem *problem) {
    uint32_t areas = areas_in_reach(mesh, problem);
    float smallest = INFINITY;
    float largest = 0;
    for (int area = 0; area < NAV_AREA_COUNT; area++) {
        problem->weights[area] = (float)or_else(request->weights[area], 1);
        if (areas >> area & 1) {
            smallest = min_float(smallest, problem->weights[area]);
            largest = max_float(largest, problem->weights[area]);
        }
    }
    problem->min_weight = (double)smallest;
    problem->weighted = smallest < largest;
    problem->border_spacing = max_double(or_else(request->border_spacing, 1), MIN_BORDER_SPACING);
}

static void add_link(NavQuery *query, Vec3 from, Vec3 to, float cost) {
    PathProblem *problem = &query->problem;
    double through = point_distance(problem->start.point, point_from_world(from)) +
                     point_distance(point_from_world(from), point_from_world(to));
    if (through > problem->longest) {
        return;
    }
    OffMeshLink link = {location_find(query->mesh, from, 0), location_find(query->mesh, to, 0),
                        (double)cost};
    if (link.from.triangle != NULL && link.to.triangle != NULL) {
        ARRAY_PUSH(&problem->links, link);
    }
}

static void list_links(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    for (int i = 0; i < mesh->links.count; i++) {
        const NavLink *link = &mesh->links.items[i];
        bool too_big = link->largest_radius > 0 && query->request.radius > link->largest_radius;
        if (pool_slot_in_use(&mesh->link_pool, i) && !too_big) {
            add_link(query, link->from, link->to, link->cost);
            if (link->two_way) {
                add_link(query, link->to, link->from, link->cost);
            }
        }
    }
}

// A* finds the best path only if its estimate is never too high. The straight line to the goal
// would be, where a link is cheaper than walking; so the estimate may also go by way of those.
double path_heuristic(const PathProblem *problem, Vec2d from) {
    double least = problem->min_weight * vec2d_distance(from, vec2d_of(problem->goal.point));
    for (int i = 0; problem->has_shortcuts && i < problem->links.count; i++) {
        const OffMeshLink *link = &problem->links.items[i];
        if (link->is_shortcut) {
            double approach = vec2d_distance(from, vec2d_of(link->from.point));
            least = min_double(least, problem->min_weight * approach + link->cost_to_goal);
        }
    }
    return least;
}

bool path_link_may_beat(const PathProblem *problem, double cost) {
    for (int i = 0; i < problem->links.count; i++) {
        const OffMeshLink *link = &problem->links.items[i];
        double approach = point_distance(problem->start.point, link->from.point);
        double onward = link->cost + path_heuristic(problem, vec2d_of(link->to.point));
        if (problem->min_weight * approach + onward < cost) {
            return true;
        }
    }
    return false;
}

// The Bellman-Ford algorithm, as though there were no walls: relax each link until none improves.
static void bound_shortcut_costs(PathProblem *problem) {
    for (int i = 0; i < problem->links.count; i++) {
        OffMeshLink *link = &problem->links.items[i];
        double length = point_distance(link->from.point, link->to.point);
        link->is_shortcut = link->cost < problem->min_weight * length;
        link->cost_to_goal = INFINITY;
        problem->has_shortcuts |= link->is_shortcut;
    }
    for (bool improved = problem->has_shortcuts; improved;) {
        improved = false;
        for (int i = 0; i < problem->links.count; i++) {
            OffMeshLink *link = &problem->links.items[i];
            double cost = link->cost + path_heuristic(problem, vec2d_of(link->to.point));
            improved = improved || cost < link->cost_to_goal;
            link->cost_to_goal = min_double(cost, link->cost_to_goal);
        }
    }
}

// ---- Reachability
// A flood fill of whole regions, a few to a chunk, refuses an unreachable goal without a search.

static uint64_t region_key(const NavTriangle *triangle) {
    return key_of(triangle->cell, triangle->region);
}

static bool is_reached(NavQuery *query, const NavTriangle *triangle) {
    return *visited_at(&query->known, region_key(triangle)) != UNVISITED;
}

static void reach_region(NavQuery *query, const NavTriangle *triangle) {
    if (triangle != NULL && visited_add(&query->known, region_key(triangle))) {
        ARRAY_PUSH(&query->regions, (ChunkRegion){triangle->cell, triangle->region});
    }
}

static void spread(NavQuery *query, ChunkRegion region) {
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

static void take_links(NavQuery *query) {
    for (int i = 0; i < query->problem.links.count; i++) {
        const OffMeshLink *link = &query->problem.links.items[i];
        if (is_reached(query, link->from.triangle)) {
            reach_region(query, link->to.triangle);
        }
    }
}

// Stops as soon as it reaches the goal. If it does not, it has listed all that it can reach.
static bool flood_to_goal(NavQuery *query) {
    const NavTriangle *goal = query->problem.goal.triangle;
    visited_clear(&query->known);
    query->regions.count = 0;
    reach_region(query, query->problem.start.triangle);
    for (int i = 0; i < query->regions.count; i++) {
        if (goal != NULL && is_reached(query, goal)) {
            return true;
        }
        spread(query, query->regions.items[i]);
        if (i + 1 == query->regions.count) {
            take_links(query);
        }
    }
    return false;
}

static int *component_of(NavQuery *query, ChunkRegion region) {
    return visited_at(&query->components, key_of(region.cell, region.number));
}

// The flooded regions join the oldest component among them, so that components soon merge.
static void remember_flood(NavQuery *query) {
    int oldest = query->components.count;
    for (int i = 0; i < query->regions.count; i++) {
        int component = *component_of(query, query->regions.items[i]);
        oldest = component == UNVISITED ? oldest : min_int(oldest, component);
    }
    for (int i = 0; i < query->regions.count; i++) {
        *component_of(query, query->regions.items[i]) = oldest;
    }
}

// If not, the query's regions are all that can be reached.
static bool can_reach_goal(NavQuery *query) {
    const NavTriangle *start = query->problem.start.triangle;
    const NavTriangle *goal = query->problem.goal.triangle;
    int component = *visited_at(&query->components, region_key(start));
    if (goal != NULL && component != UNVISITED &&
        component == *visited_at(&query->components, region_key(goal))) {
        return true;
    }
    bool is_reached = flood_to_goal(query);
    if (query->problem.links.count == 0) {
        remember_flood(query);
    }
    return is_reached;
}

typedef struct NearestGoal {
    Vec3 goal;
    float distance; // m, in three dimensions, since the goal may be on another storey
    NavLocation location;
} NearestGoal;

static void consider_location(NearestGoal *best, NavLocation location) {
    float distance = vec3_distance(location_position(location), best->goal);
    if (distance < best->distance) {
        *best = (NearestGoal){best->goal, distance, location};
    }
}

static void consider_side(NearestGoal *best, TriangleSide side) {
    Vec2d goal = vec2d_of(point_from_world(best->goal));
    Vec2d point = side_nearest(side, goal);
    if (vec2d_distance(point, goal) < (double)best->distance) {
        consider_location(best, location_within(side.triangle, vec2d_snap(point)));
    }
}

// The frontier is where the region runs on into chunks that are not built.
static void consider_frontier(NearestGoal *best, const NavMesh *mesh, ChunkRegion region) {
    for (Border border = 0; border < BORDER_COUNT; border++) {
        const SeamArray *seams = &mesh->cells[region.cell].chunk->seams[border];
        bool open = mesh_cell_is_unknown(mesh, mesh_cell_beyond(mesh, region.cell, border));
        for (int i = 0; open && i < seams->count; i++) {
            if (seams->items[i].triangle->region == region.number) {
                consider_side(best, seam_side(seams->items[i]));
            }
        }
    }
}

// The nearest point is on a wall, or else straight above or below the goal.
static void consider_floor(NearestGoal *best, const NavMesh *mesh, ChunkRegion region) {
    const Chunk *chunk = mesh->cells[region.cell].chunk;
    Point goal = point_from_world(best->goal);
    for (int i = 0; i < chunk->triangles.count; i++) {
        const NavTriangle *triangle = &chunk->triangles.items[i];
        if (triangle->region != region.number) {
            continue;
        }
        if (triangle_contains(triangle, goal)) {
            consider_location(best, (NavLocation){triangle, goal});
        }
        for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
            if (side_is_wall(side)) {
                consider_side(best, side);
            }
        }
    }
}

typedef void Consider(NearestGoal *best, const NavMesh *mesh, ChunkRegion region);

static NavLocation nearest_reached(const NavQuery *query, Consider *consider) {
    NearestGoal best = {query->request.goal, INFINITY};
    for (int i = 0; i < query->regions.count; i++) {
        consider(&best, query->mesh, query->regions.items[i]);
    }
    return best.location;
}

static void substitute_goal(NavQuery *query, NavLocation substitute) {
    PathProblem *problem = &query->problem;
    double reach = 4 * problem->radius; // m that it may move to find room
    NavLocation roomy = problem->radius == 0
                            ? substitute
                            : probe_place(&query->probe, query->mesh, location_position(substitute),
                                          problem->radius, reach);
    problem->goal = roomy.triangle != NULL ? roomy : substitute;
    problem->is_partial = true;
    problem->allows_partial = true;
}

void path_aim_short(NavQuery *query, NavLocation substitute) {
    substitute_goal(query, substitute);
    query->problem.is_aimed_short = true;
    bound_shortcut_costs(&query->problem);
    visited_clear(&query->known);
    query->method->begin(query);
}

// A goal that could not be placed may yet have room, once the chunks round it are built.
static bool goal_is_in_doubt(const NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    Point goal = point_from_world(query->request.goal);
    Box2i cells = mesh_cells_near(mesh, goal, query->problem.radius);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            if (mesh_cell_is_unknown(mesh, mesh_cell_index(mesh, column, row))) {
                return true;
            }
        }
    }
    return false;
}

// Keeps the goal, which may be nowhere, if it can be reached, or else replaces it by the nearest
// location that can be. False if there is to be no path.
static bool resolve_goal(NavQuery *query) {
    const NavMesh *mesh = query->mesh;
    PathProblem *problem = &query->problem;
    const NavTriangle *goal = problem->goal.triangle;
    bool may_lie_beyond = mesh_is_streamed(mesh) && (goal != NULL || goal_is_in_doubt(query));
    if (goal == NULL && !may_lie_beyond && !problem->allows_partial) {
        return false;
    }
    if (can_reach_goal(query)) {
        // The way may prove too narrow, with a wider one in chunks that are not built.
        problem->allows_partial |= may_lie_beyond && problem->radius > 0;
        return true;
    }
    NavLocation substitute =
        may_lie_beyond ? nearest_reached(query, consider_frontier) : (NavLocation){0};
    if (substitute.triangle == NULL && problem->allows_partial) {
        substitute = nearest_reached(query, consider_floor);
    }
    if (substitute.triangle != NULL) {
        substitute_goal(query, substitute);
    }
    return substitute.triangle != NULL;
}

// ---- The flood fill from the goal

enum { CALLS_BEFORE_FLOOD = 64 }; // Most searches have ended by then.
enum { TRIANGLES_PER_STEP = 64 };

static void goal_flood_add(GoalFlood *flood, const NavTriangle *triangle) {
    flood->is_open = flood->is_open || triangle == flood->start;
    if (visited_add(&flood->reached, (uintptr_t)triangle)) {
        ARRAY_PUSH(&flood->frontier, triangle);
    }
}

static void goal_flood_begin(GoalFlood *flood, NavLocation goal, NavLocation start, double radius) {
    *flood = (GoalFlood){flood->calls,  flood->reached, flood->frontier,
                         goal.triangle, start.triangle, .width = 2 * (radius - 2 * SLACK)};
    visited_clear(&flood->reached);
    flood->frontier.count = 0;
    goal_flood_add(flood, goal.triangle);
}

// A side that runs from wall to wall is a gap of its own length.
static bool is_too_short(TriangleSide side, double width) {
    return point_distance(side_from(side), side_to(side)) < width && vertex_is_on_wall(side) &&
           vertex_is_on_wall(side_next(side));
}

// Any way through a triangle that has a wall passes between that wall and the corner opposite.
static bool is_pinched(const NavTriangle *triangle, double width) {
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        TriangleSide opposite = side_previous(side);
        Vec2d apex = vec2d_of(side_from(opposite));
        if (side_is_wall(side) && vec2d_distance(apex, side_nearest(side, apex)) < width &&
            vertex_is_on_wall(opposite)) {
            return true;
        }
    }
    return false;
}

static void goal_flood_spread(GoalFlood *flood, const NavTriangle *triangle) {
    if (triangle != flood->goal && is_pinched(triangle, flood->width)) {
        return;
    }
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        if (!side_is_wall(side) && !is_too_short(side, flood->width)) {
            goal_flood_add(flood, side_across(side).triangle);
        }
    }
}

// A link could bypass the narrow gaps, and a partial path needs the whole search.
bool goal_is_cut_off(NavQuery *query) {
    const PathProblem *problem = &query->problem;
    GoalFlood *flood = &query->flood;
    if (problem->radius == 0 || problem->links.count > 0 || problem->allows_partial ||
        ++flood->calls < CALLS_BEFORE_FLOOD) {
        return false;
    }
    if (flood->calls == CALLS_BEFORE_FLOOD) {
        goal_flood_begin(flood, problem->goal, problem->start, problem->radius);
    }
    for (int i = 0; i < TRIANGLES_PER_STEP && !flood->is_open && flood->frontier.count > 0; i++) {
        goal_flood_spread(flood, flood->frontier.items[--flood->frontier.count]);
    }
    return !flood->is_open && flood->frontier.count == 0;
}

// ---- Finding a path
// Set up the problem, try the straight line, and then run a search step by step.

// Fills in the query's problem from its request. False if there is no path to look for.
static bool set_up_problem(NavQuery *query) {
    const NavRequest *request = &query->request;
    PathProblem *problem = &query->problem;
    *problem = (PathProblem){.links = problem->links,
                             .longest = or_else(request->longest, INFINITY),
                             .min_weight = 1,
                             .allows_partial = request->partial};
    problem->links.count = 0;
    bool plain = request->method != NAV_SHORTEST;
    double radius = valid_length(request->radius);
    problem->radius = plain || radius <= SLACK ? 0 : radius;
    double reach = valid_length(request->reach);
    problem->start =
        probe_place(&query->probe, query->mesh, request->start, problem->radius, reach);
    problem->goal = probe_place(&query->probe, query->mesh, request->goal, problem->radius, reach);
    if (problem->start.triangle == NULL || !position_in_range(request->goal)) {
        return false;
    }
    if (!plain) {
        list_links(query);
    }
    if (!resolve_goal(query)) {
        return false;
    }
    if (!plain) {
        weigh_areas(query->mesh, request, problem);
        bound_shortcut_costs(problem);
    }
    return true;
}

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
    query->status = status == NAV_FOUND && query->problem.is_partial ? NAV_PARTIAL : status;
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

static bool link_may_beat_straight(const PathProblem *problem) {
    double length = point_distance(problem->start.point, problem->goal.point);
    return problem->has_shortcuts && path_link_may_beat(problem, problem->min_weight * length);
}

// Nothing beats a free straight line, unless some ground or some link is cheaper than the rest.
static bool goes_straight(NavQuery *query) {
    const PathProblem *problem = &query->problem;
    if (query->request.method != NAV_SHORTEST || link_may_beat_straight(problem) ||
        point_distance(problem->start.point, problem->goal.point) > problem->longest) {
        return false;
    }
    search_trace(query, NAV_TRACE_RAY, problem->start, problem->goal);
    StraightWalk walk =
        probe_walk_to(&query->probe, problem->start, problem->goal, problem->weights);
    double least = problem->min_weight * point_distance(problem->start.point, problem->goal.point);
    return !walk.blocked && (!problem->weighted || walk.cost <= least + SLACK) &&
           probe_is_clear(&query->probe, problem->start.triangle, vec2d_of(problem->start.point),
                          vec2d_of(problem->goal.point), problem->radius - SLACK);
}

static const SearchMethod *choose_method(const NavQuery *query) {
    const PathProblem *problem = &query->problem;
    if (query->request.method != NAV_SHORTEST) {
        return query->request.method == NAV_FUNNEL ? &FUNNEL_METHOD : &DIJKSTRA_METHOD;
    }
    bool is_even =
        !problem->weighted && isinf(problem->longest) && !link_may_beat_straight(problem);
    return is_even && graph_search_suits(query->mesh) ? &GRAPH_METHOD : &TANGENT_METHOD;
}

static void start_search(NavQuery *query) {
    if (query->revision != query->mesh->revision) {
        visited_clear(&query->components);
    }
    query->revision = query->mesh->revision;
    query->flood.calls = 0;
    query->points.count = 0;
    query->by_link.count = 0;
    query->cost = -1;
    if (query->trace != NULL) {
        query->trace->count = 0;
    }
    if (!set_up_problem(query)) {
        finish(query, NAV_NO_PATH);
    } else if (goes_straight(query)) {
        search_prepend(query, location_position(query->problem.goal), false);
        search_prepend(query, location_position(query->problem.start), false);
        finish(query, NAV_FOUND);
    } else {
        query->status = NAV_SEARCHING;
        query->open.count = 0;
        visited_clear(&query->known);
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
    double cost = query->cost < 0 ? length * query->problem.min_weight : query->cost;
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

// Whether a cell that the segment passes within `margin` units of has changed since the revision.
static bool segment_has_changed(const NavMesh *mesh, Segment2i segment, int32_t margin,
                                uint64_t revision) {
    Box2i cells = mesh_cells_under(mesh, box_grow(box_of_segment(segment), margin));
    // How far to either side of the segment's line a grown cell reaches, on orientation's scale.
    int64_t reach =
        ((int64_t)abs(segment.to.x - segment.from.x) + abs(segment.to.y - segment.from.y)) *
        (mesh->cell_size / 2 + margin);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            int cell = mesh_cell_index(mesh, column, row);
            if (mesh->cells[cell].changed_at <= revision) {
                continue;
            }
            Point middle = box_grow(mesh_cell_box(mesh, cell), -mesh->cell_size / 2).min;
            if (llabs(orientation(segment.from, segment.to, middle)) <= reach) {
                return true;
            }
        }
    }
    return false;
}

bool nav_path_is_current(const NavMesh *mesh, const NavPath *path, float radius) {
    int32_t margin = to_units(valid_length(radius) + 4 * SLACK);
    for (int i = 0; i < path->count && path->revision != mesh->revision; i++) {
        bool jumps = i == 0 || (path->by_link != NULL && path->by_link[i]);
        Segment2i segment = {point_from_world(path->points[jumps ? i : i - 1]),
                             point_from_world(path->points[i])};
        if (segment_has_changed(mesh, segment, margin, path->revision)) {
            return false;
        }
    }
    return path->count > 0 || path->revision == mesh->revision;
}

void nav_query_trace(NavQuery *query, NavTrace *trace) {
    query->trace = trace;
}

NavQuery *nav_query_create(const NavMesh *mesh) {
    NavQuery *query = NEW(NavQuery, 1);
    query->mesh = mesh;
    probe_reserve(&query->probe);
    ARRAY_RESERVE(&query->problem.links, INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->regions, INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->open, 4 * INITIAL_CAPACITY);
    visited_grow(&query->known);
    visited_clear(&query->components);
    visited_grow(&query->components);
    graph_search_reserve(&query->graph, mesh);
    ARRAY_RESERVE(&query->optimal.waypoints, 4 * INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->optimal.tangents, 4 * INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->optimal.far_views, 4 * INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->optimal.vacant_views, 4 * INITIAL_CAPACITY);
    visited_grow(&query->flood.reached);
    ARRAY_RESERVE(&query->flood.frontier, INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->points, INITIAL_CAPACITY);
    ARRAY_RESERVE(&query->by_link, INITIAL_CAPACITY);
    return query;
}

void nav_query_destroy(NavQuery *query) {
    if (query == NULL) {
        return;
    }
    probe_free(&query->probe);
    ARRAY_FREE(&query->problem.links);
    ARRAY_FREE(&query->regions);
    ARRAY_FREE(&query->open);
    free(query->known.entries);
    ARRAY_FREE(&query->plain.nodes);
    ARRAY_FREE(&query->plain.portals);
    ARRAY_FREE(&query->optimal.waypoints);
    ARRAY_FREE(&query->optimal.tangents);
    ARRAY_FREE(&query->optimal.far_views);
    ARRAY_FREE(&query->optimal.vacant_views);
    free(query->flood.reached.entries);
    ARRAY_FREE(&query->flood.frontier);
    free(query->components.entries);
    graph_search_free(&query->graph);
    ARRAY_FREE(&query->points);
    ARRAY_FREE(&query->by_link);
    free(query);
}

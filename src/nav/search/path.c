// Finding a path: plan the journey, try the straight line, and then run a search step by step.
#include "nav/search/search.h"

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

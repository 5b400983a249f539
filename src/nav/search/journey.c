// Turns a request into a journey: its ends, and the weights and links that could matter to it.
#include "nav/search/search.h"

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

bool journey_plan(NavQuery *query) {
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

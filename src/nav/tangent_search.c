#include "nav/path.h"

// ---- Tangent

enum {
    FIRST_PASSAGE_WAYPOINT = 2,
    LEGS_BEFORE_DOUBT = 64, // Most searches have ended by then.
};

static void begin(NavQuery *query) {
    const Journey *journey = &query->journey;
    TangentSearch *search = &query->tangent;
    search->waypoints.count = 0;
    search->legs.count = 0;
    search->settled_count = 0;
    waypoint_add(query, journey->start);
    waypoint_add(query, journey->goal);
    for (int i = 0; i < journey->passages.count; i++) {
        int entrance = waypoint_add(query, journey->passages.items[i].from);
        search->waypoints.items[entrance].passage = i;
        waypoint_add(query, journey->passages.items[i].to);
    }
    search->has_landmarks = atlas_gives_bounds(query->mesh) && journey->passages.count == 0;
    if (search->has_landmarks) {
        search->goal = atlas_bracket(query->mesh, &query->probe, journey->goal);
    }
    Plan start = plan_of(journey->start.point);
    Leg standing = {NO_LEG, START_WAYPOINT, start, start, .checked = true};
    search->closest = ARRAY_PUSH(&search->legs, standing);
    leg_open(query, search->closest);
}

static HalfPlane facing(Plan normal, Plan centre, double margin) {
    return (HalfPlane){normal, plan_dot(normal, centre) - margin};
}

// Where the next corner can be. A path leaves a pulley between the line that it came on and the
// wall ahead, though the corner may stand a diameter beyond either. And what is left of a path
// stays within half its length of the point midway to the goal.
static Window window_after(const NavQuery *query, const Leg *leg) {
    const Journey *journey = &query->journey;
    const Waypoint *pulley = &query->tangent.waypoints.items[leg->waypoint];
    Plan centre = plan_of(pulley->spot.point);
    double margin = 2 * journey->radius + SLACK;
    Window window = {query->mesh->bounds,
                     {facing(plan_scale(leg->normal, -1), centre, margin),
                      facing(pulley->last_normal, centre, margin)},
                     journey->weighted};
    if (journey->longest < NAV_RANGE) {
        Point middle = plan_snap(plan_lerp(centre, plan_of(journey->goal.point), 0.5));
        double reach = (journey->longest - leg->length) / 2 + margin;
        window.box = box_grow((Box){middle, middle}, to_units(reach));
    }
    return window;
}

static void offer_what_is_seen(NavQuery *query, int leg) {
    const Probe *probe = &query->probe;
    for (int i = 0; i < probe->vertices.count; i++) {
        int first = waypoints_at_corner(query, probe->vertices.items[i]);
        if (first != NO_WAYPOINT) {
            legs_offer_corner(query, leg, first);
        }
    }
    for (int i = 0; i < probe->borders.count; i++) {
        Span points = waypoints_on_border(query, probe->borders.items[i]);
        for (int k = points.first; k < points.first + points.count; k++) {
            leg_offer(query, leg, k);
        }
    }
}

static void take_passage(NavQuery *query, int arrival, const Passage *passage) {
    Leg before = query->tangent.legs.items[arrival];
    Leg jump = {arrival,         before.waypoint + 1, before.to, plan_of(passage->to.point),
                .checked = true, .by_link = true};
    jump.cost = before.cost + passage->cost;
    jump.length = before.length + plan_distance(jump.from, jump.to);
    search_trace(query, NAV_TRACE_OPEN, passage->from, passage->to);
    leg_open(query, ARRAY_PUSH(&query->tangent.legs, jump));
}

static void expand(NavQuery *query, int leg) {
    const Journey *journey = &query->journey;
    Waypoint pulley = query->tangent.waypoints.items[query->tangent.legs.items[leg].waypoint];
    if (pulley.passage >= 0) {
        take_passage(query, leg, &journey->passages.items[pulley.passage]);
        return;
    }
    leg_offer(query, leg, GOAL_WAYPOINT);
    for (int i = 0; i < journey->passages.count; i++) {
        leg_offer(query, leg, FIRST_PASSAGE_WAYPOINT + 2 * i);
    }
    Window window = window_after(query, &query->tangent.legs.items[leg]);
    probe_look(&query->probe, pulley.spot, &window);
    offer_what_is_seen(query, leg);
}

static void trace_leg(NavQuery *query, NavTraceKind kind, const Leg *leg) {
    if (leg->parent != NO_LEG) {
        const Waypoint *waypoints = query->tangent.waypoints.items;
        search_trace(query, kind, waypoints[query->tangent.legs.items[leg->parent].waypoint].spot,
                     waypoints[leg->waypoint].spot);
    }
}

// Whether a leg from the top of the open list can be settled now. One that proves dearer than its
// bound goes back to wait its turn.
static bool is_ready(NavQuery *query, int index) {
    Leg *leg = &query->tangent.legs.items[index];
    double bound = leg->cost;
    if (bound > query->tangent.waypoints.items[leg->waypoint].cheapest ||
        leg_is_outdone(query, leg)) {
        return false;
    }
    if (!leg->checked && !leg_check(query, leg)) {
        trace_leg(query, NAV_TRACE_REFUSE, leg);
        return false;
    }
    if (leg->cost > bound) {
        leg_open(query, index);
        return false;
    }
    return true;
}

// Called once for each leg that is settled. A link could lead into a pocket, and a partial path
// needs the whole search.
static bool goal_proves_shut_in(NavQuery *query) {
    const Journey *journey = &query->journey;
    TangentSearch *search = &query->tangent;
    if (journey->radius == 0 || journey->passages.count > 0 || journey->may_fall_short ||
        ++search->settled_count < LEGS_BEFORE_DOUBT) {
        return false;
    }
    if (search->settled_count == LEGS_BEFORE_DOUBT) {
        pocket_begin(&search->pocket, journey->goal, journey->start, journey->radius);
    }
    return pocket_proves_shut(&search->pocket);
}

static NavStatus step(NavQuery *query) {
    TangentSearch *search = &query->tangent;
    if (query->open.count == 0) {
        if (!query->journey.may_fall_short) {
            return NAV_NO_PATH;
        }
        legs_retrace(query, search->closest);
        return NAV_PARTIAL;
    }
    int index = heap_pop(&query->open).item;
    if (!is_ready(query, index)) {
        return NAV_SEARCHING;
    }
    const Leg *leg = &search->legs.items[index];
    trace_leg(query, NAV_TRACE_CLOSE, leg);
    if (leg->waypoint == GOAL_WAYPOINT) {
        legs_retrace(query, index);
        return NAV_FOUND;
    }
    Plan goal = plan_of(query->journey.goal.point);
    if (plan_distance_squared(leg->to, goal) <
        plan_distance_squared(search->legs.items[search->closest].to, goal)) {
        search->closest = index;
    }
    leg_settle(query, index);
    expand(query, index);
    return goal_proves_shut_in(query) ? NAV_NO_PATH : NAV_SEARCHING;
}

const Method TANGENT_METHOD = {begin, step};

// ---- Waypoints
// Waypoints are made when the search first sees them.

enum { NOT_A_CORNER = -2, BORDER_TAG = 4 };

// Border points stand this many metres on the cheaper side, so that a leg along a border pays the
// lower weight.
#define BORDER_OFFSET 0.002

static uint64_t key_of_side(Side side) {
    return (uintptr_t)side.triangle + (uint64_t)side.index;
}

int waypoint_add(NavQuery *query, Spot spot) {
    Waypoint waypoint = {
        .spot = spot, .passage = -1, .settled = NO_LEG, .seen_from = NO_LEG, .cheapest = INFINITY};
    return ARRAY_PUSH(&query->tangent.waypoints, waypoint);
}

static double bound_by_landmarks(const NavQuery *query, Corner corner) {
    if (!query->tangent.has_landmarks || station_at(corner.wall) == NO_STATION) {
        return 0;
    }
    float bound = atlas_bound(query->mesh->atlas, station_at(corner.wall), &query->tangent.goal);
    return (double)bound - query->journey.radius - SLACK;
}

static int add_corner(NavQuery *query, Corner corner) {
    Plan centre = plan_of(side_from(corner.wall));
    Plan ahead = plan_direction(centre, plan_of(corner.ahead));
    Plan behind = plan_direction(centre, plan_of(corner.behind));
    // The walls' normals add up to the bisector unless the corner is sharp, and the walls' own
    // directions to its opposite unless it is flat. Together they never fail.
    Plan normals = plan_left(plan_sub(ahead, behind));
    Plan outward = plan_direction(plan_add_scaled(ahead, behind, 1), normals);
    double far_from_goal = bound_by_landmarks(query, corner);
    int first = query->tangent.waypoints.count;
    for (int turn = 1; turn >= -1; turn -= 2) {
        int index = waypoint_add(query, spot_at(corner.wall));
        Waypoint *waypoint = &query->tangent.waypoints.items[index];
        waypoint->turn = turn;
        waypoint->outward = outward;
        waypoint->last_normal = turn > 0 ? plan_scale(plan_left(behind), -1) : plan_left(ahead);
        waypoint->far_from_goal = far_from_goal;
        waypoint->opening = -plan_dot(outward, ahead);
    }
    return first;
}

int waypoints_at_corner(NavQuery *query, Side vertex) {
    int first = *marks_at(&query->known, key_of_side(vertex));
    if (first == UNMARKED) {
        Corner corner = corner_at(vertex);
        first = NOT_A_CORNER;
        if (corner.wall.triangle != NULL) {
            int *named = marks_at(&query->known, key_of_side(corner.wall));
            *named = *named == UNMARKED ? add_corner(query, corner) : *named;
            first = *named;
        }
        *marks_at(&query->known, key_of_side(vertex)) = first;
    }
    return first == NOT_A_CORNER ? NO_WAYPOINT : first;
}

static void add_border_points(NavQuery *query, Side side, int count) {
    Plan from = plan_of(side_from(side));
    Plan to = plan_of(side_to(side));
    for (int i = 0; i < count; i++) {
        Plan point = plan_lerp(from, to, (double)i / (count - 1));
        Spot on_border = spot_within(side.triangle, plan_snap(point));
        Point beside = plan_snap(plan_add_scaled(point, side_normal(side), BORDER_OFFSET));
        waypoint_add(query, probe_walk(&query->probe, on_border, beside, NULL).end);
    }
}

Span waypoints_on_border(NavQuery *query, Side side) {
    const Journey *journey = &query->journey;
    float here = journey->weights[side.triangle->area];
    float there = journey->weights[side_across(side).triangle->area];
    if (here == there) {
        return (Span){0, 0};
    }
    Side cheaper = here < there ? side : side_across(side);
    double length = point_distance(side_from(side), side_to(side));
    int count = (int)ceil(length / journey->border_spacing) + 1;
    int *first = marks_at(&query->known, key_of_side(cheaper) + BORDER_TAG);
    if (*first == UNMARKED) {
        *first = query->tangent.waypoints.count;
        add_border_points(query, cheaper, count);
    }
    return (Span){*first, count};
}

// The geometry of a leg: its tangent, the arc before it, and whether there is room for both.
#include "base/maths.h"
#include "nav/path.h"

#define BEARING_TOLERANCE 1e-7 // A turn that is not quite taut is still a path, so err that way.
#define COST_TOLERANCE 1e-7
#define ARC_BULGE 0.004 // m by which the polygon that stands for an arc lies outside it

static double angle_between(Plan a, Plan b) {
    return (double)trig_atan2((float)fabs(plan_cross(a, b)), (float)plan_dot(a, b));
}

static double arc_length(const Journey *journey, const Waypoint *pulley, Plan from, Plan to) {
    return pulley->turn == 0 || journey->radius == 0 ? 0
                                                     : journey->radius * angle_between(from, to);
}

static Plan normal_on(const Waypoint *pulley, Plan heading) {
    return plan_scale(plan_left(heading), -pulley->turn);
}

// The heading of the tangent from one pulley to another. Their centres lie turn x radius to its
// left, so it is turned from the line of centres by the angle whose sine is the difference of
// those offsets over the distance. False if they overlap so much that there is none.
static bool find_tangent(const Waypoint *from, const Waypoint *to, double radius, Plan *heading) {
    double offset = (to->turn - from->turn) * radius;
    Plan between = plan_sub(plan_of(to->spot.point), plan_of(from->spot.point));
    double distance = sqrt(plan_dot(between, between));
    if (distance == 0 || fabs(offset) > distance + 2 * SLACK) {
        *heading = (Plan){0, 0};
        return from->turn == 0 && to->turn == 0;
    }
    *heading = plan_scale(between, 1 / distance);
    if (offset != 0) {
        double sine = max_double(min_double(offset / distance, 1), -1);
        *heading = plan_turn(*heading, sqrt(1 - sine * sine), -sine);
    }
    return true;
}

// Whether a normal points into the floor, between the normals of the corner's two walls.
static bool is_on_rim(const Waypoint *pulley, Plan normal) {
    return pulley->turn == 0 ||
           (plan_dot(pulley->outward, normal) >= -BEARING_TOLERANCE &&
            fabs(waypoint_bearing(pulley, normal)) <= pulley->opening + BEARING_TOLERANCE);
}

// Whether the disc, arriving by a settled leg, can roll on round the pulley to this normal.
static bool can_roll_to(const Waypoint *pulley, const Leg *arrival, Plan normal) {
    double bearing = waypoint_bearing(pulley, normal);
    return bearing >= waypoint_bearing(pulley, arrival->normal) - BEARING_TOLERANCE &&
           bearing <= arrival->last_bearing && is_on_rim(pulley, normal);
}

// A leg that arrives further round for less is better too: any path that went on from the other
// could cut the corner. That fails where the ground that it would cut across costs more.
bool leg_is_outdone(const NavQuery *query, const Leg *leg) {
    const Journey *journey = &query->journey;
    const Waypoint *pulley = &query->tangent.waypoints.items[leg->waypoint];
    double bearing = waypoint_bearing(pulley, leg->normal);
    for (int i = pulley->settled; i != NO_LEG; i = query->tangent.legs.items[i].settled_before) {
        const Leg *rival = &query->tangent.legs.items[i];
        double first =
            journey->weighted ? waypoint_bearing(pulley, rival->normal) : rival->first_bearing;
        if (bearing >= first && bearing <= rival->last_bearing &&
            rival->cost + journey->least_weight *
                              arc_length(journey, pulley, rival->normal, leg->normal) <=
                leg->cost + COST_TOLERANCE) {
            return true;
        }
    }
    return false;
}

void leg_open(NavQuery *query, int index) {
    const Leg *leg = &query->tangent.legs.items[index];
    const Journey *journey = &query->journey;
    double far_from_goal = query->tangent.waypoints.items[leg->waypoint].far_from_goal;
    double estimate =
        max_double(journey_estimate(journey, leg->to), journey->least_weight * far_from_goal);
    heap_push(&query->open, leg->cost + estimate, index);
}

// With no radius and no weights, a corner that is in sight needs no check.
static bool is_worth_opening(NavQuery *query, Leg *leg) {
    const Journey *journey = &query->journey;
    Waypoint *pulley = &query->tangent.waypoints.items[leg->waypoint];
    leg->checked = pulley->turn != 0 && journey->radius == 0 && !journey->weighted;
    if (leg->cost >= pulley->cheapest ||
        leg->length + plan_distance(leg->to, plan_of(journey->goal.point)) > journey->longest) {
        return false;
    }
    pulley->cheapest = leg->checked ? leg->cost : pulley->cheapest;
    return !leg_is_outdone(query, leg);
}

void leg_offer(NavQuery *query, int parent, int waypoint) {
    const Journey *journey = &query->journey;
    TangentSearch *search = &query->tangent;
    const Leg *arrival = &search->legs.items[parent];
    const Waypoint *from = &search->waypoints.items[arrival->waypoint];
    Waypoint *to = &search->waypoints.items[waypoint];
    bool is_new = to->seen_from != parent;
    to->seen_from = parent;
    Plan heading;
    if (!is_new || !find_tangent(from, to, journey->radius, &heading) ||
        !is_on_rim(to, normal_on(to, heading)) ||
        !can_roll_to(from, arrival, normal_on(from, heading))) {
        return;
    }
    Leg leg = {parent, waypoint, .normal = normal_on(to, heading)};
    leg.from =
        plan_add_scaled(plan_of(from->spot.point), normal_on(from, heading), journey->radius);
    leg.to = plan_add_scaled(plan_of(to->spot.point), leg.normal, journey->radius);
    double length = arc_length(journey, from, arrival->normal, normal_on(from, heading)) +
                    plan_distance(leg.from, leg.to);
    leg.length = arrival->length + length;
    leg.cost = arrival->cost + journey->least_weight * length;
    if (is_worth_opening(query, &leg)) {
        search_trace(query, NAV_TRACE_OPEN, from->spot, to->spot);
        leg_open(query, ARRAY_PUSH(&search->legs, leg));
    }
}

// For a point on even ground, merely seeing a corner gives a way to it, taut or not; and no
// shortest path passes a corner that it could have reached for less.
void legs_offer_corner(NavQuery *query, int parent, int first) {
    const Journey *journey = &query->journey;
    Waypoint *pulleys = &query->tangent.waypoints.items[first];
    if (journey->radius == 0 && !journey->weighted) {
        const Leg *arrival = &query->tangent.legs.items[parent];
        double cost =
            arrival->cost +
            journey->least_weight * plan_distance(arrival->to, plan_of(pulleys[0].spot.point));
        if (cost > max_double(pulleys[0].cheapest, pulleys[1].cheapest)) {
            return;
        }
        for (int i = 0; i < 2; i++) {
            pulleys[i].cheapest = min_double(pulleys[i].cheapest, cost + COST_TOLERANCE);
        }
    }
    leg_offer(query, parent, first);
    leg_offer(query, parent, first + 1);
}

// Walks the leg. That shows that it ends on the right floor, and what the ground costs.
static bool walk_leg(NavQuery *query, Leg *leg, const Waypoint *from, const Waypoint *to) {
    const Journey *journey = &query->journey;
    Walk out = probe_walk(&query->probe, from->spot, plan_snap(leg->from), NULL);
    Walk along = probe_walk(&query->probe, out.end, plan_snap(leg->to), journey->weights);
    if (out.blocked || along.blocked ||
        (to->turn == 0 && !probe_arrived(&query->probe, &along, to->spot))) {
        return false;
    }
    if (journey->weighted) {
        const Leg *arrival = &query->tangent.legs.items[leg->parent];
        double arc = leg->length - arrival->length - plan_distance(leg->from, leg->to);
        double weight = (double)journey->weights[out.end.triangle->area];
        leg->cost = arrival->cost + arc * weight + along.cost;
    }
    return true;
}

bool leg_check(NavQuery *query, Leg *leg) {
    const Journey *journey = &query->journey;
    const Waypoint *waypoints = query->tangent.waypoints.items;
    const Waypoint *from = &waypoints[query->tangent.legs.items[leg->parent].waypoint];
    Waypoint *to = &query->tangent.waypoints.items[leg->waypoint];
    bool in_sight = to->turn != 0 && !journey->weighted;
    leg->checked = (in_sight || (walk_leg(query, leg, from, to) && leg->cost < to->cheapest)) &&
                   probe_walls(&query->probe, from->spot.triangle, leg->from, leg->to,
                               journey->radius - SLACK, 1) == 0;
    if (leg->checked && to->turn == 0) {
        to->cheapest = leg->cost;
    }
    return leg->checked;
}

// A disc that rolls round a corner sweeps out to twice its radius. It cannot roll past the bearing
// of any wall that is nearer than that.
static void find_free_arc(NavQuery *query, Leg *leg, const Waypoint *pulley) {
    Plan centre = plan_of(pulley->spot.point);
    double arrival = waypoint_bearing(pulley, leg->normal);
    int count = probe_walls(&query->probe, pulley->spot.triangle, centre, centre,
                            2 * (query->journey.radius - SLACK), NAV_NO_LIMIT);
    for (int i = 0; i < count; i++) {
        Plan toward = plan_direction(centre, side_nearest(query->probe.walls.items[i], centre));
        double bearing = waypoint_bearing(pulley, toward);
        if (plan_dot(toward, pulley->outward) <= 0) {
            continue;
        }
        if (bearing >= arrival) {
            leg->last_bearing = min_double(leg->last_bearing, bearing);
        } else {
            leg->first_bearing = max_double(leg->first_bearing, bearing);
        }
    }
}

void leg_settle(NavQuery *query, int index) {
    Leg *leg = &query->tangent.legs.items[index];
    Waypoint *pulley = &query->tangent.waypoints.items[leg->waypoint];
    leg->first_bearing = -HUGE_VAL;
    leg->last_bearing = HUGE_VAL;
    if (pulley->turn != 0) {
        find_free_arc(query, leg, pulley);
    }
    leg->settled_before = pulley->settled;
    pulley->settled = index;
}

static void prepend_near(NavQuery *query, const Waypoint *pulley, Plan point, bool by_link) {
    Walk walk = probe_walk(&query->probe, pulley->spot, plan_snap(point), NULL);
    search_prepend(query, spot_position(walk.end), by_link);
}

// Stands a polygon round the arc, so that no chord cuts inside it. A side that turns through d
// reaches r / cos(d / 2) from the centre, which is about r d^2 / 8 beyond the arc.
static void prepend_arc(NavQuery *query, const Waypoint *pulley, Plan first, Plan last) {
    double radius = query->journey.radius;
    double angle = angle_between(first, last);
    int sides = 1 + (int)(angle * max_double(sqrt(radius / (8 * ARC_BULGE)), 1));
    double half_turn = angle / (2 * sides);
    double reach = radius / (double)trig_cos((float)half_turn);
    for (int i = sides - 1; i >= 0; i--) {
        float turned = (float)(pulley->turn * (2 * i + 1) * half_turn);
        Plan normal = plan_turn(first, (double)trig_cos(turned), (double)trig_sin(turned));
        prepend_near(query, pulley, plan_add_scaled(plan_of(pulley->spot.point), normal, reach),
                     false);
    }
}

void legs_retrace(NavQuery *query, int last) {
    const Leg *legs = query->tangent.legs.items;
    const Leg *next = NULL;
    for (int i = last; i != NO_LEG; next = &legs[i], i = legs[i].parent) {
        const Waypoint *pulley = &query->tangent.waypoints.items[legs[i].waypoint];
        if (next == NULL || pulley->turn == 0 || query->journey.radius == 0) {
            prepend_near(query, pulley, legs[i].to, legs[i].by_link);
        } else {
            prepend_arc(query, pulley, legs[i].normal,
                        plan_direction(plan_of(pulley->spot.point), next->from));
        }
    }
    query->cost = legs[last].cost;
}

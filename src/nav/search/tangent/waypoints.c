// Waypoints are made when the search first sees them.
#include "nav/search/search.h"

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

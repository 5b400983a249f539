// The general search, for any radius, weights and links: A* over the tangent graph (Liu and
// Arimoto, "Path planning using a tangent graph for mobile robots among polygonal and curved
// obstacles", 1992). It keeps nothing between searches, and looks only where the next corner can
// be.
//
// The shortest path of a disc is an arc of its radius about each corner that it turns, joined by
// straight tangents. The search finds a circle's tangents from what is visible there, and tests a
// tangent for clearance lazily, when it comes off the open list. The start, the goal, the ends of
// links and points on the borders of weighted areas are circles of no radius.
#include "base/maths.h"
#include "nav/path.h"

// ---- Waypoints
// Waypoints are made when the search first sees them.

enum { START_WAYPOINT, GOAL_WAYPOINT, FIRST_LINK_WAYPOINT };
enum { NO_TANGENT = -1, BORDER_TAG = 4 };

// Points on a border (Steiner points) stand this many metres on the cheaper side, so that a tangent
// along a border pays the lower weight.
#define BORDER_OFFSET 0.002

static uint64_t key_of_side(TriangleSide side) {
    return (uintptr_t)side.triangle + (uint64_t)side.index;
}

// Adds a waypoint of no radius, and returns its index.
static int waypoint_add(NavQuery *query, NavLocation location) {
    Waypoint waypoint = {.location = location,
                         .count = 1,
                         .foot = location,
                         .link = -1,
                         .closed = NO_TANGENT,
                         .seen_from = NO_TANGENT,
                         .cheapest = INFINITY};
    return ARRAY_PUSH(&query->optimal.waypoints, waypoint);
}

// The two waypoints for one half turn of a corner's rim. Each half turn but the last is like the
// end of a fence.
static void add_arc(NavQuery *query, const MeshCorner *entry, int half_turn) {
    WallCorner corner = entry->walls;
    Vec2d centre = vec2d_of(side_from(corner.wall));
    bool is_last = half_turn == corner.half_turns - 1;
    Vec2d ahead =
        vec2d_scale(vec2d_direction(centre, vec2d_of(corner.ahead)), half_turn % 2 == 0 ? 1 : -1);
    Vec2d behind = is_last ? vec2d_direction(centre, vec2d_of(corner.behind)) : ahead;
    // The walls' normals add up to the bisector unless the corner is sharp, and the walls' own
    // directions to its opposite unless it is flat. Together they never fail.
    Vec2d normals = vec2d_perpendicular(vec2d_sub(ahead, behind));
    Vec2d outward = vec2d_direction(vec2d_add_scaled(ahead, behind, 1), normals);
    NavLocation foot = location_at(corner.wall);
    if (corner_winds(corner)) {
        foot = probe_walk(&query->probe, location_at(corner_facing(corner, half_turn, outward)),
                          vec2d_snap(vec2d_add_scaled(centre, outward, 2 * SLACK)), NULL)
                   .end;
    }
    for (int turn = 1; turn >= -1; turn -= 2) {
        int index = waypoint_add(query, location_at(corner.wall));
        Waypoint *waypoint = &query->optimal.waypoints.items[index];
        waypoint->turn = turn;
        waypoint->count = 2 * corner.half_turns;
        waypoint->onward = (turn > 0 ? is_last : half_turn == 0) ? 0 : 2 * turn;
        waypoint->foot = foot;
        waypoint->corner = entry;
        waypoint->outward = outward;
        waypoint->outward_angle =
            is_last ? (PI * (float)half_turn + entry->span) / 2 : PI * (float)(half_turn + 1);
        waypoint->last_normal =
            turn > 0 ? vec2d_scale(vec2d_perpendicular(behind), -1) : vec2d_perpendicular(ahead);
        waypoint->opening = -vec2d_dot(outward, ahead);
    }
}

// Where the floor winds, a point may leave in any direction, so it needs no arcs.
static int add_corner(NavQuery *query, const MeshCorner *corner) {
    if (corner_winds(corner->walls) && query->problem.radius == 0) {
        return waypoint_add(query, location_at(corner->walls.wall));
    }
    int first = query->optimal.waypoints.count;
    for (int half_turn = 0; half_turn < corner->walls.half_turns; half_turn++) {
        add_arc(query, corner, half_turn);
    }
    return first;
}

// The first of a corner's waypoints.
static int waypoints_at_corner(NavQuery *query, int number) {
    const MeshCorner *corner = &query->mesh->corners.items[number];
    int *first = visited_at(&query->known, key_of_side(corner->walls.wall));
    *first = *first == UNVISITED ? add_corner(query, corner) : *first;
    return *first;
}

static void add_border_points(NavQuery *query, TriangleSide side, int count) {
    Vec2d from = vec2d_of(side_from(side));
    Vec2d to = vec2d_of(side_to(side));
    for (int i = 0; i < count; i++) {
        Vec2d point = vec2d_lerp(from, to, (double)i / (count - 1));
        NavLocation on_border = location_within(side.triangle, vec2d_snap(point));
        Point beside = vec2d_snap(vec2d_add_scaled(point, side_normal(side), BORDER_OFFSET));
        waypoint_add(query, probe_walk(&query->probe, on_border, beside, NULL).end);
    }
}

// The waypoints along a side between two areas. There are none if their weights are equal.
static IndexRange waypoints_on_border(NavQuery *query, TriangleSide side) {
    const PathProblem *problem = &query->problem;
    float here = problem->weights[side.triangle->area];
    float there = problem->weights[side_across(side).triangle->area];
    if (here == there) {
        return (IndexRange){0, 0};
    }
    TriangleSide cheaper = here < there ? side : side_across(side);
    double length = point_distance(side_from(side), side_to(side));
    int count = (int)ceil(length / problem->border_spacing) + 1;
    int *first = visited_at(&query->known, key_of_side(cheaper) + BORDER_TAG);
    if (*first == UNVISITED) {
        *first = query->optimal.waypoints.count;
        add_border_points(query, cheaper, count);
    }
    return (IndexRange){*first, count};
}

// ---- Tangents and arcs

#define BEARING_TOLERANCE 1e-7 // A turn that is not quite taut is still a path, so err that way.
#define COST_TOLERANCE 1e-7

static double angle_between(Vec2d a, Vec2d b) {
    return (double)trig_atan2((float)fabs(vec2d_cross(a, b)), (float)vec2d_dot(a, b));
}

static double arc_length(const PathProblem *problem, const Waypoint *circle, Vec2d from, Vec2d to) {
    return circle->turn == 0 || problem->radius == 0 ? 0
                                                     : problem->radius * angle_between(from, to);
}

// Where a normal points on a circle, as the sine of its angle from the corner's bisector. It grows
// in the direction of travel.
static double waypoint_bearing(const Waypoint *waypoint, Vec2d normal) {
    return waypoint->turn * vec2d_cross(waypoint->outward, normal);
}

static Vec2d normal_on(const Waypoint *circle, Vec2d heading) {
    return vec2d_scale(vec2d_perpendicular(heading), -circle->turn);
}

// The heading of the tangent from one circle to another. Their centres lie turn x radius to its
// left, so it is turned from the line of centres by the angle whose sine is the difference of
// those offsets over the distance. False if they overlap so much that there is none.
static bool tangent_heading(const Waypoint *from, const Waypoint *to, double radius,
                            Vec2d *heading) {
    double offset = (to->turn - from->turn) * radius;
    Vec2d between = vec2d_sub(vec2d_of(to->location.point), vec2d_of(from->location.point));
    double distance = sqrt(vec2d_dot(between, between));
    if (distance == 0 || fabs(offset) > distance + 2 * SLACK) {
        *heading = (Vec2d){0, 0};
        return from->turn == 0 && to->turn == 0;
    }
    *heading = vec2d_scale(between, 1 / distance);
    if (offset != 0) {
        double sine = max_double(min_double(offset / distance, 1), -1);
        *heading = vec2d_rotate(*heading, sqrt(1 - sine * sine), -sine);
    }
    return true;
}

// Whether a normal points into the floor, between the normals of the corner's two walls.
static bool is_on_rim(const Waypoint *circle, Vec2d normal, double tolerance) {
    return circle->turn == 0 ||
           (vec2d_dot(circle->outward, normal) >= -tolerance &&
            fabs(waypoint_bearing(circle, normal)) <= circle->opening + tolerance);
}

// A disc may be short of room by the slack, which skews a tangent from a point or across a gap.
static double rim_tolerance(const Waypoint *from, const Waypoint *to, double radius) {
    double distance = point_distance(from->location.point, to->location.point);
    bool is_skewed = radius > 0 && from->turn != to->turn && distance > 0;
    return BEARING_TOLERANCE + (is_skewed ? 2 * SLACK / distance : 0);
}

// Whether the disc, arriving by a closed tangent, can roll on round the circle to this normal.
static bool can_roll_to(const Waypoint *circle, const Tangent *arrival, Vec2d normal) {
    double bearing = waypoint_bearing(circle, normal);
    return bearing >= waypoint_bearing(circle, arrival->normal) - BEARING_TOLERANCE &&
           bearing <= arrival->last_bearing;
}

// Whether a closed tangent leads everywhere that this one does, as cheaply.
// One that arrives further round for less is better too: any path that went on from the other
// could cut the corner. That fails where the ground that it would cut across costs more.
static bool is_dominated(const NavQuery *query, const Tangent *tangent) {
    const PathProblem *problem = &query->problem;
    const Waypoint *circle = &query->optimal.waypoints.items[tangent->waypoint];
    double bearing = waypoint_bearing(circle, tangent->normal);
    for (int i = circle->closed; i != NO_TANGENT;
         i = query->optimal.tangents.items[i].closed_before) {
        const Tangent *other = &query->optimal.tangents.items[i];
        double first =
            problem->weighted ? waypoint_bearing(circle, other->normal) : other->first_bearing;
        if (bearing >= first && bearing <= other->last_bearing &&
            other->cost + problem->min_weight *
                              arc_length(problem, circle, other->normal, tangent->normal) <=
                tangent->cost + COST_TOLERANCE) {
            return true;
        }
    }
    return false;
}

static void open_tangent(NavQuery *query, int index) {
    const Tangent *tangent = &query->optimal.tangents.items[index];
    heap_push(&query->open, tangent->cost + path_heuristic(&query->problem, tangent->to), index);
}

// With no radius and no weights, a corner that is in sight needs no check.
static bool is_worth_opening(NavQuery *query, Tangent *tangent) {
    const PathProblem *problem = &query->problem;
    Waypoint *circle = &query->optimal.waypoints.items[tangent->waypoint];
    tangent->checked = circle->turn != 0 && problem->radius == 0 && !problem->weighted;
    if (tangent->cost >= circle->cheapest ||
        tangent->length + vec2d_distance(tangent->to, vec2d_of(problem->goal.point)) >
            problem->longest) {
        return false;
    }
    circle->cheapest = tangent->checked ? tangent->cost : circle->cheapest;
    return !is_dominated(query, tangent);
}

// Opens the tangent from the end of a closed one to a waypoint, if it is taut and may be useful.
static void offer_tangent(NavQuery *query, int parent, int waypoint) {
    const PathProblem *problem = &query->problem;
    TangentSearch *search = &query->optimal;
    const Tangent *arrival = &search->tangents.items[parent];
    const Waypoint *from = &search->waypoints.items[arrival->waypoint];
    Waypoint *to = &search->waypoints.items[waypoint];
    bool is_new = to->seen_from != parent;
    to->seen_from = parent;
    Vec2d heading;
    if (!is_new || !tangent_heading(from, to, problem->radius, &heading) ||
        !can_roll_to(from, arrival, normal_on(from, heading))) {
        return;
    }
    double tolerance = rim_tolerance(from, to, problem->radius);
    if (!is_on_rim(to, normal_on(to, heading), tolerance) ||
        !is_on_rim(from, normal_on(from, heading), tolerance)) {
        return;
    }
    Tangent tangent = {parent, waypoint, .normal = normal_on(to, heading)};
    tangent.from =
        vec2d_add_scaled(vec2d_of(from->location.point), normal_on(from, heading), problem->radius);
    tangent.to = vec2d_add_scaled(vec2d_of(to->location.point), tangent.normal, problem->radius);
    double length = arc_length(problem, from, arrival->normal, normal_on(from, heading)) +
                    vec2d_distance(tangent.from, tangent.to);
    tangent.length = arrival->length + length;
    tangent.cost = arrival->cost + problem->min_weight * length;
    if (is_worth_opening(query, &tangent)) {
        search_trace(query, NAV_TRACE_OPEN, from->location, to->location);
        open_tangent(query, ARRAY_PUSH(&search->tangents, tangent));
    }
}

// For a point on even ground, merely seeing a corner gives a way to it, taut or not; and no
// shortest path passes a corner that it could have reached for less.
static void offer_corner(NavQuery *query, int parent, int first) {
    const PathProblem *problem = &query->problem;
    Waypoint *circles = &query->optimal.waypoints.items[first];
    if (problem->radius == 0 && !problem->weighted && circles->count == 2) {
        const Tangent *arrival = &query->optimal.tangents.items[parent];
        double cost =
            arrival->cost +
            problem->min_weight * vec2d_distance(arrival->to, vec2d_of(circles[0].location.point));
        if (cost > max_double(circles[0].cheapest, circles[1].cheapest)) {
            return;
        }
        for (int i = 0; i < 2; i++) {
            circles[i].cheapest = min_double(circles[i].cheapest, cost + COST_TOLERANCE);
        }
    }
    for (int i = 0; i < circles->count; i++) {
        offer_tangent(query, parent, first + i);
    }
}

// The location of a point of a waypoint's circle. Nowhere, if a wall is in the way.
static NavLocation location_on(NavProbe *probe, const Waypoint *circle, Vec2d point) {
    StraightWalk walk = probe_walk(probe, circle->foot, vec2d_snap(point), NULL);
    return walk.blocked ? (NavLocation){0} : walk.end;
}

// Walks the tangent. That shows that it ends on the right floor, and what the ground costs.
static bool walk_tangent(NavQuery *query, Tangent *tangent, NavLocation from, const Waypoint *to) {
    const PathProblem *problem = &query->problem;
    NavLocation end = location_on(&query->probe, to, tangent->to);
    if (end.triangle == NULL) {
        return false;
    }
    StraightWalk along = probe_walk_to(&query->probe, from, end, problem->weights);
    if (along.blocked && problem->radius == 0 && to->turn != 0) {
        along = probe_walk_to(&query->probe, end, from, problem->weights); // Along a fence.
    }
    if (problem->weighted) {
        const Tangent *arrival = &query->optimal.tangents.items[tangent->parent];
        double arc = tangent->length - arrival->length - vec2d_distance(tangent->from, tangent->to);
        double weight = (double)problem->weights[from.triangle->area];
        tangent->cost = arrival->cost + arc * weight + along.cost;
    }
    return !along.blocked;
}

// Whether the disc can pass along a tangent. Raises its cost from a lower bound to the true one.
static bool check_clearance(NavQuery *query, Tangent *tangent) {
    const PathProblem *problem = &query->problem;
    const Waypoint *waypoints = query->optimal.waypoints.items;
    const Waypoint *from = &waypoints[query->optimal.tangents.items[tangent->parent].waypoint];
    Waypoint *to = &query->optimal.waypoints.items[tangent->waypoint];
    bool in_sight = to->count == 2 && from->count <= 2 && !problem->weighted;
    NavLocation start = location_on(&query->probe, from, tangent->from);
    tangent->checked =
        start.triangle != NULL &&
        (in_sight || (walk_tangent(query, tangent, start, to) && tangent->cost < to->cheapest)) &&
        probe_is_clear(&query->probe, start.triangle, tangent->from, tangent->to,
                       problem->radius - SLACK);
    if (tangent->checked && to->turn == 0) {
        to->cheapest = tangent->cost;
    }
    return tangent->checked;
}

// The bearing of an angle about a corner. It is infinite beyond the waypoint's own half turn.
static double bearing_at(const Waypoint *circle, float angle) {
    float turned = (float)circle->turn * (angle - circle->outward_angle);
    return fabsf(turned) < PI / 2 + ANGLE_TOLERANCE ? (double)trig_sin(turned)
                                                    : (double)turned * HUGE_VAL;
}

static void find_free_arc(NavQuery *query, Tangent *tangent, const Waypoint *circle) {
    float angle =
        circle->outward_angle + trig_atan2((float)vec2d_cross(circle->outward, tangent->normal),
                                           (float)vec2d_dot(circle->outward, tangent->normal));
    FreeArc arc = circle_free_arc(&query->probe, circle->corner, angle, query->problem.radius);
    tangent->first_bearing = bearing_at(circle, circle->turn > 0 ? arc.low : arc.high);
    tangent->last_bearing = bearing_at(circle, circle->turn > 0 ? arc.high : arc.low);
}

static void close_tangent(NavQuery *query, int index) {
    Tangent *tangent = &query->optimal.tangents.items[index];
    Waypoint *circle = &query->optimal.waypoints.items[tangent->waypoint];
    tangent->first_bearing = -HUGE_VAL;
    tangent->last_bearing = HUGE_VAL;
    if (circle->turn != 0 && query->problem.radius > 0) {
        find_free_arc(query, tangent, circle);
    }
    tangent->closed_before = circle->closed;
    circle->closed = index;
}

static void prepend_near(NavQuery *query, const Waypoint *circle, Vec2d point, bool by_link) {
    StraightWalk walk = probe_walk(&query->probe, circle->foot, vec2d_snap(point), NULL);
    search_prepend(query, location_position(walk.end), by_link);
}

static void prepend_arc(NavQuery *query, const Waypoint *circle, Vec2d first, Vec2d last) {
    double radius = query->problem.radius;
    ArcPolygon polygon = arc_polygon(radius, (float)angle_between(first, last));
    double reach = radius / (double)trig_cos(polygon.half_side);
    for (int i = polygon.sides - 1; i >= 0; i--) {
        float turned = (float)(circle->turn * (2 * i + 1)) * polygon.half_side;
        Vec2d normal = vec2d_rotate(first, (double)trig_cos(turned), (double)trig_sin(turned));
        prepend_near(query, circle,
                     vec2d_add_scaled(vec2d_of(circle->location.point), normal, reach), false);
    }
}

// Writes the path that ends with a tangent.
static void write_path(NavQuery *query, int last) {
    const Tangent *tangents = query->optimal.tangents.items;
    const Tangent *next = NULL;
    for (int i = last; i != NO_TANGENT; next = &tangents[i], i = tangents[i].parent) {
        const Waypoint *circle = &query->optimal.waypoints.items[tangents[i].waypoint];
        if (next == NULL || circle->turn == 0 || query->problem.radius == 0) {
            prepend_near(query, circle, tangents[i].to, tangents[i].by_link);
        } else {
            prepend_arc(query, circle, tangents[i].normal,
                        vec2d_direction(vec2d_of(circle->location.point), next->from));
        }
    }
    query->cost = tangents[last].cost;
}

// ---- The search

static void begin(NavQuery *query) {
    const PathProblem *problem = &query->problem;
    TangentSearch *search = &query->optimal;
    search->waypoints.count = 0;
    search->tangents.count = 0;
    search->far_views.count = search->vacant_views.count = 0;
    waypoint_add(query, problem->start);
    waypoint_add(query, problem->goal);
    for (int i = 0; i < problem->links.count; i++) {
        int entrance = waypoint_add(query, problem->links.items[i].from);
        search->waypoints.items[entrance].link = i;
        waypoint_add(query, problem->links.items[i].to);
    }
    Vec2d start = vec2d_of(problem->start.point);
    Tangent standing = {NO_TANGENT, START_WAYPOINT, start, start, .checked = true};
    search->closest = ARRAY_PUSH(&search->tangents, standing);
    open_tangent(query, search->closest);
}

static ClipPlane facing(Vec2d normal, Vec2d centre, double margin) {
    return (ClipPlane){normal, vec2d_dot(normal, centre) - margin};
}

// Where the next corner can be. A path leaves a circle between the line that it came on and the
// wall ahead, though the corner may stand a diameter beyond either. And what is left of a path
// stays within half its length of the point midway to the goal.
static ClipRegion clip_region_after(const NavQuery *query, const Tangent *tangent) {
    const PathProblem *problem = &query->problem;
    const Waypoint *circle = &query->optimal.waypoints.items[tangent->waypoint];
    Vec2d centre = vec2d_of(circle->location.point);
    double margin = 2 * problem->radius + SLACK;
    ClipRegion clip = {query->mesh->bounds,
                       query->mesh->bounds,
                       {facing(vec2d_scale(tangent->normal, -1), centre, margin),
                        facing(circle->last_normal, centre, margin)},
                       .side_count = circle->turn == 0 ? 0 : 2,
                       problem->weighted};
    if (problem->longest < NAV_RANGE) {
        Point middle = vec2d_snap(vec2d_lerp(centre, vec2d_of(problem->goal.point), 0.5));
        double reach = (problem->longest - tangent->length) / 2 + margin;
        clip.box = box_grow((Box2i){middle, middle}, to_units(reach));
    }
    return clip;
}

// ---- Far views
// Down an aisle of pillars a corner sees hundreds more, which nearly all have shorter ways to them.
// So, as in Polyanya (Cui, Harabor and Grastien, 2017), cones of sight go only a little
// way at a time, and wait on the open list in between. By then most can be dropped.

#define NEAR_RANGE 4.0  // m that a view goes at first,
#define VIEW_GROWTH 1.5 // and how many times as far each time after.

static Box2i box_round(Point centre, double range) {
    return box_grow((Box2i){centre, centre}, to_units(min_double(range, 2 * NAV_RANGE - 1)));
}

static bool may_defer_views(const PathProblem *problem) {
    return !problem->weighted && !problem->has_shortcuts;
}

// Where an edge of a cone meets the cone's exit.
static Vec2d window_end(Point eye, Point through, TriangleSide exit) {
    double before = (double)orientation(eye, through, side_from(exit));
    double whole = before - (double)orientation(eye, through, side_to(exit));
    return vec2d_lerp(vec2d_of(side_from(exit)), vec2d_of(side_to(exit)), before / whole);
}

// The shortest way from the eye to the goal by a point of the window. A goal on the near side is
// mirrored to the far one; then the way is straight, or bends at an end of the window.
static double length_through(Point eye, ViewCone cone, Vec2d goal) {
    Vec2d from = vec2d_of(eye);
    Vec2d right = window_end(eye, cone.right, cone.exit);
    Vec2d left = window_end(eye, cone.left, cone.exit);
    Vec2d normal = side_normal(cone.exit);
    double depth = vec2d_dot(vec2d_sub(goal, right), normal);
    goal = vec2d_add_scaled(goal, normal, -2 * max_double(depth, 0));
    Vec2d way = vec2d_sub(goal, from);
    Vec2d bend = vec2d_cross(vec2d_sub(right, from), way) < 0  ? right
                 : vec2d_cross(vec2d_sub(left, from), way) > 0 ? left
                                                               : from;
    return vec2d_distance(from, bend) + vec2d_distance(bend, goal);
}

static void defer_views(NavQuery *query, int tangent, Point eye) {
    const PathProblem *problem = &query->problem;
    TangentSearch *search = &query->optimal;
    IntArray *vacant = &search->vacant_views;
    for (int i = 0; i < query->probe.far_cones.count; i++) {
        FarView view = {query->probe.far_cones.items[i], tangent};
        int index = vacant->count > 0 ? vacant->items[--vacant->count]
                                      : ARRAY_PUSH(&search->far_views, view);
        search->far_views.items[index] = view;
        // A disc is a radius from the eye now, and will be a radius from the corner that it sees.
        double length =
            length_through(eye, view.cone, vec2d_of(problem->goal.point)) - 3 * problem->radius;
        heap_push(&query->open, search->tangents.items[tangent].cost + problem->min_weight * length,
                  -1 - index);
    }
}

// A window is useless if the way round one end of its side reaches even its far end for less (Xin
// and Wang, "Improving Chen and Han's algorithm on the discrete geodesic problem", 2009).
static bool is_outdone_by(NavQuery *query, const Tangent *arrival, TriangleSide end, Vec2d far) {
    if (node_at(end) == NO_NODE) {
        return false;
    }
    int first = waypoints_at_corner(query, node_at(end));
    double weight = query->problem.min_weight;
    return query->optimal.waypoints.items[first].cheapest + COST_TOLERANCE +
               weight * vec2d_distance(vec2d_of(side_from(end)), far) <
           arrival->cost + weight * vec2d_distance(arrival->to, far);
}

static bool is_outdone(NavQuery *query, FarView view, Point eye) {
    const Tangent *arrival = &query->optimal.tangents.items[view.tangent];
    TriangleSide exit = view.cone.exit;
    return is_outdone_by(query, arrival, exit, window_end(eye, view.cone.left, exit)) ||
           is_outdone_by(query, arrival, side_next(exit), window_end(eye, view.cone.right, exit));
}

// ---- Expanding a tangent

static void offer_visible(NavQuery *query, int tangent) {
    const NavProbe *probe = &query->probe;
    for (int i = 0; i < probe->corners.count; i++) {
        int corner = node_at(probe->corners.items[i].vertex);
        offer_corner(query, tangent, waypoints_at_corner(query, corner));
    }
    for (int i = 0; i < probe->borders.count; i++) {
        IndexRange points = waypoints_on_border(query, probe->borders.items[i]);
        for (int k = points.first; k < points.first + points.count; k++) {
            offer_tangent(query, tangent, k);
        }
    }
}

static void take_link(NavQuery *query, int arrival, const OffMeshLink *link) {
    Tangent before = query->optimal.tangents.items[arrival];
    Tangent jump = {arrival,         before.waypoint + 1, before.to, vec2d_of(link->to.point),
                    .checked = true, .by_link = true};
    jump.cost = before.cost + link->cost;
    jump.length = before.length + vec2d_distance(jump.from, jump.to);
    search_trace(query, NAV_TRACE_OPEN, link->from, link->to);
    open_tangent(query, ARRAY_PUSH(&query->optimal.tangents, jump));
}

// A tangent of no length carries the disc from one half turn of a corner to the next.
static void roll_onward(NavQuery *query, int arrival, const Waypoint *circle) {
    const PathProblem *problem = &query->problem;
    Tangent before = query->optimal.tangents.items[arrival];
    if (circle->onward == 0 || before.last_bearing < circle->opening + (double)ANGLE_TOLERANCE) {
        return;
    }
    Vec2d end =
        vec2d_add_scaled(vec2d_of(circle->location.point), circle->last_normal, problem->radius);
    Tangent roll = {arrival,        before.waypoint + circle->onward, end, end, circle->last_normal,
                    .checked = true};
    double arc = arc_length(problem, circle, before.normal, roll.normal);
    roll.cost = before.cost + arc * (double)problem->weights[circle->foot.triangle->area];
    roll.length = before.length + arc;
    open_tangent(query, ARRAY_PUSH(&query->optimal.tangents, roll));
}

static void expand(NavQuery *query, int tangent) {
    const PathProblem *problem = &query->problem;
    Waypoint circle =
        query->optimal.waypoints.items[query->optimal.tangents.items[tangent].waypoint];
    if (circle.link >= 0) {
        take_link(query, tangent, &problem->links.items[circle.link]);
        return;
    }
    roll_onward(query, tangent, &circle);
    offer_tangent(query, tangent, GOAL_WAYPOINT);
    for (int i = 0; i < problem->links.count; i++) {
        offer_tangent(query, tangent, FIRST_LINK_WAYPOINT + 2 * i);
    }
    ClipRegion clip = clip_region_after(query, &query->optimal.tangents.items[tangent]);
    if (may_defer_views(problem)) {
        clip.near = box_round(circle.location.point, NEAR_RANGE);
    }
    probe_visibility(&query->probe, circle.location, &clip);
    defer_views(query, tangent, circle.location.point);
    offer_visible(query, tangent);
}

static void resume_view(NavQuery *query, int index) {
    TangentSearch *search = &query->optimal;
    FarView view = search->far_views.items[index];
    ARRAY_PUSH(&search->vacant_views, index);
    const Tangent *arrival = &search->tangents.items[view.tangent];
    Point eye = search->waypoints.items[arrival->waypoint].location.point;
    if (query->problem.radius > 0 || !is_outdone(query, view, eye)) {
        ClipRegion clip = clip_region_after(query, arrival);
        double reached = point_distance(eye, side_from(view.cone.exit));
        clip.near = box_round(eye, VIEW_GROWTH * reached + NEAR_RANGE);
        probe_resume_view(&query->probe, eye, view.cone, &clip);
        defer_views(query, view.tangent, eye);
        offer_visible(query, view.tangent);
    }
}

static void trace_tangent(NavQuery *query, NavTraceKind kind, const Tangent *tangent) {
    if (tangent->parent != NO_TANGENT) {
        const Waypoint *waypoints = query->optimal.waypoints.items;
        search_trace(query, kind,
                     waypoints[query->optimal.tangents.items[tangent->parent].waypoint].location,
                     waypoints[tangent->waypoint].location);
    }
}

// Whether a tangent from the top of the open list can be closed now. One that proves costlier than
// its bound goes back to wait its turn.
static bool is_ready(NavQuery *query, int index) {
    Tangent *tangent = &query->optimal.tangents.items[index];
    double bound = tangent->cost;
    if (bound > query->optimal.waypoints.items[tangent->waypoint].cheapest ||
        is_dominated(query, tangent)) {
        return false;
    }
    if (!tangent->checked && !check_clearance(query, tangent)) {
        trace_tangent(query, NAV_TRACE_REFUSE, tangent);
        return false;
    }
    if (tangent->cost > bound) {
        open_tangent(query, index);
        return false;
    }
    return true;
}

// The place nearest to the goal is seldom a corner: more often it is against the wall in between.
// So the disc is slid toward the goal from the start, and from each corner that it has reached.
static NavLocation nearest_approach(NavQuery *query) {
    const TangentSearch *search = &query->optimal;
    NavLocation best = query->problem.start;
    Vec3 goal = query->request.goal;
    for (int i = 0; i < search->waypoints.count; i++) {
        const Waypoint *circle = &search->waypoints.items[i];
        if (circle->closed == NO_TANGENT) {
            continue;
        }
        NavLocation end =
            location_on(&query->probe, circle, search->tangents.items[circle->closed].to);
        if (end.triangle != NULL) {
            end = probe_slide(&query->probe, end, point_from_world(goal), query->problem.radius);
            bool is_nearer = vec3_distance(location_position(end), goal) <
                             vec3_distance(location_position(best), goal);
            best = is_nearer ? end : best;
        }
    }
    return best;
}

// Every way has been tried.
static NavStatus fall_short(NavQuery *query) {
    const PathProblem *problem = &query->problem;
    if (!problem->allows_partial) {
        return NAV_NO_PATH;
    }
    if (problem->radius > 0 && isinf(problem->longest) && !problem->is_aimed_short) {
        path_aim_short(query, nearest_approach(query));
        return NAV_SEARCHING;
    }
    write_path(query, query->optimal.closest);
    return NAV_PARTIAL;
}

static NavStatus step(NavQuery *query) {
    TangentSearch *search = &query->optimal;
    if (query->open.count == 0) {
        return fall_short(query);
    }
    int index = heap_pop(&query->open).item;
    if (index < 0) {
        resume_view(query, -1 - index);
        return NAV_SEARCHING;
    }
    if (!is_ready(query, index)) {
        return NAV_SEARCHING;
    }
    const Tangent *tangent = &search->tangents.items[index];
    trace_tangent(query, NAV_TRACE_CLOSE, tangent);
    if (tangent->waypoint == GOAL_WAYPOINT) {
        write_path(query, index);
        return NAV_FOUND;
    }
    Vec2d goal = vec2d_of(query->problem.goal.point);
    if (vec2d_distance_squared(tangent->to, goal) <
        vec2d_distance_squared(search->tangents.items[search->closest].to, goal)) {
        search->closest = index;
    }
    close_tangent(query, index);
    expand(query, index);
    return goal_is_cut_off(query) ? NAV_NO_PATH : NAV_SEARCHING;
}

const SearchMethod TANGENT_METHOD = {begin, step};

// The tangents between the corners' circles, and the room that a disc has on them.
#include "nav/tangent_graph.h"

// ---- Tangents
// A line of sight leaves a corner at some angle. A tangent along it touches the corner's circle a
// quarter turn from there, less a skew whose sine is offset / distance. The offset is 0 between two
// circles that are passed on the same side, the radius from a point, and a diameter for a crossing.

enum { MIN_GARBAGE = 1024 }; // Replaced edges that are not worth clearing away.

// Each tangent counts as longer by up to this much, at random but for good. Paths of equal length
// then have an order, which does not depend on the order in which a search meets them.
#define MAX_TIE_BREAK 1e-7 // m

static double tie_break(Point from, Point to) {
    const uint64_t mixer = 0x9e3779b97f4a7c15U;
    const int32_t parts[] = {from.x, from.y, to.x, to.y};
    uint64_t hash = 0;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        hash = (hash ^ hash >> 32 ^ (uint32_t)parts[i]) * mixer;
    }
    return MAX_TIE_BREAK * (double)(uint32_t)(hash >> 32) / UINT32_MAX;
}

typedef struct TangentShape {
    double length;   // m
    float touch;     // rad from the line of sight to where it touches a circle
    float tolerance; // rad by which that may miss the rim
} TangentShape;

// Circles that overlap by no more than the slack still have a tangent, of no length.
static TangentShape tangent_shape(double distance, double offset) {
    if (offset == 0) {
        return (TangentShape){distance, PI / 2, ANGLE_TOLERANCE};
    }
    double length = sqrt(max_double(distance * distance - offset * offset, 0));
    return (TangentShape){length, trig_atan2((float)length, (float)offset),
                          ANGLE_TOLERANCE + (float)(2 * SLACK / distance)};
}

static bool is_on_rim(const MeshCorner *corner, float angle, TangentShape shape) {
    return angle >= PI / 2 - shape.tolerance && angle <= corner->span - PI / 2 + shape.tolerance;
}

// Whether a point that comes along a line could turn this way round a corner: it must have both
// walls on that side. This spares most of the arctangents.
static bool may_turn(const MeshCorner *corner, Point from, int turn) {
    return corner_winds(corner->walls) ||
           (turn * orientation(from, corner->point, corner->walls.ahead) >= 0 &&
            turn * orientation(from, corner->point, corner->walls.behind) >= 0);
}

static bool arrive(const MeshCorner *corner, Point from, Sight sight, int turn, TangentShape shape,
                   TangentEdge *edge) {
    edge->arrival = corner_angle_to(corner, sight.far_half_turns, from) + (float)turn * shape.touch;
    edge->length = shape.length + tie_break(from, corner->point);
    edge->corner = sight.corner;
    edge->turn = (int8_t)turn;
    edge->arc = (FreeArc){-INFINITY, INFINITY};
    return is_on_rim(corner, edge->arrival, shape);
}

bool tangent_from_point(const NavMesh *mesh, double radius, Point point, TriangleSide vertex,
                        int turn, TangentEdge *edge) {
    const MeshCorner *corner = &mesh->corners.items[node_at(vertex)];
    if (radius == 0 && !may_turn(corner, point, turn)) {
        return false;
    }
    *edge = (TangentEdge){.clearance = radius == 0 ? CLEARANCE_FREE : CLEARANCE_UNKNOWN};
    TangentShape shape = tangent_shape(point_distance(point, corner->point), radius);
    Sight sight = {node_at(vertex), .far_half_turns = (uint16_t)corner_half_turns_to(
                                        corner, vertex.triangle, point)};
    return arrive(corner, point, sight, turn, shape, edge);
}

// Adds the tangents along a line of sight that leave with this turn.
static void add_tangents(TangentGraph *graph, const NavMesh *mesh, const MeshCorner *from,
                         Sight sight, int leaving) {
    const MeshCorner *to = &mesh->corners.items[sight.corner];
    bool is_tangent_here = may_turn(from, to->point, -leaving);
    for (int turn = 1; turn >= -1; turn -= 2) {
        double offset = turn == leaving ? 0 : 2 * graph->radius;
        if (offset == 0 && !(is_tangent_here && may_turn(to, from->point, turn))) {
            continue;
        }
        double distance = point_distance(from->point, to->point);
        TangentShape shape = tangent_shape(distance, offset);
        TangentEdge edge = {.clearance = graph->radius == 0 ? CLEARANCE_FREE : CLEARANCE_UNKNOWN};
        edge.departure =
            corner_angle_to(from, sight.near_half_turns, to->point) - (float)leaving * shape.touch;
        if (offset <= distance + 2 * SLACK && is_on_rim(from, edge.departure, shape) &&
            arrive(to, from->point, sight, turn, shape, &edge)) {
            ARRAY_PUSH(&graph->edges, edge);
        }
    }
}

// Returns how many it adds.
static int list_tangents(TangentGraph *graph, const NavMesh *mesh, const MeshCorner *from,
                         const Sight *sights, int count, int leaving) {
    int first = graph->edges.count;
    for (int i = 0; i < count; i++) {
        add_tangents(graph, mesh, from, sights[i], leaving);
    }
    return graph->edges.count - first;
}

// A wall that could block a tangent is in its corner's view, or within a diameter of its far end.
const TangentNode *tangent_graph_node(TangentGraph *graph, VisibilityGraph *visibility,
                                      const NavMesh *mesh, NavProbe *probe, int corner) {
    TangentNode *node = &graph->nodes.items[corner];
    if (view_stamp_holds(&node->stamp, mesh, corner)) {
        return node;
    }
    const MeshCorner *from = &mesh->corners.items[corner];
    const GraphNode *view = visibility_graph_node(visibility, mesh, probe, corner);
    const Sight *sights = &visibility->sights.items[view->sights.first];
    graph->live_edges -= node->left_count + node->right_count;
    node->stamp = view->stamp;
    node->stamp.box = box_grow(view->stamp.box, to_units(2 * graph->radius));
    node->first = graph->edges.count;
    node->sight_count = view->sights.count;
    node->left_count = list_tangents(graph, mesh, from, sights, node->sight_count, 1);
    node->right_count = list_tangents(graph, mesh, from, sights, node->sight_count, -1);
    graph->live_edges += node->left_count + node->right_count;
    return node;
}

void tangent_graph_follow(TangentGraph *graph, const NavMesh *mesh, double radius) {
    int garbage = graph->edges.count - graph->live_edges;
    if (radius != graph->radius || garbage > 2 * graph->live_edges + MIN_GARBAGE ||
        graph->edges.count > MAX_SIGHTS) {
        graph->radius = radius;
        graph->nodes.count = graph->edges.count = graph->live_edges = 0;
    }
    while (graph->nodes.count < mesh->corners.count) {
        ARRAY_PUSH(&graph->nodes, (TangentNode){0});
    }
}

// ---- Room

NavLocation circle_location(NavProbe *probe, const MeshCorner *corner, float angle, Vec2d offset) {
    TriangleSide facing = corner_facing(corner->walls, (int)(angle / PI), offset);
    Point point = vec2d_snap(vec2d_add_scaled(vec2d_of(corner->point), offset, 1));
    if (triangle_contains(facing.triangle, point)) {
        return (NavLocation){facing.triangle, point};
    }
    return probe_walk(probe, location_at(facing), point, NULL).end;
}

bool tangent_is_clear(NavProbe *probe, NavLocation from, const MeshCorner *corner, float angle,
                      double radius) {
    Vec2d to = vec2d_add_scaled(vec2d_of(corner->point), corner_direction(corner, angle), radius);
    return probe_is_clear(probe, from.triangle, vec2d_of(from.point), to, radius - SLACK);
}

static void cut_arc(FreeArc *arc, float angle, float cut) {
    arc->high = cut >= angle ? min_float(arc->high, cut) : arc->high;
    arc->low = cut < angle ? max_float(arc->low, cut) : arc->low;
}

// Where the floor winds, a wall's bearing has an angle on each floor, and cuts only its own.
static void cut_winding_arc(NavProbe *probe, const MeshCorner *corner, NavLocation wall,
                            float angle, FreeArc *arc) {
    Vec2d offset = vec2d_sub(vec2d_of(wall.point), vec2d_of(corner->point));
    for (int half_turns = vec2d_cross(corner_direction(corner, 0), offset) < 0;
         half_turns <= corner->walls.half_turns; half_turns += 2) {
        TriangleSide facing = corner_facing(corner->walls, half_turns, offset);
        StraightWalk walk = probe_walk(probe, location_at(facing), wall.point, NULL);
        if (walk.blocked || probe_arrived(probe, &walk, wall)) {
            cut_arc(arc, angle, corner_angle_to(corner, half_turns, wall.point));
        }
    }
}

static void cut_arc_at(NavProbe *probe, const MeshCorner *corner, NavLocation obstacle, float angle,
                       FreeArc *arc) {
    if (point_equal(obstacle.point, corner->point)) {
        return;
    }
    if (corner_winds(corner->walls)) {
        cut_winding_arc(probe, corner, location_within(obstacle.triangle, obstacle.point), angle,
                        arc);
    } else {
        int half_turns = orientation(corner->point, corner->walls.ahead, obstacle.point) < 0;
        cut_arc(arc, angle, corner_angle_to(corner, half_turns, obstacle.point));
    }
}

// A disc that rolls round a corner sweeps out to twice its radius. It cannot roll past the bearing
// of any wall that is nearer than that.
FreeArc circle_free_arc(NavProbe *probe, const MeshCorner *corner, float angle, double radius) {
    FreeArc arc = {-INFINITY, INFINITY};
    Vec2d centre = vec2d_of(corner->point);
    int count = probe_walls(probe, corner->walls.wall.triangle, centre, centre,
                            2 * (radius - SLACK), NAV_NO_LIMIT);
    for (int i = 0; i < count; i++) {
        TriangleSide wall = probe->walls.items[i];
        NavLocation nearest = {wall.triangle, vec2d_snap(side_nearest(wall, centre))};
        cut_arc_at(probe, corner, nearest, angle, &arc);
    }
    for (int i = 0; i < probe->winding_corners.count; i++) {
        cut_arc_at(probe, corner, location_at(probe->winding_corners.items[i]), angle, &arc);
    }
    return arc;
}

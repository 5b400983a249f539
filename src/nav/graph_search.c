// A* over the tangent graph that a query keeps, for a disc on even ground.
//
// What is kept only saves time. A corner's tangents are the same whether they are remembered or
// worked out, the estimate is always a little too low, and no two paths tie. So the answer is the
// same to the last bit, however far the preparation has come.
#include "nav/path.h"

enum { NO_LABEL = -1, NO_EDGE_INDEX = -1, NO_SIGHT = -1 };

// What expanding a label costs, in the units of visibility_graph_prepare.
enum { CREDIT_PER_LABEL = 192, CREDIT_PER_SIGHT = 16 };

// ---- Labels

static CornerRecord *record_of(GraphSearch *search, int corner) {
    CornerRecord *record = &search->records.items[corner];
    if (record->generation != search->generation) {
        *record = (CornerRecord){search->generation, NO_LABEL, NO_SIGHT, .estimate = -1};
    }
    return record;
}

static const MeshCorner *corner_of(const NavQuery *query, const PathLabel *label) {
    return &query->mesh->corners.items[label->edge.corner];
}

// The disc's centre is a radius from the corner, and so may be that much nearer to the goal.
static float estimate_from(const NavQuery *query, int corner, Point point) {
    const GraphSearch *search = &query->graph;
    const double rounding = 1 - 1e-6;
    double bound = point_distance(point, query->problem.goal.point);
    if (search->has_landmarks) {
        bound = max_double(bound, landmark_heuristic(search->visibility, corner, &search->goal));
    }
    return (float)max_double(rounding * bound - query->problem.radius - SLACK, 0);
}

// Whether a disc that came by one way could roll on to where another arrives, and get there sooner.
// A point may come along one line and turn either way, so a tie counts only between like turns.
static inline bool dominates(const PathLabel *label, const TangentEdge *edge, double cost,
                             double radius) {
    double roll = fabs((double)edge->arrival - (double)label->edge.arrival);
    double rolled = label->cost + radius * roll;
    return (rolled < cost || (rolled == cost && label->edge.turn == edge->turn)) &&
           edge->arrival >= label->edge.arc.low && edge->arrival <= label->edge.arc.high;
}

static inline bool is_dominated(const NavQuery *query, const CornerRecord *record,
                                const TangentEdge *edge, double cost) {
    const PathLabel *labels = query->graph.labels.items;
    for (int i = record->first_label; i != NO_LABEL; i = labels[i].next) {
        if (dominates(&labels[i], edge, cost, query->problem.radius)) {
            return true;
        }
    }
    return false;
}

// Enters a free label at its corner, in place of those that it dominates.
static void enter_label(NavQuery *query, CornerRecord *record, int index) {
    PathLabel *labels = query->graph.labels.items;
    labels[index].next = record->first_label;
    record->first_label = index;
    for (int *link = &labels[index].next; *link != NO_LABEL;) {
        PathLabel *other = &labels[*link];
        other->is_dominated =
            dominates(&labels[index], &other->edge, other->cost, query->problem.radius);
        if (other->is_dominated) {
            *link = other->next;
        } else {
            link = &other->next;
        }
    }
}

static NavLocation location_of(const NavQuery *query, int label) {
    if (label == NO_LABEL) {
        return query->problem.start;
    }
    const PathLabel *way = &query->graph.labels.items[label];
    return way->edge.corner == NO_NODE ? query->problem.goal
                                       : location_at(corner_of(query, way)->walls.wall);
}

static inline void trace_label(NavQuery *query, NavTraceKind kind, int label) {
    if (query->trace != NULL) {
        search_trace(query, kind, location_of(query, query->graph.labels.items[label].parent),
                     location_of(query, label));
    }
}

static int open_label(NavQuery *query, PathLabel label, float estimate) {
    int index = ARRAY_PUSH(&query->graph.labels, label);
    heap_push(&query->open, label.cost + (double)estimate, index);
    trace_label(query, NAV_TRACE_OPEN, index);
    return index;
}

static inline void relax(NavQuery *query, int parent, const TangentEdge *edge, int edge_index,
                         double cost) {
    CornerRecord *record = record_of(&query->graph, edge->corner);
    if (is_dominated(query, record, edge, cost)) {
        return;
    }
    if (record->estimate < 0) {
        record->estimate =
            estimate_from(query, edge->corner, query->mesh->corners.items[edge->corner].point);
    }
    int index = open_label(query, (PathLabel){*edge, cost, edge_index, parent}, record->estimate);
    if (edge->clearance == CLEARANCE_FREE) {
        enter_label(query, record, index);
    }
}

// ---- Expanding a label

// Whether a disc can roll from a label's arrival to a departure: not backward, and past no wall.
static inline bool can_roll(const PathLabel *label, float departure) {
    return ((float)label->edge.turn * (departure - label->edge.arrival) >= -ANGLE_TOLERANCE) &
           (departure >= label->edge.arc.low) & (departure <= label->edge.arc.high);
}

static inline double cost_through(const PathLabel *label, const TangentEdge *edge, double radius) {
    double roll = label->edge.turn * ((double)edge->departure - (double)label->edge.arrival);
    return label->cost + radius * max_double(roll, 0) + edge->length;
}

// A tangent to the goal is one from the goal, the other way round.
static void offer_goal(NavQuery *query, int index, int first_sight) {
    const PathProblem *problem = &query->problem;
    const SeenCorners *sights = &query->graph.goal_sights;
    PathLabel label = query->graph.labels.items[index];
    for (int i = first_sight; i < sights->count; i++) {
        TangentEdge edge;
        if (node_at(sights->items[i].vertex) != label.edge.corner ||
            !tangent_from_point(query->mesh, problem->radius, problem->goal.point,
                                sights->items[i].vertex, -label.edge.turn, &edge)) {
            continue;
        }
        edge.corner = NO_NODE;
        edge.departure = edge.arrival;
        if (can_roll(&label, edge.departure)) {
            double cost = cost_through(&label, &edge, problem->radius);
            open_label(query, (PathLabel){edge, cost, NO_EDGE_INDEX, index}, 0);
        }
    }
}

// Half of the edges are taut, in no pattern, so they are picked out without a branch.
static void list_taut_edges(GraphSearch *search, const PathLabel *label, const TangentNode *node) {
    int first = node->first + (label->edge.turn > 0 ? 0 : node->left_count);
    int end = first + (label->edge.turn > 0 ? node->left_count : node->right_count);
    ARRAY_RESERVE(&search->taut, end - first);
    int count = 0;
    for (int i = first; i < end; i++) {
        const TangentEdge *edge = &search->tangents->edges.items[i];
        search->taut.items[count] = i;
        count += can_roll(label, edge->departure) & (edge->clearance != CLEARANCE_BLOCKED);
    }
    search->taut.count = count;
}

static void expand(NavQuery *query, int index) {
    GraphSearch *search = &query->graph;
    PathLabel label = search->labels.items[index];
    CornerRecord *record = &search->records.items[label.edge.corner];
    if (record->goal_sight != NO_SIGHT) {
        offer_goal(query, index, record->goal_sight);
        if (query->problem.radius == 0) {
            return; // Nothing beats the straight line.
        }
    }
    const TangentNode *node = tangent_graph_node(search->tangents, search->visibility, query->mesh,
                                                 &query->probe, label.edge.corner);
    search->sight_count += record->was_expanded ? 0 : node->sight_count;
    record->was_expanded = true;
    search->credit += CREDIT_PER_LABEL + CREDIT_PER_SIGHT * node->sight_count;
    list_taut_edges(search, &label, node);
    for (int i = 0; i < search->taut.count; i++) {
        const TangentEdge *edge = &search->tangents->edges.items[search->taut.items[i]];
        relax(query, index, edge, search->taut.items[i],
              cost_through(&label, edge, query->problem.radius));
    }
}

// ---- Clearance
// Most tangents never reach the top of the open list, so each is tested only when it does.

static bool has_room(NavQuery *query, const PathLabel *label) {
    const PathProblem *problem = &query->problem;
    NavLocation from = problem->start;
    if (label->parent != NO_LABEL) {
        const MeshCorner *corner = corner_of(query, &query->graph.labels.items[label->parent]);
        float angle = label->edge.departure;
        if (label->edge.corner == NO_NODE) {
            return tangent_is_clear(&query->probe, problem->goal, corner, angle, problem->radius);
        }
        from = circle_location(&query->probe, corner, angle,
                               vec2d_scale(corner_direction(corner, angle), problem->radius));
    }
    return tangent_is_clear(&query->probe, from, corner_of(query, label), label->edge.arrival,
                            problem->radius);
}

// False if the label proves to be blocked or dominated.
static bool check_label(NavQuery *query, int index) {
    GraphSearch *search = &query->graph;
    PathLabel *label = &search->labels.items[index];
    if (label->edge.corner == NO_NODE) {
        return has_room(query, label);
    }
    CornerRecord *record = &search->records.items[label->edge.corner];
    if (is_dominated(query, record, &label->edge, label->cost)) {
        return false;
    }
    TangentEdge *edge = label->edge_index == NO_EDGE_INDEX
                            ? &label->edge
                            : &search->tangents->edges.items[label->edge_index];
    if (edge->clearance == CLEARANCE_UNKNOWN) {
        edge->clearance = has_room(query, label) ? CLEARANCE_FREE : CLEARANCE_BLOCKED;
        if (edge->clearance == CLEARANCE_FREE) {
            edge->arc = circle_free_arc(&query->probe, corner_of(query, label), edge->arrival,
                                        query->problem.radius);
        }
    }
    if (edge->clearance == CLEARANCE_BLOCKED) {
        trace_label(query, NAV_TRACE_REFUSE, index);
        return false;
    }
    label->edge = *edge;
    enter_label(query, record, index);
    return true;
}

// ---- The path

static void prepend_arc(NavQuery *query, const PathLabel *label, float departure) {
    const MeshCorner *corner = corner_of(query, label);
    float turn = label->edge.turn;
    ArcPolygon polygon =
        arc_polygon(query->problem.radius, max_float(turn * (departure - label->edge.arrival), 0));
    float half_side = -turn * polygon.half_side;
    double cosine = (double)trig_cos(half_side);
    double sine = (double)trig_sin(half_side);
    Vec2d offset = vec2d_scale(corner_direction(corner, departure + half_side),
                               query->problem.radius / cosine);
    for (int i = 0; i < polygon.sides; i++) {
        float angle = departure + (float)(2 * i + 1) * half_side;
        NavLocation location = circle_location(&query->probe, corner, angle, offset);
        search_prepend(query, location_position(location), false);
        offset = vec2d_rotate(vec2d_rotate(offset, cosine, sine), cosine, sine);
    }
}

static bool bends_at(const MeshCorner *corner, Point from, Point to) {
    return corner_winds(corner->walls) || orientation(corner->point, from, to) != 0 ||
           alignment(corner->point, from, to) > 0;
}

static void write_path(NavQuery *query, int last) {
    const PathLabel *labels = query->graph.labels.items;
    search_prepend(query, location_position(query->problem.goal), false);
    for (int next = last, i = labels[last].parent; i != NO_LABEL; next = i, i = labels[i].parent) {
        const MeshCorner *corner = corner_of(query, &labels[i]);
        if (query->problem.radius > 0) {
            prepend_arc(query, &labels[i], labels[next].edge.departure);
        } else if (bends_at(corner, location_of(query, labels[i].parent).point,
                            location_of(query, next).point)) {
            search_prepend(query, side_position(corner->walls.wall), false);
        }
    }
    search_prepend(query, location_position(query->problem.start), false);
    query->cost = labels[last].cost * query->problem.min_weight;
}

// ---- Preparation
// A search earns about as much work on the landmarks as it costs itself, and later searches do that
// work, a little with each step. So a lone path pays nothing, and no run of paths pays much more
// than twice what it would have with hindsight (the "ski rental" rule).

enum { WORK_PER_STEP = 4096 };

// Repairs only lower distances, so new walls blunt the estimate. The landmarks are measured afresh
// once searches have cost this many times as much as that will.
enum { REPAIRED_LIFE = 64 };

// The graph for this radius, or else the one that was used longest ago.
static TangentGraph *graph_for_radius(GraphSearch *search, double radius) {
    TangentGraph *oldest = &search->kept[0];
    for (TangentGraph *graph = search->kept; graph < search->kept + KEPT_RADII; graph++) {
        if (graph->radius == radius) {
            return graph;
        }
        oldest = graph->used_at < oldest->used_at ? graph : oldest;
    }
    return oldest;
}

// Queries never write to the mesh, so after an edit each repairs its own copy of the mesh's graph.
static VisibilityGraph *current_visibility(GraphSearch *search, const NavMesh *mesh) {
    VisibilityGraph *own = &search->own;
    if (mesh->graph != NULL && visibility_graph_is_prepared(mesh->graph, mesh)) {
        return mesh->graph;
    }
    if (mesh->graph != NULL && mesh->graph->progress.revision != search->copied_at) {
        search->copied_at = mesh->graph->progress.revision;
        visibility_graph_copy(own, mesh->graph);
    }
    search->credit = own->progress.revision == mesh->revision ? search->credit : 0;
    if (visibility_graph_is_prepared(own, mesh) && own->chosen_at != mesh->revision &&
        search->credit > REPAIRED_LIFE * visibility_graph_landmark_work(own)) {
        visibility_graph_drop_landmarks(own);
        search->credit = 0;
    }
    visibility_graph_follow(own, mesh);
    return own;
}

static void prepare_a_little(NavQuery *query) {
    GraphSearch *search = &query->graph;
    if (search->allowance >= WORK_PER_STEP &&
        !visibility_graph_is_prepared(search->visibility, query->mesh)) {
        visibility_graph_prepare(search->visibility, query->mesh, &query->probe, WORK_PER_STEP);
        search->allowance -= WORK_PER_STEP;
        search->credit -= WORK_PER_STEP;
    }
}

// ---- The search

// With landmarks, a label costs far less than a step of the flood from the goal.
enum { LABELS_PER_FLOOD_STEP = 32 };

static void clear_records(GraphSearch *search, int corner_count) {
    if (search->generation == UINT32_MAX) {
        search->generation = 0;
        search->records.count = 0;
    }
    search->generation++;
    while (search->records.count < corner_count) {
        ARRAY_PUSH(&search->records, (CornerRecord){0});
    }
}

// A traced search does without landmarks, so that its picture is the same each time.
static void attach_goal(NavQuery *query) {
    GraphSearch *search = &query->graph;
    probe_visibility(&query->probe, query->problem.goal, NULL);
    ARRAY_COPY(&search->goal_sights, &query->probe.corners);
    for (int i = search->goal_sights.count - 1; i >= 0; i--) {
        record_of(search, node_at(search->goal_sights.items[i].vertex))->goal_sight = i;
    }
    search->has_landmarks =
        query->trace == NULL && visibility_graph_is_prepared(search->visibility, query->mesh);
    if (search->has_landmarks) {
        search->goal =
            landmark_bounds(search->visibility, query->problem.goal.point, &search->goal_sights);
    }
}

// Few of the corners that the start sees will matter, so each waits on the open list, under a
// negative number, before its tangents are worked out.
static void attach_start(NavQuery *query) {
    const PathProblem *problem = &query->problem;
    SeenCorners *sights = &query->graph.start_sights;
    probe_visibility(&query->probe, problem->start, NULL);
    ARRAY_COPY(sights, &query->probe.corners);
    for (int i = 0; i < sights->count; i++) {
        TriangleSide vertex = sights->items[i].vertex;
        double length = point_distance(problem->start.point, side_from(vertex)) - problem->radius;
        float estimate = estimate_from(query, node_at(vertex), side_from(vertex));
        heap_push(&query->open, length + (double)estimate, -1 - i);
    }
}

static void leave_start(NavQuery *query, TriangleSide vertex) {
    const PathProblem *problem = &query->problem;
    for (int turn = 1; turn >= -1; turn -= 2) {
        TangentEdge edge;
        if (tangent_from_point(query->mesh, problem->radius, problem->start.point, vertex, turn,
                               &edge)) {
            relax(query, NO_LABEL, &edge, NO_EDGE_INDEX, edge.length);
        }
    }
}

static void begin(NavQuery *query) {
    GraphSearch *search = &query->graph;
    search->visibility = current_visibility(search, query->mesh);
    search->allowance = search->credit;
    search->tangents = graph_for_radius(search, query->problem.radius);
    search->tangents->used_at = ++search->search_count;
    tangent_graph_follow(search->tangents, query->mesh, query->problem.radius);
    clear_records(search, query->mesh->corners.count);
    search->labels.count = search->closed_count = 0;
    search->sight_count = 0;
    attach_goal(query);
    attach_start(query);
}

// The tangent search keeps nothing, takes links, and knows how near it came to the goal.
static NavStatus hand_over(NavQuery *query) {
    query->open.count = 0;
    query->method = &TANGENT_METHOD;
    query->method->begin(query);
    return NAV_SEARCHING;
}

static NavStatus close_label(NavQuery *query, int index) {
    GraphSearch *search = &query->graph;
    trace_label(query, NAV_TRACE_CLOSE, index);
    if (search->labels.items[index].edge.corner == NO_NODE) {
        const PathProblem *problem = &query->problem;
        if (path_link_may_beat(problem, search->labels.items[index].cost * problem->min_weight)) {
            return hand_over(query);
        }
        write_path(query, index);
        return NAV_FOUND;
    }
    expand(query, index);
    bool floods = ++search->closed_count % LABELS_PER_FLOOD_STEP == 0 || !search->has_landmarks;
    return floods && goal_is_cut_off(query) ? NAV_NO_PATH : NAV_SEARCHING;
}

static NavStatus step(NavQuery *query) {
    GraphSearch *search = &query->graph;
    prepare_a_little(query);
    if (search->sight_count > MAX_SIGHTS) {
        return hand_over(query);
    }
    if (query->open.count == 0) {
        bool has_hope = query->problem.allows_partial || query->problem.links.count > 0;
        return has_hope ? hand_over(query) : NAV_NO_PATH;
    }
    int index = heap_pop(&query->open).item;
    if (index < 0) {
        leave_start(query, search->start_sights.items[-1 - index].vertex);
        return NAV_SEARCHING;
    }
    const PathLabel *label = &search->labels.items[index];
    bool is_good = !label->is_dominated &&
                   (label->edge.clearance == CLEARANCE_FREE || check_label(query, index));
    return is_good ? close_label(query, index) : NAV_SEARCHING;
}

const SearchMethod GRAPH_METHOD = {begin, step};

// ---- Memory

void graph_search_reserve(GraphSearch *search, const NavMesh *mesh) {
    enum { CORNERS = 8 * INITIAL_CAPACITY, EDGES_PER_CORNER = 8, SIGHTS_PER_CORNER = 64 };
    if (!graph_search_suits(mesh)) {
        return;
    }
    ARRAY_RESERVE(&search->own.nodes, CORNERS);
    ARRAY_RESERVE(&search->own.sights, SIGHTS_PER_CORNER * CORNERS);
    ARRAY_RESERVE(&search->own.distances, CORNERS);
    ARRAY_RESERVE(&search->own.spreading, CORNERS);
    ARRAY_RESERVE(&search->own.unsettled, CORNERS);
    ARRAY_RESERVE(&search->own.islands, CORNERS);
    ARRAY_RESERVE(&search->own.open, 2 * CORNERS);
    for (int i = 0; i < KEPT_RADII; i++) {
        ARRAY_RESERVE(&search->kept[i].nodes, CORNERS);
        ARRAY_RESERVE(&search->kept[i].edges, EDGES_PER_CORNER * CORNERS);
    }
    ARRAY_RESERVE(&search->start_sights, CORNERS);
    ARRAY_RESERVE(&search->goal_sights, CORNERS);
    ARRAY_RESERVE(&search->taut, CORNERS);
    ARRAY_RESERVE(&search->labels, CORNERS);
    ARRAY_RESERVE(&search->records, CORNERS);
}

void graph_search_free(GraphSearch *search) {
    visibility_graph_free(&search->own);
    for (int i = 0; i < KEPT_RADII; i++) {
        ARRAY_FREE(&search->kept[i].nodes);
        ARRAY_FREE(&search->kept[i].edges);
    }
    ARRAY_FREE(&search->start_sights);
    ARRAY_FREE(&search->goal_sights);
    ARRAY_FREE(&search->taut);
    ARRAY_FREE(&search->labels);
    ARRAY_FREE(&search->records);
}

// Building the visibility graph and its landmarks, and A* over them.
#include "nav/path.h"

// ---- Building the graph

// Past this many lines of sight the mesh is left unprepared, which is slower but gives the same
// paths.
enum { MAX_SIGHT_LINES = 8 << 20, NO_ISLAND = -1 };

// What is needed only while the graph is made.
typedef struct GraphBuilder {
    VisibilityGraph *graph;
    NavProbe probe;
    Heap open;
    int island_count;
    // Lines of sight that are tangent where they start. Every segment of a shortest path but the
    // first is one of these, though its last need not be tangent where it ends.
    GraphEdges sights;
    IntArray first_sight;
    ARRAY(double) reached; // m from the landmarks being measured
    FloatArray remoteness; // m from the nearest landmark so far
} GraphBuilder;

typedef void TriangleTask(GraphBuilder *builder, NavTriangle *triangle);

static void for_each_triangle(const NavMesh *mesh, GraphBuilder *builder, TriangleTask *task) {
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        Chunk *chunk = mesh->cells[cell].chunk;
        for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
            task(builder, &chunk->triangles.items[i]);
        }
    }
}

static void number_nodes(GraphBuilder *builder, NavTriangle *triangle) {
    triangle->island = NO_ISLAND;
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        WallCorner corner = side_is_wall(side) ? corner_at(side) : (WallCorner){0};
        triangle->node[side.index] = NO_NODE;
        if (corner.wall.triangle != NULL) {
            triangle->node[side.index] = builder->graph->count++;
            ARRAY_PUSH(&builder->graph->nodes, (GraphNode){side_from(side), corner.ahead,
                                                           corner.behind, corner_winds(corner)});
            ARRAY_PUSH(&builder->graph->walls, side);
        }
    }
}

static void copy_node_numbers(GraphBuilder *builder, NavTriangle *triangle) {
    (void)builder;
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        TriangleSide wall = corner_at(side).wall;
        triangle->node[side.index] = wall.triangle != NULL ? node_at(wall) : NO_NODE;
    }
}

static void number_island(GraphBuilder *builder, NavTriangle *triangle) {
    if (triangle->island != NO_ISLAND) {
        return;
    }
    TriangleRefs *waiting = &builder->probe.triangles;
    triangle->island = builder->island_count++;
    ARRAY_PUSH(waiting, triangle);
    while (waiting->count > 0) {
        const NavTriangle *reached = waiting->items[--waiting->count];
        for (int k = 0; k < 3; k++) {
            if (reached->across[k] != NULL && reached->across[k]->island == NO_ISLAND) {
                reached->across[k]->island = triangle->island;
                ARRAY_PUSH(waiting, reached->across[k]);
            }
        }
    }
}

// Whether the line from a point through a node has both of the node's walls on one side.
static bool is_tangent_at(const GraphNode *node, Point from) {
    int64_t ahead = orientation(from, node->point, node->ahead);
    int64_t behind = orientation(from, node->point, node->behind);
    return node->winds || (ahead >= 0 && behind >= 0) || (ahead <= 0 && behind <= 0);
}

static void list_edges(GraphBuilder *builder, int from) {
    VisibilityGraph *graph = builder->graph;
    const GraphNode *here = &graph->nodes.items[from];
    probe_visibility(&builder->probe, location_at(graph->walls.items[from]), NULL);
    visited_clear(&builder->probe.visited);
    for (int i = 0; i < builder->probe.vertices.count; i++) {
        TriangleSide vertex = builder->probe.vertices.items[i];
        int to = node_at(vertex);
        if (to == NO_NODE || !is_tangent_at(here, side_from(vertex)) ||
            !visited_add(&builder->probe.visited, (uint64_t)to)) {
            continue;
        }
        GraphEdge edge = {to, (float)point_distance(here->point, side_from(vertex))};
        ARRAY_PUSH(&builder->sights, edge);
        if (is_tangent_at(&graph->nodes.items[to], here->point)) {
            ARRAY_PUSH(&graph->edges, edge);
        }
    }
}

static bool connect_nodes(GraphBuilder *builder) {
    VisibilityGraph *graph = builder->graph;
    ARRAY_PUSH(&graph->nodes, (GraphNode){0});
    for (int i = 0; i <= graph->count && builder->sights.count <= MAX_SIGHT_LINES; i++) {
        graph->nodes.items[i].first_edge = graph->edges.count;
        ARRAY_PUSH(&builder->first_sight, builder->sights.count);
        if (i < graph->count) {
            list_edges(builder, i);
        }
    }
    return builder->sights.count <= MAX_SIGHT_LINES;
}

static void reach_node(GraphBuilder *builder, int node, double distance) {
    if (node != NO_NODE && distance < builder->reached.items[node]) {
        builder->reached.items[node] = distance;
        heap_push(&builder->open, distance, node);
    }
}

// Farthest-point selection: each island's next landmark is its node that lies furthest from those
// that it has.
static void choose_landmarks(GraphBuilder *builder) {
    const VisibilityGraph *graph = builder->graph;
    const float *remoteness = builder->remoteness.items;
    int *chosen = NEW(int, builder->island_count); // One more than the node, so 0 is none.
    for (int i = 0; i < graph->count; i++) {
        int *best = &chosen[graph->walls.items[i].triangle->island];
        *best = *best == 0 || remoteness[i] > remoteness[*best - 1] ? i + 1 : *best;
        builder->reached.items[i] = INFINITY;
    }
    for (int island = 0; island < builder->island_count; island++) {
        if (chosen[island] == 0) {
            continue;
        }
        NavLocation landmark = location_at(graph->walls.items[chosen[island] - 1]);
        reach_node(builder, chosen[island] - 1, 0);
        probe_visibility(&builder->probe, landmark, NULL);
        for (int i = 0; i < builder->probe.vertices.count; i++) {
            TriangleSide vertex = builder->probe.vertices.items[i];
            reach_node(builder, node_at(vertex), point_distance(landmark.point, side_from(vertex)));
        }
    }
    free(chosen);
}

// Dijkstra's algorithm, from the landmarks on the open list.
static void spread_distances(GraphBuilder *builder) {
    while (builder->open.count > 0) {
        HeapEntry best = heap_pop(&builder->open);
        if (best.key > builder->reached.items[best.item]) {
            continue;
        }
        const int *first = &builder->first_sight.items[best.item];
        for (int i = first[0]; i < first[1]; i++) {
            GraphEdge edge = builder->sights.items[i];
            reach_node(builder, edge.node, best.key + (double)edge.length);
        }
    }
}

static void measure_landmarks(GraphBuilder *builder) {
    VisibilityGraph *graph = builder->graph;
    graph->distances = NEW(LandmarkDistances, graph->count);
    ARRAY_RESIZE(&builder->reached, graph->count);
    for (int i = 0; i < graph->count; i++) {
        ARRAY_PUSH(&builder->remoteness, INFINITY);
    }
    for (int landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
        choose_landmarks(builder);
        spread_distances(builder);
        for (int i = 0; i < graph->count; i++) {
            float distance = (float)builder->reached.items[i];
            graph->distances[i].from[landmark] = distance;
            builder->remoteness.items[i] = min_float(builder->remoteness.items[i], distance);
        }
    }
}

static void adopt(NavMesh *mesh, VisibilityGraph *graph) {
    mesh->graph = graph;
    graph->revision = mesh->revision;
    mesh->may_have_opened = mesh->queue.count > 0 || mesh_is_streamed(mesh);
    for (int i = 0; i < mesh->shapes.count; i++) {
        mesh->shapes.items[i].was_prepared = true;
    }
}

void nav_mesh_prepare(NavMesh *mesh) {
    if (visibility_graph_is_current(mesh)) {
        return;
    }
    visibility_graph_destroy(mesh->graph);
    mesh->graph = NULL;
    mesh->revision++; // So that a search under way starts again.
    GraphBuilder builder = {NEW(VisibilityGraph, 1)};
    for_each_triangle(mesh, &builder, number_nodes);
    for_each_triangle(mesh, &builder, copy_node_numbers);
    for_each_triangle(mesh, &builder, number_island);
    if (connect_nodes(&builder)) {
        measure_landmarks(&builder);
        adopt(mesh, builder.graph);
    } else {
        visibility_graph_destroy(builder.graph);
    }
    probe_free(&builder.probe);
    ARRAY_FREE(&builder.open);
    ARRAY_FREE(&builder.sights);
    ARRAY_FREE(&builder.first_sight);
    ARRAY_FREE(&builder.reached);
    ARRAY_FREE(&builder.remoteness);
}

size_t visibility_graph_bytes(const VisibilityGraph *graph) {
    return (size_t)graph->nodes.capacity * (sizeof(GraphNode) + sizeof(TriangleSide)) +
           (size_t)graph->count * sizeof(LandmarkDistances) +
           (size_t)graph->edges.capacity * sizeof(GraphEdge);
}

void visibility_graph_destroy(VisibilityGraph *graph) {
    if (graph != NULL) {
        ARRAY_FREE(&graph->nodes);
        ARRAY_FREE(&graph->walls);
        ARRAY_FREE(&graph->edges);
        free(graph->distances);
        free(graph);
    }
}

// ---- Searching the graph

static NodeRecord *record_of(GraphSearch *search, int node) {
    NodeRecord *record = &search->records.items[node];
    if (record->generation != search->generation) {
        *record = (NodeRecord){search->generation, NO_NODE, INFINITY, .estimate = -1};
    }
    return record;
}

// The way from a landmark to the location ends with one of the nodes that the location can see, so
// the least of those ways is the true distance. After an edit, that node may be hidden.
LandmarkBounds landmark_bounds(const NavMesh *mesh, NavProbe *probe, NavLocation location) {
    LandmarkBounds bounds = {0};
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        bounds.high.from[k] = INFINITY;
    }
    probe_visibility(probe, location, NULL);
    for (int i = 0; i < probe->vertices.count; i++) {
        TriangleSide vertex = probe->vertices.items[i];
        if (node_at(vertex) == NO_NODE) {
            continue;
        }
        float last_segment = (float)point_distance(side_from(vertex), location.point);
        const float *there = mesh->graph->distances[node_at(vertex)].from;
#pragma omp simd
        for (int k = 0; k < LANDMARK_COUNT; k++) {
            bounds.low.from[k] = max_float(bounds.low.from[k], there[k] - last_segment);
            bounds.high.from[k] = min_float(bounds.high.from[k], there[k] + last_segment);
        }
    }
    bounds.low = visibility_graph_is_current(mesh) ? bounds.high : bounds.low;
    return bounds;
}

float landmark_heuristic(const VisibilityGraph *graph, int node, const LandmarkBounds *place) {
    const float *here = graph->distances[node].from;
    float bound = 0;
#pragma omp simd reduction(max : bound)
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        bound = max_float(max_float(here[k] - place->high.from[k], place->low.from[k] - here[k]),
                          bound);
    }
    return bound;
}

static float estimate_from(const NavQuery *query, int node) {
    const VisibilityGraph *graph = query->mesh->graph;
    double straight = point_distance(graph->nodes.items[node].point, query->problem.goal.point);
    return max_float((float)straight, landmark_heuristic(graph, node, &query->prepared.goal));
}

static NavLocation location_of(const NavQuery *query, int node) {
    return node == NO_NODE ? query->problem.start
                           : location_at(query->mesh->graph->walls.items[node]);
}

static inline void relax(NavQuery *query, int parent, int node, double cost) {
    NodeRecord *record = record_of(&query->prepared, node);
    if (cost >= record->cost) {
        return;
    }
    record->estimate = record->estimate < 0 ? estimate_from(query, node) : record->estimate;
    record->cost = cost;
    record->parent = parent;
    heap_push(&query->open, cost + (double)record->estimate, node);
    if (query->trace != NULL) {
        search_trace(query, NAV_TRACE_OPEN, location_of(query, parent), location_of(query, node));
    }
}

static void start_generation(GraphSearch *search, int node_count) {
    if (search->records.count != node_count || search->generation == UINT32_MAX) {
        ARRAY_RESIZE(&search->records, node_count);
        memset(search->records.items, 0, (size_t)node_count * sizeof(NodeRecord));
        search->generation = 0;
    }
    search->generation++;
    search->last = NO_NODE;
    search->best_cost = INFINITY;
}

static void attach_goal(NavQuery *query) {
    query->prepared.goal = landmark_bounds(query->mesh, &query->probe, query->problem.goal);
    for (int i = 0; i < query->probe.vertices.count; i++) {
        int node = node_at(query->probe.vertices.items[i]);
        if (node != NO_NODE) {
            record_of(&query->prepared, node)->sees_goal = true;
        }
    }
}

static void begin(NavQuery *query) {
    const VisibilityGraph *graph = query->mesh->graph;
    NavLocation start = query->problem.start;
    start_generation(&query->prepared, graph->count);
    attach_goal(query);
    probe_visibility(&query->probe, start, NULL);
    for (int i = 0; i < query->probe.vertices.count; i++) {
        TriangleSide vertex = query->probe.vertices.items[i];
        int node = node_at(vertex);
        if (node != NO_NODE && is_tangent_at(&graph->nodes.items[node], start.point)) {
            relax(query, NO_NODE, node, point_distance(start.point, side_from(vertex)));
        }
    }
}

// A taut path turns toward the walls that it grazes, so edges that turn away are passed over.
static void expand(NavQuery *query, int node, NodeRecord record) {
    const VisibilityGraph *graph = query->mesh->graph;
    const GraphNode *nodes = graph->nodes.items;
    const GraphNode *here = &nodes[node];
    Point from = record.parent == NO_NODE ? query->problem.start.point : nodes[record.parent].point;
    int64_t walls =
        orientation(from, here->point, here->ahead) + orientation(from, here->point, here->behind);
    int wall_side = here->winds ? 0 : (walls > 0) - (walls < 0);
    for (int i = here->first_edge; i < nodes[node + 1].first_edge; i++) {
        GraphEdge edge = graph->edges.items[i];
        if (wall_side * orientation(from, here->point, nodes[edge.node].point) >= 0) {
            relax(query, node, edge.node, record.cost + (double)edge.length);
        }
    }
}

static NavStatus retrace(NavQuery *query) {
    const GraphSearch *search = &query->prepared;
    if (search->last == NO_NODE) {
        return NAV_NO_PATH;
    }
    search_prepend(query, location_position(query->problem.goal), false);
    for (int i = search->last; i != NO_NODE; i = search->records.items[i].parent) {
        search_prepend(query, side_position(query->mesh->graph->walls.items[i]), false);
    }
    search_prepend(query, location_position(query->problem.start), false);
    return NAV_FOUND;
}

static NavStatus step(NavQuery *query) {
    GraphSearch *search = &query->prepared;
    if (query->open.count == 0 || query->open.items[0].key >= search->best_cost) {
        return retrace(query);
    }
    HeapEntry best = heap_pop(&query->open);
    NodeRecord record = search->records.items[best.item];
    if (best.key > record.cost + (double)record.estimate) {
        return NAV_SEARCHING; // It has been reached more cheaply since.
    }
    if (query->trace != NULL) {
        search_trace(query, NAV_TRACE_CLOSE, location_of(query, record.parent),
                     location_of(query, best.item));
    }
    if (!record.sees_goal) {
        expand(query, best.item, record);
        return NAV_SEARCHING;
    }
    double cost = record.cost +
                  point_distance(location_of(query, best.item).point, query->problem.goal.point);
    if (cost < search->best_cost) {
        search->best_cost = cost;
        search->last = best.item;
    }
    return NAV_SEARCHING;
}

const SearchMethod VISIBILITY_GRAPH_METHOD = {begin, step};

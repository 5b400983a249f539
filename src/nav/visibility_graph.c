// Listing lines of sight, and measuring and repairing the distances from the landmarks.
#include "nav/visibility_graph.h"

// ---- Lines of sight

// Distances stop growing here, at 131 km, so that the sum of two fits in 32 bits. A corner that no
// landmark reaches has this one too.
enum { FAR = (1 << 30) - 1 };

enum { MIN_GARBAGE = 4096 }; // Replaced sights that are not worth clearing away.

static int32_t sight_length(Point from, Point to) {
    return (int32_t)min_double(sqrt((double)alignment(from, to, to)), FAR);
}

static void list_sights(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe,
                        const MeshCorner *eye) {
    ClipRegion everywhere = {mesh->bounds, mesh->bounds};
    probe_visibility(probe, location_at(eye->walls.wall), &everywhere);
    for (int i = 0; i < probe->corners.count; i++) {
        SeenCorner seen = probe->corners.items[i];
        const MeshCorner *corner = &mesh->corners.items[node_at(seen.vertex)];
        int near = corner_half_turns_to(eye, seen.origin, corner->point);
        int far = corner_half_turns_to(corner, seen.vertex.triangle, eye->point);
        ARRAY_PUSH(&graph->sights,
                   (Sight){node_at(seen.vertex), sight_length(eye->point, corner->point),
                           (uint16_t)near, (uint16_t)far});
    }
}

const GraphNode *visibility_graph_node(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe,
                                       int corner) {
    GraphNode *node = &graph->nodes.items[corner];
    if (view_stamp_holds(&node->stamp, mesh, corner)) {
        return node;
    }
    const MeshCorner *eye = &mesh->corners.items[corner];
    bool is_new = node->stamp.revision < eye->made_at;
    for (int k = 0; is_new && k < LANDMARK_COUNT; k++) {
        graph->distances.items[corner].from[k] = FAR;
    }
    graph->live_sights -= node->sights.count;
    *node = (GraphNode){{.revision = mesh->revision}, {graph->sights.count}, .is_unsettled = true};
    if (eye->walls.wall.triangle != NULL) {
        list_sights(graph, mesh, probe, eye);
        node->stamp.box = probe->view;
    }
    node->sights.count = graph->sights.count - node->sights.first;
    graph->live_sights += node->sights.count;
    return node;
}

void visibility_graph_follow(VisibilityGraph *graph, const NavMesh *mesh) {
    if (graph->progress.revision != mesh->revision) {
        // Distances that were about to spread must do so in the repair.
        for (int i = 0; i < graph->open.count; i++) {
            graph->nodes.items[graph->open.items[i].item].is_unsettled = true;
        }
        graph->open.count = graph->unsettled.count = 0;
        graph->progress = (Preparation){mesh->revision};
    }
    bool is_too_large = graph->progress.is_too_large || graph->live_sights > MAX_SIGHTS;
    int garbage = graph->sights.count - graph->live_sights;
    if (graph->live_sights > MAX_SIGHTS || garbage > 2 * graph->live_sights + MIN_GARBAGE) {
        graph->nodes.count = graph->sights.count = graph->live_sights = 0;
        visibility_graph_drop_landmarks(graph);
    }
    graph->progress.is_too_large = is_too_large;
    ARRAY_RESIZE(&graph->distances, mesh->corners.count);
    while (graph->nodes.count < mesh->corners.count) {
        ARRAY_PUSH(&graph->nodes, (GraphNode){0});
    }
}

// ---- Choosing landmarks

static void flood_island(VisibilityGraph *graph, int root) {
    CornerIsland *islands = graph->islands.items;
    islands[root].root = root;
    ARRAY_PUSH(&graph->open, (HeapEntry){.item = root}); // It is idle, and serves as a stack.
    while (graph->open.count > 0) {
        IndexRange range = graph->nodes.items[graph->open.items[--graph->open.count].item].sights;
        islands[root].size++;
        for (int i = range.first; i < range.first + range.count; i++) {
            int corner = graph->sights.items[i].corner;
            if (islands[corner].root == NO_NODE) {
                islands[corner].root = root;
                ARRAY_PUSH(&graph->open, (HeapEntry){.item = corner});
            }
        }
    }
}

static void find_islands(VisibilityGraph *graph) {
    ARRAY_RESIZE(&graph->islands, graph->nodes.count);
    for (int i = 0; i < graph->nodes.count; i++) {
        graph->islands.items[i] = (CornerIsland){NO_NODE};
    }
    for (int i = 0; i < graph->nodes.count; i++) {
        if (graph->islands.items[i].root == NO_NODE) {
            flood_island(graph, i);
        }
    }
    graph->progress.has_islands = true;
}

static inline void lower_distance(VisibilityGraph *graph, int landmark, int corner,
                                  int32_t distance) {
    if (distance < graph->spreading.items[corner]) {
        graph->spreading.items[corner] = graph->distances.items[corner].from[landmark] = distance;
        heap_push(&graph->open, distance, corner);
    }
}

// Farthest-point selection: each island's next landmark is its corner that lies farthest from those
// that it has. The largest island counts from 0 and the rest from far off, so that its landmarks
// prevail if an edit joins it to another.
static void choose_landmark(VisibilityGraph *graph, int landmark) {
    CornerIsland *islands = graph->islands.items;
    int largest = 0;
    for (int i = 0; i < graph->nodes.count; i++) {
        largest = islands[i].size > islands[largest].size ? i : largest;
        graph->spreading.items[i] = graph->distances.items[i].from[landmark] = FAR;
        int32_t remoteness = FAR;
        for (int k = 0; k < landmark; k++) {
            remoteness = min_int(remoteness, graph->distances.items[i].from[k]);
        }
        CornerIsland *island = &islands[islands[i].root];
        if (islands[i].root == i || remoteness > island->remoteness) {
            island->farthest = i;
            island->remoteness = remoteness;
        }
    }
    for (int i = 0; i < graph->nodes.count; i++) {
        if (islands[i].root == i) {
            lower_distance(graph, landmark, islands[i].farthest, i == largest ? 0 : FAR / 2);
        }
    }
}

void visibility_graph_drop_landmarks(VisibilityGraph *graph) {
    graph->landmark_count = graph->open.count = graph->unsettled.count = 0;
    graph->progress = (Preparation){graph->progress.revision};
}

// ---- Preparing
// It sweeps the corners to bring all their sights up to date, and then runs Dijkstra's algorithm
// for each landmark in turn. Each function does one piece, and returns what that cost.

enum { CORNER_WORK = 8, LISTING_WORK_PER_SIGHT = 32, HEAP_WORK = 48 };

static int sweep_corner(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe) {
    int corner = graph->progress.swept++;
    int before = graph->sights.count;
    if (visibility_graph_node(graph, mesh, probe, corner)->is_unsettled) {
        ARRAY_PUSH(&graph->unsettled, corner);
    }
    graph->progress.is_too_large = graph->live_sights > MAX_SIGHTS;
    return CORNER_WORK + LISTING_WORK_PER_SIGHT * (graph->sights.count - before);
}

static int start_repair(VisibilityGraph *graph, int landmark) {
    for (int i = 0; i < graph->nodes.count; i++) {
        graph->spreading.items[i] = graph->distances.items[i].from[landmark];
    }
    for (int i = 0; i < graph->unsettled.count; i++) {
        int corner = graph->unsettled.items[i];
        heap_push(&graph->open, graph->spreading.items[corner], corner);
    }
    return graph->nodes.count + CORNER_WORK * graph->unsettled.count;
}

static int start_landmark(VisibilityGraph *graph) {
    int landmark = graph->progress.started++;
    ARRAY_RESIZE(&graph->spreading, graph->nodes.count);
    // From here on, the open list holds all that is left to spread.
    for (int i = 0; landmark == LANDMARK_COUNT - 1 && i < graph->unsettled.count; i++) {
        graph->nodes.items[graph->unsettled.items[i]].is_unsettled = false;
    }
    if (landmark < graph->landmark_count) {
        return start_repair(graph, landmark);
    }
    if (!graph->progress.has_islands) {
        find_islands(graph);
    }
    graph->chosen_at = landmark == 0 ? graph->progress.revision : graph->chosen_at;
    graph->landmark_count++;
    choose_landmark(graph, landmark);
    return CORNER_WORK * graph->nodes.count;
}

static int spread_distance(VisibilityGraph *graph) {
    int landmark = graph->progress.started - 1;
    HeapEntry best = heap_pop(&graph->open);
    int32_t distance = graph->spreading.items[best.item];
    if (best.key > distance) {
        return HEAP_WORK; // It has been lowered since.
    }
    IndexRange range = graph->nodes.items[best.item].sights;
    for (int i = range.first; i < range.first + range.count; i++) {
        Sight sight = graph->sights.items[i];
        lower_distance(graph, landmark, sight.corner, distance + sight.length);
    }
    return HEAP_WORK + range.count;
}

void visibility_graph_prepare(VisibilityGraph *graph, const NavMesh *mesh, NavProbe *probe,
                              int work) {
    while (work > 0 && !graph->progress.is_too_large &&
           !visibility_graph_is_prepared(graph, mesh)) {
        if (graph->progress.swept < graph->nodes.count) {
            work -= sweep_corner(graph, mesh, probe);
        } else {
            work -= graph->open.count > 0 ? spread_distance(graph) : start_landmark(graph);
        }
    }
}

int64_t visibility_graph_landmark_work(const VisibilityGraph *graph) {
    return LANDMARK_COUNT * (graph->live_sights + (int64_t)HEAP_WORK * graph->nodes.count);
}

void nav_mesh_prepare(NavMesh *mesh) {
    if (mesh_is_streamed(mesh) || mesh->corners.count > MAX_GRAPH_CORNERS ||
        (mesh->graph != NULL && visibility_graph_is_prepared(mesh->graph, mesh))) {
        return;
    }
    VisibilityGraph *graph = mesh->graph != NULL ? mesh->graph : NEW(VisibilityGraph, 1);
    visibility_graph_follow(graph, mesh);
    visibility_graph_drop_landmarks(graph);
    NavProbe probe = {0};
    visibility_graph_prepare(graph, mesh, &probe, NAV_NO_LIMIT);
    probe_free(&probe);
    if (!visibility_graph_is_prepared(graph, mesh)) {
        visibility_graph_destroy(graph);
        graph = NULL;
    }
    mesh->graph = graph;
}

// ---- The estimate

// Any path to the place ends with a line of sight from some corner.
LandmarkBounds landmark_bounds(const VisibilityGraph *graph, Point point, const SeenCorners *seen) {
    LandmarkBounds bounds = {0};
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        bounds.high.from[k] = FAR;
    }
    for (int i = 0; i < seen->count; i++) {
        TriangleSide vertex = seen->items[i].vertex;
        int32_t length = sight_length(point, side_from(vertex));
        const int32_t *there = graph->distances.items[node_at(vertex)].from;
#pragma omp simd
        for (int k = 0; k < LANDMARK_COUNT; k++) {
            bounds.low.from[k] = max_int(bounds.low.from[k], there[k] - length);
            bounds.high.from[k] = min_int(bounds.high.from[k], there[k] + length);
        }
    }
    return bounds;
}

// d(here, goal) >= d(L, goal) - d(L, here), and >= d(L, here) - d(L, goal).
double landmark_heuristic(const VisibilityGraph *graph, int corner, const LandmarkBounds *place) {
    const int32_t *here = graph->distances.items[corner].from;
    int32_t bound = 0;
#pragma omp simd reduction(max : bound)
    for (int k = 0; k < LANDMARK_COUNT; k++) {
        int32_t larger = max_int(place->high.from[k] - here[k], here[k] - place->low.from[k]);
        bound = larger > bound ? larger : bound;
    }
    return to_metres(bound);
}

// ---- Memory

// `from` must be prepared, so that none of its working arrays is in use.
void visibility_graph_copy(VisibilityGraph *to, const VisibilityGraph *from) {
    visibility_graph_drop_landmarks(to);
    ARRAY_COPY(&to->nodes, &from->nodes);
    ARRAY_RESERVE(&to->sights, from->sights.capacity);
    ARRAY_COPY(&to->sights, &from->sights);
    ARRAY_COPY(&to->distances, &from->distances);
    to->live_sights = from->live_sights;
    to->progress = from->progress;
    to->landmark_count = from->landmark_count;
    to->chosen_at = from->chosen_at;
}

size_t visibility_graph_bytes(const VisibilityGraph *graph) {
    return (size_t)graph->nodes.count * (sizeof(GraphNode) + sizeof(LandmarkDistances)) +
           (size_t)graph->islands.count * sizeof(CornerIsland) +
           (size_t)graph->sights.count * sizeof(Sight);
}

void visibility_graph_free(VisibilityGraph *graph) {
    ARRAY_FREE(&graph->nodes);
    ARRAY_FREE(&graph->sights);
    ARRAY_FREE(&graph->distances);
    ARRAY_FREE(&graph->spreading);
    ARRAY_FREE(&graph->unsettled);
    ARRAY_FREE(&graph->islands);
    ARRAY_FREE(&graph->open);
}

void visibility_graph_destroy(VisibilityGraph *graph) {
    if (graph != NULL) {
        visibility_graph_free(graph);
        free(graph);
    }
}

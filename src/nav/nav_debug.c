// Debug lines for a navmesh and for the trace of a search, and the statistics of a mesh.
#include "nav/nav_debug.h"

#include "nav/visibility_graph.h"

#define LIFT 0.15F // m above the floor, so that the lines are not lost in it

enum {
    EDGE_COLOUR = 0x2f6f8f,
    WALL_COLOUR = 0x40e0ff,
    AREA_COLOUR = 0xffd040,
    LINK_COLOUR = 0xff70ff,
    CHUNK_COLOUR = 0x707880,
    REBUILT_COLOUR = 0xff8020,
    LATEST_COLOUR = 0xffffff,
};

static const struct {
    unsigned colour;
    const char *caption;
} TRACE_STYLES[NAV_TRACE_KIND_COUNT] = {
    [NAV_TRACE_RAY] = {0xa0a0a0, "try the straight line"},
    [NAV_TRACE_OPEN] = {0x3060c0, "open a step"},
    [NAV_TRACE_CLOSE] = {0xffb030, "take the best step"},
    [NAV_TRACE_REFUSE] = {0xe04040, "that step is blocked"},
    [NAV_TRACE_PORTAL] = {0xb080ff, "look through the next portal"},
    [NAV_TRACE_FUNNEL_LEFT] = {0xff80a0, "narrow the funnel's left side"},
    [NAV_TRACE_FUNNEL_RIGHT] = {0x80e0ff, "narrow the funnel's right side"},
    [NAV_TRACE_PATH] = {0x40ff70, "a segment of the path"},
};

static Vec3 lifted(Vec3 point) {
    return vec3_add_scaled(point, VEC3_UP, LIFT);
}

const char *nav_trace_caption(NavTraceKind kind) {
    return TRACE_STYLES[kind].caption;
}

void nav_draw_trace(const NavTrace *trace, int count, DebugLines *lines) {
    for (int i = 0; i < min_int(count, trace->count); i++) {
        NavTraceEvent event = trace->items[i];
        unsigned colour = i + 1 == count ? LATEST_COLOUR : TRACE_STYLES[event.kind].colour;
        debug_line(lines, lifted(lifted(event.from)), lifted(lifted(event.to)),
                   colour_from_hex(colour));
    }
}

void nav_draw_path(const NavPath *path, Colour colour, DebugLines *lines) {
    for (int i = 1; i < path->count; i++) {
        debug_line(lines, lifted(path->points[i - 1]), lifted(path->points[i]), colour);
    }
}

static bool is_in_range(const NavMesh *mesh, int cell, Vec3 centre, float range) {
    Box2i box = mesh_cell_box(mesh, cell);
    Vec3 nearest = vec3_min(vec3_max(centre, point_to_world(box.min, centre.y)),
                            point_to_world(box.max, centre.y));
    return vec3_distance(nearest, centre) <= range;
}

static void draw_side(TriangleSide side, DebugLines *lines) {
    unsigned colour = WALL_COLOUR;
    if (!side_is_wall(side)) {
        if (point_before(side_to(side), side_from(side))) {
            return; // The neighbour draws it.
        }
        colour =
            side.triangle->area == side_across(side).triangle->area ? EDGE_COLOUR : AREA_COLOUR;
    }
    debug_line(lines, lifted(side_position(side)), lifted(side_position(side_next(side))),
               colour_from_hex(colour));
}

static void draw_links(const NavMesh *mesh, Vec3 centre, float range, DebugLines *lines) {
    for (int i = 0; i < mesh->links.count; i++) {
        NavLink link = mesh->links.items[i];
        if (pool_slot_in_use(&mesh->link_pool, i) && vec3_distance(link.from, centre) <= range) {
            debug_arrow(lines, lifted(link.from), lifted(link.to), colour_from_hex(LINK_COLOUR));
            if (link.two_way) {
                debug_arrow(lines, lifted(link.to), lifted(link.from),
                            colour_from_hex(LINK_COLOUR));
            }
        }
    }
}

void nav_draw_mesh(const NavMesh *mesh, Vec3 centre, float range, DebugLines *lines) {
    for (int i = 0; i < mesh->built.count; i++) {
        if (!is_in_range(mesh, mesh->built.items[i], centre, range)) {
            continue;
        }
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        for (int k = 0; k < 3 * chunk->triangles.count; k++) {
            draw_side((TriangleSide){&chunk->triangles.items[k / 3], k % 3}, lines);
        }
    }
    draw_links(mesh, centre, range, lines);
}

static void draw_square(Box2i box, float height, bool rebuilt, DebugLines *lines) {
    Colour colour = colour_from_hex(rebuilt ? REBUILT_COLOUR : CHUNK_COLOUR);
    const Point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (int k = 0; k < COUNT_OF(corners); k++) {
        Vec3 corner = point_to_world(corners[k], height);
        debug_line(lines, corner, point_to_world(corners[(k + 1) % 4], height), colour);
        if (rebuilt && k < 2) {
            debug_line(lines, corner, point_to_world(corners[k + 2], height), colour);
        }
    }
}

void nav_draw_chunks(const NavMesh *mesh, Vec3 centre, float range, uint64_t revision,
                     DebugLines *lines) {
    for (int i = 0; i < mesh->built.count; i++) {
        int cell = mesh->built.items[i];
        if (is_in_range(mesh, cell, centre, range)) {
            draw_square(mesh_cell_box(mesh, cell), centre.y + LIFT,
                        mesh->cells[cell].changed_at > revision, lines);
        }
    }
}

NavStatistics nav_statistics(const NavMesh *mesh) {
    NavStatistics statistics = {.chunks = mesh->built.count,
                                .chunks_built = mesh->chunks_built,
                                .revision = mesh->revision};
    statistics.bytes = (size_t)(mesh->columns * mesh->rows) * sizeof(NavCell) +
                       (size_t)mesh->shapes.capacity * sizeof(MeshShape) +
                       (size_t)mesh->corners.capacity * sizeof(MeshCorner) +
                       (size_t)mesh->members.capacity * sizeof(CellEntry);
    for (int i = 0; i < mesh->shapes.count; i++) {
        statistics.bytes += (size_t)mesh->shapes.items[i].edges.capacity * sizeof(Segment2i);
    }
    for (int i = 0; i < mesh->built.count; i++) {
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        statistics.triangles += chunk->triangles.count;
        statistics.bytes += chunk_bytes(chunk);
    }
    for (int i = 0; i < mesh->spare_chunks.count; i++) {
        statistics.bytes += chunk_bytes(mesh->spare_chunks.items[i]);
    }
    statistics.prepared_bytes = mesh->graph != NULL ? visibility_graph_bytes(mesh->graph) : 0;
    return statistics;
}

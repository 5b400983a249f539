// Shows a mesh and a search, for overlays, the sandbox and pictures.
#pragma once

#include "base/debug_lines.h"
#include "hover/nav.h"

typedef enum NavTraceKind {
    NAV_TRACE_RAY,          // The straight line that is tried first.
    NAV_TRACE_OPEN,         // A step joins the open list.
    NAV_TRACE_CLOSE,        // The best step is taken from it.
    NAV_TRACE_REFUSE,       // That step proves to be blocked.
    NAV_TRACE_PORTAL,       // The funnel looks through the next edge of the corridor.
    NAV_TRACE_FUNNEL_LEFT,  // One side of the funnel narrows: from its apex to its new end.
    NAV_TRACE_FUNNEL_RIGHT, // The other side.
    NAV_TRACE_PATH,         // A segment of the answer.
    NAV_TRACE_KIND_COUNT,
} NavTraceKind;

typedef struct NavTraceEvent {
    NavTraceKind kind;
    Vec3 from, to; // m
} NavTraceEvent;

typedef ARRAY(NavTraceEvent) NavTrace;

typedef struct NavStatistics {
    int chunks, triangles;
    long chunks_built; // Since the mesh was made.
    uint64_t revision; // Goes up whenever a change takes effect.
    size_t bytes, prepared_bytes;
} NavStatistics;

// Each path that the query begins from now on empties the trace and fills it. NULL stops that.
void nav_query_trace(NavQuery *query, NavTrace *trace);

// Draws the first `count` events, the last of them in white: count up to step through a search.
void nav_draw_trace(const NavTrace *trace, int count, DebugLines *lines);

// What an event means, in a few words.
const char *nav_trace_caption(NavTraceKind kind);

// These draw only the chunks within `range` of `centre` in plan; the range may be INFINITY.
// The mesh: triangles, walls, areas and links.
void nav_draw_mesh(const NavMesh *mesh, Vec3 centre, float range, DebugLines *lines);
// The chunks' borders, at the centre's height. Those rebuilt after `revision` are lit and crossed.
void nav_draw_chunks(const NavMesh *mesh, Vec3 centre, float range, uint64_t revision,
                     DebugLines *lines);

void nav_draw_path(const NavPath *path, Colour colour, DebugLines *lines);

NavStatistics nav_statistics(const NavMesh *mesh);

// A navigation mesh with exact geometry, and the shortest paths across it.
//
// Add a level's triangles, or sheets of floor and obstacles, to a NavMesh, call nav_mesh_update,
// and ask a NavQuery.
// Positions are in the world, with y up; lengths and radii are in metres, measured in plan (x, z).
// Answers depend only on the shapes that the mesh holds, never on the order of the edits.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

enum {
    NAV_AREA_COUNT = 16,
    NAV_RANGE = 65536, // m from the origin along each axis
    NAV_NO_LIMIT = INT32_MAX,
};

// An edit that fails leaves the mesh as it was.
typedef enum NavError {
    NAV_OK,
    NAV_ERROR_OUT_OF_RANGE,
    NAV_ERROR_NO_AREA,
    NAV_ERROR_NOT_FLAT,
    NAV_ERROR_BAD_VALUE,
    NAV_ERROR_STALE_HANDLE,
    NAV_ERROR_BAD_TRIANGLES,
    NAV_ERROR_DAMAGED,
    NAV_ERROR_UNKNOWN_VERSION,
} NavError;

const char *nav_error_text(NavError error);

// ---- The mesh

typedef struct NavSettings {
    HoverVec2 min, max; // m, in plan; every sheet must lie within them
    float chunk_size;   // m, from 1 to 4096; a mesh spans at most a million chunks
    float step_height;  // m; floors join, or merge, where their heights are this close
    float height_reach; // m; a position stands on the nearest floor within this of its height
    int threads;        // That rebuild chunks. Never changes a result.
    // For a large world: only chunks within this many metres of a focus are built, and at most
    // `most_chunks` are kept. 0 builds everything.
    float build_range;
    int most_chunks;
} NavSettings;

typedef struct NavMesh NavMesh;

NavSettings nav_default_settings(void);

// NULL if a setting is out of range.
NavMesh *nav_mesh_create(const NavSettings *settings);
void nav_mesh_destroy(NavMesh *mesh);

// Edits take effect here, all together, once their chunks are rebuilt. Builds at most `budget`
// chunks, and returns true when no work is left. No query may run during an edit or an update.
bool nav_mesh_update(NavMesh *mesh, int budget);

// Says where the agents of a large world are.
void nav_mesh_focus(NavMesh *mesh, const HoverVec3 *places, int count);

// Precomputes, at once and for all queries, what makes long paths many times quicker. It is never
// needed: each query does the same bit by bit as it is used, and repairs it after an edit. No path
// differs either way.
void nav_mesh_prepare(NavMesh *mesh);

// ---- Shapes, which may overlap, touch and repeat

typedef enum NavRole {
    NAV_OBSTACLE, // Takes its footprint out of the floor.
    NAV_SHEET,    // A piece of floor, level or tilted. Sheets may pass over each other.
    NAV_AREA,     // Paints its footprint with `area`; of two, the higher number wins.
    NAV_FENCE,    // An open line of no thickness that cannot be crossed.
} NavRole;

typedef enum NavForm { NAV_OUTLINE, NAV_RECTANGLE, NAV_CIRCLE } NavForm;

typedef struct NavShape {
    NavRole role;
    int area;          // Of a sheet or an area: from 0 to NAV_AREA_COUNT - 1.
    float height_span; // m above and below itself within which it affects sheets; 3 by default

    NavForm form;
    HoverVec3 centre; // m
    HoverVec2 size;   // m: full edges, along its own x and z; a circle's diameter
    float angle;      // rad, a right-handed turn about y
    // An outline's points, in either direction; they are copied. A point is inside if a ray from
    // it crosses the outline an odd number of times, so it may cross itself and have holes.
    const HoverVec3 *points;
    int point_count;
    const int *ring_sizes; // How many of the points each ring takes. NULL: all form one ring.
    int ring_count;
} NavShape;

// Each gives an obstacle; set `role` for anything else. A circle becomes the 12-gon round it.
NavShape nav_rectangle(HoverVec3 centre, HoverVec2 size, float angle);
NavShape nav_circle(HoverVec3 centre, float radius);
NavShape nav_outline(const HoverVec3 *points, int count);

// `handle` may be NULL.
NavError nav_mesh_add(NavMesh *mesh, const NavShape *shape, HoverHandle *handle);
// Moves or reshapes. It costs nothing if the shape is as it was.
NavError nav_mesh_replace(NavMesh *mesh, HoverHandle handle, const NavShape *shape);
NavError nav_mesh_remove(NavMesh *mesh, HoverHandle handle);

// ---- Baking: floors and obstacles from any triangle soup

// A level, or a piece of one. An agent stands on the triangles that are gentle enough, whichever
// way they face, climbs what is within the mesh's step_height, and is stopped by all the rest.
// Its radius is given with each query. What lies beyond the mesh's bounds is left out.
typedef struct NavTriangles {
    const HoverVec3 *points; // m; they are copied
    int point_count;
    const int *corners; // Three indices into `points` for each triangle.
    int count;
    HoverTransform pose;
    float headroom;  // m: the agent's height, which it needs between a floor and these triangles
    float max_slope; // rad from the level, of its floors. Negative: it only blocks.
    int area;        // Of its floors.
} NavTriangles;

// Where its points say, with a headroom of 2 m and slopes up to 45 degrees.
NavTriangles nav_triangles(const HoverVec3 *points, int point_count, const int *corners, int count);

// An update bakes only the chunks under a piece that has come, moved or gone, so give what moves
// a handle of its own. `handle` may be NULL; nav_mesh_remove takes it too.
NavError nav_mesh_add_triangles(NavMesh *mesh, const NavTriangles *triangles, HoverHandle *handle);
NavError nav_mesh_replace_triangles(NavMesh *mesh, HoverHandle handle,
                                    const NavTriangles *triangles);

// ---- Saving and loading

// Returns the size in bytes, and writes them only if they fit: call it first with NULL and 0.
// They are the same on every machine, and carry a format version.
size_t nav_mesh_save(const NavMesh *mesh, void *bytes, size_t capacity);

// The mesh is ready for queries with no baking, and the saved mesh's handles name the same things
// in it. It is NULL on failure.
NavError nav_mesh_load(const void *bytes, size_t size, NavMesh **mesh);

// `hover nav path --save` moves a level that lies beyond NAV_RANGE to the origin. Add these whole
// metres to the mesh's positions to get the level's own. They are zero for any other mesh.
HoverVec3 nav_mesh_offset(const NavMesh *mesh);

// ---- Links: jumps, doors and teleports. They take effect at once.

typedef struct NavLink {
    HoverVec3 from, to;   // m, on the mesh, and at least the agent's radius from any wall
    float cost;           // What it counts as, in metres of plain floor.
    float largest_radius; // m; 0 lets every agent through
    bool two_way;
} NavLink;

NavError nav_mesh_add_link(NavMesh *mesh, const NavLink *link, HoverHandle *handle);
NavError nav_mesh_remove_link(NavMesh *mesh, HoverHandle handle);

// ---- Queries

// Working room, so a snapshot need not include it. Each thread needs its own. Keep it from one path
// to the next, because it grows quicker with use.
typedef struct NavQuery NavQuery;

NavQuery *nav_query_create(const NavMesh *mesh);
void nav_query_destroy(NavQuery *query);

typedef struct NavPlace {
    HoverVec3 position; // m, on the floor
    int area;
} NavPlace;

// The nearest point of the mesh within `reach` in plan, moved until it is `radius` from the walls.
bool nav_nearest(NavQuery *query, HoverVec3 position, float radius, float reach, NavPlace *place);

typedef struct NavHit {
    bool blocked;       // Also true, with a share of 0, for a start off the mesh.
    float share;        // Of the way that is free, from 0 to 1.
    HoverVec3 position; // m, on the floor, where the ray stopped
    HoverVec2 normal;   // Of the wall that stopped it, in plan.
    uint32_t areas;     // Bit n is set if it crossed area n.
} NavHit;

// Slides a disc along the floor until it meets a wall. It may graze walls and corners. A disc
// that starts too near a wall is shrunk to fit, so that it can leave.
NavHit nav_ray(NavQuery *query, HoverVec3 from, HoverVec3 to, float radius);

// Moves a point toward `to`, sliding along any wall. A start off the mesh is returned as it is.
HoverVec3 nav_move(NavQuery *query, HoverVec3 from, HoverVec3 to);

// In plan. The floor lies to the side where cross(to - from, point - from) is positive.
typedef struct NavWall {
    HoverVec2 from, to; // m
} NavWall;

// Writes up to `most` of this floor's walls within `range`, nearest first, and returns how many.
int nav_walls_near(NavQuery *query, HoverVec3 position, float range, NavWall *walls, int most);

// ---- Paths

typedef enum NavMethod {
    NAV_SHORTEST, // The true shortest path.
    NAV_FUNNEL,   // A* over triangles, pulled tight: short, but not always the shortest.
    NAV_DIJKSTRA, // The slow, plain reference. Both of these ignore radius, weights and links.
} NavMethod;

typedef struct NavRequest {
    HoverVec3 start, goal; // m
    float radius;          // m that the path keeps from every wall
    float reach;           // m that either end may be moved to find room
    float longest;         // m; looks at no longer path, which keeps a local search cheap. 0: any.
    bool partial;          // Where the goal cannot be reached, go as near to it as possible.
    // The cost of a metre in each area; 0 counts as 1. A weighted path may turn on an area's
    // border only every `border_spacing` metres (0 counts as 1), so each border that the best path
    // meets adds at most that spacing times the larger weight to the cost.
    float weights[NAV_AREA_COUNT];
    float border_spacing;
    NavMethod method;
} NavRequest;

typedef enum NavStatus {
    NAV_NO_PATH,
    NAV_FOUND,
    NAV_PARTIAL, // On request, or because the goal or the way to it may lie beyond the built
                 // chunks.
    NAV_SEARCHING,
} NavStatus;

// The arrays belong to the query, and last until it begins another path.
typedef struct NavPath {
    NavStatus status;
    const HoverVec3 *points; // m, from the start to the goal
    const bool *by_link;     // Whether each point is reached by a link from the one before.
    int count;
    float length; // m
    float cost;
    uint64_t revision; // Of the mesh that it was found on.
} NavPath;

NavPath nav_find_path(NavQuery *query, const NavRequest *request);

// The same in slices: each call takes at most `budget` steps, and gives NAV_SEARCHING until it has
// the answer. The search starts again by itself if the mesh changes. A query that has been used
// needs fewer steps for the same answer.
void nav_path_begin(NavQuery *query, const NavRequest *request);
NavPath nav_path_continue(NavQuery *query, int budget);

// False if a chunk that the path touches has changed since, so that it should be found again.
// `points` may be the caller's own copy, or the part that is still ahead.
bool nav_path_is_current(const NavMesh *mesh, const NavPath *path, float radius);

HOVER_API_END

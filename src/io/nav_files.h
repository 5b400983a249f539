// The files of `hover nav path`: its world, its queries and its picture.
#pragma once

#include "io/nav_level.h"
#include "io/nav_maps.h"
#include "nav/nav_debug.h"

// ---- Queries
// Files of path queries: a .scen, or a table whose rows begin sx sy gx gy, or sx sy sz gx gy gz.

enum { MAX_PATH_QUERIES = 1000000 };

typedef struct PathQuery {
    Vec2 start, goal;                // m, in plan, from the world's origin
    float start_height, goal_height; // m
} PathQuery;

typedef ARRAY(PathQuery) PathQueries;

// In the plane. A text that begins "version" is a .scen. On failure there is nothing to free.
bool path_queries_read(PathQueries *queries, const Text *text, Error *error);
bool path_queries_load(PathQueries *queries, const char *path, Error *error);

// ---- Worlds
// Somewhere to find paths: a .map, a .mesh, a scene, a 3D model or a baked level.

typedef enum NavWorldKind { WORLD_MAP, WORLD_SCENE, WORLD_MODEL, WORLD_BAKED } NavWorldKind;

typedef struct NavWorld {
    NavMesh *mesh; // Ready for queries.
    GridMap grid;  // Empty unless it came from one.
    NavWorldKind kind;
    bool has_heights; // Its queries and paths are in three dimensions.
    double origin[3]; // m, where the mesh's own origin lies
} NavWorld;

// For a scene or a model.
typedef struct BakeOptions {
    AgentLimits agent; // Each that is not a number is the scene's own, or the default.
    float radius;      // m
    UpAxis up;
    float scale;
} BakeOptions;

NavWorldKind nav_world_kind(const char *name);

// Each takes a path, or a scene's name. On failure there is nothing to free.
bool nav_world_load(NavWorld *world, const char *name, Error *error);
bool nav_world_bake(NavWorld *world, const char *name, BakeOptions options, Error *error);

// In as many dimensions as the world has. A scene has three if the table's headings name them.
bool nav_world_load_queries(NavWorld *world, PathQueries *queries, const char *path, Error *error);

// Whether either end of some query is on a floor.
bool nav_world_holds_any(const NavWorld *world, const PathQueries *queries);

void nav_world_free(NavWorld *world);

// Finds a path by the world's own rules. `request` gives all but the ends.
NavPath nav_world_path(const NavWorld *world, NavQuery *query, PathQuery ends, NavRequest request);

// ---- Pictures
// A picture of a mesh, a search and some paths, as SVG. It is seen from above, with the plan's y
// running down the page, as the rows of a .map do.

// Zeroed, it is empty.
typedef struct NavPicture {
    NavTrace search;
    DebugLines paths;
    Vec3Array starts, goals;
} NavPicture;

void nav_picture_add_path(NavPicture *picture, const NavPath *path);

bool nav_picture_save(const NavPicture *picture, const NavMesh *mesh, const char *path,
                      Error *error);

void nav_picture_free(NavPicture *picture);

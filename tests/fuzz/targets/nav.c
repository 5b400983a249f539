// Grid maps, polygon meshes and files of queries, and then a path across what was read.
#include "fuzz/fuzz.h"
#include "io/nav_files.h"
#include "io/nav_maps.h"

enum { SMALL_CHUNK = 8 }; // So that even a small map has seams.

// Frees the world.
static void cross(NavWorld *world) {
    NavQuery *query = nav_query_create(world->mesh);
    const PathQuery ends = {{0.5F, 0.5F}, {9.5F, 5.5F}};
    const float radii[] = {0, 0.3F};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        NavRequest request = {.radius = radii[i], .reach = 2, .partial = true};
        REQUIRE(isfinite(nav_world_path(world, query, ends, request).length), "a path's length");
    }
    nav_query_destroy(query);
    nav_world_free(world);
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    Text text;
    if (!fuzz_text(&text, bytes, size)) {
        return;
    }
    Error error = {0};
    NavWorld world = {0};
    if (fuzz_check_outcome(grid_map_read(&world.grid, &text, &error), &error)) {
        world.mesh = grid_map_mesh(&world.grid, SMALL_CHUNK);
        cross(&world);
    }
    world = (NavWorld){.mesh = polygon_map_read(&text, 0, &error)};
    if (fuzz_check_outcome(world.mesh != NULL, &error)) {
        cross(&world);
    }
    PathQueries queries = {0};
    if (fuzz_check_outcome(path_queries_read(&queries, &text, &error), &error)) {
        ARRAY_FREE(&queries);
    }
    text_free(&text);
}

#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "io/nav/nav_picture.h"
#include "io/nav/nav_world.h"
#include "io/text/save.h"

enum { QUERIES_WORTH_PREPARING = 50 };

static const char *const METHOD_NAMES[] = {
    [NAV_SHORTEST] = "shortest", [NAV_FUNNEL] = "funnel", [NAV_DIJKSTRA] = "dijkstra", NULL};

static const Option OPTIONS[] = {
    {"--queries", "FILE", OPTION_INPUT, "A .scen, or rows that begin sx sy gx gy; required"},
    {"--radius", "R", OPTION_NUMBER, "Metres to keep from every wall; 0 by default", 0, 1000},
    {"--method", NULL, OPTION_CHOICE, "How to search; shortest by default",
     .choices = METHOD_NAMES},
    {"--partial", NULL, OPTION_FLAG, "Go as near as possible to a goal that cannot be reached"},
    {"--svg", "FILE", OPTION_OUTPUT, "Draw the mesh, the first search and every path",
     .output = OUTPUT_NAV_PICTURE},
    {0},
};

// The mesh is good to a tenth of a millimetre.
static json_t *metres(float value) {
    return json_real(round((double)value * 1e4) / 1e4);
}

// An end is printed as it was asked for, unless it moved by more than the mesh's rounding.
static Vec2 point_to_print(const NavPath *path, int index, PathQuery ends) {
    const float rounding = 0.001F; // m
    Vec2 point = vec3_to_plan(path->points[index]);
    Vec2 end = index == 0 ? ends.start : ends.goal;
    return vec2_distance(point, end) < rounding ? end : point;
}

static void print_path(const NavPath *path, PathQuery ends) {
    if (path->status == NAV_NO_PATH) {
        print_json(json_pack("{s:n}", "length"));
        return;
    }
    json_t *points = json_array();
    for (int i = 0; i < path->count; i++) {
        Vec2 point = point_to_print(path, i, ends);
        json_array_append_new(points, json_pack("[o,o]", metres(point.x), metres(point.y)));
    }
    json_t *result = json_pack("{s:o,s:o}", "length", metres(path->length), "points", points);
    if (path->status == NAV_PARTIAL) {
        json_object_set_new(result, "partial", json_true());
    }
    print_json(result);
}

static bool answer(const NavWorld *world, const PathQueries *queries, NavRequest request,
                   const char *picture_file, Error *error) {
    NavPicture picture = {0};
    NavQuery *query = nav_query_create(world->mesh);
    for (int i = 0; i < queries->count; i++) {
        if (i == 1 && queries->count >= QUERIES_WORTH_PREPARING && request.method == NAV_SHORTEST) {
            nav_mesh_prepare(world->mesh);
        }
        // The first query that needs more than the straight ray and its one leg is the one drawn.
        bool is_traced = picture_file != NULL && picture.search.count <= 2;
        nav_query_trace(query, is_traced ? &picture.search : NULL);
        NavPath path = nav_world_path(world, query, queries->items[i], request);
        print_path(&path, queries->items[i]);
        if (picture_file != NULL) {
            nav_picture_add_path(&picture, &path);
        }
    }
    nav_query_destroy(query);
    bool saved =
        picture_file == NULL || nav_picture_save(&picture, world->mesh, picture_file, error);
    nav_picture_free(&picture);
    return saved;
}

static int run(const Arguments *arguments, Error *error) {
    NavRequest request = {.radius = (float)arguments_number(arguments, "--radius", 0),
                          .partial = arguments_has(arguments, "--partial"),
                          .method = (NavMethod)arguments_int(arguments, "--method", NAV_SHORTEST)};
    if (!arguments_has(arguments, "--queries")) {
        error_set(error, "nav path needs --queries FILE");
        return EXIT_USAGE;
    }
    if (request.radius > 0 && request.method != NAV_SHORTEST) {
        error_set(error, "--method %s takes no --radius", METHOD_NAMES[request.method]);
        return EXIT_USAGE;
    }
    NavWorld world;
    PathQueries queries = {0};
    bool done = nav_world_load(&world, arguments_operand(arguments, 0, NULL), error) &&
                path_queries_load(&queries, arguments_text(arguments, "--queries", NULL), error) &&
                save_check_inputs(error) &&
                answer(&world, &queries, request, arguments_text(arguments, "--svg", NULL), error);
    ARRAY_FREE(&queries);
    nav_world_free(&world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand NAV_PATH_COMMAND = {
    .name = "nav path",
    .operands = "WORLD",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Find shortest paths on a .map, a .mesh or a scene; a JSON line for each",
    .options = {OPTIONS, JSON_OPTIONS},
    .examples = {"nav path arena.map --queries arena.map.scen",
                 "nav path level.ini --queries trips.csv --radius 0.5 --svg paths.svg"},
    .run = run,
};

// The commands that answer a question: list, track, model and nav.
#include "app/cli/commands.h"
#include "io/model_file.h"
#include "io/nav_files.h"
#include "io/parse.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "level/track/racing_line.h"
#include "level/track/track.h"
#include "platform/files.h"

// ---- List

static bool list_tracks(Error *error) {
    (void)error;
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count; i++) {
        if (catalogue.items[i].built_in) {
            puts(catalogue.items[i].name);
        }
    }
    ARRAY_FREE(&catalogue);
    return true;
}

static bool list_scenes(Error *error) {
    (void)error;
    NameList names = {0};
    folder_list(&names, data_path("models/scenes").text, ".ini");
    for (int i = 0; i < names.count; i++) {
        puts(names.items[i]);
    }
    name_list_free(&names);
    return true;
}

static bool list_craft(Error *error) {
    Tuning tuning;
    if (!tuning_load(&tuning, NULL, error)) {
        return false;
    }
    for (int i = 0; i < tuning.craft_count; i++) {
        puts(tuning.craft[i].name);
    }
    return true;
}

static int run_list(const Arguments *arguments, Error *error) {
    static const char *const NAMES[] = {"tracks", "scenes", "craft"};
    static bool (*const LISTERS[])(Error *) = {list_tracks, list_scenes, list_craft};
    const char *wanted = arguments_operand(arguments, 0, "");
    int index = names_find(wanted, NAMES, COUNT_OF(NAMES));
    if (index < 0) {
        names_refuse("list", wanted, NAMES, COUNT_OF(NAMES), error);
        return EXIT_USAGE;
    }
    return LISTERS[index](error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand LIST_COMMAND = {
    .name = "list",
    .operands = "tracks|scenes|craft",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print the built-in names, one a line",
    .examples = {"list tracks", "list scenes"},
    .run = run_list,
};

// ---- Track info

static double predict_lap_time(const Track *track) {
    return (double)speed_profile_predict_lap(track, speed_limits_typical());
}

static json_t *in_thousandths(double value) {
    return json_real(round(value * 1000) / 1000);
}

static void print_track_json(const Track *track, TrackFacts facts) {
    json_t *result = json_object();
    json_object_set_new(result, "name", json_string(track->description.name));
    json_object_set_new(result, "length", in_thousandths(facts.length));
    json_object_set_new(result, "road_length", in_thousandths((double)track->length));
    json_object_set_new(result, "min_width", in_thousandths((double)facts.min_width));
    json_object_set_new(result, "max_width", in_thousandths((double)facts.max_width));
    json_object_set_new(result, "crossings", json_integer(track->crossings));
    json_object_set_new(result, "height_range", in_thousandths((double)facts.height_range));
    json_object_set_new(result, "tightest_radius", in_thousandths((double)facts.tightest_radius));
    json_object_set_new(result, "short_cuts", json_integer(track->route_count - 1));
    json_object_set_new(result, "predicted_lap_time", in_thousandths(predict_lap_time(track)));
    print_json(result);
}

static void print_track_text(const Track *track, TrackFacts facts) {
    const char *idea = track->description.idea;
    printf("%s%s%s\n", track->description.name, idea[0] != '\0' ? ": " : "", idea);
    printf("  Length          %.0f m\n", facts.length);
    printf("  Along the road  %.0f m\n", (double)track->length);
    printf("  Width           %.1f to %.1f m\n", (double)facts.min_width, (double)facts.max_width);
    printf("  Height range    %.1f m\n", (double)facts.height_range);
    printf("  Tightest bend   %.0f m radius\n", (double)facts.tightest_radius);
    printf("  Crossings       %d\n", track->crossings);
    printf("  Short cuts      %d\n", track->route_count - 1);
    printf("  Predicted lap   %.1f s\n", predict_lap_time(track));
}

static int run_track_info(const Arguments *arguments, Error *error) {
    Track *track = track_load_with(arguments_operand(arguments, 0, NULL),
                                   track_options_from(arguments), error);
    if (track == NULL) {
        return EXIT_FAILURE;
    }
    if (arguments_has(arguments, "--json")) {
        print_track_json(track, track_facts(track));
    } else {
        print_track_text(track, track_facts(track));
    }
    track_free(track);
    return EXIT_SUCCESS;
}

const Subcommand TRACK_INFO_COMMAND = {
    .name = "track info",
    .operands = "TRACK",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Measure a track, and check that it can be raced",
    .options = {SCALE_OPTIONS, JSON_OPTIONS},
    .examples = {"track info aurora", "track info model-circuit.csv --scale 10 --json"},
    .run = run_track_info,
};

// ---- Track line

static const Option LINE_OPTIONS[] = {
    {"--margin", "M", OPTION_NUMBER, "Metres to keep from both edges (default 2)", 0,
     (double)TRACK_MAX_SIDE_WIDTH},
    {"--fastest", NULL, OPTION_FLAG, "The line of least time, and not that of least bending"},
    {"--speeds", NULL, OPTION_FLAG, "Add columns of distance, curvature and speed"},
    {0},
};

// World (x, z) is file (x, -y), and the file's lengths were multiplied by the scale.
static void print_line(const Track *track, const RacingLine *line, double scale, bool with_speeds) {
    const LinePoints *points = &line->routes[TRACK_MAIN_ROUTE];
    TrackOrigin origin = track->description.origin;
    SpeedProfile profile = speed_profile_build(track, line, speed_limits_typical());
    puts(with_speeds ? "# x_m,y_m,s_m,curvature_per_m,speed_m_per_s" : "# x_m,y_m");
    double distance = 0;
    for (int i = 0; i < points->count; i++) {
        LinePoint point = points->items[i];
        printf("%.6f,%.6f", (origin.x + (double)point.position.x) / scale,
               -(origin.z + (double)point.position.z) / scale);
        if (with_speeds) {
            printf(",%.2f,%.6f,%.2f", distance, (double)point.curvature,
                   (double)profile.speeds[TRACK_MAIN_ROUTE].items[i]);
        }
        putchar('\n');
        distance += (double)point.step;
    }
    speed_profile_free(&profile);
}

static int run_track_line(const Arguments *arguments, Error *error) {
    const char *name = arguments_operand(arguments, 0, NULL);
    TrackOptions options = track_options_from(arguments);
    Track *track = track_load_with(name, options, error);
    if (track == NULL) {
        return EXIT_FAILURE;
    }
    double margin = arguments_number(arguments, "--margin", (double)RACING_LINE_MARGIN);
    double narrowest = (double)track_facts(track).min_width;
    bool fits = 2 * margin <= narrowest;
    if (fits) {
        RacingLine line =
            arguments_has(arguments, "--fastest")
                ? racing_line_build_fastest(track, (float)margin, speed_limits_typical())
                : racing_line_build(track, (float)margin);
        print_line(track, &line, options.scale, arguments_has(arguments, "--speeds"));
        racing_line_free(&line);
    } else {
        error_at(error, name, 0, "no line keeps %g m from both edges: the road narrows to %.2f m",
                 margin, narrowest);
    }
    track_free(track);
    return fits ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand TRACK_LINE_COMMAND = {
    .name = "track line",
    .operands = "TRACK",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print a track's racing line as CSV",
    .options = {LINE_OPTIONS, SCALE_OPTIONS},
    .examples = {"track line circuit.csv --margin 0.75", "track line aurora --fastest --speeds"},
    .run = run_track_line,
};

// ---- Model info

static json_t *describe_parts(const Model *model) {
    json_t *parts = json_array();
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        json_array_append_new(parts,
                              json_pack("{ss si si sb}", "material", part->material, "triangles",
                                        part->corners.count / 3, "vertices", part->vertices.count,
                                        "textured", part->texture.image.pixels != NULL));
    }
    return parts;
}

static void print_model_json(const Model *model, ModelNotes notes) {
    Vec3 size = aabb_size(model_bounds(model));
    print_json(json_pack("{si si s[fff] si si si so}", "triangles", notes.stored_triangles,
                         "placed_triangles", model_triangle_count(model), "size", (double)size.x,
                         (double)size.y, (double)size.z, "made_normals", notes.made_normals,
                         "parts_without_uvs", notes.parts_without_uvs, "missing_textures",
                         notes.missing_textures, "parts", describe_parts(model)));
}

static void print_model_text(const Model *model, ModelNotes notes) {
    Vec3 size = aabb_size(model_bounds(model));
    printf("Triangles  %d (%d as placed)\n", notes.stored_triangles, model_triangle_count(model));
    printf("Size       %g x %g x %g, in the file's units\n", (double)size.x, (double)size.y,
           (double)size.z);
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        printf("Part       \"%s\": %d triangles%s\n", part->material, part->corners.count / 3,
               part->texture.image.pixels != NULL ? ", textured" : "");
    }
    if (notes.made_normals > 0) {
        printf("Normals    %d were missing, and were made from their faces\n", notes.made_normals);
    }
    if (notes.parts_without_uvs > 0) {
        printf("UVs        missing in %d of the parts\n", notes.parts_without_uvs);
    }
    if (notes.missing_textures > 0) {
        printf("Textures   %d could not be read; plain colours stand in\n", notes.missing_textures);
    }
}

static int run_model_info(const Arguments *arguments, Error *error) {
    Model model;
    ModelNotes notes;
    if (!model_load(&model, arguments_operand(arguments, 0, ""), &notes, error)) {
        return EXIT_FAILURE;
    }
    model_print_warnings(&notes);
    if (arguments_has(arguments, "--json")) {
        print_model_json(&model, notes);
    } else {
        print_model_text(&model, notes);
    }
    model_free(&model);
    return EXIT_SUCCESS;
}

const Subcommand MODEL_INFO_COMMAND = {
    .name = "model info",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Describe a 3D model file",
    .options = {JSON_OPTIONS},
    .examples = {"model info ship.glb", "model info ship.obj --json"},
    .run = run_model_info,
};

// ---- Nav path

static const char *const METHOD_NAMES[] = {
    [NAV_SHORTEST] = "shortest", [NAV_FUNNEL] = "funnel", [NAV_DIJKSTRA] = "dijkstra", NULL};

static const Option NAV_PATH_OPTIONS[] = {
    {"--queries", "FILE", OPTION_INPUT,
     "A .scen, or rows of sx sy gx gy; in 3D, sx sy sz gx gy gz"},
    {"--radius", "R", OPTION_NUMBER, "Metres to keep from every wall; 0 by default", 0, 1000},
    {"--method", NULL, OPTION_CHOICE, "How to search; shortest by default",
     .choices = METHOD_NAMES},
    {"--partial", NULL, OPTION_FLAG, "Go as near as possible to a goal that cannot be reached"},
    {"--svg", "FILE", OPTION_OUTPUT, "Draw the mesh, the first search and every path",
     .output = OUTPUT_NAV_PICTURE},
    {0},
};

static const Option AGENT_OPTIONS[] = {
    {"--height", "M", OPTION_NUMBER, "Headroom that the agent needs (default 2)", 0.01, 1000},
    {"--climb", "M", OPTION_NUMBER, "The highest step that it takes (default 0.3)", 0, 1000},
    {"--slope", "DEGREES", OPTION_NUMBER, "The steepest floor that it walks (default 45)", 0, 89},
    {0},
};

static const Option LEVEL_OPTIONS[] = {
    {"--up", NULL, OPTION_CHOICE, "The model's up axis (default y)", .choices = UP_AXIS_NAMES},
    {"--scale", "F", OPTION_NUMBER, "Metres in one of the model's units (default 1)", 1e-6, 1e6},
    {"--save", "FILE", OPTION_OUTPUT, "Keep the baked model, as a .navmesh",
     .output = OUTPUT_BAKED_LEVEL},
    {0},
};

// The mesh is good to a tenth of a millimetre.
static json_t *metres(double value) {
    return json_real(round(value * 1e4) / 1e4);
}

// An end is printed as it was asked for, unless it moved by more than the mesh's rounding.
static Vec2 point_to_print(const NavPath *path, int index, PathQuery ends) {
    const float rounding = 0.001F; // m
    Vec2 point = vec3_to_plan(path->points[index]);
    Vec2 end = index == 0 ? ends.start : ends.goal;
    return vec2_distance(point, end) < rounding ? end : point;
}

static json_t *point_to_json(const NavWorld *world, Vec3 point) {
    json_t *coordinates = json_array();
    for (int axis = 0; axis < 3; axis += world->has_heights ? 1 : 2) {
        json_array_append_new(coordinates,
                              metres(world->origin[axis] + (double)vec3_component(point, axis)));
    }
    return coordinates;
}

static void print_path(const NavWorld *world, const NavPath *path, PathQuery ends) {
    if (path->status == NAV_NO_PATH) {
        print_json(json_pack("{s:n}", "length"));
        return;
    }
    json_t *points = json_array();
    for (int i = 0; i < path->count; i++) {
        Vec3 point = vec3_from_plan(point_to_print(path, i, ends), path->points[i].y);
        json_array_append_new(points, point_to_json(world, point));
    }
    json_t *result =
        json_pack("{s:o,s:o}", "length", metres((double)path->length), "points", points);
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
        // The first query that needs more than the straight ray and its one leg is the one drawn.
        bool is_traced = picture_file != NULL && picture.search.count <= 2;
        nav_query_trace(query, is_traced ? &picture.search : NULL);
        NavPath path = nav_world_path(world, query, queries->items[i], request);
        print_path(world, &path, queries->items[i]);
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

static bool refuse_options(const Arguments *arguments, const Option *options, const char *use,
                           Error *error) {
    for (; options->name != NULL; options++) {
        if (arguments_has(arguments, options->name)) {
            return error_set(error, "%s is only for %s", options->name, use);
        }
    }
    return true;
}

static bool check_nav_options(const Arguments *arguments, NavRequest request, Error *error) {
    NavWorldKind kind = nav_world_kind(arguments_operand(arguments, 0, NULL));
    const char *saved = arguments_text(arguments, "--save", NULL);
    if (!arguments_has(arguments, "--queries") && saved == NULL) {
        return error_set(error, "nav path needs --queries FILE");
    }
    if (request.radius > 0 && request.method != NAV_SHORTEST) {
        return error_set(error, "--method %s takes no --radius", METHOD_NAMES[request.method]);
    }
    if (saved != NULL && nav_world_kind(saved) != WORLD_BAKED) {
        return error_set(error, "--save needs a name that ends in %s", BAKED_LEVEL_EXTENSION);
    }
    return (kind == WORLD_MODEL || refuse_options(arguments, LEVEL_OPTIONS, "a model", error)) &&
           (kind == WORLD_MODEL || kind == WORLD_SCENE ||
            refuse_options(arguments, AGENT_OPTIONS, "baking a model or a scene", error));
}

static BakeOptions bake_options_from(const Arguments *arguments, float radius) {
    return (BakeOptions){{(float)arguments_number(arguments, "--height", (double)NAN),
                          (float)arguments_number(arguments, "--climb", (double)NAN),
                          to_radians((float)arguments_number(arguments, "--slope", (double)NAN))},
                         radius,
                         (UpAxis)arguments_int(arguments, "--up", UP_AXIS_Y),
                         (float)arguments_number(arguments, "--scale", 1)};
}

// An end that is off the floor merely has no path. If all are, the model is likely at fault.
static void warn_if_all_miss(const NavWorld *world, const PathQueries *queries, const char *name) {
    if (world->kind != WORLD_MAP && queries->count > 0 && !nav_world_holds_any(world, queries)) {
        fprintf(stderr, "%s: no query has an end on a floor; check %s\n", name,
                world->kind == WORLD_SCENE
                    ? "their heights, which need the columns sx,sy,sz,gx,gy,gz"
                    : "the up axis (--up) and the scale (--scale)");
    }
}

static int run_nav_path(const Arguments *arguments, Error *error) {
    NavRequest request = {.radius = (float)arguments_number(arguments, "--radius", 0),
                          .partial = arguments_has(arguments, "--partial"),
                          .method = (NavMethod)arguments_int(arguments, "--method", NAV_SHORTEST)};
    if (!check_nav_options(arguments, request, error)) {
        return EXIT_USAGE;
    }
    const char *name = arguments_operand(arguments, 0, NULL);
    const char *asked = arguments_text(arguments, "--queries", NULL);
    const char *saved = arguments_text(arguments, "--save", NULL);
    NavWorld world;
    PathQueries queries = {0};
    bool done = nav_world_bake(&world, name, bake_options_from(arguments, request.radius), error) &&
                (asked == NULL || nav_world_load_queries(&world, &queries, asked, error)) &&
                save_check_inputs(error) &&
                (saved == NULL || baked_level_save(world.mesh, saved, error)) &&
                answer(&world, &queries, request, arguments_text(arguments, "--svg", NULL), error);
    if (done) {
        warn_if_all_miss(&world, &queries, name);
    }
    ARRAY_FREE(&queries);
    nav_world_free(&world);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand NAV_PATH_COMMAND = {
    .name = "nav path",
    .operands = "WORLD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find shortest paths on a map, a scene or a 3D model; a JSON line for each",
    .options = {NAV_PATH_OPTIONS, AGENT_OPTIONS, LEVEL_OPTIONS, JSON_OPTIONS},
    .examples = {"nav path arena.map --queries arena.map.scen",
                 "nav path level.ini --queries trips.csv --radius 0.5 --svg paths.svg",
                 "nav path level.obj --queries trips.csv --radius 0.4 --climb 0.5",
                 "nav path level.obj --save level.navmesh"},
    .run = run_nav_path,
};

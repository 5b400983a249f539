// The files of `hover nav path`: its world, its queries and its picture.
#include "io/nav_files.h"

#include "game/scene/scene_navmesh.h"
#include "io/parse.h"
#include "io/scene_file.h"
#include "io/table.h"
#include "nav/nav_query.h"

// ---- Worlds

static bool add_static_bodies(NavMesh *mesh, const Scene *scene, Error *error) {
    NavHandles handles = {0};
    NavError fault = NAV_OK;
    for (int i = 0; i < scene->bodies.count && fault == NAV_OK; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        if (body->role == SCENE_SOLID && body->properties.is_static) {
            fault = scene_floor_add_body(mesh, scene, &body->shape, scene_place_pose(body->place),
                                         &handles);
        }
        if (fault != NAV_OK) {
            error_at(error, scene->file, body->label.line, "body \"%s\": %s of %d m",
                     body->label.name, nav_error_text(fault), NAV_RANGE);
        }
    }
    ARRAY_FREE(&handles);
    return fault == NAV_OK;
}

static bool override_limits(AgentLimits *agent, AgentLimits given, const char *name, Error *error) {
    agent->height = isnan(given.height) ? agent->height : given.height;
    agent->climb = isnan(given.climb) ? agent->climb : given.climb;
    agent->slope = isnan(given.slope) ? agent->slope : given.slope;
    return agent->climb < agent->height ||
           error_at(error, name, 0, "the climb, %g m, must be less than the height, %g m",
                    (double)agent->climb, (double)agent->height);
}

// A scene may have any name, so only one that cannot be read is taken for another kind of file.
static void suggest_formats(const char *name, Error *error) {
    if (path_exists(name) && !path_has_extension(name, SCENE_FILES.extension)) {
        error_set(error,
                  "%s. A world is a .map, a .mesh, a scene (.ini), a baked level (%s), or a 3D "
                  "model such as .obj, .glb, .gltf, .fbx, .dae, .ply or .stl",
                  error->message, BAKED_LEVEL_EXTENSION);
    }
}

static NavMesh *load_scene(const char *name, AgentLimits agent, Error *error) {
    Scene scene;
    if (!scene_load(&scene, name, error)) {
        suggest_formats(name, error);
        return NULL;
    }
    bool is_valid = override_limits(&scene.floor.agent, agent, name, error);
    NavMesh *mesh = is_valid ? scene_floor_create(&scene, error) : NULL;
    is_valid = mesh != NULL && add_static_bodies(mesh, &scene, error);
    if (is_valid) {
        nav_mesh_update(mesh, NAV_NO_LIMIT);
        is_valid = nav_statistics(mesh).triangles > 0 ||
                   error_at(error, scene.file, 0,
                            "the scene has no walkable floor; check the [nav] bounds, and each "
                            "model's up axis (rotation) and scale");
    }
    scene_free(&scene);
    if (!is_valid) {
        nav_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

static void load_model(NavWorld *world, const char *path, BakeOptions options, Error *error) {
    AgentLimits agent = agent_limits_defaults();
    LevelModel level;
    if (!override_limits(&agent, options.agent, path, error) ||
        !level_model_load(&level, path, options.up, options.scale, error)) {
        return;
    }
    world->mesh = level_model_bake(&level, agent, options.radius, error);
    if (world->mesh == NULL) {
        error_at(error, path, 0, "%s", error->message);
    }
    triangle_list_free(&level.triangles);
}

static void load_map(NavWorld *world, const char *path, Error *error) {
    Text text;
    if (!text_load(&text, path, error)) {
        return;
    }
    if (!path_has_extension(path, ".map")) {
        world->mesh = polygon_map_read(&text, 0, error);
    } else if (grid_map_read(&world->grid, &text, error)) {
        world->mesh = grid_map_mesh(&world->grid, GRID_MAP_CHUNK);
    }
    text_free(&text);
}

NavWorldKind nav_world_kind(const char *name) {
    if (path_has_extension(name, ".map") || path_has_extension(name, ".mesh")) {
        return WORLD_MAP;
    }
    if (path_has_extension(name, BAKED_LEVEL_EXTENSION)) {
        return WORLD_BAKED;
    }
    return model_is_named(name) ? WORLD_MODEL : WORLD_SCENE;
}

bool nav_world_bake(NavWorld *world, const char *name, BakeOptions options, Error *error) {
    NavWorldKind kind = nav_world_kind(name);
    *world = (NavWorld){.kind = kind, .has_heights = kind == WORLD_MODEL || kind == WORLD_BAKED};
    if (kind == WORLD_MAP) {
        load_map(world, name, error);
    } else if (kind == WORLD_SCENE) {
        world->mesh = load_scene(name, options.agent, error);
    } else if (kind == WORLD_MODEL) {
        load_model(world, name, options, error);
    } else {
        world->mesh = baked_level_load(name, error);
    }
    for (int axis = 0; world->mesh != NULL && axis < 3; axis++) {
        world->origin[axis] = (double)vec3_component(nav_mesh_offset(world->mesh), axis);
    }
    return world->mesh != NULL;
}

bool nav_world_load(NavWorld *world, const char *name, Error *error) {
    return nav_world_bake(world, name, (BakeOptions){{NAN, NAN, NAN}, .scale = 1}, error);
}

void nav_world_free(NavWorld *world) {
    nav_mesh_destroy(world->mesh);
    free(world->grid.free);
    *world = (NavWorld){0};
}

NavPath nav_world_path(const NavWorld *world, NavQuery *query, PathQuery ends, NavRequest request) {
    if (grid_map_denies(&world->grid, ends.start) ||
        (!request.partial && grid_map_denies(&world->grid, ends.goal))) {
        return (NavPath){NAV_NO_PATH};
    }
    request.start = vec3_from_plan(ends.start, ends.start_height);
    request.goal = vec3_from_plan(ends.goal, ends.goal_height);
    return nav_find_path(query, &request);
}

// An end may be given at the eye, but a floor much further away than that is not the one meant.
static bool is_near_a_floor(const NavWorld *world, Vec3 end) {
    float height_reach =
        min_float(world->mesh->settings.height_reach, agent_limits_defaults().height);
    return location_find_within(world->mesh, end, 0, height_reach).triangle != NULL;
}

bool nav_world_holds_any(const NavWorld *world, const PathQueries *queries) {
    bool holds = false;
    for (int i = 0; i < queries->count && !holds; i++) {
        PathQuery ends = queries->items[i];
        holds = is_near_a_floor(world, vec3_from_plan(ends.start, ends.start_height)) ||
                is_near_a_floor(world, vec3_from_plan(ends.goal, ends.goal_height));
    }
    return holds;
}

// ---- Queries

// bucket, map, width, height, sx, sy, gx, gy, cost. The map's name may hold spaces, so the
// coordinates are counted from the end.
enum { SCENARIO_COLUMNS = 9, COLUMNS_FROM_START_X = 5, MAP_BEFORE_START_X = 3 };

#define COORDINATE(member) FIELD_FLOAT, MEMBER(PathQuery, member), -NAV_RANGE, NAV_RANGE

static const Field FIELDS[] = {
    {"sx", COORDINATE(start.x), .aliases = "start_x|from_x|x0|x1"},
    {"sy", COORDINATE(start.y), .aliases = "start_y|from_y|y0|y1|sz|start_z|from_z|z0"},
    {"gx", COORDINATE(goal.x), .aliases = "goal_x|to_x|end_x|target_x|x2"},
    {"gy", COORDINATE(goal.y), .aliases = "goal_y|to_y|end_y|target_y|y2|gz|goal_z|to_z|end_z"},
};

static bool read_scenario_row(PathQueries *queries, const Tokenizer *input, Error *error) {
    if (input->tokens.count < SCENARIO_COLUMNS) {
        return tokenizer_refuse(
            input, error,
            "the row has %d values, but needs bucket, map, width, height, sx, sy, "
            "gx, gy and cost",
            input->tokens.count);
    }
    if (queries->count == MAX_PATH_QUERIES) {
        return tokenizer_refuse(input, error, "more rows than the limit of %d", MAX_PATH_QUERIES);
    }
    PathQuery query = {0};
    int first = input->tokens.count - COLUMNS_FROM_START_X;
    const char *end_of_name = input->tokens.items[first - MAP_BEFORE_START_X];
    if (input->tokens.count > SCENARIO_COLUMNS && parse_is_number(end_of_name)) {
        return tokenizer_refuse(input, error,
                                "the row has %d values, but the cost must be the ninth and last",
                                input->tokens.count);
    }
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        if (!tokenizer_field(input, first + i, &FIELDS[i], &query, error)) {
            return false;
        }
    }
    ARRAY_PUSH(queries, query);
    return true;
}

static bool read_scenario(PathQueries *queries, Tokenizer *input, Error *error) {
    float version = 0;
    if (!tokenizer_field(input, 1, &(Field){"version", FIELD_FLOAT, 0, sizeof version}, &version,
                         error)) {
        return false;
    }
    if (version != 1) {
        return tokenizer_refuse(input, error, "version %g is not known; 1 is", (double)version);
    }
    while (tokenizer_next(input)) {
        if (!read_scenario_row(queries, input, error)) {
            return false;
        }
    }
    return true;
}

static bool read_table(PathQueries *queries, const Text *text, Error *error) {
    const TableFormat format = {FIELDS,
                                COUNT_OF(FIELDS),
                                sizeof(PathQuery),
                                .max_rows = MAX_PATH_QUERIES,
                                .ignore_other_columns = true,
                                .option = "radius"};
    Table table;
    if (!table_read(&table, text, &format, error)) {
        return false;
    }
    ARRAY_RESIZE(queries, table.count);
    COPY_ITEMS(queries->items, table.rows, table.count);
    table_free(&table);
    return true;
}

bool path_queries_read(PathQueries *queries, const Text *text, Error *error) {
    *queries = (PathQueries){0};
    Tokenizer input = {text};
    bool is_scenario = tokenizer_next(&input) && tokenizer_match(&input, 0, "version");
    bool is_read =
        is_scenario ? read_scenario(queries, &input, error) : read_table(queries, text, error);
    tokenizer_free(&input);
    is_read =
        is_read && (queries->count > 0 ||
                    error_at(error, text->name, 0, "it holds no query; a row is sx sy gx gy"));
    if (!is_read) {
        ARRAY_FREE(queries);
    }
    return is_read;
}

bool path_queries_load(PathQueries *queries, const char *path, Error *error) {
    Text text;
    bool is_read = text_load(&text, path, error) && path_queries_read(queries, &text, error);
    text_free(&text);
    return is_read;
}

// ---- Queries in three dimensions

#define MAX_FILE_COORDINATE 1e15 // m

// In doubles, since the level may be far from the origin.
typedef struct QueryRow {
    double start[3], goal[3]; // m
} QueryRow;

#define ROW_COORDINATE(member)                                                                     \
    FIELD_DOUBLE, MEMBER(QueryRow, member), -MAX_FILE_COORDINATE, MAX_FILE_COORDINATE

static const Field ROW_FIELDS[] = {
    {"sx", ROW_COORDINATE(start[0]), .aliases = "start_x|from_x|x0|x1"},
    {"sy", ROW_COORDINATE(start[1]), .aliases = "start_y|from_y|y0|y1"},
    {"sz", ROW_COORDINATE(start[2]), .aliases = "start_z|from_z|z0|z1"},
    {"gx", ROW_COORDINATE(goal[0]), .aliases = "goal_x|to_x|end_x|target_x|x2"},
    {"gy", ROW_COORDINATE(goal[1]), .aliases = "goal_y|to_y|end_y|target_y|y2"},
    {"gz", ROW_COORDINATE(goal[2]), .aliases = "goal_z|to_z|end_z|target_z|z2"},
};

static const TableFormat ROW_FORMAT = {ROW_FIELDS,
                                       COUNT_OF(ROW_FIELDS),
                                       sizeof(QueryRow),
                                       .max_rows = MAX_PATH_QUERIES,
                                       .ignore_other_columns = true,
                                       .option = "radius"};

static Vec3 from_origin(const double point[3], const double origin[3]) {
    return (Vec3){(float)(point[0] - origin[0]), (float)(point[1] - origin[1]),
                  (float)(point[2] - origin[2])};
}

static bool read_rows(PathQueries *queries, const Text *text, const double origin[3],
                      Error *error) {
    Table table;
    if (!table_read(&table, text, &ROW_FORMAT, error)) {
        return error_set(error, "%s; on a level, a row is sx sy sz gx gy gz", error->message);
    }
    const QueryRow *rows = table.rows;
    for (int i = 0; i < table.count; i++) {
        Vec3 start = from_origin(rows[i].start, origin);
        Vec3 goal = from_origin(rows[i].goal, origin);
        ARRAY_PUSH(queries, (PathQuery){vec3_to_plan(start), vec3_to_plan(goal), start.y, goal.y});
    }
    table_free(&table);
    return queries->count > 0 ||
           error_at(error, text->name, 0, "it holds no query; a row is sx sy sz gx gy gz");
}

bool nav_world_load_queries(NavWorld *world, PathQueries *queries, const char *path, Error *error) {
    *queries = (PathQueries){0};
    Text text;
    if (!text_load(&text, path, error)) {
        return false;
    }
    world->has_heights |= world->kind == WORLD_SCENE && table_has_headings(&text, &ROW_FORMAT);
    bool is_read = world->has_heights ? read_rows(queries, &text, world->origin, error)
                                      : path_queries_read(queries, &text, error);
    text_free(&text);
    return is_read;
}

// ---- Pictures

enum { NAV_PICTURE_VERSION = 1 };
enum { PAGE = 1200, MARGIN = 20, LEGEND_HEIGHT = 36 }; // px

// The mesh's extent, fitted to the page.
typedef struct Page {
    FILE *file;
    Vec2 origin; // m
    float scale; // px/m
} Page;

typedef struct Pen {
    const char *name, *colour;
    double width; // px
} Pen;

static const Pen FLOOR_PEN = {"mesh", "#c3ced8", 0.5};
static const Pen PATH_PEN = {"path", "#00884a", 3};
static const Pen SEARCH_PENS[NAV_TRACE_KIND_COUNT] = {
    [NAV_TRACE_OPEN] = {"opened", "#7fa6ee", 0.7},
    [NAV_TRACE_CLOSE] = {"taken", "#f09000", 1.5},
    [NAV_TRACE_REFUSE] = {"blocked", "#ec9c9c", 0.7},
    [NAV_TRACE_PORTAL] = {"portals", "#a060e0", 1},
};

static Vec2 on_page(const Page *page, Vec3 point) {
    Vec2 offset = vec2_sub(vec3_to_plan(point), page->origin);
    return vec2_add_scaled((Vec2){MARGIN, MARGIN + LEGEND_HEIGHT}, offset, page->scale);
}

static void write_point(const Page *page, char command, Vec3 point) {
    Vec2 at = on_page(page, point);
    fprintf(page->file, "%c%.2f %.2f", command, (double)at.x, (double)at.y);
}

static void write_line(const Page *page, Vec3 from, Vec3 to) {
    write_point(page, 'M', from);
    write_point(page, 'L', to);
    fputc('\n', page->file);
}

// Starts a layer of lines, under its entry in the legend.
static void begin_layer(const Page *page, Pen pen, int legend_index, const char *fill) {
    const int legend_spacing = 130;
    int x = MARGIN + legend_spacing * legend_index;
    fprintf(page->file, "<path d=\"M%d 24h24\" stroke=\"%s\" stroke-width=\"4\"/>\n", x,
            pen.colour);
    fprintf(page->file, "<text x=\"%d\" y=\"29\" fill=\"white\">%s</text>\n", x + 32, pen.name);
    fprintf(page->file, "<path id=\"%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%g\" d=\"\n",
            pen.name, fill, pen.colour, pen.width);
}

static void end_layer(const Page *page) {
    fputs("\"/>\n", page->file);
}

static void write_floor(const Page *page, const NavMesh *mesh) {
    begin_layer(page, FLOOR_PEN, 0, "#f8fafc");
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        const Chunk *chunk = mesh->cells[cell].chunk;
        for (int i = 0; chunk != NULL && i < chunk->triangles.count; i++) {
            for (TriangleSide side = {&chunk->triangles.items[i], 0}; side.index < 3;
                 side.index++) {
                write_point(page, side.index == 0 ? 'M' : 'L', side_position(side));
            }
            fputs("z\n", page->file);
        }
    }
    end_layer(page);
}

// Returns the next place in the legend.
static int write_search(const Page *page, const NavTrace *search, int legend_index) {
    const NavTraceKind order[] = {NAV_TRACE_OPEN, NAV_TRACE_REFUSE, NAV_TRACE_PORTAL,
                                  NAV_TRACE_CLOSE};
    for (int k = 0; k < COUNT_OF(order); k++) {
        int written = 0;
        for (int i = 0; i < search->count; i++) {
            if (search->items[i].kind != order[k]) {
                continue;
            }
            if (written++ == 0) {
                begin_layer(page, SEARCH_PENS[order[k]], legend_index++, "none");
            }
            write_line(page, search->items[i].from, search->items[i].to);
        }
        if (written > 0) {
            end_layer(page);
        }
    }
    return legend_index;
}

static void write_dots(const Page *page, const Vec3Array *points, const char *fill) {
    for (int i = 0; i < points->count; i++) {
        Vec2 at = on_page(page, points->items[i]);
        fprintf(page->file,
                "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"5\" fill=\"%s\" stroke=\"%s\" "
                "stroke-width=\"2\"/>\n",
                (double)at.x, (double)at.y, fill, PATH_PEN.colour);
    }
}

static Page begin_page(FILE *file, const NavMesh *mesh) {
    Vec2 size = vec2_sub(mesh->settings.max, mesh->settings.min);
    Page page = {file, mesh->settings.min, PAGE / max_float(size.x, size.y)};
    int width = PAGE + 2 * MARGIN;
    int height = (int)ceilf(size.y * page.scale) + 2 * MARGIN + LEGEND_HEIGHT;
    fprintf(
        file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" data-hover-format=\"%d\"\n"
        "     font-family=\"sans-serif\" font-size=\"16\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\">\n"
        "<rect width=\"%d\" height=\"%d\" fill=\"#27313b\"/>\n",
        width, height, NAV_PICTURE_VERSION, width, height);
    return page;
}

bool nav_picture_save(const NavPicture *picture, const NavMesh *mesh, const char *path,
                      Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    Page page = begin_page(saving.file, mesh);
    write_floor(&page, mesh);
    begin_layer(&page, PATH_PEN, write_search(&page, &picture->search, 1), "none");
    for (int i = 0; i < picture->paths.count; i++) {
        write_line(&page, picture->paths.items[i].from, picture->paths.items[i].to);
    }
    end_layer(&page);
    write_dots(&page, &picture->starts, "white");
    write_dots(&page, &picture->goals, PATH_PEN.colour);
    fputs("</svg>\n", saving.file);
    return save_finish(&saving, error);
}

void nav_picture_add_path(NavPicture *picture, const NavPath *path) {
    if (path->count > 0) {
        nav_draw_path(path, (Colour){0}, &picture->paths);
        ARRAY_PUSH(&picture->starts, path->points[0]);
        ARRAY_PUSH(&picture->goals, path->points[path->count - 1]);
    }
}

void nav_picture_free(NavPicture *picture) {
    ARRAY_FREE(&picture->search);
    ARRAY_FREE(&picture->paths);
    ARRAY_FREE(&picture->starts);
    ARRAY_FREE(&picture->goals);
}

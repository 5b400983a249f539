// Loads and bakes a level's model, saves the result, and makes a scene to show it.
#include "io/nav_level.h"

#include "io/scene_file.h"
#include "nav/navmesh.h"

// ---- Loading

#define MAX_EXACT_COORDINATE 131072.0F // m; beyond it, floats are more than a centimetre apart

// Exactly, which a quaternion is not; each turn is that of rotation_to_y_up.
static Vec3 stand_up(Vec3 point, UpAxis up) {
    if (up == UP_AXIS_Y) {
        return point;
    }
    return up == UP_AXIS_Z ? (Vec3){point.x, point.z, -point.y}
                           : (Vec3){-point.y, point.x, point.z};
}

static void place_points(LevelModel *level, UpAxis up, float scale, Vec3 origin) {
    Vec3Array *points = &level->triangles.points;
    level->bounds = AABB_EMPTY;
    for (int i = 0; i < points->count; i++) {
        points->items[i] = vec3_sub(vec3_scale(stand_up(points->items[i], up), scale), origin);
        level->bounds = aabb_include(level->bounds, points->items[i]);
    }
}

static float farthest_coordinate(Aabb bounds) {
    Vec3 far = vec3_max(vec3_abs(bounds.min), vec3_abs(bounds.max));
    return max_float(far.x, max_float(far.y, far.z));
}

static bool is_within_range(Aabb bounds) {
    return farthest_coordinate(bounds) < NAV_RANGE - 1;
}

static void move_to_origin(LevelModel *level) {
    Vec3 centre = aabb_centre(level->bounds);
    level->origin = (Vec3){roundf(centre.x), roundf(centre.y), roundf(centre.z)};
    place_points(level, UP_AXIS_Y, 1, level->origin);
}

bool level_model_load(LevelModel *level, const char *path, UpAxis up, float scale, Error *error) {
    *level = (LevelModel){0};
    if (!model_load_triangles(&level->triangles, path, error)) {
        return false;
    }
    place_points(level, up, scale, VEC3_ZERO);
    float farthest = farthest_coordinate(level->bounds);
    if (!is_within_range(level->bounds)) {
        move_to_origin(level);
    }
    if (!is_within_range(level->bounds)) {
        triangle_list_free(&level->triangles);
        return error_at(error, path, 0,
                        "the level is more than the limit of %d m across; if it is not in metres, "
                        "give its scale, such as --scale 0.001",
                        2 * NAV_RANGE);
    }
    if (farthest > MAX_EXACT_COORDINATE) {
        fprintf(stderr, "%s: so far from the origin, its points are read only to %.2g m\n", path,
                (double)(nextafterf(farthest, INFINITY) - farthest));
    }
    return true;
}

// ---- Baking

#define BOUNDS_MARGIN 1.0F   // m round the model, which gives even an upright plane some bounds
#define MIN_LEVEL_CHUNK 2.0F // m
#define MIN_FLOOR_AREA 0.25  // m^2

enum { TRIANGLES_PER_CHUNK = 40, MAX_LEVEL_CHUNKS_ACROSS = 512 };

// Baking a chunk costs more than in proportion to its triangles, and each border costs the search
// a little, so a denser model gets smaller chunks.
static float chunk_size_for(const LevelModel *level) {
    Vec3 size = aabb_size(level->bounds);
    int count = level->triangles.corners.count / 3;
    float side = sqrtf(size.x * size.z * TRIANGLES_PER_CHUNK / (float)count);
    float smallest = max_float(size.x, size.z) / MAX_LEVEL_CHUNKS_ACROSS;
    return ceilf(clamp_float(side, max_float(smallest, MIN_LEVEL_CHUNK), MAX_CHUNK_SIZE));
}

static double triangle_area(const NavTriangle *triangle) {
    const Point *corner = triangle->corner;
    return (double)orientation(corner[0], corner[1], corner[2]) / 2 / UNITS_PER_METRE /
           UNITS_PER_METRE;
}

static TriangleRefs list_triangles(const NavMesh *mesh, double *area) {
    TriangleRefs triangles = {0};
    *area = 0;
    for (int i = 0; i < mesh->built.count; i++) {
        const Chunk *chunk = mesh->cells[mesh->built.items[i]].chunk;
        for (int k = 0; k < chunk->triangles.count; k++) {
            ARRAY_PUSH(&triangles, &chunk->triangles.items[k]);
            *area += triangle_area(&chunk->triangles.items[k]);
        }
    }
    return triangles;
}

static Vec3 triangle_middle(const NavTriangle *triangle) {
    Point middle = triangle_centroid(triangle->corner);
    return point_to_world(middle, triangle_height(triangle, middle));
}

static bool has_room_for(const NavMesh *mesh, float radius) {
    double area = 0;
    TriangleRefs triangles = list_triangles(mesh, &area);
    NavQuery *query = nav_query_create(mesh);
    bool has_room = false;
    for (int i = 0; i < triangles.count && area >= MIN_FLOOR_AREA && !has_room; i++) {
        NavPlace place;
        has_room =
            nav_nearest(query, triangle_middle(triangles.items[i]), radius, 2 * radius, &place);
    }
    nav_query_destroy(query);
    ARRAY_FREE(&triangles);
    return has_room;
}

NavMesh *level_model_bake(const LevelModel *level, AgentLimits agent, float radius, Error *error) {
    const Vec2 margin = {BOUNDS_MARGIN, BOUNDS_MARGIN};
    NavSettings settings = nav_default_settings();
    settings.min = vec2_sub(vec3_to_plan(level->bounds.min), margin);
    settings.max = vec2_add(vec3_to_plan(level->bounds.max), margin);
    settings.chunk_size = chunk_size_for(level);
    settings.step_height = agent.climb;
    settings.height_reach = 2 * NAV_RANGE; // An end stands on the nearest floor, however far.
    NavMesh *mesh = nav_mesh_create(&settings);
    mesh->world_offset = level->origin;

    const TriangleList *list = &level->triangles;
    NavTriangles triangles = nav_triangles(list->points.items, list->points.count,
                                           list->corners.items, list->corners.count / 3);
    triangles.headroom = agent.height;
    triangles.max_slope = agent.slope;
    if (nav_mesh_add_triangles(mesh, &triangles, NULL) == NAV_OK) {
        nav_mesh_update(mesh, NAV_NO_LIMIT);
    }
    if (has_room_for(mesh, radius)) {
        return mesh;
    }
    nav_mesh_destroy(mesh);
    Vec3 size = aabb_size(level->bounds);
    error_set(error,
              "the level has no walkable floor for this agent. It is %.3g by %.3g m, and %.3g m "
              "high: check its up axis (--up z) and its scale (--scale 100)",
              (double)size.x, (double)size.z, (double)size.y);
    return NULL;
}

// ---- A scene that shows it

#define CROWD_RADIUS 0.3F  // m
#define CROWD_SPACING 0.8F // m
#define TRIP_RADIUS 0.4F   // m
#define END_CLEARANCE 1.0F // m

enum { CROWD_COUNT = 16, CANDIDATE_ENDS = 32, CANDIDATE_STARTS = 8 };

// Evenly by area, by systematic sampling; but never on top of a ceiling.
static Vec3Array scatter_places(const NavMesh *mesh, NavQuery *query) {
    double area = 0;
    TriangleRefs triangles = list_triangles(mesh, &area);
    Vec3Array places = {0};
    double passed = 0;
    for (int i = 0; i < triangles.count; i++) {
        passed += triangle_area(triangles.items[i]);
        Vec3 middle = triangle_middle(triangles.items[i]);
        NavPlace place;
        if (passed > area * places.count / CANDIDATE_ENDS && !triangles.items[i]->faces_down &&
            (nav_nearest(query, middle, END_CLEARANCE, END_CLEARANCE, &place) ||
             nav_nearest(query, middle, TRIP_RADIUS, 2 * TRIP_RADIUS, &place))) {
            ARRAY_PUSH(&places, place.position);
        }
    }
    ARRAY_FREE(&triangles);
    return places;
}

static Vec3 in_centimetres(Vec3 point) {
    return (Vec3){roundf(100 * point.x) / 100, roundf(100 * point.y) / 100,
                  roundf(100 * point.z) / 100};
}

// The longest of some trips.
static SceneRoute choose_route(const NavMesh *mesh) {
    NavQuery *query = nav_query_create(mesh);
    Vec3Array places = scatter_places(mesh, query);
    SceneRoute route = {.radius = TRIP_RADIUS};
    float longest = 0;
    for (int from = 0; from < places.count; from += max_int(places.count / CANDIDATE_STARTS, 1)) {
        for (int to = 0; to < places.count; to++) {
            NavRequest request = {places.items[from], places.items[to], TRIP_RADIUS, TRIP_RADIUS};
            NavPath path = nav_find_path(query, &request);
            if (path.status == NAV_FOUND && path.length > longest) {
                longest = path.length;
                route = (SceneRoute){true, in_centimetres(request.start),
                                     in_centimetres(request.goal), TRIP_RADIUS};
            }
        }
    }
    ARRAY_FREE(&places);
    nav_query_destroy(query);
    return route;
}

static void add_model(Scene *scene, const LevelModel *level) {
    SceneGeometry geometry = {.scale = 1};
    text_copy(geometry.file, sizeof geometry.file, scene->file);
    SceneBody body = scene_body_defaults(SCENE_SOLID);
    body.label = (SceneLabel){"level"};
    body.shape.kind = SCENE_MESH;
    body.shape.geometry = ARRAY_PUSH(&scene->geometries, geometry);
    body.place.position = vec3_sub(VEC3_ZERO, level->origin);
    body.properties.is_static = true;
    ARRAY_PUSH(&scene->bodies, body);
}

static void add_crowd(Scene *scene) {
    SceneCrowd crowd = scene_crowd_defaults();
    crowd.count = CROWD_COUNT;
    crowd.start = scene->route.start;
    crowd.goal = scene->route.goal;
    crowd.spacing = CROWD_SPACING;
    crowd.radius = CROWD_RADIUS;
    crowd.patrols = true;
    ARRAY_PUSH(&scene->crowds, crowd);
}

static void add_lesson(Scene *scene, Aabb bounds) {
    const Vec3 from_above = {0, 1, 0.65F}; // Of the level's diagonal.
    SceneLesson *lesson = &scene->lesson;
    text_copy(lesson->title, sizeof lesson->title, path_base_name(scene->file));
    text_copy(lesson->caption, sizeof lesson->caption,
              "U and I move the path's ends, and M sends a crowd along it. Saving writes a scene "
              "that names this model; its [nav] section sets the agent's height, climb and slope.");
    lesson->target = in_centimetres(aabb_centre(bounds));
    lesson->eye =
        in_centimetres(vec3_add_scaled(lesson->target, from_above, vec3_length(aabb_size(bounds))));
    lesson->overlays = 1U << SHOW_NAVMESH;
}

static void write_scene(ByteArray *text, const char *path, const LevelModel *level,
                        const NavMesh *mesh) {
    Scene scene = scene_empty(path);
    scene.floor.exists = true;
    scene.floor.has_ground = false;
    scene.floor.min = (Vec2){floorf(mesh->settings.min.x), floorf(mesh->settings.min.y)};
    scene.floor.max = (Vec2){ceilf(mesh->settings.max.x), ceilf(mesh->settings.max.y)};
    scene.route = choose_route(mesh);
    add_lesson(&scene, level->bounds);
    add_model(&scene, level);
    if (scene.route.exists) {
        add_crowd(&scene);
    }
    char *written = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&written, &length);
    scene_write(file, &scene, path);
    fclose(file);
    ARRAY_RESIZE(text, (int)length);
    memory_copy(text->items, written, length);
    free(written);
    scene_free(&scene);
}

bool level_scene_compose(ByteArray *text, const char *path, Error *error) {
    *text = (ByteArray){0};
    LevelModel level;
    if (!level_model_load(&level, path, UP_AXIS_Y, 1, error)) {
        return false;
    }
    NavMesh *mesh = level_model_bake(&level, agent_limits_defaults(), TRIP_RADIUS, error);
    if (mesh != NULL) {
        write_scene(text, path, &level, mesh);
    } else {
        error_at(error, path, 0,
                 "the level has no walkable floor; if its up axis is not y, or its scale not "
                 "metres, name it in a scene as a mesh with a rotation or a scale");
    }
    nav_mesh_destroy(mesh);
    triangle_list_free(&level.triangles);
    return text->count > 0;
}

// ---- Baked levels

enum { MAX_BAKED_LEVEL_SIZE = 1 << 30 }; // bytes

NavMesh *baked_level_load(const char *path, Error *error) {
    ByteArray bytes;
    if (!file_read(&bytes, path, MAX_BAKED_LEVEL_SIZE, error)) {
        return NULL;
    }
    NavMesh *mesh = NULL;
    NavError fault = nav_mesh_load(bytes.items, (size_t)bytes.count, &mesh);
    if (fault != NAV_OK) {
        error_at(error, path, 0, "%s", nav_error_text(fault));
    }
    ARRAY_FREE(&bytes);
    return mesh;
}

bool baked_level_save(const NavMesh *mesh, const char *path, Error *error) {
    size_t size = nav_mesh_save(mesh, NULL, 0);
    if (size > MAX_BAKED_LEVEL_SIZE) {
        return error_at(error, path, 0, "the mesh is larger than the limit of %d bytes",
                        MAX_BAKED_LEVEL_SIZE);
    }
    unsigned char *bytes = NEW(unsigned char, (int)size);
    nav_mesh_save(mesh, bytes, size);
    bool is_saved = save_bytes(path, bytes, size, error);
    free(bytes);
    return is_saved;
}

#include "game/scene/scene_navmesh.h"

#include "nav/nav_debug.h"

// ---- Footprints

#define MIN_RISE 1e-4F     // m above the floor; less is rounding, as in a ground that was turned
#define SMALL_FLOOR 100.0F // m across
#define SMALL_CHUNK 8.0F   // m

#define SEALING_MARGIN 0.00013F // m, just over the step to which the mesh rounds its points
#define ROUND_BULGE 0.002F      // m by which a ball's polygon may stand out from it

enum { MIN_ROUND_SIDES = 32, MAX_ROUND_SIDES = 512, MAX_CHUNKS_ACROSS = 64 };

// A convex thing's outermost points, and the shadow that they cast straight down.
typedef struct Shadow {
    Vec3Array points; // At y = 0.
    float top;        // m
} Shadow;

typedef struct FootprintBuilder {
    NavMesh *mesh;
    const Scene *scene;
    NavHandles *added;
    NavError error;
} FootprintBuilder;

NavMesh *scene_floor_create(const Scene *scene, Error *error) {
    if (!scene->floor.exists) {
        error_at(error, scene->file, 0, "the scene has no floor; give it [nav] with bounds");
        return NULL;
    }
    Vec2 min = scene->floor.min;
    Vec2 max = scene->floor.max;
    float across = max_float(max.x - min.x, max.y - min.y);
    NavSettings settings = nav_default_settings();
    settings.min = min;
    settings.max = max;
    settings.chunk_size = across < SMALL_FLOOR
                              ? SMALL_CHUNK
                              : max_float(settings.chunk_size, ceilf(across / MAX_CHUNKS_ACROSS));
    NavMesh *mesh = nav_mesh_create(&settings);
    const Vec3 corners[] = {
        {min.x, 0, min.y}, {max.x, 0, min.y}, {max.x, 0, max.y}, {min.x, 0, max.y}};
    NavShape floor = nav_outline(corners, COUNT_OF(corners));
    floor.role = NAV_SHEET;
    if (mesh == NULL || nav_mesh_add(mesh, &floor, NULL) != NAV_OK) {
        error_at(error, scene->file, 0,
                 "the [nav] bounds must enclose some floor, within %d m of the origin", NAV_RANGE);
        nav_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

static void shade_point(Shadow *shadow, Vec3 point) {
    shadow->top = max_float(shadow->top, point.y);
    ARRAY_PUSH(&shadow->points, (Vec3){point.x, 0, point.z});
}

// The polygon's sides touch the ball, so that no path cuts into it. With n of them, its corners
// stand out by r / cos(pi / n) - r, or about r pi^2 / 2 n^2.
static void shade_ball(Shadow *shadow, Vec3 centre, float radius) {
    float quarter = ceilf(PI / 4 * sqrtf(radius / (2 * ROUND_BULGE)));
    int sides = (int)clamp_float(4 * quarter, MIN_ROUND_SIDES, MAX_ROUND_SIDES);
    float corner_radius = radius / trig_cos(PI / (float)sides);
    for (int i = 0; i < sides; i++) {
        float angle = (float)(2 * i + 1) * PI / (float)sides;
        shade_point(shadow, vec3_add(centre, (Vec3){corner_radius * trig_cos(angle), radius,
                                                    corner_radius * trig_sin(angle)}));
    }
}

static void shade_box(Shadow *shadow, Transform pose, Vec3 size) {
    for (int corner = 0; corner < 8; corner++) {
        Vec3 side = {corner & 1 ? 0.5F : -0.5F, corner & 2 ? 0.5F : -0.5F,
                     corner & 4 ? 0.5F : -0.5F};
        shade_point(shadow, transform_to_world(pose, vec3_mul(size, side)));
    }
}

static bool comes_before(Vec3 a, Vec3 b) {
    return a.x < b.x || (a.x == b.x && a.z < b.z);
}

// Whether the hull, standing at `from`, should go to `other` rather than to `best`: it lies to the
// right of that line, or further along it.
static bool wraps_wider(Vec3 from, Vec3 best, Vec3 other) {
    double best_x = (double)best.x - (double)from.x;
    double best_z = (double)best.z - (double)from.z;
    double other_x = (double)other.x - (double)from.x;
    double other_z = (double)other.z - (double)from.z;
    double side = best_x * other_z - best_z * other_x;
    return side < 0 || (side == 0 && vec3_distance(from, other) > vec3_distance(from, best));
}

// Gift wrapping (Jarvis, "On the identification of the convex hull of a finite set of points in the
// plane", 1973): leaves only the corners of the points' convex hull, in order.
static void convex_hull(Vec3Array *points) {
    Vec3 *items = points->items;
    int next = 0;
    for (int i = 1; i < points->count; i++) {
        next = comes_before(items[i], items[next]) ? i : next;
    }
    int count = 0;
    do {
        Vec3 corner = items[next];
        items[next] = items[count];
        items[count++] = corner;
        next = 0;
        for (int i = count; i < points->count; i++) {
            next = wraps_wider(corner, items[next], items[i]) ? i : next;
        }
    } while (next != 0);
    points->count = count;
}

// A shape with no area, as of an upright triangle, is a fence; one with no length is nothing.
static void add_obstacle(FootprintBuilder *builder, NavShape shape) {
    HoverHandle handle;
    NavError error = nav_mesh_add(builder->mesh, &shape, &handle);
    if (error == NAV_ERROR_NO_AREA) {
        shape.role = NAV_FENCE;
        error = nav_mesh_add(builder->mesh, &shape, &handle);
    }
    if (error == NAV_OK) {
        ARRAY_PUSH(builder->added, handle);
    } else if (error != NAV_ERROR_NO_AREA) {
        builder->error = error;
    }
}

// As a rectangle, an upright box leaves no crack between itself and one that it touches.
static void add_upright_box(FootprintBuilder *builder, Transform pose, Vec3 size) {
    if (pose.position.y + size.y / 2 > MIN_RISE) {
        float angle = 2 * trig_atan2(pose.rotation.y, pose.rotation.w);
        Vec3 centre = {pose.position.x, 0, pose.position.z};
        add_obstacle(builder, nav_rectangle(centre, vec3_to_plan(size), angle));
    }
}

// Rounding could open a crack between two shadows that touch, so each is spread by a hair.
static void seal(Vec3Array *points) {
    if (points->count == 0) {
        return;
    }
    convex_hull(points);
    int count = points->count;
    ARRAY_RESIZE(points, 4 * count);
    for (int i = points->count - 1; i >= 0; i--) {
        Vec3 diagonal = {i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1};
        points->items[i] = vec3_add_scaled(points->items[i / 4], diagonal, SEALING_MARGIN);
    }
}

static void cast(FootprintBuilder *builder, Shadow *shadow) {
    if (shadow->points.count > 0 && shadow->top > MIN_RISE) {
        convex_hull(&shadow->points);
        add_obstacle(builder, nav_outline(shadow->points.items, shadow->points.count));
    }
    shadow->points.count = 0;
    shadow->top = 0;
}

// A hull casts one shadow, and a mesh one for each triangle.
static void shade_geometry(FootprintBuilder *builder, Shadow *shadow, const SceneShape *shape,
                           Transform pose) {
    const TriangleList *list = &builder->scene->geometries.items[shape->geometry].triangles;
    for (int i = 0; shape->kind == SCENE_HULL && i < list->points.count; i++) {
        shade_point(shadow, transform_to_world(pose, list->points.items[i]));
    }
    for (int i = 0; shape->kind == SCENE_MESH && i < list->corners.count; i++) {
        shade_point(shadow, transform_to_world(pose, list->points.items[list->corners.items[i]]));
        if (i % 3 == 2) {
            cast(builder, shadow);
        }
    }
}

static void add_shape(FootprintBuilder *builder, Shadow *shadow, const SceneShape *shape,
                      Transform pose) {
    if (shape->kind == SCENE_COMPOUND) {
        for (int i = 0; i < shape->part_count; i++) {
            const ScenePart *part = &builder->scene->parts.items[shape->first_part + i];
            add_shape(builder, shadow, &part->shape,
                      transform_compose(pose, scene_place_pose(part->place)));
        }
    } else if (shape->kind == SCENE_BOX && pose.rotation.x == 0 && pose.rotation.z == 0) {
        add_upright_box(builder, pose, shape->size);
    } else if (shape->kind == SCENE_BOX) {
        shade_box(shadow, pose, shape->size);
    } else if (shape->kind == SCENE_SPHERE) {
        shade_ball(shadow, pose.position, shape->radius);
    } else if (shape->kind == SCENE_CAPSULE) {
        shade_ball(shadow, transform_to_world(pose, (Vec3){0, shape->length / 2, 0}),
                   shape->radius);
        shade_ball(shadow, transform_to_world(pose, (Vec3){0, -shape->length / 2, 0}),
                   shape->radius);
    } else {
        shade_geometry(builder, shadow, shape, pose);
    }
    seal(&shadow->points);
    cast(builder, shadow);
}

NavError scene_footprint_add(NavMesh *mesh, const Scene *scene, const SceneShape *shape,
                             Transform pose, NavHandles *added) {
    FootprintBuilder builder = {mesh, scene, added, NAV_OK};
    Shadow shadow = {0};
    add_shape(&builder, &shadow, shape, pose);
    ARRAY_FREE(&shadow.points);
    return builder.error;
}

// ---- Following the static bodies

static bool poses_equal(Transform a, Transform b) {
    return vec3_distance(a.position, b.position) == 0 && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z;
}

// Returns whether anything changed.
static bool follow_body(const SceneWorld *world, int body) {
    Navigation *navigation = world->navigation;
    Obstacle *obstacle = &navigation->obstacles.items[body];
    bool stands = scene_world_has(world, body) && !scene_world_moves(world, body);
    Transform pose = stands
                         ? physics_body_pose(world->engine->world, scene_world_handle(world, body))
                         : obstacle->pose;
    if (stands == obstacle->stands && poses_equal(pose, obstacle->pose)) {
        return false;
    }
    for (int i = 0; i < obstacle->shapes.count; i++) {
        nav_mesh_remove(navigation->mesh, obstacle->shapes.items[i]);
    }
    obstacle->shapes.count = 0;
    obstacle->stands = stands;
    obstacle->pose = pose;
    if (stands) {
        scene_footprint_add(navigation->mesh, &world->scene, &world->scene.bodies.items[body].shape,
                            pose, &obstacle->shapes);
    }
    return true;
}

NavRequest navigation_request(SceneRoute route) {
    const float reach = 2; // m that an end may be moved, out of an obstacle
    return (NavRequest){.start = vec3_from_plan(route.start, 0),
                        .goal = vec3_from_plan(route.goal, 0),
                        .radius = route.radius,
                        .reach = reach + route.radius};
}

static void find_route(Navigation *navigation, SceneRoute route) {
    NavRequest request = navigation_request(route);
    NavPath path = route.exists ? nav_find_path(navigation->query, &request) : (NavPath){0};
    navigation->route = route;
    navigation->route_length = path.status == NAV_FOUND ? path.length : NAN;
    ARRAY_RESIZE(&navigation->route_points, path.count);
    COPY_ITEMS(navigation->route_points.items, path.points, path.count);
}

void navigation_refresh(SceneWorld *world) {
    Navigation *navigation = world->navigation;
    while (navigation->obstacles.count < world->scene.bodies.count) {
        ARRAY_PUSH(&navigation->obstacles, (Obstacle){0});
    }
    bool has_changed = false;
    for (int i = 0; i < world->scene.bodies.count; i++) {
        has_changed |= follow_body(world, i);
    }
    if (has_changed) {
        navigation->old_revision = nav_statistics(navigation->mesh).revision;
        nav_mesh_update(navigation->mesh, NAV_NO_LIMIT);
    }
    if (has_changed || !scene_routes_equal(navigation->route, world->state.route)) {
        find_route(navigation, world->state.route);
    }
}

Navigation *navigation_create(SceneWorld *world, Error *error) {
    NavMesh *mesh = scene_floor_create(&world->scene, error);
    if (mesh == NULL) {
        return NULL;
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    Navigation *navigation = NEW(Navigation, 1);
    *navigation = (Navigation){.mesh = mesh, .query = nav_query_create(mesh), .route_length = NAN};
    world->navigation = navigation;
    navigation_refresh(world);
    navigation->old_revision = nav_statistics(mesh).revision;
    return navigation;
}

void navigation_destroy(Navigation *navigation) {
    if (navigation == NULL) {
        return;
    }
    for (int i = 0; i < navigation->obstacles.count; i++) {
        ARRAY_FREE(&navigation->obstacles.items[i].shapes);
    }
    ARRAY_FREE(&navigation->obstacles);
    ARRAY_FREE(&navigation->route_points);
    nav_query_destroy(navigation->query);
    nav_mesh_destroy(navigation->mesh);
    free(navigation);
}

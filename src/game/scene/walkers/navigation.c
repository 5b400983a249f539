#include "game/scene/walkers/navigation.h"

#include "nav/debug.h"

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
    while (navigation->obstacles.count < world->bodies.count) {
        ARRAY_PUSH(&navigation->obstacles, (Obstacle){0});
    }
    bool has_changed = false;
    for (int i = 0; i < world->bodies.count; i++) {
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

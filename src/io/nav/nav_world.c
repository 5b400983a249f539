#include "io/nav/nav_world.h"

#include "game/scene/footprint.h"
#include "io/nav/polygon_map.h"
#include "io/scene/scene_file.h"

static bool add_static_bodies(NavMesh *mesh, const Scene *scene, Error *error) {
    NavHandles handles = {0};
    NavError fault = NAV_OK;
    for (int i = 0; i < scene->bodies.count && fault == NAV_OK; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        if (body->role == SCENE_SOLID && body->properties.is_static) {
            fault = scene_footprint_add(mesh, scene, &body->shape, scene_place_pose(body->place),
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

static NavMesh *load_scene(const char *name, Error *error) {
    Scene scene;
    if (!scene_load(&scene, name, error)) {
        return NULL;
    }
    NavMesh *mesh = scene_floor_create(&scene, error);
    if (mesh != NULL && add_static_bodies(mesh, &scene, error)) {
        nav_mesh_update(mesh, NAV_NO_LIMIT);
    } else {
        nav_mesh_destroy(mesh);
        mesh = NULL;
    }
    scene_free(&scene);
    return mesh;
}

bool nav_world_load(NavWorld *world, const char *name, Error *error) {
    *world = (NavWorld){0};
    bool is_grid = path_has_extension(name, ".map");
    Text text;
    if (!is_grid && !path_has_extension(name, ".mesh")) {
        world->mesh = load_scene(name, error);
    } else if (text_load(&text, name, error)) {
        if (!is_grid) {
            world->mesh = polygon_map_read(&text, 0, error);
        } else if (grid_map_read(&world->grid, &text, error)) {
            world->mesh = grid_map_mesh(&world->grid, GRID_MAP_CHUNK);
        }
        text_free(&text);
    }
    return world->mesh != NULL;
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
    request.start = vec3_from_plan(ends.start, 0);
    request.goal = vec3_from_plan(ends.goal, 0);
    return nav_find_path(query, &request);
}

#include "game/arena/world/terrain.h"

#include "game/objects/objects.h"

enum { WALLS_HEEDED = 6 };

static const float FLOOR_THICKNESS = 4; // m
static const float NAV_CHUNK = 44;      // m

static void add_solid(Terrain *terrain, GameEngine *engine, Collider *collider, Vec3 centre,
                      uint32_t layer) {
    ARRAY_PUSH(&terrain->colliders, collider);
    scenery_add(engine, collider, (Transform){centre, QUAT_IDENTITY}, layer);
}

static void add_quad(TriangleList *triangles, WallFace face, float low, float high) {
    const Vec3 corners[] = {vec3_from_plan(face.from, low), vec3_from_plan(face.from, high),
                            vec3_from_plan(face.to, high), vec3_from_plan(face.to, low)};
    const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(order); i++) {
        ARRAY_PUSH(&triangles->corners, triangles->points.count + order[i]);
    }
    for (int i = 0; i < COUNT_OF(corners); i++) {
        ARRAY_PUSH(&triangles->points, corners[i]);
    }
}

// One mesh for the whole wall, so that a craft that scrapes along it meets no seam.
static Collider *wall_collider(const WallOutline *wall) {
    TriangleList triangles = {0};
    for (int i = 0; i < wall->points.count; i++) {
        add_quad(&triangles, outline_face(wall, i), -1, ARENA_WALL_HEIGHT);
    }
    Collider *collider =
        collider_create_mesh(triangles.points.items, triangles.points.count,
                             triangles.corners.items, triangles.corners.count / 3, NULL);
    triangle_list_free(&triangles);
    return collider;
}

static void add_solids(Terrain *terrain, GameEngine *engine, const Arena *arena) {
    float span = 2 * arena->half_span + ARENA_CELL_SIZE;
    add_solid(terrain, engine, collider_create_box((Vec3){span, FLOOR_THICKNESS, span}, NULL),
              (Vec3){0, -FLOOR_THICKNESS / 2, 0}, LAYER_GROUND);
    for (int i = 0; i < arena->walls.count; i++) {
        add_solid(terrain, engine, wall_collider(&arena->walls.items[i]), VEC3_ZERO, LAYER_WALL);
    }
    for (int i = 0; i < arena->spots[SPOT_SHELTER].count; i++) {
        Aabb roof = arena_roof(&arena->spots[SPOT_SHELTER].items[i]);
        add_solid(terrain, engine, collider_create_box(aabb_size(roof), NULL), aabb_centre(roof),
                  LAYER_WALL);
    }
    for (int i = 0; i < arena->spots[SPOT_LANDMARK].count; i++) {
        Vec3 foot = arena->spots[SPOT_LANDMARK].items[i].position;
        add_solid(terrain, engine, collider_create_capsule(LANDMARK_RADIUS, LANDMARK_HEIGHT, NULL),
                  vec3_add_scaled(foot, VEC3_UP, LANDMARK_HEIGHT / 2), LAYER_WALL);
    }
}

static void add_wall_to_mesh(NavMesh *mesh, const WallOutline *wall) {
    Vec3 *points = NEW(Vec3, wall->points.count);
    for (int i = 0; i < wall->points.count; i++) {
        points[i] = vec3_from_plan(wall->points.items[i], 0);
    }
    NavShape shape = nav_outline(points, wall->points.count);
    shape.ring_sizes = wall->ring_sizes.items;
    shape.ring_count = wall->ring_sizes.count;
    nav_mesh_add(mesh, &shape, NULL);
    free(points);
}

static NavMesh *build_mesh(const Arena *arena) {
    NavSettings settings = nav_default_settings();
    settings.max = (Vec2){arena->half_span + ARENA_CELL_SIZE, arena->half_span + ARENA_CELL_SIZE};
    settings.min = vec2_scale(settings.max, -1);
    settings.chunk_size = NAV_CHUNK;
    NavMesh *mesh = nav_mesh_create(&settings);
    NavShape floor =
        nav_rectangle(VEC3_ZERO, (Vec2){2 * arena->half_span, 2 * arena->half_span}, 0);
    floor.role = NAV_SHEET;
    nav_mesh_add(mesh, &floor, NULL);
    for (int i = 0; i < arena->walls.count; i++) {
        add_wall_to_mesh(mesh, &arena->walls.items[i]);
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

Terrain terrain_build(GameEngine *engine, const Arena *arena) {
    Terrain terrain = {.mesh = build_mesh(arena)};
    terrain.query = nav_query_create(terrain.mesh);
    add_solids(&terrain, engine, arena);
    for (int i = 0; i < arena->spots[SPOT_WAYPOINT].count; i++) {
        ARRAY_PUSH(&terrain.waypoints, arena->spots[SPOT_WAYPOINT].items[i].position);
    }
    for (int i = 0; i < arena->plan.doors.count; i++) {
        ARRAY_PUSH(&terrain.waypoints, arena_door_centre(arena, &arena->plan.doors.items[i]));
    }
    return terrain;
}

void terrain_free(Terrain *terrain) {
    for (int i = 0; i < terrain->colliders.count; i++) {
        collider_destroy(terrain->colliders.items[i]);
    }
    ARRAY_FREE(&terrain->colliders);
    ARRAY_FREE(&terrain->waypoints);
    nav_query_destroy(terrain->query);
    nav_mesh_destroy(terrain->mesh);
}

int terrain_walls_near(const Terrain *terrain, Vec3 place, float range,
                       CrowdWall walls[CROWD_MOST_WALLS]) {
    NavWall found[WALLS_HEEDED];
    int count = nav_walls_near(terrain->query, on_floor(place), range, found, WALLS_HEEDED);
    for (int i = 0; i < count; i++) {
        walls[i] = (CrowdWall){found[i].from, found[i].to};
    }
    return count;
}

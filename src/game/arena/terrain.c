// An arena in the engine: its walls and navmesh, its crates and its repair pads.
#include "game/arena/terrain.h"

#include "game/arena/fight.h"
#include "game/objects.h"

// ---- Terrain

enum { MAX_WALLS_NEAR = 6 };

#define FLOOR_THICKNESS 4.0F // m
#define NAV_CHUNK 44.0F      // m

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
    for (int i = 0; i < arena->markers[MARKER_SHELTER].count; i++) {
        Aabb roof = arena_roof(&arena->markers[MARKER_SHELTER].items[i]);
        add_solid(terrain, engine, collider_create_box(aabb_size(roof), NULL), aabb_centre(roof),
                  LAYER_WALL);
    }
    for (int i = 0; i < arena->markers[MARKER_LANDMARK].count; i++) {
        Vec3 foot = arena->markers[MARKER_LANDMARK].items[i].position;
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
    engine->navmesh = terrain.mesh;
    terrain.query = nav_query_create(terrain.mesh);
    add_solids(&terrain, engine, arena);
    for (int i = 0; i < arena->markers[MARKER_WAYPOINT].count; i++) {
        ARRAY_PUSH(&terrain.waypoints, arena->markers[MARKER_WAYPOINT].items[i].position);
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
    NavWall found[MAX_WALLS_NEAR];
    int count = nav_walls_near(terrain->query, on_floor(place), range, found, MAX_WALLS_NEAR);
    for (int i = 0; i < count; i++) {
        walls[i] = (CrowdWall){found[i].from, found[i].to};
    }
    return count;
}

// ---- Crates

#define MOVED 0.4F // m after which a crate's obstacle follows it

void stash_object(Stash *stash, GameEngine *engine, GameObject *object) {
    stash_put(stash, (Stashed){.kind = (int)object->kind,
                               .number = object->number,
                               .pose = physics_body_pose(engine->world, object->body),
                               .velocity = physics_body_velocity(engine->world, object->body),
                               .health = object->health});
    engine_remove(object);
}

void stash_take_near_craft(Stash *stash, const GameEngine *engine, StashedList *returning) {
    returning->count = 0;
    for (int i = 0; i < engine->craft_count && stash->count > 0; i++) {
        if (!engine->craft[i].absent) {
            stash_take_near(stash, engine->craft[i].motion.pose.position, RETURN_RANGE, returning);
        }
    }
}

void crates_add(Crates *crates, Vec3 floor) {
    Transform pose = pose_above((Transform){floor, QUAT_IDENTITY}, CRATE_EDGE / 2);
    stash_put(&crates->stash, (Stashed){.kind = OBJECT_CRATE, .pose = pose, .health = INFINITY});
}

// A square as wide as the crate's diagonal holds it whichever way it has turned.
static NavFootprint footprint(Vec3 centre) {
    float edge = CRATE_EDGE * sqrtf(2);
    return (NavFootprint){NAV_RECTANGLE, on_floor(centre), {edge, edge}};
}

static void bring_back(Fight *fight, const Stashed *thing) {
    GameObject *object = crate_add(fight->engine, pose_above(thing->pose, -CRATE_EDGE / 2));
    if (object == NULL) {
        stash_put(&fight->crates.stash, *thing);
        return;
    }
    object->health = min_float(thing->health, object->full_health);
    if (vec3_length_squared(thing->velocity) > 0) {
        physics_body_set_velocity(fight->engine->world, object->body, thing->velocity);
    }
    LiveCrate crate = {.object = object->id, .marked = thing->pose.position};
    engine_set_footprint(fight->engine, crate.object, footprint(crate.marked));
    ARRAY_PUSH(&fight->crates.live, crate);
}

// False once the crate has been broken or stashed.
static bool keep_track(Fight *fight, LiveCrate *crate) {
    GameObject *object = engine_find(fight->engine, crate->object);
    if (object == NULL || object->doomed) {
        return false;
    }
    Vec3 position = physics_body_pose(fight->engine->world, object->body).position;
    if (fight_distance_to_craft(fight, position) > STASH_RANGE) {
        stash_object(&fight->crates.stash, fight->engine, object);
        return false;
    }
    if (distance_in_plan(position, crate->marked) > MOVED) {
        crate->marked = position;
        engine_set_footprint(fight->engine, crate->object, footprint(position));
    }
    return true;
}

static void review(Fight *fight) {
    Crates *crates = &fight->crates;
    int kept = 0;
    for (int i = 0; i < crates->live.count; i++) {
        if (keep_track(fight, &crates->live.items[i])) {
            crates->live.items[kept++] = crates->live.items[i];
        } else {
            engine_set_footprint(fight->engine, crates->live.items[i].object, (NavFootprint){0});
        }
    }
    crates->live.count = kept;
    stash_take_near_craft(&crates->stash, fight->engine, &crates->returning);
    for (int i = 0; i < crates->returning.count; i++) {
        bring_back(fight, &crates->returning.items[i]);
    }
    nav_mesh_update(fight->terrain.mesh, NAV_NO_LIMIT);
}

void crates_begin(Fight *fight) {
    fight->crates.stash = stash_create(fight->arena->half_span);
    const ArenaMarkers *markers = &fight->arena->markers[MARKER_CRATE];
    for (int i = 0; i < markers->count; i++) {
        crates_add(&fight->crates, markers->items[i].position);
    }
    review(fight);
}

void crates_update(Fight *fight) {
    if (fight->engine->tick % STASH_TICKS == 0) {
        review(fight);
    }
}

void crates_free(Crates *crates) {
    ARRAY_FREE(&crates->live);
    ARRAY_FREE(&crates->returning);
    stash_free(&crates->stash);
}

// ---- Repair pad

#define MENDING 0.5F        // Of the whole hull.
#define RECHARGE_TIME 12.0F // s

// It looks for craft itself, so that one that waits on it is mended as soon as it has recharged.
static void pad_update(GameEngine *engine, GameObject *pad, float time_step) {
    (void)time_step;
    const Fight *fight = engine->mode_state;
    const ArenaMarker *marker = &fight->arena->markers[MARKER_REPAIR].items[pad->number];
    for (int i = 0; i < engine->craft_count && pad->rest_time == 0; i++) {
        Craft *craft = &engine->craft[i];
        bool on_it = distance_in_plan(craft->motion.pose.position, marker->position) <
                     marker->radius + CRAFT_WIDTH / 2;
        if (on_it && craft_is_fighting(craft) &&
            (craft_hull(engine, craft) < 1 || fight->fighters[i].worn)) {
            craft_mend(engine, craft, MENDING);
            pad->rest_time = RECHARGE_TIME;
            engine_announce(engine, EVENT_REPAIRED, i, marker->position, 0);
        }
    }
}

static const ObjectClass REPAIR_PAD_CLASS = {.update = pad_update};

void repair_pads_add(Fight *fight) {
    GameEngine *engine = fight->engine;
    engine->classes[OBJECT_REPAIR_PAD] = &REPAIR_PAD_CLASS;
    const ArenaMarkers *markers = &fight->arena->markers[MARKER_REPAIR];
    for (int i = 0; i < markers->count; i++) {
        float width = 2 * markers->items[i].radius;
        GameObject pad = {.kind = OBJECT_REPAIR_PAD, .number = i, .size = {width, 0, width}};
        engine_add(engine, pad,
                   fixed_body(engine->shapes[SHAPE_PICK_UP], marker_pose(&markers->items[i]), 0));
    }
}

// A track's navmesh, and the objects that lie on the road.
#include "game/race/road_objects.h"

#include "game/craft_dynamics.h"
#include "game/objects.h"
#include "level/track/track.h"
#include "level/track/track_features.h"

#include <assert.h>

// ---- Track navmesh

// One sheet covers as many sections as it can while the road's edges stay this near its own.
// Fewer sheets make every ray, path and rebuild quicker.
#define EDGE_TOLERANCE 0.1F // m
#define BOUNDS_MARGIN 1.0F  // m
#define SLIPPERY_BELOW 0.9F // of normal grip

enum {
    MAX_SECTIONS_IN_SHEET = 24,
    MAX_CHUNKS_ACROSS = 512,
    JUMP_LANES = 3,
    JUMP_SETBACK = 2, // Sections between a link's end and the gap, to leave room for a craft.
};

static bool is_gap(const TrackRoute *route, int section) {
    return (route_section(route, section)->flags & SECTION_GAP) != 0;
}

static TrackArea area_of(const TrackRoute *route, int section) {
    bool slippery = route_section(route, section)->grip < SLIPPERY_BELOW;
    return slippery ? TRACK_AREA_SLIPPERY : TRACK_AREA_ROAD;
}

static bool is_near_chord(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 aside = vec3_on_plane(vec3_sub(point, from), vec3_unit(vec3_sub(to, from)));
    return vec3_length(aside) <= EDGE_TOLERANCE;
}

// Where the banking changes, the four corners do not lie in a plane.
static bool is_twisted(const TrackSection *first, const TrackSection *last) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(last->right_edge, first->left_edge),
                                       vec3_sub(last->left_edge, first->right_edge)));
    return fabsf(vec3_dot(vec3_sub(first->right_edge, first->left_edge), normal)) > EDGE_TOLERANCE;
}

static bool fits_one_sheet(const TrackRoute *route, int from, int to) {
    const TrackSection *first = route_section(route, from);
    const TrackSection *last = route_section(route, to);
    for (int i = from + 1; i < to; i++) {
        const TrackSection *section = route_section(route, i);
        if (is_gap(route, i) || area_of(route, i) != area_of(route, from) ||
            !is_near_chord(section->left_edge, first->left_edge, last->left_edge) ||
            !is_near_chord(section->right_edge, first->right_edge, last->right_edge)) {
            return false;
        }
    }
    return !is_twisted(first, last);
}

static NavError add_sheet(NavMesh *mesh, const Vec3 *corners, int count, TrackArea area) {
    NavShape sheet = nav_outline(corners, count);
    sheet.role = NAV_SHEET;
    sheet.area = (int)area;
    return nav_mesh_add(mesh, &sheet, NULL);
}

// A twisted stretch becomes two triangles. A piece with no area, as at the inside of a hairpin, is
// refused and leaves no hole.
static void add_stretch(NavMesh *mesh, const TrackRoute *route, int from, int to) {
    const TrackSection *first = route_section(route, from);
    const TrackSection *last = route_section(route, to);
    const Vec3 corners[] = {first->left_edge, first->right_edge, last->right_edge, last->left_edge,
                            first->left_edge};
    if (add_sheet(mesh, corners, 4, area_of(route, from)) == NAV_ERROR_NOT_FLAT) {
        add_sheet(mesh, &corners[0], 3, area_of(route, from));
        add_sheet(mesh, &corners[2], 3, area_of(route, from));
    }
}

static void add_jump(NavMesh *mesh, const TrackSection *lip, const TrackSection *landing) {
    for (int lane = 1; lane <= JUMP_LANES; lane++) {
        float across = (float)lane / (JUMP_LANES + 1);
        NavLink link = {.from = vec3_lerp(lip->left_edge, lip->right_edge, across),
                        .to = vec3_lerp(landing->left_edge, landing->right_edge, across)};
        link.cost = vec3_distance(link.from, link.to) + EDGE_TOLERANCE;
        nav_mesh_add_link(mesh, &link, NULL);
    }
}

static int end_of_gap(const TrackRoute *route, int from) {
    int to = from + 1;
    while (to < route_step_count(route) && is_gap(route, to)) {
        to++;
    }
    return to;
}

static int end_of_sheet(const TrackRoute *route, int from) {
    int limit = min_int(route_step_count(route), from + MAX_SECTIONS_IN_SHEET);
    int to = from + 1;
    while (to < limit && fits_one_sheet(route, from, to + 1)) {
        to++;
    }
    return to;
}

static void add_route(NavMesh *mesh, const TrackRoute *route) {
    int from = 0;
    while (from < route_step_count(route)) {
        bool is_jump = is_gap(route, from);
        int to = is_jump ? end_of_gap(route, from) : end_of_sheet(route, from);
        if (is_jump) {
            add_jump(mesh, route_section(route, from - JUMP_SETBACK),
                     route_section(route, to + JUMP_SETBACK));
        } else {
            add_stretch(mesh, route, from, to);
        }
        from = to;
    }
}

static void add_pad(NavMesh *mesh, Transform pose) {
    Vec3 right = quat_rotate(pose.rotation, VEC3_RIGHT);
    NavShape pad =
        nav_rectangle(pose.position, (Vec2){2 * FEATURE_PAD_RADIUS, 2 * FEATURE_PAD_RADIUS},
                      trig_atan2(-right.z, right.x));
    pad.role = NAV_AREA;
    pad.area = TRACK_AREA_PAD;
    nav_mesh_add(mesh, &pad, NULL);
}

// A copy of a route whose edges lie on the unrolled track. The caller frees its sections.
static TrackRoute unrolled_route(const Track *track, int number, Aabb *bounds) {
    TrackRoute route = {.closed = track->routes[number].closed};
    ARRAY_COPY(&route.sections, &track->routes[number].sections);
    for (int i = 0; i < route.sections.count; i++) {
        TrackSection *section = &route.sections.items[i];
        TrackPlace edge = {
            .route = number, .section = i, .along = section->along, .offset = -section->left_width};
        section->left_edge = track_unroll_point(track, edge, section->left_edge);
        edge.offset = section->right_width;
        section->right_edge = track_unroll_point(track, edge, section->right_edge);
        *bounds = aabb_include(aabb_include(*bounds, section->left_edge), section->right_edge);
    }
    return route;
}

NavMesh *track_navmesh_build(const Track *track, const TrackFeatures *features) {
    Aabb bounds = AABB_EMPTY;
    TrackRoute routes[TRACK_MAX_ROUTES];
    for (int i = 0; i < track->route_count; i++) {
        routes[i] = unrolled_route(track, i, &bounds);
    }
    bounds = aabb_grow(bounds, BOUNDS_MARGIN);
    NavSettings settings = nav_default_settings();
    settings.min = vec3_to_plan(bounds.min);
    settings.max = vec3_to_plan(bounds.max);
    Vec3 size = aabb_size(bounds);
    settings.chunk_size =
        max_float(settings.chunk_size, max_float(size.x, size.z) / MAX_CHUNKS_ACROSS);
    NavMesh *mesh = nav_mesh_create(&settings);
    assert(mesh != NULL); // A track's own limits lie within a mesh's.
    for (int i = 0; i < track->route_count; i++) {
        add_route(mesh, &routes[i]);
        ARRAY_FREE(&routes[i].sections);
    }
    for (int i = 0; features != NULL && i < features->count; i++) {
        if (features->items[i].kind == FEATURE_BOOST_PAD) {
            add_pad(mesh, track_unrolled_pose(track, features->items[i].place));
        }
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

// ---- Recharge strips
// A strip gives boost energy by the metre, so there is nothing to gain by slowing down on it.

#define TILE_THICKNESS 0.1F // m
#define TILE_RANGE 3.0F     // m above or below it
#define TILE_OVERLAP 0.5F   // m at each end, which closes the cracks between tiles in a bend.

#define TILE_ALERT_RANGE 30.0F // m, more than any craft covers between two looks

enum { TICKS_BETWEEN_TILE_LOOKS = 8 };

static bool has_craft_near(const GameEngine *engine, const GameObject *tile) {
    Vec3 centre = physics_body_pose(engine->world, tile->body).position;
    for (int id = 0; id < engine->craft_count; id++) {
        Vec3 apart = vec3_sub(engine->craft[id].motion.pose.position, centre);
        if (vec3_length_squared(apart) < square(TILE_ALERT_RANGE + STRIP_TILE_LENGTH)) {
            return true;
        }
    }
    return false;
}

// The race clears `recharging` before each step, so two tiles never both count. Most tiles are far
// from every craft, and a tile's `number` is 1 only while one is near.
static void strip_tile_update(GameEngine *engine, GameObject *tile, float time_step) {
    if (engine->tick % TICKS_BETWEEN_TILE_LOOKS == 0) {
        tile->number = has_craft_near(engine, tile);
    }
    if (tile->number == 0) {
        return;
    }
    Transform pose = physics_body_pose(engine->world, tile->body);
    for (int id = 0; id < engine->craft_count; id++) {
        Craft *craft = &engine->craft[id];
        Vec3 apart = vec3_sub(craft->motion.pose.position, pose.position);
        if (fabsf(apart.x) > STRIP_TILE_LENGTH || fabsf(apart.z) > STRIP_TILE_LENGTH ||
            fabsf(apart.y) > STRIP_TILE_LENGTH || craft->recharging) {
            continue;
        }
        Vec3 local = quat_unrotate(pose.rotation, apart);
        float speed = -quat_unrotate(pose.rotation, craft->motion.velocity).z;
        bool is_over = fabsf(local.x) < STRIP_REACH && fabsf(local.y) < TILE_RANGE &&
                       fabsf(local.z) < STRIP_TILE_LENGTH / 2 + TILE_OVERLAP;
        if (is_over && speed > 1 && !craft->wrecked) {
            craft->recharging = true;
            craft_add_boost(craft, STRIP_ENERGY * speed * time_step / STRIP_LENGTH);
            tile->rest_time = GLOW_TIME;
        }
    }
}

static const ObjectClass STRIP_TILE_CLASS = {.update = strip_tile_update};
static const Vec3 TILE_SIZE = {STRIP_WIDTH, TILE_THICKNESS, STRIP_TILE_LENGTH};

static void add_strip(RoadObjects *road, GameEngine *engine, const Track *track,
                      const TrackFeature *strip) {
    for (int i = 0; i < STRIP_TILES; i++) {
        TrackFeature tile = track_strip_tile(track, strip, i);
        const GameObject *object =
            engine_add(engine, (GameObject){.kind = OBJECT_RECHARGE_STRIP, .size = TILE_SIZE},
                       trigger_body(road->tile_shape, pose_above(tile.pose, TILE_THICKNESS / 2)));
        ARRAY_PUSH(&road->list, (RoadObject){.kind = ROAD_STRIP_TILE,
                                             .object = object != NULL ? object->id : NO_HANDLE,
                                             .place = tile.place});
    }
}

// ---- Bumpers on a road
// Thrown straight back, a craft with its thrust on would return for ever. So on a road a bumper
// throws it round: to the side that it struck if there is room there, and facing on.

#define DEFLECTION_SPEED 10.0F // m/s across the road
#define MAX_REBOUND 1.0F       // m/s back along it

// m between a bumper's centre and an edge, below which a craft does not fit through.
#define MIN_PASSAGE (BUMPER_RADIUS + CRAFT_LENGTH)

// An impact on one corner would spin the craft into the wall. L = -I w takes that back. A new spin
// would only swing the nose into the bumper, so the craft is left to steer round as it is thrown
// clear, as it does when a wall has twisted it.
static void turn_along_road(GameEngine *engine, Craft *craft, Quat road) {
    Vec3 way = quat_rotate(road, VEC3_FORWARD);
    craft->wall_twist =
        trig_atan2(vec3_dot(way, craft->motion.right), vec3_dot(way, craft->motion.forward));
    craft->yaw_rate = 0;
    Vec3 change = vec3_negate(physics_body_spin(engine->world, craft->body));
    physics_apply_angular_impulse(
        engine->world, craft->body,
        torque_for_acceleration(craft->motion.pose.rotation, craft->inertia, change));
}

// The bumper's `number` is the only side that is open, -1 (left) or 1 (right), or 0 if both are.
// J = m (v_wanted - v), along each of the two directions in which the craft is too slow.
static void road_bumper_touch(GameEngine *engine, GameObject *bumper, const Touch *touch) {
    Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL) {
        return;
    }
    Transform pose = physics_body_pose(engine->world, bumper->body);
    Vec3 struck =
        quat_unrotate(pose.rotation, vec3_sub(craft->motion.pose.position, pose.position));
    float side = bumper->number != 0 ? (float)bumper->number : struck.x < 0 ? -1 : 1;
    Vec3 velocity = quat_unrotate(pose.rotation, physics_body_velocity(engine->world, craft->body));
    Vec3 change = {side * max_float(DEFLECTION_SPEED - side * velocity.x, 0), 0,
                   -max_float(velocity.z - MAX_REBOUND, 0)};
    physics_apply_impulse(engine->world, craft->body,
                          vec3_scale(quat_rotate(pose.rotation, change), craft->spec.mass));
    turn_along_road(engine, craft, pose.rotation);
    bumper->rest_time = GLOW_TIME;
    engine_announce(engine, EVENT_BUMPED, craft->id, touch->point, touch->closing_speed);
}

static const ObjectClass ROAD_BUMPER_CLASS = {.touch = road_bumper_touch};

static GameObject *add_bumper(GameEngine *engine, const Track *track, const TrackFeature *feature) {
    GameObject *bumper = bumper_add(engine, feature->pose);
    TrackSection section = track_section_at(track, feature->place);
    if (bumper != NULL && feature->place.edge_room < MIN_PASSAGE) {
        bumper->number = feature->place.offset < section_middle(&section) ? 1 : -1;
    }
    return bumper;
}

// ---- Road objects

// A faster thing would be gone before a path round it could be driven.
#define SETTLED_SPEED 6.0F // m/s

static RoadObject add_feature(const RoadObjects *road, GameEngine *engine, const Track *track,
                              const TrackFeature *feature) {
    RoadObject entry = {.kind = ROAD_OBSTACLE, .place = feature->place};
    const GameObject *object = NULL;
    if (feature->kind == FEATURE_BOOST_PAD) {
        entry.kind = ROAD_PAD;
        object = boost_pad_add(engine, feature->pose);
    } else if (feature->kind == FEATURE_PICKUP) {
        entry.kind = ROAD_PICK_UP;
        object = pick_up_add(engine, feature->pose, ITEM_NONE);
    } else if (feature->kind == FEATURE_SWEEPER) {
        entry.kind = ROAD_SWEEPER;
        entry.swing = swing_from(track, feature->place);
        object = sweeper_add(engine, road->sweeper_shape, track, feature->place);
    } else if (feature->kind == FEATURE_BUMPER) {
        object = add_bumper(engine, track, feature);
    } else {
        object = crate_add(engine, feature->pose);
    }
    entry.object = object != NULL ? object->id : NO_HANDLE;
    return entry;
}

void road_objects_build(RoadObjects *road, GameEngine *engine, const Track *track,
                        const TrackFeatures *features) {
    *road = (RoadObjects){.navmesh = track_navmesh_build(track, features),
                          .tile_shape = collider_create_box(TILE_SIZE, NULL),
                          .sweeper_shape = sweeper_shape_create()};
    engine->classes[OBJECT_SWEEPER] = &SWEEPER_CLASS;
    engine->classes[OBJECT_RECHARGE_STRIP] = &STRIP_TILE_CLASS;
    engine->classes[OBJECT_BUMPER] = &ROAD_BUMPER_CLASS;
    engine->navmesh = road->navmesh;
    for (int i = 0; i < features->count; i++) {
        const TrackFeature *feature = &features->items[i];
        if (feature->kind == FEATURE_RECHARGE_STRIP) {
            add_strip(road, engine, track, feature);
        } else {
            ARRAY_PUSH(&road->list, add_feature(road, engine, track, feature));
        }
    }
    road_objects_update(road, engine, track);
    // The craft join afterwards: before their first command they would all seem idle.
    for (int i = 0; i < engine->craft_count; i++) {
        ARRAY_PUSH(&road->list,
                   (RoadObject){.kind = ROAD_OBSTACLE, .object = engine->craft[i].object});
    }
}

// A craft whose pilot has let go of the controls is as much in the way as a wreck.
static bool is_idle(const Craft *craft) {
    const Command *obeyed = &craft->obeyed;
    bool is_let_go = obeyed->thrust == 0 && obeyed->brake == 0 && obeyed->steer == 0;
    return !craft->absent && (craft->wrecked || is_let_go);
}

static bool is_in_the_way(GameEngine *engine, const GameObject *object) {
    const Craft *craft = engine_craft_of(engine, object);
    if (object == NULL || (craft != NULL && !is_idle(craft))) {
        return false;
    }
    return vec3_length(physics_body_velocity(engine->world, object->body)) < SETTLED_SPEED;
}

// A crate may lie on any face, so it gets a bumper's circle, which just holds it. Only a craft's
// footprint has a heading.
static NavFootprint footprint_of(const GameObject *object, Transform pose) {
    if (object->kind != OBJECT_CRAFT) {
        return (NavFootprint){NAV_CIRCLE, pose.position, {2 * BUMPER_RADIUS, 2 * BUMPER_RADIUS}};
    }
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    return (NavFootprint){NAV_RECTANGLE, pose.position, vec3_to_plan(object->size),
                          trig_atan2(-nose.x, -nose.z)};
}

// Keeps the obstacle's place on the track, and its hole in the navmesh, where it lies.
static void follow_obstacle(RoadObject *entry, GameEngine *engine, const Track *track) {
    const GameObject *object = engine_find(engine, entry->object);
    bool was_present = entry->present;
    entry->present = is_in_the_way(engine, object);
    if (!entry->present) {
        if (was_present) {
            engine_set_footprint(engine, entry->object, (NavFootprint){0});
        }
        return;
    }
    Transform pose = physics_body_pose(engine->world, object->body);
    if (!was_present || vec3_length(physics_body_velocity(engine->world, object->body)) > 0) {
        entry->place = was_present ? track_locate(track, pose.position, entry->place)
                                   : track_locate_anywhere(track, pose.position);
        engine_set_footprint(engine, entry->object,
                             footprint_of(object, track_unroll(track, entry->place, pose)));
    }
}

void road_objects_update(RoadObjects *road, GameEngine *engine, const Track *track) {
    for (int i = 0; i < road->list.count; i++) {
        RoadObject *entry = &road->list.items[i];
        if (entry->kind == ROAD_OBSTACLE) {
            follow_obstacle(entry, engine, track);
        } else {
            const GameObject *object = engine_find(engine, entry->object);
            bool is_taken =
                object == NULL || (entry->kind == ROAD_PICK_UP && object->rest_time > 0);
            entry->present = !is_taken;
        }
    }
    nav_mesh_update(road->navmesh, NAV_NO_LIMIT);
}

void road_objects_move(const RoadObjects *road, GameEngine *engine, const Track *track) {
    for (int i = 0; i < road->list.count; i++) {
        const RoadObject *entry = &road->list.items[i];
        if (entry->kind == ROAD_SWEEPER && entry->present) {
            sweeper_move(engine, engine_find(engine, entry->object), track, entry->place,
                         entry->swing);
        }
    }
}

void road_objects_free(RoadObjects *road) {
    ARRAY_FREE(&road->list);
    nav_mesh_destroy(road->navmesh);
    collider_destroy(road->tile_shape);
    collider_destroy(road->sweeper_shape);
}

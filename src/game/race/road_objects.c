#include "game/race/road_objects.h"

#include "game/objects/objects.h"
#include "game/race/track_navmesh.h"
#include "level/track/place.h"

// A faster thing would be gone before a path round it could be driven.
#define SETTLED_SPEED 6.0F // m/s

static RoadObject add_feature(GameEngine *engine, const TrackFeature *feature) {
    RoadObject entry = {.kind = ROAD_OBSTACLE, .place = feature->place};
    const GameObject *object = NULL;
    if (feature->kind == FEATURE_BOOST_PAD) {
        entry.kind = ROAD_PAD;
        object = boost_pad_add(engine, feature->pose);
    } else if (feature->kind == FEATURE_PICKUP) {
        entry.kind = ROAD_PICK_UP;
        object = pick_up_add(engine, feature->pose, ITEM_NONE);
    } else if (feature->kind == FEATURE_BUMPER) {
        object = bumper_add(engine, feature->pose);
    } else {
        object = crate_add(engine, feature->pose);
    }
    entry.object = object != NULL ? object->id : NO_HANDLE;
    return entry;
}

void road_objects_build(RoadObjects *road, GameEngine *engine, const Track *track,
                        const TrackFeatures *features) {
    *road = (RoadObjects){.navmesh = track_navmesh_build(track, features)};
    for (int i = 0; i < features->count; i++) {
        ARRAY_PUSH(&road->list, add_feature(engine, &features->items[i]));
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
static NavShape footprint_of(const GameObject *object, Transform pose) {
    if (object->kind != OBJECT_CRAFT) {
        return nav_circle(pose.position, BUMPER_RADIUS);
    }
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    return nav_rectangle(pose.position, vec3_to_plan(object->size), trig_atan2(-nose.x, -nose.z));
}

// Keeps the obstacle's place on the track, and its hole in the navmesh, where it lies.
static void follow_obstacle(RoadObject *entry, NavMesh *navmesh, GameEngine *engine,
                            const Track *track) {
    const GameObject *object = engine_find(engine, entry->object);
    bool was_present = entry->present;
    entry->present = is_in_the_way(engine, object);
    if (!entry->present) {
        if (was_present) {
            nav_mesh_remove(navmesh, entry->footprint);
        }
        return;
    }
    Transform pose = physics_body_pose(engine->world, object->body);
    NavShape footprint = footprint_of(object, pose);
    if (!was_present) {
        entry->place = track_locate_anywhere(track, pose.position);
        nav_mesh_add(navmesh, &footprint, &entry->footprint);
    } else if (vec3_length(physics_body_velocity(engine->world, object->body)) > 0) {
        entry->place = track_locate(track, pose.position, entry->place);
        nav_mesh_replace(navmesh, entry->footprint, &footprint);
    }
}

void road_objects_update(RoadObjects *road, GameEngine *engine, const Track *track) {
    for (int i = 0; i < road->list.count; i++) {
        RoadObject *entry = &road->list.items[i];
        if (entry->kind == ROAD_OBSTACLE) {
            follow_obstacle(entry, road->navmesh, engine, track);
        } else {
            const GameObject *object = engine_find(engine, entry->object);
            bool is_taken =
                object == NULL || (entry->kind == ROAD_PICK_UP && object->rest_time > 0);
            entry->present = !is_taken;
        }
    }
    nav_mesh_update(road->navmesh, NAV_NO_LIMIT);
}

void road_objects_free(RoadObjects *road) {
    ARRAY_FREE(&road->list);
    nav_mesh_destroy(road->navmesh);
}

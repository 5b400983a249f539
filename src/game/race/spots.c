#include "game/race/spots.h"

#include "game/objects/objects.h"
#include "game/race/track_navmesh.h"
#include "level/track/place.h"

// A faster thing would be gone before a path round it could be driven.
#define SETTLED_SPEED 6.0F // m/s

static Spot add_feature(GameEngine *engine, const TrackFeature *feature) {
    Spot spot = {.kind = SPOT_OBSTACLE, .place = feature->place};
    const GameObject *object = NULL;
    if (feature->kind == FEATURE_BOOST_PAD) {
        spot.kind = SPOT_PAD;
        object = boost_pad_add(engine, feature->pose);
    } else if (feature->kind == FEATURE_PICKUP) {
        spot.kind = SPOT_PICK_UP;
        object = pick_up_add(engine, feature->pose, ITEM_NONE);
    } else if (feature->kind == FEATURE_BUMPER) {
        object = bumper_add(engine, feature->pose);
    } else {
        object = crate_add(engine, feature->pose);
    }
    spot.object = object != NULL ? object->id : NO_HANDLE;
    return spot;
}

void spots_build(Spots *spots, GameEngine *engine, const Track *track,
                 const TrackFeatures *features) {
    *spots = (Spots){.navmesh = track_navmesh_build(track, features)};
    for (int i = 0; i < features->count; i++) {
        ARRAY_PUSH(&spots->list, add_feature(engine, &features->items[i]));
    }
    for (int i = 0; i < engine->craft_count; i++) {
        ARRAY_PUSH(&spots->list, (Spot){.kind = SPOT_OBSTACLE, .object = engine->craft[i].object});
    }
    spots_update(spots, engine, track);
}

static bool is_in_the_way(GameEngine *engine, const GameObject *object) {
    const Craft *craft = engine_craft_of(engine, object);
    if (object == NULL || (craft != NULL && (!craft->wrecked || craft->absent))) {
        return false;
    }
    return vec3_length(physics_body_velocity(engine->world, object->body)) < SETTLED_SPEED;
}

// A crate may lie on any face, so only a wreck's footprint has a heading.
static NavShape footprint_of(const GameObject *object, Transform pose) {
    if (object->kind != OBJECT_CRAFT) {
        return nav_circle(pose.position, BUMPER_RADIUS);
    }
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    return nav_rectangle(pose.position, vec3_to_plan(object->size), trig_atan2(-nose.x, -nose.z));
}

static void follow_obstacle(Spot *spot, NavMesh *navmesh, GameEngine *engine, const Track *track) {
    const GameObject *object = engine_find(engine, spot->object);
    bool was_present = spot->present;
    spot->present = is_in_the_way(engine, object);
    if (!spot->present) {
        if (was_present) {
            nav_mesh_remove(navmesh, spot->footprint);
        }
        return;
    }
    Transform pose = physics_body_pose(engine->world, object->body);
    NavShape footprint = footprint_of(object, pose);
    if (!was_present) {
        spot->place = track_locate_anywhere(track, pose.position);
        nav_mesh_add(navmesh, &footprint, &spot->footprint);
    } else if (vec3_length(physics_body_velocity(engine->world, object->body)) > 0) {
        spot->place = track_locate(track, pose.position, spot->place);
        nav_mesh_replace(navmesh, spot->footprint, &footprint);
    }
}

void spots_update(Spots *spots, GameEngine *engine, const Track *track) {
    for (int i = 0; i < spots->list.count; i++) {
        Spot *spot = &spots->list.items[i];
        if (spot->kind == SPOT_OBSTACLE) {
            follow_obstacle(spot, spots->navmesh, engine, track);
        } else {
            const GameObject *object = engine_find(engine, spot->object);
            spot->present = object != NULL && (spot->kind == SPOT_PAD || object->rest_time == 0);
        }
    }
    nav_mesh_update(spots->navmesh, NAV_NO_LIMIT);
}

void spots_free(Spots *spots) {
    ARRAY_FREE(&spots->list);
    nav_mesh_destroy(spots->navmesh);
}

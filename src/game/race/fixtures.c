#include "game/race/fixtures.h"

#include "game/objects/objects.h"
#include "game/race/track_navmesh.h"
#include "level/track/place.h"

// A faster thing would be gone before a path round it could be driven.
#define SETTLED_SPEED 6.0F // m/s

static Fixture add_feature(GameEngine *engine, const TrackFeature *feature) {
    Fixture fixture = {.kind = FIXTURE_OBSTACLE, .place = feature->place};
    const GameObject *object = NULL;
    if (feature->kind == FEATURE_BOOST_PAD) {
        fixture.kind = FIXTURE_PAD;
        object = boost_pad_add(engine, feature->pose);
    } else if (feature->kind == FEATURE_PICKUP) {
        fixture.kind = FIXTURE_PICK_UP;
        object = pick_up_add(engine, feature->pose, ITEM_NONE);
    } else if (feature->kind == FEATURE_BUMPER) {
        object = bumper_add(engine, feature->pose);
    } else {
        object = crate_add(engine, feature->pose);
    }
    fixture.object = object != NULL ? object->id : NO_HANDLE;
    return fixture;
}

void fixtures_build(Fixtures *fixtures, GameEngine *engine, const Track *track,
                    const TrackFeatures *features) {
    *fixtures = (Fixtures){.navmesh = track_navmesh_build(track, features)};
    for (int i = 0; i < features->count; i++) {
        ARRAY_PUSH(&fixtures->list, add_feature(engine, &features->items[i]));
    }
    for (int i = 0; i < engine->craft_count; i++) {
        ARRAY_PUSH(&fixtures->list,
                   (Fixture){.kind = FIXTURE_OBSTACLE, .object = engine->craft[i].object});
    }
    fixtures_update(fixtures, engine, track);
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

static void follow_obstacle(Fixture *fixture, NavMesh *navmesh, GameEngine *engine,
                            const Track *track) {
    const GameObject *object = engine_find(engine, fixture->object);
    bool was_present = fixture->present;
    fixture->present = is_in_the_way(engine, object);
    if (!fixture->present) {
        if (was_present) {
            nav_mesh_remove(navmesh, fixture->footprint);
        }
        return;
    }
    Transform pose = physics_body_pose(engine->world, object->body);
    NavShape footprint = footprint_of(object, pose);
    if (!was_present) {
        fixture->place = track_locate_anywhere(track, pose.position);
        nav_mesh_add(navmesh, &footprint, &fixture->footprint);
    } else if (vec3_length(physics_body_velocity(engine->world, object->body)) > 0) {
        fixture->place = track_locate(track, pose.position, fixture->place);
        nav_mesh_replace(navmesh, fixture->footprint, &footprint);
    }
}

void fixtures_update(Fixtures *fixtures, GameEngine *engine, const Track *track) {
    for (int i = 0; i < fixtures->list.count; i++) {
        Fixture *fixture = &fixtures->list.items[i];
        if (fixture->kind == FIXTURE_OBSTACLE) {
            follow_obstacle(fixture, fixtures->navmesh, engine, track);
        } else {
            const GameObject *object = engine_find(engine, fixture->object);
            fixture->present =
                object != NULL && (fixture->kind == FIXTURE_PAD || object->rest_time == 0);
        }
    }
    nav_mesh_update(fixtures->navmesh, NAV_NO_LIMIT);
}

void fixtures_free(Fixtures *fixtures) {
    ARRAY_FREE(&fixtures->list);
    nav_mesh_destroy(fixtures->navmesh);
}

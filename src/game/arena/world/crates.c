#include "game/arena/world/crates.h"

#include "game/arena/fight.h"
#include "game/objects/objects.h"

static const float MOVED = 0.4F; // m after which a crate's obstacle follows it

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
static NavShape footprint(Vec3 centre) {
    float edge = CRATE_EDGE * sqrtf(2);
    return nav_rectangle(on_floor(centre), (Vec2){edge, edge}, 0);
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
    NavShape shape = footprint(crate.marked);
    nav_mesh_add(fight->terrain.mesh, &shape, &crate.obstacle);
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
        NavShape shape = footprint(position);
        nav_mesh_replace(fight->terrain.mesh, crate->obstacle, &shape);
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
            nav_mesh_remove(fight->terrain.mesh, crates->live.items[i].obstacle);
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
    const Spots *spots = &fight->arena->spots[SPOT_CRATE];
    for (int i = 0; i < spots->count; i++) {
        crates_add(&fight->crates, spots->items[i].position);
    }
    review(fight);
}

void crates_update(Fight *fight) {
    if (fight->match.tick % STASH_TICKS == 0) {
        review(fight);
    }
}

void crates_free(Crates *crates) {
    ARRAY_FREE(&crates->live);
    ARRAY_FREE(&crates->returning);
    stash_free(&crates->stash);
}

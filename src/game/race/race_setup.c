// Making a race from a track and a setup, and taking it down again.
#include "game/items/items.h"
#include "game/objects/objects.h"
#include "game/race/race_state.h"
#include "level/track/features.h"

enum { SHOTS_ON_THE_GRID = 8 };

// A checkpoint is tall enough for any jump, and wider than the road.
#define CHECKPOINT_HEIGHT 40.0F // m
#define CHECKPOINT_DEPTH 1.0F   // m
#define CHECKPOINT_MARGIN 2.0F  // m beyond the road's edges, and below it

static void checkpoint_touch(GameEngine *engine, GameObject *checkpoint, const Touch *touch) {
    Race *race = engine->mode;
    const Craft *craft = engine_craft_of(engine, touch->other);
    racer_pass_checkpoint(&race->racers[craft->id], race->track, checkpoint->number);
}

static const ObjectClass CHECKPOINT_CLASS = {.touch = checkpoint_touch};

static void add_checkpoints(Race *race) {
    race->engine->classes[OBJECT_CHECKPOINT] = &CHECKPOINT_CLASS;
    for (int i = 0; i < race->track->checkpoints.count; i++) {
        const TrackCheckpoint *gate = &race->track->checkpoints.items[i];
        Vec3 size = {2 * (gate->half_width + CHECKPOINT_MARGIN), CHECKPOINT_HEIGHT,
                     CHECKPOINT_DEPTH};
        Collider *box = collider_create_box(size, NULL);
        ARRAY_PUSH(&race->colliders, box);
        Transform centre = pose_above(gate->pose, CHECKPOINT_HEIGHT / 2 - CHECKPOINT_MARGIN);
        GameObject checkpoint = {.kind = OBJECT_CHECKPOINT, .number = i, .size = size};
        engine_add(race->engine, checkpoint, trigger_body(box, centre));
    }
}

static bool add_mesh(Race *race, const TriangleList *mesh, uint32_t layer, Error *error) {
    ColliderStatus status = COLLIDER_OK;
    Collider *collider =
        collider_create_mesh(mesh->points.items, mesh->points.count, mesh->corners.items,
                             mesh->corners.count / 3, &status);
    if (collider == NULL) {
        return error_set(error, "%s cannot be raced: %s", race->track->description.name,
                         collider_status_text(status));
    }
    ARRAY_PUSH(&race->colliders, collider);
    scenery_add(race->engine, collider, TRANSFORM_IDENTITY, layer);
    return true;
}

static void configure_world(Race *race) {
    const float beyond_the_road = 200; // m
    PhysicsWorldDef settings = physics_world_settings(race->engine->world);
    settings.bounds = aabb_grow(race->track->bounds, beyond_the_road);
    physics_world_configure(race->engine->world, &settings);
    engine_use_threads(race->engine, race->match.setup.threads);
}

static void fill_grid(Race *race) {
    const MatchSetup *setup = &race->match.setup;
    for (int i = 0; i < setup->entrant_count; i++) {
        Transform slot = race->track->grid[wrap_int(setup->entrants[i].grid_slot, TRACK_GRID_SIZE)];
        Craft *craft = craft_add(race->engine, setup->entrants[i].variant, slot);
        item_give(race->engine, craft, setup->items ? ITEM_GUN : ITEM_NONE);
        craft->item.uses = min_int(craft->item.uses, SHOTS_ON_THE_GRID);
        race->racers[i] = racer_on_grid(race->track, slot.position);
    }
    standings_begin(&race->standings, race->racers, setup->entrant_count,
                    (float)setup->laps * race->track->length);
}

static void add_features(Race *race) {
    TrackFeatures features = {0};
    if (race->match.setup.items) {
        const RacingLine *line = &race->course.lines[LINE_IDEAL];
        features = track_features(race->track, line, race->match.setup.seed);
    }
    road_objects_build(&race->road_objects, race->engine, race->track, &features);
    ARRAY_FREE(&features);
}

Match *race_create(const MatchSetup *setup, const Track *track, const Tuning *tuning,
                   Error *error) {
    if (setup->entrant_count < 1 || setup->entrant_count > MOST_CRAFT || setup->laps < 1 ||
        setup->laps > MOST_LAPS) {
        error_set(error, "a race has 1 to %d craft and 1 to %d laps", MOST_CRAFT, MOST_LAPS);
        return NULL;
    }
    Race *race = NEW(Race, 1);
    match_begin(&race->match, &RACE_CLASS, setup);
    race->track = track;
    race->engine = engine_create(tuning, setup->seed);
    race->engine->mode = race;
    configure_world(race);
    if (!add_mesh(race, &track->road_mesh, LAYER_GROUND, error) ||
        !add_mesh(race, &track->wall_mesh, LAYER_WALL, error)) {
        race_destroy(&race->match);
        return NULL;
    }
    add_checkpoints(race);
    fill_grid(race);
    course_build(&race->course, track, tuning);
    add_features(race);
    drivers_begin(&race->drivers, race->engine, &race->course, &race->road_objects, race->racers,
                  &race->match.setup);
    return &race->match;
}

void race_destroy(Match *match) {
    Race *race = (Race *)match;
    drivers_free(&race->drivers);
    standings_free(&race->standings);
    road_objects_free(&race->road_objects);
    course_free(&race->course);
    engine_destroy(race->engine);
    for (int i = 0; i < race->colliders.count; i++) {
        collider_destroy(race->colliders.items[i]);
    }
    ARRAY_FREE(&race->colliders);
    free(race);
}

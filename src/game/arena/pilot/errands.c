// Fetching weapons, supplies and repairs.
#include "game/arena/pilot/thought.h"

static const float SECOND_LOOK = 1; // s after which it asks again which is nearest

// A pick-up is taken by driving into it, so one that came back under the craft is no use yet.
static const float ON_TOP = 3; // m

static bool would_do(const GameObject *object, Errand errand) {
    return object->kind == errand.kind && (errand.variants & (1U << object->variant)) != 0 &&
           object->rest_time == 0;
}

bool errand_is_possible(const Fight *fight, Errand errand) {
    if (errand.variants == 0) {
        return false;
    }
    FOR_EACH_OBJECT(object, fight->engine) {
        if (would_do(object, errand)) {
            return true;
        }
    }
    return false;
}

static void list_places(const PilotThought *thought, Errand errand, Vec3Array *places) {
    const GameEngine *engine = thought->fight->engine;
    places->count = 0;
    FOR_EACH_OBJECT(object, engine) {
        if (would_do(object, errand)) {
            Vec3 place = on_floor(physics_body_pose(engine->world, object->body).position);
            if (distance_in_plan(place, thought->position) > ON_TOP) {
                ARRAY_PUSH(places, place);
            }
        }
    }
}

static void choose_nearest(const PilotThought *thought, Errand errand) {
    Fight *fight = thought->fight;
    list_places(thought, errand, &fight->places);
    Trip trip = {.start = on_floor(thought->position), .radius = CRAFT_LENGTH / 2};
    int nearest =
        trip_nearest_goal(fight->terrain.query, trip, fight->places.items, fight->places.count);
    thought->pilot->goal =
        nearest >= 0 ? fight->places.items[nearest] : fight->terrain.waypoints.items[0];
    thought->pilot->goal_wait = SECOND_LOOK;
}

void errand_run(const PilotThought *thought, Errand errand, float elapsed) {
    if (thought->pilot->goal_wait <= 0) {
        choose_nearest(thought, errand);
    }
    pilot_travel(thought, thought->pilot->goal, elapsed);
}

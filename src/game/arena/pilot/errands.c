// Fetching weapons, supplies and repairs.
#include "game/arena/pilot/thought.h"

static const float SECOND_LOOK = 1; // s after which it asks again which is nearest

static bool would_do(const GameObject *object, Errand errand) {
    return object->kind == errand.kind && (errand.variants >> object->variant & 1) != 0 &&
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

static void choose_nearest(const PilotThought *thought, Errand errand) {
    Fight *fight = thought->fight;
    fight->places.count = 0;
    FOR_EACH_OBJECT(object, fight->engine) {
        if (would_do(object, errand)) {
            ARRAY_PUSH(&fight->places,
                       on_floor(physics_body_pose(fight->engine->world, object->body).position));
        }
    }
    Trip trip = {.start = on_floor(thought->position), .radius = CRAFT_LENGTH / 2};
    int nearest =
        trip_nearest_goal(fight->terrain.query, trip, fight->places.items, fight->places.count);
    thought->pilot->goal = fight->places.items[max_int(nearest, 0)];
    thought->pilot->goal_wait = SECOND_LOOK;
}

void errand_run(const PilotThought *thought, Errand errand, float elapsed) {
    if (thought->pilot->goal_wait <= 0) {
        choose_nearest(thought, errand);
    }
    pilot_travel(thought, thought->pilot->goal, elapsed);
}

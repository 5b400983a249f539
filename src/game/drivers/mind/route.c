// Whether to take a short cut.
#include "game/craft/forces.h"
#include "game/drivers/mind/mind.h"
#include "level/track/place.h"

#define DECISION_DISTANCE 150.0F // m before the fork
#define COMMITTED_DISTANCE 20.0F // m before it, after which the choice stands.
#define PRICE_OF_RISK 0.5F       // s that a short cut must save, for each unit of hazard weight.
#define LEAST_THROTTLE 0.9F      // A driver that holds back more would fall short at a gap.
#define LEAST_PACE 0.85F         // Of the profile's speed.
#define THREAT_RANGE 100.0F      // m

// A short cut has no room for trouble: it takes a sound run, with nobody near to spoil it.
static bool is_worth_taking(const Driver *driver, int route) {
    const Craft *craft = driver->craft;
    const SpeedProfile *profile = course_ideal_profile(driver->course, craft->variant);
    float usual_speed = speed_profile_speed_at(profile, driver->place);
    bool is_alone =
        sightings_nearest(&driver->survey.rivals, -THREAT_RANGE, THREAT_RANGE / 4) == NULL;
    return profile->time_saved[route] > PRICE_OF_RISK * driver->personality->hazard_weight &&
           driver->skill.throttle > LEAST_THROTTLE && is_alone &&
           craft->motion.speed > LEAST_PACE * usual_speed;
}

void route_choose(Driver *driver) {
    const Track *track = driver->course->track;
    int chosen = driver->place.route;
    for (int route = 1; route < track->route_count && chosen == TRACK_MAIN_ROUTE; route++) {
        float to_fork = track_distance_between(track, driver->place.lap_distance,
                                               track->routes[route].leaves_at);
        bool is_deciding = to_fork > COMMITTED_DISTANCE && to_fork < DECISION_DISTANCE;
        bool is_committed = fabsf(to_fork) <= COMMITTED_DISTANCE && driver->plan.route == route;
        if (is_committed || (is_deciding && is_worth_taking(driver, route))) {
            chosen = route;
        }
    }
    driver->plan.route = chosen;
}

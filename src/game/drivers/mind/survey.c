// Puts what a driver knows into the road's terms: how far ahead, how far across, and how fast.
// Craft, mines and missiles come only from its memory; what stands on the track it has learnt.
#include "game/drivers/mind/mind.h"
#include "level/track/place.h"

#define HORIZON_TIME 2.0F    // s
#define LEAST_HORIZON 25.0F  // m
#define OTHER_FLOOR 4.0F     // m above or below the road: it is on another stretch.
#define CLOSE_RANGE 25.0F    // m
#define FRESH_SOUND 0.3F     // s
#define CLEAR_TIME_STEP 0.5F // s

enum { CLEAR_TIME_STEPS = 5 };

// A full list keeps the nearest.
static void sightings_add(Sightings *list, Sighting sighting) {
    if (list->count < MOST_SIGHTINGS) {
        list->items[list->count++] = sighting;
        return;
    }
    Sighting *furthest = &list->items[0];
    for (int i = 1; i < list->count; i++) {
        if (list->items[i].ahead > furthest->ahead) {
            furthest = &list->items[i];
        }
    }
    if (sighting.ahead < furthest->ahead) {
        *furthest = sighting;
    }
}

const Sighting *sightings_nearest(const Sightings *list, float nearest, float furthest) {
    const Sighting *found = NULL;
    for (int i = 0; i < list->count; i++) {
        const Sighting *item = &list->items[i];
        bool in_range = item->ahead >= nearest && item->ahead <= furthest;
        if (in_range && (found == NULL || fabsf(item->ahead) < fabsf(found->ahead))) {
            found = item;
        }
    }
    return found;
}

static Sighting sighting_at(const Driver *driver, TrackPlace place, Vec3 position, Vec3 velocity) {
    const Track *track = driver->course->track;
    const TrackRoute *route = &track->routes[place.route];
    const TrackSection *behind = route_section(route, place.section);
    const TrackSection *next = route_section(route, place.section + 1);
    return (Sighting){
        .ahead = track_distance_between(track, driver->place.lap_distance, place.lap_distance),
        .offset = place.offset,
        .speed = vec3_dot(velocity, vec3_lerp(behind->forward, next->forward, place.share)),
        .drift = vec3_dot(velocity, vec3_lerp(behind->right, next->right, place.share)),
        .place = place,
        .position = position,
        .velocity = velocity};
}

// On the inside of a hairpin a metre of the centre line is much less than a metre of road, so the
// distance to a thing close by comes from Pythagoras.
static float true_distance_ahead(const Sighting *self, const Sighting *other) {
    float across = other->offset - self->offset;
    float apart = vec3_distance(self->position, other->position);
    return apart > CLOSE_RANGE
               ? other->ahead
               : sign_of(other->ahead) * sqrtf(max_float(square(apart) - square(across), 0));
}

static void note_contact(Driver *driver, const AiContact *contact, Sightings *list) {
    const Track *track = driver->course->track;
    Vec3 position = ai_contact_predict(contact);
    TrackPlace place = track_locate(track, position, driver->place);
    if (place.route != driver->place.route && driver->place.route != TRACK_MAIN_ROUTE) {
        place = track_locate_on_route(track, driver->place.route, position, place.lap_distance);
    }
    if (place.edge_room > -CRAFT_WIDTH && fabsf(place.height) < OTHER_FLOOR) {
        Sighting sighting = sighting_at(driver, place, position, contact->velocity);
        sighting.id = contact->id;
        sighting.ahead = true_distance_ahead(&driver->survey.self, &sighting);
        sightings_add(list, sighting);
    }
}

// A glimpse is enough to keep clear of a craft; a mine or a missile must first be recognised.
static void recall_contacts(Driver *driver) {
    Survey *survey = &driver->survey;
    for (int i = 0; i < driver->memory.count; i++) {
        const AiContact *contact = &driver->memory.contacts[i];
        if (contact->kind == SEEN_CRAFT && contact->in_sight) {
            note_contact(driver, contact, &survey->rivals);
        } else if (contact->kind == SEEN_CRAFT) {
            // A sound tells where a craft is, but not how it moves.
            bool was_heard = vec3_length(contact->velocity) == 0 && contact->age < FRESH_SOUND;
            survey->hears_firing |= was_heard;
        } else if (contact->known) {
            note_contact(driver, contact,
                         contact->kind == SEEN_MINE ? &survey->mines : &survey->missiles);
        }
    }
}

static void note_road_objects(Driver *driver, const RoadObjects *road_objects) {
    const Track *track = driver->course->track;
    Survey *survey = &driver->survey;
    Sightings *const lists[] = {[ROAD_PAD] = &survey->pads,
                                [ROAD_PICK_UP] = &survey->pick_ups,
                                [ROAD_OBSTACLE] = &survey->obstacles};
    float horizon = max_float(HORIZON_TIME * survey->self.speed, LEAST_HORIZON);
    for (int i = 0; i < road_objects->list.count; i++) {
        const RoadObject *entry = &road_objects->list.items[i];
        float ahead = entry->place.lap_distance - driver->place.lap_distance;
        if (ahead < -CRAFT_LENGTH) {
            ahead += track->length; // What it has passed, it will meet on the next lap.
        }
        if (ahead < horizon && entry->present && entry->place.route == driver->place.route) {
            Sighting sighting = {
                .ahead = ahead, .offset = entry->place.offset, .place = entry->place};
            sightings_add(lists[entry->kind], sighting);
        }
    }
}

static float clear_time(const Driver *driver) {
    const float headroom = 5; // m/s
    float speed = driver->craft->motion.speed;
    int steps = 0;
    for (; steps < CLEAR_TIME_STEPS; steps++) {
        float distance = speed * CLEAR_TIME_STEP * (float)(steps + 1);
        TrackPlace place = course_ahead(driver->course, driver->place, distance);
        if (driver_speed_limits(driver, place).ideal < speed + headroom) {
            break;
        }
    }
    return CLEAR_TIME_STEP * (float)steps;
}

void survey_take(Driver *driver, const RoadObjects *road_objects) {
    Survey *survey = &driver->survey;
    const CraftMotion *motion = &driver->craft->motion;
    survey->rivals.count = survey->mines.count = survey->missiles.count = 0;
    survey->obstacles.count = survey->pads.count = survey->pick_ups.count = 0;
    survey->hears_firing = false;
    survey->self = sighting_at(driver, driver->place, motion->pose.position, motion->velocity);
    survey->fix = driver_fix_on_lane(driver, driver->plan.lane);
    survey->clear_time = clear_time(driver);
    recall_contacts(driver);
    note_road_objects(driver, road_objects);
}

// The steps of one thought, in their order. Each reads what the earlier ones left in the Driver.
#pragma once

#include "game/drivers/driver.h"

// Hulls this far apart along the road are clear of each other.
#define NOSE_TO_TAIL (CRAFT_LENGTH + 1.0F) // m

// Sets the survey, from what the driver has perceived and what it knows of the track.
void survey_take(Driver *driver, const RoadObjects *road_objects);

// Sets the plan's route: whether to take the next short cut.
void route_choose(Driver *driver);

// Queues the way out of a spin, a wall or a jam, and asks for a rescue when all else has failed.
void trouble_notice(Driver *driver, float elapsed);

// The behaviour tree chooses a state, and the state sets the wish.
void tactics_step(Driver *driver, float elapsed);

// Sets the plan's lane: the one that best meets the wish, the traffic and the road.
void lanes_choose(Driver *driver);

// Sets the plan's speed cap and its limits on drifting toward other craft.
void traffic_keep_clear(Driver *driver);

// Sets whether the plan boosts, and whether it uses the item.
void gunnery_step(Driver *driver, float elapsed);

// ---- Shared between the steps

extern const AiState DRIVER_STATES[STATE_COUNT];

// Interrupts whatever it wished with a move to one side, unless it has worse to deal with.
void tactics_swerve(Driver *driver);

// The state that carries out what trouble_notice queued.
int trouble_recover(void *agent, float elapsed);

// Whether the two hulls overlap along the road, or are about to, side by side.
bool traffic_is_alongside(const Sighting *self, const Sighting *rival);

// The rival that the driver's weapon could reach, or NULL.
const Sighting *gunnery_target(const Driver *driver);

// The nearest of a list from `nearest` to `furthest` metres ahead, or NULL.
const Sighting *sightings_nearest(const Sightings *list, float nearest, float furthest);

// m to the right of the road's centre at which the driver expects to be in `time` seconds, if it
// takes this lane. `now` and `then` are the lanes' offsets here and there.
float lanes_expected_offset(const Driver *driver, AcrossLanes now, AcrossLanes then, float lane,
                            float time);

// Likewise for a rival. One that goes at `moving_speed` m/s or more is expected to keep to its
// lane, and one that has stopped to its spot.
float lanes_rival_offset(const Sighting *rival, AcrossLanes now, AcrossLanes then,
                         float moving_speed);

#include "game/drivers/adaptation.h"

#define MEMORY_TIME 15.0F    // s over which a pace is averaged.
#define TELLING_MARGIN 0.05F // The difference in pace that moves the skill at its full rate.
#define HIGHEST_PACE 2.0F    // A greater one comes from a short cut, not from driving.

void adaptation_learn(Adaptation *adaptation, float player_pace, float field_pace) {
    adaptation->player_pace = lerp(adaptation->player_pace, player_pace, 1 / MEMORY_TIME);
    adaptation->field_pace = lerp(adaptation->field_pace, field_pace, 1 / MEMORY_TIME);
    float lead = (adaptation->player_pace - adaptation->field_pace) / TELLING_MARGIN;
    float shift = adaptation->shift + SHIFT_RATE * clamp_float(lead, -1, 1);
    adaptation->shift = clamp_float(shift, -MOST_SHIFT, MOST_SHIFT);
}

// The metres gained in the last second, over the profile's speed here.
static float pace_of(Adaptation *adaptation, const Course *course, const Racer *racer, int id) {
    float distance = racer->progress - adaptation->progress[id];
    adaptation->progress[id] = racer->progress;
    float usual = speed_profile_speed_at(course_ideal_profile(course, 0), racer->place);
    return clamp_float(distance / max_float(usual, 1), 0, HIGHEST_PACE);
}

void adaptation_update(Adaptation *adaptation, const Match *match, const Course *course,
                       const Racer *racers) {
    const MatchSetup *setup = &match->setup;
    bool adapts = setup->adaptive && setup->difficulty != DIFFICULTY_EXPERT && !racers[0].finished;
    bool is_due = match->tick >= 0 && match->tick % TICKS_PER_SECOND == 0;
    if (!adapts || !is_due) {
        return;
    }
    float player_pace = pace_of(adaptation, course, &racers[0], 0);
    float pace_sum = 0;
    int opponents = 0;
    for (int id = 1; id < setup->entrant_count; id++) {
        if (setup->entrants[id].pilot == PILOT_OPPONENT) {
            pace_sum += pace_of(adaptation, course, &racers[id], id);
            opponents++;
        }
    }
    if (opponents > 0) {
        adaptation_learn(adaptation, player_pace, pace_sum / (float)opponents);
    }
}

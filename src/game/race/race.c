// One tick of a race, and what can be read from it.
#include "base/digest.h"
#include "game/race/race_state.h"
#include "game/race/rules/containment.h"
#include "game/race/rules/rescue.h"

enum { TICKS_BETWEEN_ROAD_UPDATES = 30 };

#define SECTOR_MENDING 0.15F // The share of the hull that each sector gives back.

// A race gives up when even a craft at this pace, after a long stop, would have finished.
#define CRAWLING_SPEED 5.0 // m/s
#define LONG_STOP 300.0    // s

static void ready_craft(Race *race, int id, const Command *commands) {
    Craft *craft = &race->engine->craft[id];
    const TrackPlace *place = &race->racers[id].place;
    craft->held = race->match.phase == PHASE_COUNTDOWN;
    craft->surface_grip = route_section(&race->track->routes[place->route], place->section)->grip;
    int craft_ahead = race->standings.places[id] - 1;
    int rivals = race->standings.count - 1;
    craft->standing = (float)craft_ahead / (float)max_int(rivals, 1);
    containment_apply(&race->racers[id], race->engine, craft, race->track);
    if (!drivers_have_control(&race->drivers, id)) {
        craft->command = commands != NULL ? commands[id] : (Command){0};
    } else if (race->match.tick % TICKS_PER_COMMAND == 0) {
        craft->command = driver_command(&race->drivers.list[id]);
    }
}

static void apply_rules(Race *race, int id) {
    Craft *craft = &race->engine->craft[id];
    Racer *racer = &race->racers[id];
    const Match *match = &race->match;
    if (craft->command.retire && !racer->retired) {
        racer->retired = true;
        craft_withdraw(race->engine, craft);
    }
    if (racer->retired || match->phase == PHASE_COUNTDOWN) {
        return;
    }
    int sectors_before = racer->sectors;
    racer_update(racer, race->engine, craft, race->track, match->tick, match->setup.laps);
    if (racer->sectors > sectors_before && !craft->wrecked) {
        craft_mend(race->engine, craft, SECTOR_MENDING);
    }
    rescue_update(racer, race->engine, craft, race->track, (float)match_seconds(match));
}

static bool is_over(const Race *race) {
    double race_length = race->match.setup.laps * (double)race->track->length;
    if (match_seconds(&race->match) > race_length / CRAWLING_SPEED + LONG_STOP) {
        return true;
    }
    for (int id = 0; id < race->engine->craft_count; id++) {
        if (!race->racers[id].finished && !race->racers[id].retired) {
            return false;
        }
    }
    return true;
}

static void race_step(Match *match, const Command *commands) {
    Race *race = (Race *)match;
    drivers_think(&race->drivers, match->tick, race->adaptation.shift);
    for (int id = 0; id < race->engine->craft_count; id++) {
        ready_craft(race, id, commands);
    }
    engine_step(race->engine);
    for (int id = 0; id < race->engine->craft_count; id++) {
        apply_rules(race, id);
    }
    standings_update(&race->standings, race->racers, (float)match_seconds(match));
    if (match->tick % TICKS_BETWEEN_ROAD_UPDATES == 0) {
        road_objects_update(&race->road_objects, race->engine, race->track);
    }
    adaptation_update(&race->adaptation, match, &race->course, race->racers);
    if (match->phase == PHASE_RUNNING && is_over(race)) {
        match->phase = PHASE_OVER;
    }
}

static void race_capture(const Match *match, GameFrame *frame) {
    const Race *race = (const Race *)match;
    engine_capture(race->engine, frame);
    frame->laps = match->setup.laps;
    for (int id = 0; id < frame->craft.count; id++) {
        CraftFrame *craft = &frame->craft.items[id];
        COPY_ITEMS(craft->name, match->setup.entrants[id].name, NAME_SIZE);
        craft->place = race->standings.places[id];
        craft->race = racer_standing(&race->racers[id], match_seconds(match), frame->laps);
        craft->race.gap = standings_gap(&race->standings, race->racers, id, frame->time);
    }
}

static uint64_t race_state_hash(const Match *match) {
    const Race *race = (const Race *)match;
    uint64_t digest = engine_state_hash(race->engine);
    for (int id = 0; id < race->engine->craft_count; id++) {
        digest = digest_float(digest, race->racers[id].progress);
        digest = digest_int(digest, race->racers[id].sectors);
    }
    return digest;
}

const double *race_lap_times(const Match *match, int craft, int *count) {
    const Racer *racer = &((const Race *)match)->racers[craft];
    *count = racer_laps_done(racer);
    return racer->lap_times;
}

double race_finish_time(const Match *match, int craft) {
    return ((const Race *)match)->racers[craft].finish_time;
}

int race_points_for_place(int place) {
    static const int POINTS[] = {10, 8, 6, 5, 4, 3, 2, 1};
    return place >= 1 && place <= COUNT_OF(POINTS) ? POINTS[place - 1] : 0;
}

const MatchClass RACE_CLASS = {.step = race_step,
                               .capture = race_capture,
                               .state_hash = race_state_hash,
                               .debug_lines = race_debug_lines,
                               .destroy = race_destroy};

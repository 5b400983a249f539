#include "app/run/result.h"

#include "game/race/race.h"

#include <inttypes.h>

static const char *const MODE_NAMES[] = {"race", "battle", "survival"};

static const char *craft_model(Outcome outcome, int id) {
    return tuning_craft(&outcome.kit->tuning, outcome.kit->setup.entrants[id].variant)->name;
}

static double seconds_run(Outcome outcome) {
    return (double)max_int(outcome.frame->tick, 0) / TICKS_PER_SECOND;
}

// The match may have run on since the frame, so the frame says how many laps count.
static json_t *lap_times_to_json(const Match *match, int id, RaceStanding standing) {
    int laps = 0;
    const double *lap_times = race_lap_times(match, id, &laps);
    laps = min_int(laps, standing.finished ? standing.lap : standing.lap - 1);
    json_t *times = json_array();
    for (int lap = 0; lap < laps; lap++) {
        json_array_append_new(times, json_real(lap_times[lap]));
    }
    return times;
}

static void add_race_figures(json_t *json, Outcome outcome, int id) {
    const CraftFrame *craft = &outcome.frame->craft.items[id];
    const MatchKit *kit = outcome.kit;
    const Match *match = outcome.match;
    double time = match != NULL ? race_finish_time(match, id) : (double)craft->race.finish_time;
    const char *personality =
        tuning_personality(&kit->tuning, kit->setup.entrants[id].personality)->name;
    json_object_set_new(json, "finished", json_boolean(craft->race.finished));
    json_object_set_new(json, "time", craft->race.finished ? json_real(time) : json_null());
    if (match != NULL) {
        json_object_set_new(json, "lap_times", lap_times_to_json(match, id, craft->race));
    }
    json_object_set_new(json, "wall_hits", json_integer(craft->tally.wall_hits));
    json_object_set_new(json, "personality", json_string(personality));
}

static json_t *craft_to_json(Outcome outcome, int id) {
    const CraftFrame *craft = &outcome.frame->craft.items[id];
    const CraftTally *tally = &craft->tally;
    json_t *json = json_pack("{si ss ss si si si si si si}", "id", id, "name", craft->name, "model",
                             craft_model(outcome, id), "place", craft->place, "rescues",
                             tally->rescues, "kills", tally->kills, "deaths", tally->deaths,
                             "shots", tally->shots, "hits", tally->hits);
    if (outcome.frame->mode == MODE_RACE) {
        add_race_figures(json, outcome, id);
    }
    return json;
}

json_t *result_to_json(Outcome outcome) {
    const GameFrame *frame = outcome.frame;
    json_t *json = json_pack("{ss sI si sf}", "mode", MODE_NAMES[frame->mode], "seed",
                             (json_int_t)outcome.kit->setup.seed, "simulation_version",
                             SIMULATION_VERSION, "sim_seconds", seconds_run(outcome));
    if (outcome.match != NULL) {
        json_object_set_new(json, "state_hash", json_sprintf("%016" PRIx64, outcome.state_hash));
    }
    if (frame->mode == MODE_RACE) {
        json_object_update_new(json,
                               json_pack("{ss si}", "track", outcome.kit->track->description.name,
                                         "laps", frame->laps));
    } else if (frame->mode == MODE_SURVIVAL) {
        json_object_update_new(json,
                               json_pack("{si si}", "wave", frame->wave, "score", frame->score));
    }
    json_t *craft = json_array();
    for (int id = 0; id < frame->craft.count; id++) {
        json_array_append_new(craft, craft_to_json(outcome, id));
    }
    json_object_set_new(json, "craft", craft);
    return json;
}

static void print_time(float seconds) {
    const long per_minute = 60000;
    long milliseconds = lroundf(seconds * 1000);
    if (milliseconds > 0) {
        printf(" %3ld:%06.3f", milliseconds / per_minute,
               (double)(milliseconds % per_minute) / 1000);
    } else {
        printf(" %10s", "-");
    }
}

static void print_row(Outcome outcome, int id) {
    const CraftFrame *craft = &outcome.frame->craft.items[id];
    const CraftTally *tally = &craft->tally;
    printf("%5d  %-12s %-8s", craft->place, craft->name, craft_model(outcome, id));
    if (outcome.frame->mode == MODE_RACE) {
        print_time(craft->race.finish_time);
        print_time(craft->race.best_lap);
        printf(" %6d %8d\n", tally->wall_hits, tally->rescues);
    } else {
        printf(" %6d %6d %6d %6d\n", tally->kills, tally->deaths, tally->shots, tally->hits);
    }
}

static void print_headings(Outcome outcome) {
    const GameFrame *frame = outcome.frame;
    if (frame->mode == MODE_RACE) {
        printf("%s, %d lap%s", outcome.kit->track->description.name, frame->laps,
               frame->laps == 1 ? "" : "s");
    } else if (frame->mode == MODE_SURVIVAL) {
        printf("Survival: wave %d, score %d", frame->wave, frame->score);
    } else {
        printf("Battle");
    }
    printf(", seed %" PRIu64 ", after %.1f s\nPlace  Name         Craft   ",
           outcome.kit->setup.seed, seconds_run(outcome));
    puts(frame->mode == MODE_RACE ? "       Time   Best lap  Walls  Rescues"
                                  : "  Kills Deaths  Shots   Hits");
}

void result_print(Outcome outcome) {
    const GameFrame *frame = outcome.frame;
    print_headings(outcome);
    for (int place = 1; place <= frame->craft.count; place++) {
        for (int id = 0; id < frame->craft.count; id++) {
            if (frame->craft.items[id].place == place) {
                print_row(outcome, id);
            }
        }
    }
}

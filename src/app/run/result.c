#include "app/run/result.h"

#include "game/race/race.h"

#include <inttypes.h>

enum { HASH_TEXT_SIZE = 17 };

static const char *const MODE_NAMES[] = {"race", "battle", "survival"};

static const char *craft_model(const Run *run, int id) {
    return tuning_craft(&run->kit.tuning, run->kit.setup.entrants[id].variant)->name;
}

static void add_race_figures(json_t *json, const Run *run, int id) {
    const CraftFrame *craft = &run->current.craft.items[id];
    int laps = 0;
    const double *lap_times = race_lap_times(run->match, id, &laps);
    json_t *times = json_array();
    for (int lap = 0; lap < laps; lap++) {
        json_array_append_new(times, json_real(lap_times[lap]));
    }
    bool finished = craft->race.finished;
    json_t *time = finished ? json_real(race_finish_time(run->match, id)) : json_null();
    const Personality *personality =
        tuning_personality(&run->kit.tuning, run->kit.setup.entrants[id].personality);
    json_object_update_new(json, json_pack("{sb so so si ss}", "finished", finished, "time", time,
                                           "lap_times", times, "wall_hits", craft->tally.wall_hits,
                                           "personality", personality->name));
}

static json_t *craft_to_json(const Run *run, int id) {
    const CraftFrame *craft = &run->current.craft.items[id];
    const CraftTally *tally = &craft->tally;
    json_t *json = json_pack("{si ss ss si si si si si si}", "id", id, "name", craft->name, "model",
                             craft_model(run, id), "place", craft->place, "rescues", tally->rescues,
                             "kills", tally->kills, "deaths", tally->deaths, "shots", tally->shots,
                             "hits", tally->hits);
    if (run->current.mode == MODE_RACE) {
        add_race_figures(json, run, id);
    }
    return json;
}

json_t *result_to_json(const Run *run) {
    const GameFrame *frame = &run->current;
    char hash[HASH_TEXT_SIZE];
    snprintf(hash, sizeof hash, "%016" PRIx64, match_state_hash(run->match));
    json_t *json =
        json_pack("{ss sI si sf ss}", "mode", MODE_NAMES[frame->mode], "seed",
                  (json_int_t)run->kit.setup.seed, "simulation_version", SIMULATION_VERSION,
                  "sim_seconds", fmax(match_seconds(run->match), 0), "state_hash", hash);
    if (frame->mode == MODE_RACE) {
        json_object_update_new(json, json_pack("{ss si}", "track", run->kit.track->description.name,
                                               "laps", frame->laps));
    } else if (frame->mode == MODE_SURVIVAL) {
        json_object_update_new(json,
                               json_pack("{si si}", "wave", frame->wave, "score", frame->score));
    }
    json_t *craft = json_array();
    for (int id = 0; id < frame->craft.count; id++) {
        json_array_append_new(craft, craft_to_json(run, id));
    }
    json_object_set_new(json, "craft", craft);
    return json;
}

static void print_time(float seconds) {
    long milliseconds = lroundf(seconds * 1000);
    if (milliseconds > 0) {
        printf(" %3ld:%06.3f", milliseconds / 60000, (double)(milliseconds % 60000) / 1000);
    } else {
        printf(" %10s", "-");
    }
}

static void print_row(const Run *run, int id) {
    const CraftFrame *craft = &run->current.craft.items[id];
    const CraftTally *tally = &craft->tally;
    printf("%5d  %-12s %-8s", craft->place, craft->name, craft_model(run, id));
    if (run->current.mode == MODE_RACE) {
        print_time(craft->race.finish_time);
        print_time(craft->race.best_lap);
        printf(" %6d %8d\n", tally->wall_hits, tally->rescues);
    } else {
        printf(" %6d %6d %6d %6d\n", tally->kills, tally->deaths, tally->shots, tally->hits);
    }
}

static void print_headings(const Run *run) {
    const GameFrame *frame = &run->current;
    if (frame->mode == MODE_RACE) {
        printf("%s, %d lap%s", run->kit.track->description.name, frame->laps,
               frame->laps == 1 ? "" : "s");
    } else if (frame->mode == MODE_SURVIVAL) {
        printf("Survival: wave %d, score %d", frame->wave, frame->score);
    } else {
        printf("Battle");
    }
    printf(", seed %" PRIu64 ", after %.1f s\nPlace  Name         Craft   ", run->kit.setup.seed,
           fmax(match_seconds(run->match), 0));
    puts(frame->mode == MODE_RACE ? "       Time   Best lap  Walls  Rescues"
                                  : "  Kills Deaths  Shots   Hits");
}

void result_print(const Run *run) {
    const GameFrame *frame = &run->current;
    print_headings(run);
    for (int place = 1; place <= frame->craft.count; place++) {
        for (int id = 0; id < frame->craft.count; id++) {
            if (frame->craft.items[id].place == place) {
                print_row(run, id);
            }
        }
    }
}

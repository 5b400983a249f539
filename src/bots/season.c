#include "bots/season.h"

#include "bots/heat_file.h"
#include "io/replay/replay.h"
#include "io/text/save.h"

static void report(const Tournament *tournament, const Heat *heat, const HeatResult *result) {
    fprintf(stderr, "Heat %d of %d, on %s\n", heat->number, schedule_heat_count(tournament),
            tournament->tracks.items[heat->track]->description.name);
    for (int i = 0; i < result->count; i++) {
        const Finish *finish = &result->finishes[i];
        Path name = league_bot_name(tournament, finish->bot);
        if (finish->retired[0] != '\0') {
            fprintf(stderr, "  %s retired: %s\n", name.text, finish->retired);
        } else if (finish->finished && finish->place == 1) {
            fprintf(stderr, "  %s won in %.3f s\n", name.text, finish->time);
        }
    }
}

static bool run(const Season *season, const Heat *heat, HeatResult *result, Error *error) {
    HeatOptions options = {.should_stop = season->should_stop};
    Path replay;
    if (season->records) {
        replay = heat_file_path(season->folder, heat->number, REPLAY_EXTENSION);
        options.replay_path = replay.text;
    }
    if (!heat_run(season->tournament, heat, options, result, error)) {
        return false;
    }
    report(season->tournament, heat, result);
    return true;
}

bool season_settle_heat(const Season *season, int number, HeatResult *result, Error *error) {
    Heat heat = schedule_heat(season->tournament, number);
    if (season->folder == NULL) {
        return run(season, &heat, result, error);
    }
    Path path = heat_file_path(season->folder, number, ".json");
    if (path_exists(path.text)) {
        return heat_file_load(path.text, season->fingerprint, season->tournament, &heat, result,
                              error);
    }
    return folders_make_for(path.text, error) && save_check_writable(path.text, error) &&
           run(season, &heat, result, error) &&
           heat_file_save(path.text, season->fingerprint, season->tournament, &heat, result, error);
}

bool season_settle_all(const Season *season, League *league, Error *error) {
    int earlier = 0;
    for (int number = 1; number <= schedule_heat_count(season->tournament); number++) {
        HeatResult result;
        if (!season_settle_heat(season, number, &result, error)) {
            return false;
        }
        league_add(league, &result);
        earlier += result.is_from_earlier_release;
    }
    if (earlier > 0) {
        fprintf(stderr,
                "%s: an earlier Hover ran %d of these heats. They count as they were raced, with "
                "the bots' files and settings of that time; remove them to race again\n",
                season->folder, earlier);
    }
    league_rank(league);
    return true;
}

// The league table, and the running of all a tournament's heats.
#include "bots/league.h"

#include "game/race/race.h"
#include "io/parse.h"
#include "io/replay.h"
#include "io/text.h"

// ---- The league table

League league_begin(const Tournament *tournament) {
    League league = {0};
    for (int bot = 0; bot < tournament->bot_count; bot++) {
        ARRAY_PUSH(&league, (LeagueRow){.bot = bot});
    }
    return league;
}

void league_add(League *league, const HeatResult *result) {
    for (int i = 0; i < result->count; i++) {
        const BotResult *finish = &result->finishes[i];
        LeagueRow *row = &league->items[finish->bot];
        row->heats++;
        if (finish->finished) {
            row->finished++;
            row->points += race_points_for_place(finish->place);
            row->time += finish->time;
        } else if (finish->retired[0] != '\0') {
            if (row->retired == 0) {
                COPY_ITEMS(row->reason, finish->retired, REASON_SIZE);
            }
            row->retired++;
        }
    }
}

static int compare_rows(const void *first, const void *second) {
    const LeagueRow *a = first;
    const LeagueRow *b = second;
    if (a->points != b->points) {
        return b->points - a->points;
    }
    if (a->finished != b->finished) {
        return b->finished - a->finished;
    }
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return a->bot - b->bot;
}

void league_rank(League *league) {
    qsort(league->items, (size_t)league->count, sizeof *league->items, compare_rows);
}

Path league_bot_name(const Tournament *tournament, int bot) {
    Path name;
    text_copy(name.text, sizeof name.text, tournament->bots[bot]);
    return name;
}

void league_print(const League *league, const Tournament *tournament) {
    puts("Rank  Points  Heats  Finished  Retired  Bot");
    for (int i = 0; i < league->count; i++) {
        const LeagueRow *row = &league->items[i];
        printf("%4d  %6d  %5d  %8d  %7d  %s%s%s\n", i + 1, row->points, row->heats, row->finished,
               row->retired, league_bot_name(tournament, row->bot).text,
               row->retired > 0 ? ": " : "", row->reason);
    }
}

json_t *league_to_json(const League *league, const Tournament *tournament) {
    json_t *table = json_array();
    for (int i = 0; i < league->count; i++) {
        const LeagueRow *row = &league->items[i];
        json_array_append_new(table,
                              json_pack("{ss si si si si sf ss?}", "bot",
                                        league_bot_name(tournament, row->bot).text, "points",
                                        row->points, "heats", row->heats, "finished", row->finished,
                                        "retired", row->retired, "time", row->time, "reason",
                                        row->retired > 0 ? row->reason : NULL));
    }
    return json_pack("{sI so}", "seed", (json_int_t)tournament->seed, "table", table);
}

bool league_save_csv(const League *league, const Tournament *tournament, const char *path,
                     Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    fputs("bot,points,heats,finished,retired,time_s,reason\n", saving.file);
    for (int i = 0; i < league->count; i++) {
        const LeagueRow *row = &league->items[i];
        print_text_cell(saving.file, league_bot_name(tournament, row->bot).text);
        fprintf(saving.file, ",%d,%d,%d,%d,%.3f,", row->points, row->heats, row->finished,
                row->retired, row->time);
        print_text_cell(saving.file, row->reason);
        fputc('\n', saving.file);
    }
    return save_finish(&saving, error);
}

// ---- Running the heats

static void report(const Tournament *tournament, const Heat *heat, const HeatResult *result) {
    fprintf(stderr, "Heat %d of %d, on %s\n", heat->number, schedule_heat_count(tournament),
            tournament->tracks.items[heat->track]->description.name);
    for (int i = 0; i < result->count; i++) {
        const BotResult *finish = &result->finishes[i];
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

bool season_run_heat(const Season *season, int number, HeatResult *result, Error *error) {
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

bool season_run_all(const Season *season, League *league, Error *error) {
    int earlier = 0;
    for (int number = 1; number <= schedule_heat_count(season->tournament); number++) {
        HeatResult result;
        if (!season_run_heat(season, number, &result, error)) {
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

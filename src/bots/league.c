#include "bots/league.h"

#include "game/race/race.h"
#include "io/text/print.h"
#include "io/text/save.h"
#include "io/text/text.h"

League league_begin(const Tournament *tournament) {
    League league = {0};
    for (int bot = 0; bot < tournament->bot_count; bot++) {
        ARRAY_PUSH(&league, (LeagueRow){.bot = bot});
    }
    return league;
}

void league_add(League *league, const HeatResult *result) {
    for (int i = 0; i < result->count; i++) {
        const Finish *finish = &result->finishes[i];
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

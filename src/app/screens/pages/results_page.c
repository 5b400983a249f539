#include "app/screens/pages/results_page.h"

#include "view/hud/parts.h"
#include "view/livery.h"

enum { MOST_ROWS = 8, RACE_CELL = 118, ARENA_CELL = 88 };

Caption match_caption(const MatchKit *kit) {
    const MatchSetup *setup = &kit->setup;
    const char *level = DIFFICULTY_NAMES[setup->difficulty];
    if (setup->mode != MODE_RACE) {
        return caption_format("%s  ·  %s", setup->mode == MODE_BATTLE ? "Battle" : "Survival",
                              level);
    }
    bool has_rivals = setup->entrants[setup->entrant_count - 1].pilot == PILOT_OPPONENT;
    return caption_format("%s  ·  %d %s%s%s", caption_of_name(kit->track->description.name).text,
                          setup->laps, setup->laps == 1 ? "lap" : "laps", has_rivals ? "  ·  " : "",
                          has_rivals ? level : "");
}

static Caption headline(const GameFrame *frame, int player_count) {
    const CraftFrame *craft = frame->craft.items;
    if (frame->mode == MODE_SURVIVAL) {
        return caption_format("WAVE %d  ·  %d POINTS", frame->wave, frame->score);
    }
    if (player_count > 1) {
        return caption_format("PLAYER %d WINS THE DUEL", craft[0].place < craft[1].place ? 1 : 2);
    }
    if (frame->mode == MODE_RACE && !craft[0].race.finished) {
        return caption_format("OUT OF TIME");
    }
    if (frame->craft.count == 1) {
        return caption_format("FINISHED");
    }
    return craft[0].place == 1
               ? caption_format("VICTORY")
               : caption_format("%d%s PLACE", craft[0].place, hud_ordinal_ending(craft[0].place));
}

// The winner's time, and for the others how far behind that they came.
static Caption finish_text(const CraftFrame *craft, const CraftFrame *winner) {
    if (!craft->race.finished) {
        return caption_format("no finish");
    }
    float time = craft->race.finish_time;
    return craft == winner ? caption_format("%s", hud_time_text((double)time, 3).text)
                           : caption_format("+%.3f", (double)(time - winner->race.finish_time));
}

static void draw_race_row(Canvas *canvas, Rect *area, TableRow row, const CraftFrame *craft,
                          const CraftFrame *winner) {
    Caption finish = finish_text(craft, winner);
    TimeText best = hud_time_text((double)craft->race.best_lap, 3);
    row.cells[2] = best.text;
    row.cells[3] = finish.text;
    page_table_row(canvas, area, RACE_CELL, row);
}

static void draw_arena_row(Canvas *canvas, Rect *area, TableRow row, const CraftTally *tally) {
    Caption kills = caption_format("%d", tally->kills);
    Caption deaths = caption_format("%d", tally->deaths);
    Caption aim = caption_format("%d%%", 100 * tally->hits / max_int(tally->shots, 1));
    row.cells[2] = aim.text;
    row.cells[3] = deaths.text;
    row.cells[4] = kills.text;
    page_table_row(canvas, area, ARENA_CELL, row);
}

// In a large field the players push others off the foot of the table.
static bool has_a_row(const int *order, int count, int rank, int player_count) {
    int players_below = 0;
    for (int later = rank + 1; later < count; later++) {
        players_below += order[later] < player_count ? 1 : 0;
    }
    return order[rank] < player_count || rank + players_below < MOST_ROWS;
}

Rect results_draw(Stage *stage, const MatchKit *kit, const GameFrame *frame, int player_count) {
    Rect area = page_begin(stage, headline(frame, player_count).text, match_caption(kit).text,
                           PAGE_WIDE_COLUMN);
    bool is_race = frame->mode == MODE_RACE;
    TableRow race = {.is_heading = true, .cells = {"PILOT", "CRAFT", "BEST LAP", "TIME"}};
    TableRow arena = {.is_heading = true, .cells = {"PILOT", "CRAFT", "AIM", "DEATHS", "KILLS"}};
    page_table_row(stage->canvas, &area, is_race ? RACE_CELL : ARENA_CELL, is_race ? race : arena);

    int order[MOST_CRAFT];
    hud_order_by_place(frame, order);
    player_count = max_int(player_count, 1);
    for (int rank = 0; rank < frame->craft.count; rank++) {
        const CraftFrame *craft = &frame->craft.items[order[rank]];
        Caption model = caption_of_name(tuning_craft(&kit->tuning, craft->variant)->name);
        TableRow row = {craft->place, livery_of(order[rank]).body, order[rank] < player_count,
                        .cells = {craft->name, model.text}};
        if (!has_a_row(order, frame->craft.count, rank, player_count)) {
            continue;
        }
        if (is_race) {
            draw_race_row(stage->canvas, &area, row, craft, &frame->craft.items[order[0]]);
        } else {
            draw_arena_row(stage->canvas, &area, row, &craft->tally);
        }
    }
    rect_cut_top(&area, 10);
    return area;
}

#include "app/profile/ghost.h"
#include "app/screens/contests/career_match.h"
#include "app/screens/pages/page.h"
#include "game/race/race.h"
#include "view/hud/parts.h"

enum { PANEL_TOP = HUD_MARGIN + 44, PANEL_WIDTH = 230, PANEL_ROW = 28, SPLIT_TOP = 56 };
enum { TIME_CELL = 104 };

#define SPLIT_SECONDS 3.0F // For which a split is shown.

typedef struct TimeTrial {
    CareerMatch base;
    float yardstick; // s
    Ghost ghost;     // Of the record.
    CraftFrame ghost_craft;

    PersonalBest lap; // The splits of the lap under way,
    Ghost path;       // and where it has been.

    // Of this run of laps.
    PersonalBest best;
    bool set_a_record;
    Caption split;
    bool split_is_quicker;
    float split_ends; // s of the match's time
} TimeTrial;

float time_trial_yardstick(const Track *track, const Tuning *tuning) {
    return race_ideal_lap_time(track, tuning_craft(tuning, 0));
}

Colour medal_colour(Medal medal) {
    static const unsigned COLOURS[MEDALS] = {0x93a4c4, 0xe39a62, 0xdfe8f5, 0xffc94a};
    return colour_from_hex(COLOURS[medal]);
}

static const PersonalBest *standing_record(const TimeTrial *trial) {
    return records_find(&trial->base.career->records, &trial->lap);
}

static void take_split(TimeTrial *trial, const GameFrame *frame, int sector, float time) {
    const PersonalBest *record = standing_record(trial);
    trial->lap.splits[sector] = time;
    float lead = record != NULL ? record->splits[sector] - time : 0;
    Caption against = caption_format("   %s%.2f", lead > 0 ? "−" : "+", (double)fabsf(lead));
    Caption name = caption_format("SECTOR %d", sector + 1);
    if (sector == SECTORS_PER_LAP - 1) {
        name = caption_format("%s", record == NULL || lead > 0 ? "NEW RECORD" : "LAP");
    }
    trial->split = caption_format("%s   %s%s", name.text, hud_time_text((double)time, 2).text,
                                  record != NULL ? against.text : "");
    trial->split_is_quicker = lead >= 0;
    trial->split_ends = frame->time + SPLIT_SECONDS;
}

static void finish_lap(TimeTrial *trial, Stage *stage, const CraftFrame *craft) {
    float time = record_lap_time(&trial->lap);
    trial->lap.medal = medal_for(time, trial->yardstick);
    if (record_lap_time(&trial->best) == 0 || time < record_lap_time(&trial->best)) {
        trial->best = trial->lap;
    }
    trial->set_a_record |= career_match_submit(&trial->base, stage, trial->lap);
    if (trial->ghost.count == 0 || time < ARRAY_LAST(&trial->ghost).time) {
        ghost_end(&trial->path, (GhostSample){time, craft->pose, craft->variant});
        Error error;
        if (!ghost_submit(&trial->ghost, ghost_path(&trial->lap).text, &trial->path, &error)) {
            shell_report(stage, &error);
        }
    }
    trial->path.count = 0;
}

static void notice(Contest *contest, Stage *stage, const GameFrame *frame) {
    TimeTrial *trial = (TimeTrial *)contest;
    const CraftFrame *craft = &frame->craft.items[0];
    if (frame->phase == PHASE_COUNTDOWN) { // As after a restart.
        trial->path.count = 0;
        trial->best = (PersonalBest){0};
        trial->set_a_record = false;
        trial->split_ends = -INFINITY;
        return;
    }
    for (int i = 0; i < frame->events.count; i++) {
        const GameEvent *event = &frame->events.items[i];
        if (event->kind == EVENT_SECTOR && event->other < SECTORS_PER_LAP - 1) {
            take_split(trial, frame, event->other, event->value);
        } else if (event->kind == EVENT_LAP) {
            take_split(trial, frame, SECTORS_PER_LAP - 1, event->value);
            finish_lap(trial, stage, craft);
        }
    }
    ghost_trace(&trial->path, (GhostSample){craft->race.lap_time, craft->pose, craft->variant});
}

// The frame's time is blended and its lap time is not, so the difference is added.
static const CraftFrame *ghost(Contest *contest, const GameFrame *frame) {
    TimeTrial *trial = (TimeTrial *)contest;
    float time = frame->craft.items[0].race.lap_time + frame->time - contest->run->current.time;
    GhostSample sample;
    if (frame->phase != PHASE_RUNNING || !ghost_at(&trial->ghost, time, &sample)) {
        return NULL;
    }
    trial->ghost_craft = (CraftFrame){.variant = sample.variant, .pose = sample.pose, .hull = 1};
    return &trial->ghost_craft;
}

static void draw_hud(Contest *contest, Canvas *canvas, const GameFrame *frame) {
    const TimeTrial *trial = (const TimeTrial *)contest;
    const PersonalBest *record = standing_record(trial);
    float best = record != NULL ? record_lap_time(record) : 0;
    Rect row = {HUD_MARGIN, PANEL_TOP, PANEL_WIDTH, PANEL_ROW};
    hud_draw_reading(canvas, row, "RECORD", hud_time_text((double)best, 2).text, THEME_ACCENT);
    for (Medal medal = MEDAL_GOLD; medal > MEDAL_NONE; medal--) {
        float target = medal_time(medal, trial->yardstick);
        Caption name = caption_format("%s%s", caption_of_name(MEDAL_NAMES[medal]).text,
                                      best > 0 && best <= target ? "  ✓" : "");
        row.y += PANEL_ROW + 3;
        hud_draw_reading(canvas, row, name.text, hud_time_text((double)target, 2).text,
                         medal_colour(medal));
    }
    if (frame->time < trial->split_ends) {
        TextStyle style = {TEXT_LARGE, FONT_DISPLAY, ALIGN_CENTRE,
                           trial->split_is_quicker ? THEME_GOOD : THEME_BAD};
        Vec2 at = {canvas_bounds(canvas).width / 2, SPLIT_TOP};
        float width = canvas_text_width(canvas, style, trial->split.text);
        canvas_slab(canvas, rect_around(at, width + 40, 40), HUD_GROUND);
        canvas_text(canvas, at, style, trial->split.text);
    }
}

static void draw_sector_times(Canvas *canvas, Rect *area, const char *name,
                              const PersonalBest *lap) {
    TimeText sectors[SECTORS_PER_LAP];
    TableRow row = {.mark = medal_colour(lap->medal), .cells = {name}};
    for (int i = 0; i < SECTORS_PER_LAP; i++) {
        float start = i > 0 ? lap->splits[i - 1] : 0;
        sectors[i] = hud_time_text((double)(lap->splits[i] - start), 3);
        row.cells[i + 1] = sectors[i].text;
    }
    TimeText whole = hud_time_text((double)record_lap_time(lap), 3);
    row.cells[SECTORS_PER_LAP + 1] = whole.text;
    page_table_row(canvas, area, TIME_CELL, row);
}

static void draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
    const TimeTrial *trial = (const TimeTrial *)contest;
    const PersonalBest *record = standing_record(trial);
    if (record == NULL || record_lap_time(&trial->best) == 0) {
        return;
    }
    page_table_row(
        canvas, area, TIME_CELL,
        (TableRow){.is_heading = true, .cells = {"", "SECTOR 1", "SECTOR 2", "SECTOR 3", "LAP"}});
    draw_sector_times(canvas, area, "This run", &trial->best);
    draw_sector_times(canvas, area, "Record", record);
    rect_cut_top(area, 12);

    Medal medal = trial->best.medal;
    Caption won = caption_format("%s medal", caption_of_name(MEDAL_NAMES[medal]).text);
    Caption line = caption_format("%s%s", medal != MEDAL_NONE ? won.text : "No medal",
                                  trial->set_a_record ? "  ·  NEW RECORD" : "");
    verdict_line(canvas, area, medal_colour(medal), line.text);
    if (medal < MEDAL_GOLD) {
        float target = medal_time(medal + 1, trial->yardstick);
        line = caption_format("%s is %.2f s away", caption_of_name(MEDAL_NAMES[medal + 1]).text,
                              (double)(record_lap_time(&trial->best) - target));
        verdict_line(canvas, area, THEME_TEXT, line.text);
    }
}

static void destroy(Contest *contest) {
    TimeTrial *trial = (TimeTrial *)contest;
    ARRAY_FREE(&trial->ghost);
    ARRAY_FREE(&trial->path);
    career_match_destroy(contest);
}

bool time_trial_open(Stage *stage, Career *career, const MatchSetup *setup, const char *track,
                     Error *error) {
    static const ContestClass CLASS = {.notice = notice,
                                       .ghost = ghost,
                                       .draw_hud = draw_hud,
                                       .draw_verdict = draw_verdict,
                                       .destroy = destroy};
    TimeTrial *trial = NEW(TimeTrial, 1);
    if (!career_match_start(&trial->base, &CLASS, career, setup, track, error)) {
        return false;
    }
    trial->lap = record_for_track(trial->base.track);
    trial->yardstick =
        time_trial_yardstick(trial->base.track, &trial->base.contest.run->kit.tuning);
    trial->split_ends = -INFINITY;
    Error trouble;
    if (!stored_load(&GHOST_FORMAT, ghost_path(&trial->lap).text, &trial->ghost, &trouble)) {
        shell_report(stage, &trouble);
    }
    return match_screen_open(stage, &trial->base.contest, error);
}

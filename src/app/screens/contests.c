// The single race, the arena match, the championship round and the time trial.
#include "app/screens/contests.h"

#include "app/records.h"
#include "app/screens/pages.h"
#include "game/race/race.h"
#include "io/replay.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "view/hud.h"

// ---- Career match
// What the contests of a career have in common: each owns its track and its run.

// The first member of each kind, which must come from NEW.
typedef struct CareerMatch {
    Contest contest;
    Career *career;
    Track *track;   // NULL in the arena.
    Path recording; // The run keeps a pointer to it.
} CareerMatch;

enum { VERDICT_HEIGHT = 34, VERDICT_GAP = 8 };

Path replay_path(const char *name) {
    return user_path(USER_DATA, path_format("replays/%s" REPLAY_EXTENSION, name).text);
}

// Where the replay cannot be written, the match is played all the same.
static Run *start_recorded_run(CareerMatch *match, const MatchDef *def, Error *error) {
    match->recording = replay_path(LATEST_REPLAY);
    Run *run = NULL;
    if (folders_make_for(match->recording.text, error)) {
        run = run_start(def, &(RunOptions){.record_path = match->recording.text}, error);
    }
    return run != NULL ? run : run_start(def, &(RunOptions){0}, error);
}

static Run *start_run(CareerMatch *match, const MatchSetup *setup, const char *track,
                      Error *error) {
    MatchDef def = {.setup = *setup};
    const Settings *settings = &match->career->resources.settings;
    def.setup.adaptive = settings->adaptive;
    if (setup->mode == MODE_RACE) {
        for (int id = 0; id < min_int(setup->entrant_count, MAX_PLAYERS); id++) {
            Entrant *entrant = &def.setup.entrants[id];
            entrant->assist = settings->assist[id] && entrant->pilot == PILOT_OUTSIDE;
        }
        def.track = match->track = track_load(track, 1, error);
        if (def.track == NULL) {
            return NULL;
        }
    }
    return tuning_load(&def.tuning, NULL, error) ? start_recorded_run(match, &def, error) : NULL;
}

// For a class's `destroy`, or the end of it.
static void career_match_destroy(Contest *contest) {
    CareerMatch *match = (CareerMatch *)contest;
    Error error;
    if (contest->run != NULL && contest->run->engine != NULL && !run_finish(contest->run, &error)) {
        resources_report(NULL, &error);
    }
    run_free(contest->run);
    track_free(match->track);
    free(match);
}

// Loads the level and the tables, and starts the run. On failure it frees the match.
static bool career_match_start(CareerMatch *match, const ContestClass *class, Career *career,
                               const MatchSetup *setup, const char *track, Error *error) {
    match->career = career;
    match->contest = (Contest){.class = class,
                               .resources = &career->resources,
                               .run = start_run(match, setup, track, error),
                               .exit_label = "Back to the menu",
                               .overlays = career->overlays,
                               .pauses_out_of_focus = true};
    if (match->contest.run == NULL) {
        career_match_destroy(&match->contest);
        return false;
    }
    return true;
}

// Stores the attempt in the player's craft, if it is a record, and says whether it was.
static bool career_match_submit(CareerMatch *match, ScreenStack *screens, PersonalBest attempt) {
    const MatchDef *def = &match->contest.run->def;
    const CraftSpec *craft = tuning_craft(&def->tuning, def->setup.entrants[0].variant);
    memcpy(attempt.craft, craft->name, sizeof attempt.craft);
    PersonalBests *records = &match->career->records;
    if (!records_would_take(records, &attempt)) {
        return false;
    }
    Error error;
    if (!records_submit(records, records_path().text, &attempt, &error)) {
        resources_report(screens, &error);
    }
    return true;
}

// One line of a verdict, off the top of `area`.
static void verdict_line(Canvas *canvas, Rect *area, Colour colour, const char *text) {
    canvas_text_in(canvas, rect_cut_top(area, VERDICT_HEIGHT),
                   (TextStyle){TEXT_LARGE, FONT_DISPLAY, .colour = colour, .shadow = true}, text);
    rect_cut_top(area, VERDICT_GAP);
}

bool single_race_open(ScreenStack *screens, Career *career, const MatchSetup *setup,
                      const char *track, Error *error) {
    static const ContestClass CLASS = {.destroy = career_match_destroy};
    CareerMatch *match = NEW(CareerMatch, 1);
    return career_match_start(match, &CLASS, career, setup, track, error) &&
           match_screen_open(screens, &match->contest, error);
}

// ---- Arena match

typedef struct ArenaMatch {
    CareerMatch base;
    Caption verdict;
    bool is_record;
} ArenaMatch;

static void arena_conclude(Contest *contest, ScreenStack *screens) {
    ArenaMatch *match = (ArenaMatch *)contest;
    const MatchSetup *setup = &contest->run->def.setup;
    const GameFrame *frame = &contest->run->result;
    bool has_two_players = setup->entrant_count > 1 && setup->entrants[1].pilot == PILOT_OUTSIDE;
    if (has_two_players) {
        return;
    }
    bool is_battle = setup->mode == MODE_BATTLE;
    PersonalBest attempt =
        record_for_difficulty(is_battle ? BEST_BATTLE : BEST_SURVIVAL, setup->difficulty);
    attempt.score = is_battle ? frame->craft.items[0].tally.kills : frame->score;
    attempt.wave = frame->wave;
    match->is_record = career_match_submit(&match->base, screens, attempt);
    const PersonalBest *best = records_find(&match->base.career->records, &attempt);
    if (best != NULL) {
        match->verdict =
            caption_format("%s: %d %s%s", match->is_record ? "NEW RECORD" : "Record", best->score,
                           is_battle ? "kill" : "point", best->score == 1 ? "" : "s");
    }
}

static void arena_draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
    const ArenaMatch *match = (const ArenaMatch *)contest;
    if (match->verdict.text[0] != '\0') {
        verdict_line(canvas, area, match->is_record ? THEME_GOLD : THEME_TEXT, match->verdict.text);
    }
}

bool arena_match_open(ScreenStack *screens, Career *career, const MatchSetup *setup, Error *error) {
    static const ContestClass CLASS = {.conclude = arena_conclude,
                                       .draw_verdict = arena_draw_verdict,
                                       .destroy = career_match_destroy};
    ArenaMatch *match = NEW(ArenaMatch, 1);
    return career_match_start(&match->base, &CLASS, career, setup, NULL, error) &&
           match_screen_open(screens, &match->base.contest, error);
}

// ---- Championship round

static void round_conclude(Contest *contest, ScreenStack *screens) {
    CareerMatch *match = (CareerMatch *)contest;
    Championship *championship = &match->career->championship;
    championship_score_round(championship, &contest->run->result);
    championship->assisted |= contest->run->def.setup.entrants[0].assist;
    Error error;
    if (!championship_save(championship, championship_path().text, &error)) {
        resources_report(screens, &error);
    }
    if (!championship_is_under_way(championship)) {
        PersonalBest total = record_for_difficulty(BEST_CHAMPIONSHIP, championship->difficulty);
        total.speed_class = championship->speed_class;
        total.assisted = championship->assisted;
        total.score = championship->drivers[0].points;
        career_match_submit(match, screens, total);
    }
}

static void round_draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
    const Championship *championship = &((CareerMatch *)contest)->career->championship;
    const Contender *player = &championship->drivers[0];
    Caption line = caption_format("Points: +%d, making %d after round %d of %d",
                                  race_points_for_place(player->last_place), player->points,
                                  championship->rounds_run, championship->round_count);
    verdict_line(canvas, area, THEME_GOLD, line.text);
}

bool championship_round_open(ScreenStack *screens, Career *career, Error *error) {
    static const ContestClass CLASS = {.conclude = round_conclude,
                                       .draw_verdict = round_draw_verdict,
                                       .destroy = career_match_destroy};
    const Championship *championship = &career->championship;
    MatchSetup setup = championship_next_setup(championship);
    CareerMatch *match = NEW(CareerMatch, 1);
    if (!career_match_start(match, &CLASS, career, &setup,
                            championship->tracks[championship->rounds_run], error)) {
        return false;
    }
    match->contest.counts_once = true;
    match->contest.exit_label = "Leave; race this round later";
    return match_screen_open(screens, &match->contest, error);
}

// ---- Time trial

enum { PANEL_TOP = HUD_MARGIN + 44, PANEL_WIDTH = 290, PANEL_ROW = 28, SPLIT_TOP = 56 };
enum { TIME_CELL = 104 };

#define SPLIT_SECONDS 3.0F // For which a split is shown.

typedef struct TimeTrial {
    CareerMatch base;
    ExpertLaps *expert;
    Ghost ghost;     // Of the record.
    Ghost old_ghost; // From earlier rules: it races until there is another.
    CraftFrame ghost_craft;

    PersonalBest lap; // The splits of the lap under way,
    Ghost path;       // where it has been,
    bool drifted;     // and whether it has had a clean exit.

    // Of this run of laps.
    PersonalBest best;
    bool set_a_record;
    Caption split;
    bool split_is_quicker;
    float split_ends; // s of the match's time
} TimeTrial;

Colour medal_colour(Medal medal) {
    static const unsigned COLOURS[MEDALS] = {0x93a4c4, 0xe39a62, 0xdfe8f5, 0xffc94a, 0x9dfcff};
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

static void finish_lap(TimeTrial *trial, ScreenStack *screens, const CraftFrame *craft) {
    float time = record_lap_time(&trial->lap);
    expert_laps_await(trial->expert);
    trial->lap.medal = medal_for(time, trial->drifted, expert_laps_best(trial->expert));
    trial->best = record_best_of_laps(trial->best, trial->lap);
    trial->set_a_record |= career_match_submit(&trial->base, screens, trial->lap);
    if (trial->ghost.count == 0 || time < ARRAY_LAST(&trial->ghost).time) {
        ghost_end(&trial->path, (GhostSample){time, craft->pose, craft->variant});
        Error error;
        if (!ghost_submit(&trial->ghost, ghost_path(&trial->lap).text, &trial->path, &error)) {
            resources_report(screens, &error);
        }
    }
    trial->path.count = 0;
    trial->drifted = false;
}

static void time_trial_notice(Contest *contest, ScreenStack *screens, const GameFrame *frame) {
    TimeTrial *trial = (TimeTrial *)contest;
    const CraftFrame *craft = &frame->craft.items[0];
    if (frame->phase == PHASE_COUNTDOWN) { // As after a restart.
        trial->path.count = 0;
        trial->drifted = false;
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
            finish_lap(trial, screens, craft);
        } else if (event->kind == EVENT_DRIFT_EXIT) {
            trial->drifted = true;
        }
    }
    ghost_trace(&trial->path, (GhostSample){craft->race.lap_time, craft->pose, craft->variant});
}

static const Ghost *racing_ghost(const TimeTrial *trial) {
    return trial->ghost.count > 0 ? &trial->ghost : &trial->old_ghost;
}

// The frame's time is blended and its lap time is not, so the difference is added.
static const CraftFrame *time_trial_ghost(Contest *contest, const GameFrame *frame) {
    TimeTrial *trial = (TimeTrial *)contest;
    float time = frame->craft.items[0].race.lap_time + frame->time - contest->run->current.time;
    GhostSample sample;
    if (frame->phase != PHASE_RUNNING || !ghost_at(racing_ghost(trial), time, &sample)) {
        return NULL;
    }
    trial->ghost_craft = (CraftFrame){.variant = sample.variant, .pose = sample.pose, .hull = 1};
    return &trial->ghost_craft;
}

static void time_trial_draw_hud(Contest *contest, Canvas *canvas, const GameFrame *frame) {
    const TimeTrial *trial = (const TimeTrial *)contest;
    const PersonalBest *record = standing_record(trial);
    float best = record != NULL ? record_lap_time(record) : 0;
    Rect row = {HUD_MARGIN, PANEL_TOP, PANEL_WIDTH, PANEL_ROW};
    hud_draw_reading(canvas, row, trial->lap.assisted ? "ASSISTED RECORD" : "RECORD",
                     hud_time_text((double)best, 2).text, THEME_ACCENT);
    for (Medal medal = MEDAL_PLATINUM; medal > MEDAL_NONE; medal--) {
        float target = medal_time(medal, expert_laps_best(trial->expert));
        Caption name = caption_format("%s%s%s", caption_of_name(MEDAL_NAMES[medal]).text,
                                      medal == MEDAL_PLATINUM ? " + drift" : "",
                                      record != NULL && record->medal >= medal ? "  ✓" : "");
        row.y += PANEL_ROW + 3;
        hud_draw_reading(canvas, row, name.text, hud_time_text((double)target, 2).text,
                         medal_colour(medal));
    }
    const PersonalBest *redrawn =
        records_find_on_other_layout(&trial->base.career->records, &trial->lap);
    if (record == NULL && redrawn != NULL) { // Its ghost would leave this road.
        row.y += PANEL_ROW + 3;
        hud_draw_reading(canvas, row, "EARLIER LAYOUT",
                         hud_time_text((double)record_lap_time(redrawn), 2).text, THEME_DIM);
    }
    if (trial->ghost.count == 0 && trial->old_ghost.count > 0) {
        row.y += PANEL_ROW + 3;
        hud_draw_reading(canvas, row, "GHOST, EARLIER RULES",
                         hud_time_text((double)ARRAY_LAST(&trial->old_ghost).time, 2).text,
                         THEME_DIM);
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

static void time_trial_draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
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
    Caption line = caption_format("%s%s%s", medal != MEDAL_NONE ? won.text : "No medal",
                                  trial->lap.assisted ? ", assisted" : "",
                                  trial->set_a_record ? "  ·  NEW RECORD" : "");
    verdict_line(canvas, area, medal_colour(medal), line.text);
    float expert_lap = expert_laps_best(trial->expert);
    if (medal < MEDAL_PLATINUM && expert_lap > 0) {
        float away = record_lap_time(&trial->best) - medal_time(medal + 1, expert_lap);
        line = away > 0 ? caption_format("%s is %.2f s away",
                                         caption_of_name(MEDAL_NAMES[medal + 1]).text, (double)away)
                        : caption_format("Platinum also needs a drift with a clean exit");
        verdict_line(canvas, area, THEME_TEXT, line.text);
    }
}

static void time_trial_destroy(Contest *contest) {
    TimeTrial *trial = (TimeTrial *)contest;
    expert_laps_free(trial->expert);
    ARRAY_FREE(&trial->ghost);
    ARRAY_FREE(&trial->old_ghost);
    ARRAY_FREE(&trial->path);
    career_match_destroy(contest);
}

static void load_ghost(Ghost *ghost, PersonalBest lap, ScreenStack *screens) {
    Error trouble;
    if (!stored_load(&GHOST_FORMAT, ghost_path(&lap).text, ghost, &trouble)) {
        resources_report(screens, &trouble);
    }
}

bool time_trial_open(ScreenStack *screens, Career *career, const MatchSetup *setup,
                     const char *track, Error *error) {
    static const ContestClass CLASS = {.notice = time_trial_notice,
                                       .ghost = time_trial_ghost,
                                       .draw_hud = time_trial_draw_hud,
                                       .draw_verdict = time_trial_draw_verdict,
                                       .destroy = time_trial_destroy};
    TimeTrial *trial = NEW(TimeTrial, 1);
    if (!career_match_start(&trial->base, &CLASS, career, setup, track, error)) {
        return false;
    }
    const MatchDef *def = &trial->base.contest.run->def;
    trial->lap = record_for_track(def->track);
    trial->lap.speed_class = setup->speed_class;
    trial->lap.assisted = def->setup.entrants[0].assist;
    trial->expert = expert_laps_start(def->track, &def->tuning, setup->speed_class);
    trial->split_ends = -INFINITY;
    load_ghost(&trial->ghost, trial->lap, screens);
    if (setup->speed_class == SPEED_STANDARD) {
        load_ghost(&trial->old_ghost, record_under_first_rules(trial->lap), screens);
    }
    return match_screen_open(screens, &trial->base.contest, error);
}

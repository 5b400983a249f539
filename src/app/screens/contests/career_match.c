#include "app/screens/contests/career_match.h"

#include "io/replay/replay.h"
#include "io/track/track_file.h"
#include "io/tuning/tuning_file.h"

enum { VERDICT_HEIGHT = 34, VERDICT_GAP = 8 };

Path replay_path(const char *name) {
    return user_path(USER_DATA, path_format("replays/%s" REPLAY_EXTENSION, name).text);
}

// Where the replay cannot be written, the match is played all the same.
static Run *start_recorded_run(CareerMatch *match, const MatchKit *kit, Error *error) {
    match->recording = replay_path(LATEST_REPLAY);
    Run *run = NULL;
    if (folders_make_for(match->recording.text, error)) {
        run = run_start(kit, &(RunOptions){.record_path = match->recording.text}, error);
    }
    return run != NULL ? run : run_start(kit, &(RunOptions){0}, error);
}

static Run *start_run(CareerMatch *match, const MatchSetup *setup, const char *track,
                      Error *error) {
    MatchKit kit = {.setup = *setup};
    kit.setup.adaptive = match->career->shell.settings.adaptive;
    if (setup->mode == MODE_RACE) {
        kit.track = match->track = track_load(track, 1, error);
        if (kit.track == NULL) {
            return NULL;
        }
    }
    return tuning_load(&kit.tuning, NULL, error) ? start_recorded_run(match, &kit, error) : NULL;
}

bool career_match_start(CareerMatch *match, const ContestClass *class, Career *career,
                        const MatchSetup *setup, const char *track, Error *error) {
    match->career = career;
    match->contest = (Contest){.class = class,
                               .shell = &career->shell,
                               .run = start_run(match, setup, track, error),
                               .way_out = "Back to the menu",
                               .overlays = career->overlays,
                               .pauses_out_of_focus = true};
    if (match->contest.run == NULL) {
        career_match_destroy(&match->contest);
        return false;
    }
    return true;
}

void career_match_destroy(Contest *contest) {
    CareerMatch *match = (CareerMatch *)contest;
    Error error;
    if (contest->run != NULL && contest->run->match != NULL && !run_finish(contest->run, &error)) {
        shell_report(NULL, &error);
    }
    run_free(contest->run);
    track_free(match->track);
    free(match);
}

bool career_match_submit(CareerMatch *match, Stage *stage, PersonalBest attempt) {
    const MatchKit *kit = &match->contest.run->kit;
    const CraftSpec *craft = tuning_craft(&kit->tuning, kit->setup.entrants[0].variant);
    memcpy(attempt.craft, craft->name, sizeof attempt.craft);
    PersonalBests *records = &match->career->records;
    if (!records_would_take(records, &attempt)) {
        return false;
    }
    Error error;
    if (!records_submit(records, records_path().text, &attempt, &error)) {
        shell_report(stage, &error);
    }
    return true;
}

void verdict_line(Canvas *canvas, Rect *area, Colour colour, const char *text) {
    canvas_text_in(canvas, rect_cut_top(area, VERDICT_HEIGHT),
                   (TextStyle){TEXT_LARGE, FONT_DISPLAY, .colour = colour, .shadow = true}, text);
    rect_cut_top(area, VERDICT_GAP);
}

bool single_race_open(Stage *stage, Career *career, const MatchSetup *setup, const char *track,
                      Error *error) {
    static const ContestClass CLASS = {.destroy = career_match_destroy};
    CareerMatch *match = NEW(CareerMatch, 1);
    return career_match_start(match, &CLASS, career, setup, track, error) &&
           match_screen_open(stage, &match->contest, error);
}

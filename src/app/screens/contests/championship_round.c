#include "app/screens/contests/career_match.h"
#include "app/screens/pages/page.h"

static void conclude(Contest *contest, Stage *stage) {
    CareerMatch *match = (CareerMatch *)contest;
    Championship *championship = &match->career->championship;
    championship_score_round(championship, &contest->run->result);
    Error error;
    if (!championship_save(championship, championship_path().text, &error)) {
        shell_report(stage, &error);
    }
    if (!championship_is_under_way(championship)) {
        PersonalBest total = record_for_difficulty(BEST_CHAMPIONSHIP, championship->difficulty);
        total.score = championship->drivers[0].points;
        career_match_submit(match, stage, total);
    }
}

static void draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
    const Championship *championship = &((CareerMatch *)contest)->career->championship;
    const Contender *player = &championship->drivers[0];
    Caption line = caption_format("Points: +%d, making %d after round %d of %d",
                                  race_points_for_place(player->last_place), player->points,
                                  championship->rounds_run, championship->round_count);
    verdict_line(canvas, area, THEME_GOLD, line.text);
}

bool championship_round_open(Stage *stage, Career *career, Error *error) {
    static const ContestClass CLASS = {
        .conclude = conclude, .draw_verdict = draw_verdict, .destroy = career_match_destroy};
    const Championship *championship = &career->championship;
    MatchSetup setup = championship_next_setup(championship);
    CareerMatch *match = NEW(CareerMatch, 1);
    if (!career_match_start(match, &CLASS, career, &setup,
                            championship->tracks[championship->rounds_run], error)) {
        return false;
    }
    match->contest.counts_once = true;
    match->contest.way_out = "Leave; race this round later";
    return match_screen_open(stage, &match->contest, error);
}

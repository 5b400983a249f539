#include "app/screens/contests/career_match.h"
#include "app/screens/pages/page.h"

typedef struct ArenaMatch {
    CareerMatch base;
    Caption verdict;
    bool is_record;
} ArenaMatch;

static void conclude(Contest *contest, Stage *stage) {
    ArenaMatch *match = (ArenaMatch *)contest;
    const MatchSetup *setup = &contest->run->kit.setup;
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
    match->is_record = career_match_submit(&match->base, stage, attempt);
    const PersonalBest *best = records_find(&match->base.career->records, &attempt);
    if (best != NULL) {
        match->verdict =
            caption_format("%s: %d %s%s", match->is_record ? "NEW RECORD" : "Record", best->score,
                           is_battle ? "kill" : "point", best->score == 1 ? "" : "s");
    }
}

static void draw_verdict(Contest *contest, Canvas *canvas, Rect *area) {
    const ArenaMatch *match = (const ArenaMatch *)contest;
    if (match->verdict.text[0] != '\0') {
        verdict_line(canvas, area, match->is_record ? THEME_GOLD : THEME_TEXT, match->verdict.text);
    }
}

bool arena_match_open(Stage *stage, Career *career, const MatchSetup *setup, Error *error) {
    static const ContestClass CLASS = {
        .conclude = conclude, .draw_verdict = draw_verdict, .destroy = career_match_destroy};
    ArenaMatch *match = NEW(ArenaMatch, 1);
    return career_match_start(&match->base, &CLASS, career, setup, NULL, error) &&
           match_screen_open(stage, &match->base.contest, error);
}

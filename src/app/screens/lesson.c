// The driving lesson: how each step is noticed, what the pupil is told, and its screen.
#include "app/screens/lesson.h"

#include "app/screens/pages.h"
#include "io/track_file.h"
#include "io/tuning_file.h"

// ---- Progress

#define TARGET_SPEED (160 / KMH_PER_METRE_PER_SECOND) // m/s
#define SPEED_TO_SHED (70 / KMH_PER_METRE_PER_SECOND) // m/s
#define BOOST_SECONDS 1.0F

static bool happened(const GameFrame *frame, GameEventKind kind) {
    for (int i = 0; i < frame->events.count; i++) {
        if (frame->events.items[i].kind == kind && frame->events.items[i].craft == 0) {
            return true;
        }
    }
    return false;
}

// Speed that a wall took away is not the brake's doing, so a touch starts the count again.
static float braking_done(LessonProgress *progress, const GameFrame *frame) {
    const CraftFrame *craft = &frame->craft.items[0];
    float speed = vec3_length(craft->velocity);
    bool is_braking = craft->command.brake > 0 && craft->scrape == 0 &&
                      !happened(frame, EVENT_IMPACT) && !happened(frame, EVENT_RESCUED);
    progress->braked_from = is_braking ? max_float(progress->braked_from, speed) : 0;
    return ramp(progress->braked_from - speed, 0, SPEED_TO_SHED);
}

void lesson_progress_update(LessonProgress *progress, const GameFrame *frame) {
    const float before_the_exit = 0.8F; // Of the drift step, for charging it.
    const CraftFrame *craft = &frame->craft.items[0];
    float boosted = craft->command.boost ? 1 / (BOOST_SECONDS * TICKS_PER_SECOND) : 0;
    const float now[LESSON_STEPS] = {
        [LESSON_THRUST] = ramp(vec3_length(craft->velocity), 0, TARGET_SPEED),
        [LESSON_BRAKE] = braking_done(progress, frame),
        [LESSON_DRIFT] = happened(frame, EVENT_DRIFT_EXIT)
                             ? 1
                             : before_the_exit * ramp(craft->drift_charge, 0, MIN_DRIFT_CHARGE),
        [LESSON_BOOST] = min_float(progress->done[LESSON_BOOST] + boosted, 1),
        [LESSON_SHIFT] = happened(frame, EVENT_SIDE_SHIFT) ? 1 : 0,
    };
    for (LessonStep step = 0; step < LESSON_STEPS && frame->phase == PHASE_RUNNING; step++) {
        progress->done[step] = progress->done[step] < 1 ? now[step] : 1;
    }
}

LessonStep lesson_next_step(const LessonProgress *progress) {
    LessonStep step = 0;
    while (step < LESSON_STEPS && progress->done[step] >= 1) {
        step++;
    }
    return step;
}

// ---- What the pupil sees

enum { LIST_TOP = HUD_MARGIN + 44, LIST_WIDTH = 180, LIST_ROW = 28, LIST_GAP = 3 };
enum { CARD_WIDTH = 540, CARD_HEIGHT = 94, CARD_PADDING = 12, CARD_TITLE = 26, BAR_HEIGHT = 4 };

typedef struct StepText {
    const char *name, *advice;
    Action keys[2]; // The same twice, where one key does it.
} StepText;

static const StepText STEP_TEXTS[LESSON_STEPS] = {
    [LESSON_THRUST] =
        {"THRUST",
         "Hold the thrust until you reach 160 km/h. A hovercraft slides, so steer early.",
         {ACTION_THRUST, ACTION_THRUST}},
    [LESSON_BRAKE] = {"BRAKE",
                      "Before the bend, let go of the thrust and brake away 70 km/h. A wall would "
                      "cost you speed and hull.",
                      {ACTION_BRAKE, ACTION_BRAKE}},
    [LESSON_DRIFT] = {"DRIFT",
                      "Steer into a bend at speed and hold the air brake on that side. Once the "
                      "meter lights, let go, clear of the wall.",
                      {ACTION_LEFT_AIR_BRAKE, ACTION_RIGHT_AIR_BRAKE}},
    [LESSON_BOOST] = {"BOOST",
                      "Drifts and green strips earn boost. Spend a second of it on a straight. "
                      "With none left, it burns your hull.",
                      {ACTION_BOOST, ACTION_BOOST}},
    [LESSON_SHIFT] =
        {"SIDE SHIFT",
         "Tap an air brake twice, quickly, to jump to that side: past a mine, or on to a strip.",
         {ACTION_LEFT_AIR_BRAKE, ACTION_RIGHT_AIR_BRAKE}},
};

typedef struct Lesson {
    Contest contest;
    Track *track;
    LessonProgress progress;
} Lesson;

static void draw_list(const LessonProgress *progress, Canvas *canvas) {
    Rect row = {HUD_MARGIN, LIST_TOP, LIST_WIDTH, LIST_ROW};
    for (LessonStep step = 0; step < LESSON_STEPS; step++) {
        bool is_done = progress->done[step] >= 1;
        Colour waiting = step == lesson_next_step(progress) ? THEME_GOLD : THEME_DIM;
        TextStyle style = {TEXT_SMALL + 1, FONT_DISPLAY, .colour = is_done ? THEME_INK : waiting};
        Rect words = rect_around(rect_centre(row), row.width - 2 * CARD_PADDING, row.height);
        canvas_slab(canvas, row, is_done ? THEME_GOOD : THEME_PANEL);
        canvas_text_in(canvas, words, style, STEP_TEXTS[step].name);
        style.align = ALIGN_RIGHT;
        canvas_text_in(canvas, words, style, is_done ? "✓" : "");
        row.y += LIST_ROW + LIST_GAP;
    }
}

// Returns the place after the title, for key caps.
static Vec2 draw_card(Canvas *canvas, const char *title, const char *words, float done) {
    Rect card = {rect_centre(canvas_bounds(canvas)).x - CARD_WIDTH / 2.0F, HUD_MARGIN / 2.0F,
                 CARD_WIDTH, CARD_HEIGHT};
    canvas_rect(canvas, card, THEME_PANEL);
    Rect bar = rect_cut_bottom(&card, BAR_HEIGHT);
    canvas_rect(canvas, bar, THEME_WELL);
    canvas_rect(canvas, rect_cut_left(&bar, done * bar.width), THEME_GOOD);
    Rect room = rect_inset(card, CARD_PADDING);
    Vec2 at = {room.x, room.y + CARD_TITLE / 3.0F};
    rect_cut_top(&room, CARD_TITLE);
    canvas_paragraph(canvas, room, (TextStyle){TEXT_BODY - 1}, words);
    at.x +=
        canvas_text(canvas, at, (TextStyle){TEXT_LARGE, FONT_DISPLAY, .colour = THEME_GOLD}, title);
    return (Vec2){at.x + CARD_PADDING, at.y};
}

// The card waits for the countdown, which stands in its place.
static void lesson_draw_hud(Contest *contest, Canvas *canvas, const GameFrame *frame) {
    const LessonProgress *progress = &((const Lesson *)contest)->progress;
    const Bindings *bindings = contest->bindings;
    LessonStep step = lesson_next_step(progress);
    draw_list(progress, canvas);
    if (step == LESSON_STEPS) {
        Vec2 at = draw_card(canvas, "LESSON COMPLETE",
                            "The quickest laps drift through every tight bend, and spend that "
                            "boost on the way out. Drive on, or go and race.",
                            1);
        canvas_key_hint(canvas, at, (KeyHelp){"Enter", "Leave"});
    } else if (frame->time >= HUD_GO_SECONDS) {
        const StepText *text = &STEP_TEXTS[step];
        Vec2 at = draw_card(canvas, text->name, text->advice, progress->done[step]);
        for (int i = 0; i < (text->keys[0] == text->keys[1] ? 1 : 2); i++) {
            at.x += canvas_key_cap(canvas, at, action_key_name(bindings, text->keys[i]).text) +
                    2 * LIST_GAP;
        }
    }
}

// ---- The screen

static int count_done(const LessonProgress *progress) {
    int count = 0;
    for (LessonStep step = 0; step < LESSON_STEPS; step++) {
        count += progress->done[step] >= 1 ? 1 : 0;
    }
    return count;
}

static void lesson_notice(Contest *contest, ScreenStack *screens, const GameFrame *frame) {
    LessonProgress *progress = &((Lesson *)contest)->progress;
    int done_before = count_done(progress);
    lesson_progress_update(progress, frame);
    if (count_done(progress) > done_before) {
        sound_play_cue(screens->sound, UI_CUE_CHOOSE);
    }
}

static void lesson_destroy(Contest *contest) {
    Lesson *lesson = (Lesson *)contest;
    run_free(contest->run);
    track_free(lesson->track);
    free(lesson);
}

bool lesson_open(ScreenStack *screens, Resources *resources, Error *error) {
    static const ContestClass CLASS = {
        .notice = lesson_notice, .draw_hud = lesson_draw_hud, .destroy = lesson_destroy};
    Lesson *lesson = NEW(Lesson, 1);
    lesson->contest = (Contest){
        .class = &CLASS, .resources = resources, .exit_label = "Leave", .return_key = KEY_ENTER};
    lesson->track = track_load(data_path("models/lesson" TRACK_EXTENSION).text, 1, error);
    MatchDef def = {.setup = match_default_setup(1, 1, 0), .track = lesson->track};
    def.setup.laps = MAX_LAPS;
    def.setup.items = false;
    if (lesson->track != NULL && tuning_load(&def.tuning, NULL, error)) {
        lesson->contest.run = run_start(&def, &(RunOptions){0}, error);
    }
    if (lesson->contest.run == NULL) {
        lesson_destroy(&lesson->contest);
        return false;
    }
    return match_screen_open(screens, &lesson->contest, error);
}

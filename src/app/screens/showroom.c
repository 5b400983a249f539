// The demo race behind the title, and the previews behind the pages that set up a game.
#include "app/screens/showroom.h"

#include "app/screens/pages.h"
#include "game/craft_dynamics.h"
#include "game/race/course.h"
#include "io/track_file.h"
#include "view/hud.h"
#include "view/race/track_scenery.h"

// ---- Demo

enum { DEMO_CRAFT = 8, DEMO_LAPS = 5, HEAD_START_TICKS = 2 * TICKS_PER_SECOND };

#define SHOT_SECONDS 7.0F
#define DEMO_OFFSET 0.17F

static void on_tick(void *presenter, const GameFrame *frame) {
    presenter_notice(presenter, frame);
}

static void skip_the_start(Demo *demo) {
    while (demo->run->engine->tick < HEAD_START_TICKS) {
        game_loop_tick(&demo->loop, NULL);
    }
}

bool demo_start(Demo *demo, const Resources *resources, const Tuning *tuning, uint64_t seed,
                Error *error) {
    *demo = (Demo){.track = track_load(NULL, 1, error)};
    MatchDef def = {
        .setup = match_default_setup(seed, 0, DEMO_CRAFT), .tuning = *tuning, .track = demo->track};
    def.setup.laps = DEMO_LAPS;
    def.setup.difficulty = DIFFICULTY_EXPERT;
    demo->run = demo->track != NULL ? run_start(&def, &(RunOptions){0}, error) : NULL;
    if (demo->run == NULL ||
        !presenter_init(&demo->presenter, resources->art, &demo->run->def, error)) {
        return false;
    }
    demo->presenter.shows_hud = false;
    demo->presenter.listeners.is_backdrop = true;
    demo->presenter.offset = DEMO_OFFSET;
    demo->loop = game_loop_begin(demo->run, resources->settings.bindings);
    demo->loop.on_tick = on_tick;
    demo->loop.listener = &demo->presenter;
    skip_the_start(demo);
    return true;
}

void demo_free(Demo *demo) {
    presenter_free(&demo->presenter);
    game_loop_free(&demo->loop);
    run_free(demo->run);
    track_free(demo->track);
}

// Each shot follows a craft from the thick of the field, where there is most to see.
static void choose_shot(Demo *demo) {
    static const CameraMode SHOTS[] = {CAMERA_CHASE, CAMERA_ORBIT, CAMERA_CHASE, CAMERA_TRACKSIDE};
    const int followed_place = 6;
    const GameFrame *frame = &demo->run->current;
    CameraRig *rig = &demo->presenter.viewers[0].rig;
    CameraMode mode = SHOTS[(int)(frame->time / SHOT_SECONDS) % COUNT_OF(SHOTS)];
    if (mode != rig->mode || !rig->motion.started) {
        for (int id = 0; id < frame->craft.count; id++) {
            if (frame->craft.items[id].place == followed_place) {
                rig->craft = id;
            }
        }
        rig->mode = mode;
    }
}

void demo_update(Demo *demo, ScreenStack *screens) {
    Error error;
    if (game_loop_is_done(&demo->loop)) {
        if (!run_restart(demo->run, &error)) {
            screens_fail(screens, &error);
            return;
        }
        skip_the_start(demo);
    }
    game_loop_advance(&demo->loop, &screens->input, (double)screens->seconds);
    choose_shot(demo);
}

void demo_draw(Demo *demo, Renderer *renderer, ScreenStack *screens) {
    const GameFrame *frame = game_loop_frame(&demo->loop);
    presenter_draw(&demo->presenter, renderer, screens->canvas, frame, screens->width,
                   screens->height);
    presenter_sound(&demo->presenter, screens->sound, frame);
}

// ---- Showroom

enum { CARD_WIDTH = 440, TRACK_CARD = 212, CRAFT_CARD = 166, PADDING = 16, MAP_SIZE = 132 };
enum { STAT_COUNT = 4, TITLE_HEIGHT = 32, LINE_HEIGHT = 24 };

static const TextStyle CARD_TITLE = {TEXT_LARGE + 2, FONT_DISPLAY};

void showroom_begin_frame(Showroom *showroom, float seconds) {
    showroom->seconds += seconds;
    showroom->shows_track = false;
    showroom->stand = (Rect){0};
}

void showroom_free(Showroom *showroom) {
    scenery_destroy(showroom->scenery);
    track_map_free(&showroom->map);
    track_free(showroom->track);
    *showroom = (Showroom){0};
}

static void load_track(Showroom *showroom, const char *name, const Tuning *tuning) {
    showroom_free(showroom);
    showroom->shown = path_format("%s", name);
    showroom->track = track_load(name, 1, &showroom->trouble);
    if (showroom->track != NULL) {
        showroom->scenery = track_scenery_create(showroom->track);
        showroom->map = track_map_make(showroom->track);
        showroom->lap = record_for_track(showroom->track);
        showroom->ideal_lap = time_trial_ideal_lap(showroom->track, tuning);
    }
}

// Returns the room inside.
static Rect draw_card(Canvas *canvas, Rect area) {
    canvas_rect(canvas, area, THEME_PANEL);
    canvas_fade_across(canvas, (Rect){area.x, area.y, area.width, 2}, THEME_ACCENT, THEME_HOT);
    return rect_inset(area, PADDING);
}

static void draw_record(const Showroom *showroom, Canvas *canvas, Rect line,
                        const PersonalBest *record) {
    Caption text =
        caption_format("No record yet  ·  gold lap %s",
                       hud_time_text((double)medal_time(MEDAL_GOLD, showroom->ideal_lap), 1).text);
    Medal medal =
        record != NULL ? medal_for(record_lap_time(record), showroom->ideal_lap) : MEDAL_NONE;
    if (record != NULL) {
        text = caption_format(
            "Record %s  ·  %s  ·  %s medal", hud_time_text((double)record_lap_time(record), 2).text,
            caption_of_name(record->craft).text, medal != MEDAL_NONE ? MEDAL_NAMES[medal] : "no");
    }
    canvas_text_in(canvas, line,
                   (TextStyle){TEXT_SMALL + 1, FONT_BOLD, .colour = medal_colour(medal)},
                   text.text);
}

void showroom_fly_round(Showroom *showroom, const char *track, const Tuning *tuning) {
    if (strcmp(track, showroom->shown.text) != 0) {
        load_track(showroom, track, tuning);
    }
    showroom->shows_track = showroom->track != NULL;
}

static Rect draw_top_card(ScreenStack *screens) {
    Rect side = page_side(screens, CARD_WIDTH);
    return draw_card(screens->canvas, rect_cut_top(&side, TRACK_CARD));
}

void showroom_show_words(ScreenStack *screens, const char *title, const char *words) {
    Rect room = draw_top_card(screens);
    canvas_text_in(screens->canvas, rect_cut_top(&room, TITLE_HEIGHT + 4), CARD_TITLE, title);
    canvas_paragraph(screens->canvas, room, (TextStyle){TEXT_SMALL + 1}, words);
}

void showroom_show_track(Showroom *showroom, ScreenStack *screens, const char *track,
                         const Tuning *tuning, const PersonalBests *records) {
    showroom_fly_round(showroom, track, tuning);
    if (showroom->track == NULL) {
        showroom_show_words(screens, "Cannot be raced", showroom->trouble.message);
        return;
    }
    Canvas *canvas = screens->canvas;
    Rect room = draw_top_card(screens);
    const TrackDescription *description = &showroom->track->description;
    draw_record(showroom, canvas, rect_cut_bottom(&room, LINE_HEIGHT),
                records_find(records, &showroom->lap));
    Vec2 map_centre = rect_centre(rect_cut_right(&room, MAP_SIZE + PADDING));
    track_map_draw(&showroom->map, canvas, rect_around(map_centre, MAP_SIZE, MAP_SIZE), 3);
    rect_cut_right(&room, PADDING / 2.0F);
    canvas_text_in(canvas, rect_cut_top(&room, TITLE_HEIGHT), CARD_TITLE,
                   caption_of_name(description->name).text);
    canvas_text_in(canvas, rect_cut_top(&room, LINE_HEIGHT),
                   (TextStyle){TEXT_SMALL + 1, FONT_BOLD, .colour = THEME_ACCENT},
                   caption_format("%.1f km a lap", (double)showroom->track->length / 1000).text);
    canvas_paragraph(canvas, room, (TextStyle){TEXT_SMALL}, description->idea);
}

static float stat_of(const CraftSpec *spec, int stat) {
    SpeedLimits limits = craft_speed_limits(spec);
    const float stats[STAT_COUNT] = {craft_top_speed(spec), limits.thrust, limits.grip, spec->hull};
    return stats[stat];
}

// Craft differ by a few per cent, so a bar runs from the worst of them to the best.
static float rating(const Tuning *tuning, int variant, int stat) {
    const float worst_rating = 0.34F;
    float worst = INFINITY;
    float best = 0;
    for (int row = 0; row < tuning->craft_count; row++) {
        worst = min_float(worst, stat_of(&tuning->craft[row], stat));
        best = max_float(best, stat_of(&tuning->craft[row], stat));
    }
    float own = stat_of(tuning_craft(tuning, variant), stat);
    return best > worst ? lerp(worst_rating, 1, ramp(own, worst, best)) : 1;
}

void showroom_show_craft(Showroom *showroom, ScreenStack *screens, const Tuning *tuning, int craft,
                         int variant) {
    static const char *const STAT_NAMES[STAT_COUNT] = {"SPEED", "THRUST", "GRIP", "HULL"};
    Rect side = page_side(screens, CARD_WIDTH);
    rect_cut_top(&side, TRACK_CARD);
    Rect room = draw_card(screens->canvas, rect_cut_bottom(&side, CRAFT_CARD));
    showroom->stand = rect_cut_bottom(&side, min_float(side.height, CARD_WIDTH * 0.6F));
    showroom->craft = craft;
    showroom->variant = variant;

    const CraftSpec *spec = tuning_craft(tuning, variant);
    Rect title = rect_cut_top(&room, TITLE_HEIGHT);
    canvas_text_in(screens->canvas, title, CARD_TITLE, caption_of_name(spec->name).text);
    Caption facts = caption_format("%.0f km/h  ·  %.0f kg",
                                   (double)(craft_top_speed(spec) * KMH_PER_METRE_PER_SECOND),
                                   (double)spec->mass);
    canvas_text_in(screens->canvas, title,
                   (TextStyle){TEXT_SMALL + 1, FONT_BOLD, ALIGN_RIGHT, THEME_ACCENT}, facts.text);
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        Rect row = rect_cut_top(&room, LINE_HEIGHT + 2);
        rect_cut_top(&row, 2);
        hud_draw_gauge(screens->canvas, row, STAT_NAMES[stat], rating(tuning, variant, stat),
                       THEME_ACCENT);
    }
}

bool showroom_draw_track(const Showroom *showroom, Renderer *renderer, const ScreenStack *screens) {
    if (showroom->shows_track) {
        preview_track(renderer, showroom->scenery, showroom->seconds,
                      (Viewport){0, 0, screens->width, screens->height});
    }
    return showroom->shows_track;
}

void showroom_draw_craft(const Showroom *showroom, const Resources *resources,
                         const ScreenStack *screens) {
    if (showroom->stand.width > 0 && showroom->stand.height > 0) {
        preview_craft(resources->renderer, resources->art, showroom->craft, showroom->variant,
                      showroom->seconds, screens_viewport(screens, showroom->stand));
    }
}

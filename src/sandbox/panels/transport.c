// The timeline, its buttons, and the keys that matter just now.
#include "sandbox/controls/actions.h"
#include "sandbox/panels/panels.h"

enum { BUTTONS_WIDTH = 420, CLOCK_WIDTH = 270, BUTTON_ROW = 45, GAP = 16 };

static const KeyHelp USUAL_KEYS[] = {
    {"Space", "Pause"}, {"R", "Restart"}, {"← →", "Rewind"},      {"1 to 8", "Add"}, {"X", "Shoot"},
    {"Enter", "Drive"}, {"P", "Plots"},   {"PgDn", "Next scene"}, {"H", "All keys"},
};
static const KeyHelp DRIVING_KEYS[] = {
    {"W A S D", "Drive"}, {"Q E", "Air brakes"}, {"Space", "Fire"},    {"B", "Boost"},
    {"R", "Rescue"},      {"P", "Pause"},        {"Enter", "Get out"},
};
static const KeyHelp CARRYING_KEYS[] = {
    {"← ↑ → ↓", "Carry"}, {"PgUp PgDn", "Raise, lower"}, {"G", "Let go"}};

static void draw_keys(const Sandbox *sandbox, Rect area) {
    Canvas *canvas = sandbox->stage->canvas;
    if (sandbox->driven != NO_BODY) {
        canvas_key_bar(canvas, area, DRIVING_KEYS, COUNT_OF(DRIVING_KEYS));
    } else if (sandbox->hand.uses_keys) {
        canvas_key_bar(canvas, area, CARRYING_KEYS, COUNT_OF(CARRYING_KEYS));
    } else {
        canvas_key_bar(canvas, area, USUAL_KEYS, COUNT_OF(USUAL_KEYS));
    }
}

static void draw_buttons(Sandbox *sandbox, Rect area) {
    const struct {
        const char *label;
        Action *action;
        int which;
    } buttons[] = {
        {"Restart", action_restart},
        {"|◀", action_step, -1},
        {sandbox->session.is_paused ? "Run" : "Pause", action_pause},
        {"▶|", action_step, 1},
        {"Slower", action_pace, -1},
        {"Faster", action_pace, 1},
    };
    Ui *ui = sandbox->stage->ui;
    ui_toolbar_begin(ui, area, "transport");
    ui_columns(ui, COUNT_OF(buttons));
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        if (ui_button(ui, buttons[i].label)) {
            buttons[i].action(sandbox, buttons[i].which);
        }
    }
    ui_panel_end(ui);
}

static void draw_clock(const Sandbox *sandbox, Rect area) {
    const Session *session = &sandbox->session;
    SceneState now = sandbox_world(sandbox)->state;
    char pace[NAME_SIZE];
    snprintf(pace, sizeof pace, session->pace < 1 ? "1/%.3g speed" : "%.3g× speed",
             (double)max_float(session->pace, 1 / session->pace));
    Canvas *canvas = sandbox->stage->canvas;
    float middle = rect_centre(area).y;
    canvas_textf(canvas, (Vec2){area.x + area.width / 2, middle},
                 (TextStyle){TEXT_LARGE, FONT_MONO, ALIGN_RIGHT}, "%.3f s", now.time);
    TextStyle small = {TEXT_SMALL - 1, .colour = THEME_DIM};
    canvas_textf(canvas, (Vec2){rect_centre(area).x + GAP, middle - 8}, small, "tick %d", now.tick);
    small.colour = session->is_paused ? THEME_GOLD : THEME_DIM;
    canvas_text(canvas, (Vec2){rect_centre(area).x + GAP, middle + 8}, small,
                session->is_paused ? "paused" : pace);
}

static void draw_timeline(Sandbox *sandbox, Rect area) {
    const Timeline *timeline = &sandbox->session.timeline;
    SceneState now = timeline->world->state;
    float planned = timeline->world->scene.lesson.duration * now.settings.rate;
    NumberRange ticks = {(float)timeline_earliest(timeline),
                         max_float((float)timeline->end_tick, planned), .step = 1};
    for (int i = 0; i < timeline->edits.count; i++) {
        const StampedEdit *edit = &timeline->edits.items[i];
        if (i == 0 || edit->gesture != edit[-1].gesture) {
            float x = area.x + area.width * ramp((float)edit->tick, ticks.low, ticks.high + 1);
            canvas_rect(sandbox->stage->canvas, (Rect){x - 1, area.y, 2, area.height / 3},
                        THEME_GOLD);
        }
    }
    float tick = (float)now.tick;
    if (ui_scrubber(sandbox->stage->ui, area, "timeline", &tick, ticks)) {
        session_seek(&sandbox->session, (int)tick);
    }
}

void panel_transport(Sandbox *sandbox, Rect area) {
    Rect row = rect_cut_top(&area, BUTTON_ROW);
    canvas_rect(sandbox->stage->canvas, (Rect){row.x, row.y, row.width, 2},
                colour_with_alpha(THEME_HOT, 0.6F));
    draw_buttons(sandbox, rect_cut_left(&row, BUTTONS_WIDTH));
    draw_clock(sandbox, rect_cut_right(&row, CLOCK_WIDTH));
    draw_timeline(sandbox, rect_inset(row, 9));
    rect_cut_bottom(&area, 4);
    draw_keys(sandbox, area);
}

// The sandbox as a screen: the panels round the picture, and one frame from the controls to them.
#include "workbench/sandbox/sandbox_state.h"

// ---- The sheet of keys

enum { COLUMNS = 3, GROUPS_PER_COLUMN = 2, ROW = 29, KEYS_WIDTH = 108, SHEET_WIDTH = 1010 };

static void panel_keys(Sandbox *sandbox) {
    Canvas *canvas = sandbox->screens->canvas;
    Rect bounds = canvas_bounds(canvas);
    canvas_rect(canvas, bounds, colour_with_alpha(PANEL_GROUND, 0.96F));
    Rect sheet =
        rect_around(rect_centre(bounds), max_float(SHEET_WIDTH, 0.9F * bounds.width), 22 * ROW);
    float column_width = sheet.width / COLUMNS;
    Rect column = {0};
    int groups = 0;
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        if (binding->keys != NULL) {
            Rect row = rect_cut_top(&column, ROW);
            canvas_key_cap(canvas, (Vec2){row.x, rect_centre(row).y}, binding_label(binding).text);
            rect_cut_left(&row, KEYS_WIDTH);
            canvas_text_in(canvas, row, (TextStyle){.size = TEXT_SMALL}, binding->help);
        } else if (binding->help != NULL) {
            column =
                groups++ % GROUPS_PER_COLUMN == 0 ? rect_cut_left(&sheet, column_width) : column;
            rect_cut_top(&column, ROW / 2.0F);
            canvas_text_in(canvas, rect_cut_top(&column, ROW),
                           (TextStyle){TEXT_BODY, FONT_DISPLAY, .colour = THEME_ACCENT},
                           binding->help);
        }
    }
}

// ---- Transport
// The timeline, its buttons, and the keys that matter just now.

enum { BUTTONS_WIDTH = 420, CLOCK_WIDTH = 270, BUTTON_ROW = 45, GAP = 16 };

static const KeyHelp DEFAULT_KEYS[] = {
    {"Space", "Pause"}, {"R", "Restart"}, {"← →", "Rewind"},      {"1 to 8", "Add"}, {"X", "Shoot"},
    {"Enter", "Drive"}, {"P", "Plots"},   {"PgDn", "Next scene"}, {"H", "All keys"},
};
static const KeyHelp CARRYING_KEYS[] = {
    {"← ↑ → ↓", "Carry"}, {"PgUp PgDn", "Raise, lower"}, {"G", "Let go"}};

static void draw_driving_keys(Canvas *canvas, Rect area) {
    const KeyName labels[] = {key_labels("wasd"), key_labels("qe"), key_label('b'), key_label('r')};
    const KeyHelp keys[] = {
        {labels[0].text, "Drive"}, {labels[1].text, "Air brakes"}, {"Space", "Fire"},
        {labels[2].text, "Boost"}, {labels[3].text, "Rescue"},     {"P", "Pause"},
        {"Enter", "Get out"},
    };
    canvas_key_bar(canvas, area, keys, COUNT_OF(keys));
}

static void draw_keys(const Sandbox *sandbox, Rect area) {
    Canvas *canvas = sandbox->screens->canvas;
    if (sandbox->driven != NO_BODY) {
        draw_driving_keys(canvas, area);
    } else if (sandbox->drag.uses_keys) {
        canvas_key_bar(canvas, area, CARRYING_KEYS, COUNT_OF(CARRYING_KEYS));
    } else {
        canvas_key_bar(canvas, area, DEFAULT_KEYS, COUNT_OF(DEFAULT_KEYS));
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
    Ui *ui = sandbox->screens->ui;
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
    Canvas *canvas = sandbox->screens->canvas;
    float middle = rect_centre(area).y;
    canvas_textf(canvas, (Vec2){area.x + area.width / 2, middle},
                 (TextStyle){TEXT_LARGE, FONT_MONO, ALIGN_RIGHT}, "%.3f s", now.time);
    TextStyle small = {TEXT_SMALL - 1, .colour = THEME_DIM};
    canvas_textf(canvas, (Vec2){rect_centre(area).x + GAP, middle - 8}, small, "tick %d",
                 sandbox_world(sandbox)->engine->tick);
    small.colour = session->is_paused ? THEME_GOLD : THEME_DIM;
    canvas_text(canvas, (Vec2){rect_centre(area).x + GAP, middle + 8}, small,
                session->is_paused ? "paused" : pace);
}

static void draw_timeline(Sandbox *sandbox, Rect area) {
    const History *history = &sandbox->session.history;
    SceneState now = history->world->state;
    float planned = history->world->scene.lesson.duration * now.settings.rate;
    NumberRange ticks = {(float)history->timeline.earliest_tick,
                         max_float((float)history->timeline.end_tick, planned), .step = 1};
    for (int i = 0; i < history->timeline.edits.count; i++) {
        const StampedEdit *edit = &history->timeline.edits.items[i];
        if (i == 0 || edit->gesture != edit[-1].gesture) {
            float x = area.x + area.width * ramp((float)edit->tick, ticks.low, ticks.high + 1);
            canvas_rect(sandbox->screens->canvas, (Rect){x - 1, area.y, 2, area.height / 3},
                        THEME_GOLD);
        }
    }
    float tick = (float)history->world->engine->tick;
    if (ui_scrubber(sandbox->screens->ui, area, "timeline", &tick, ticks)) {
        session_seek(&sandbox->session, (int)tick);
    }
}

static void panel_transport(Sandbox *sandbox, Rect area) {
    Rect row = rect_cut_top(&area, BUTTON_ROW);
    canvas_rect(sandbox->screens->canvas, (Rect){row.x, row.y, row.width, 2},
                colour_with_alpha(THEME_HOT, 0.6F));
    draw_buttons(sandbox, rect_cut_left(&row, BUTTONS_WIDTH));
    draw_clock(sandbox, rect_cut_right(&row, CLOCK_WIDTH));
    draw_timeline(sandbox, rect_inset(row, 9));
    rect_cut_bottom(&area, 4);
    draw_keys(sandbox, area);
}

// ---- The lesson, and where each panel stands

enum { MARGIN = 14, TITLE_HEIGHT = 40, TRANSPORT_HEIGHT = 78, TOOLS_WIDTH = 312, LINE_GAP = 4 };

#define PLOTS_FRACTION 0.31F // Of the width.

// Together these cover the canvas. While no tab is open, the tools have no width and their row of
// tabs stands over the view.
typedef struct PanelLayout {
    Rect lesson, tools, view, plots, transport;
} PanelLayout;

static const TextStyle CAPTION = {.size = TEXT_BODY - 1};

static TextStyle question_style(void) {
    return (TextStyle){.size = CAPTION.size, .colour = THEME_GOLD};
}

static float prose_height(Canvas *canvas, float width, const char *text) {
    return text[0] != '\0' ? canvas_paragraph_height(canvas, width, CAPTION, text) + LINE_GAP : 0;
}

static PanelLayout panels_arrange(const Sandbox *sandbox) {
    Canvas *canvas = sandbox->screens->canvas;
    const SceneLesson *lesson = &sandbox_world(sandbox)->scene.lesson;
    Rect rest = canvas_bounds(canvas);
    float height = TITLE_HEIGHT;
    if (sandbox->shows_lesson) {
        height += prose_height(canvas, rest.width - 2 * MARGIN, lesson->caption) +
                  prose_height(canvas, rest.width - 2 * MARGIN, lesson->question) + LINE_GAP;
    }
    PanelLayout layout;
    layout.lesson = rect_cut_top(&rest, roundf(height));
    layout.transport = rect_cut_bottom(&rest, TRANSPORT_HEIGHT);
    layout.plots = rect_cut_right(
        &rest, sandbox->plots != PLOTS_HIDDEN ? roundf(PLOTS_FRACTION * rest.width) : 0);
    layout.tools = rect_cut_left(&rest, sandbox->tab != TAB_NONE ? TOOLS_WIDTH : 0);
    layout.view = rest;
    return layout;
}

static void draw_counts(const Sandbox *sandbox, Rect row) {
    const SceneWorld *world = sandbox_world(sandbox);
    PhysicsCounts counts = physics_counts(world->engine->world);
    canvas_textf(sandbox->screens->canvas, (Vec2){rect_right(row), rect_centre(row).y},
                 (TextStyle){TEXT_SMALL, .align = ALIGN_RIGHT, .colour = THEME_DIM},
                 "%d bodies, %d awake  ·  %s: %ld pair tests  ·  %.3f ms a tick", counts.bodies,
                 counts.awake_bodies,
                 world->state.settings.broadphase == SCENE_HASH ? "hash" : "brute force",
                 (long)counts.pair_tests, 1000 * (double)sandbox->session.tick_cost);
}

static void draw_lesson(const Sandbox *sandbox, Rect area) {
    Canvas *canvas = sandbox->screens->canvas;
    const SceneLesson *lesson = &sandbox_world(sandbox)->scene.lesson;
    canvas_fade_across(canvas, (Rect){area.x, rect_bottom(area) - 2, area.width, 2}, THEME_ACCENT,
                       THEME_HOT);
    rect_cut_left(&area, MARGIN);
    rect_cut_right(&area, MARGIN);
    Rect row = rect_cut_top(&area, TITLE_HEIGHT);
    Path stem = path_stem(sandbox->source.path.text);
    canvas_textf(canvas, (Vec2){row.x, rect_centre(row).y},
                 (TextStyle){TEXT_LARGE, FONT_DISPLAY, .max_width = row.width / 2}, "%s%s",
                 lesson->title[0] != '\0' ? lesson->title : stem.text,
                 source_is_unsaved(&sandbox->source, &sandbox->session) ? " •" : "");
    draw_counts(sandbox, row);
    if (sandbox->shows_lesson) {
        canvas_paragraph(canvas, area, CAPTION, lesson->caption);
        rect_cut_top(&area, prose_height(canvas, area.width, lesson->caption));
        canvas_paragraph(canvas, area, question_style(), lesson->question);
    }
}

// It stays for as long as its cause does.
static void draw_banner(const Sandbox *sandbox, Rect view, const char *title, const Error *cause) {
    Canvas *canvas = sandbox->screens->canvas;
    Error words;
    error_set(&words, "%s %s", title, cause->message);
    float height = canvas_paragraph_height(canvas, view.width - 2 * MARGIN, CAPTION, words.message);
    Rect banner = rect_cut_bottom(&view, height + 2 * MARGIN);
    canvas_rect(canvas, banner, colour_from_hex(0x8c1f28));
    canvas_paragraph(canvas, rect_inset(banner, MARGIN), CAPTION, words.message);
}

static void panels_draw(Sandbox *sandbox, PanelLayout layout) {
    draw_lesson(sandbox, layout.lesson);
    if (layout.plots.width > 0) {
        panel_plots(sandbox, layout.plots);
    }
    layout.tools.width = TOOLS_WIDTH;
    panel_tools(sandbox, layout.tools);
    panel_transport(sandbox, layout.transport);
    if (sandbox->fault.message[0] != '\0') {
        draw_banner(sandbox, layout.view, "Not reloaded.", &sandbox->fault);
    } else if (sandbox->session.is_refused) {
        draw_banner(sandbox, layout.view, "Paused.", &sandbox->session.refusal);
    }
    if (sandbox->shows_keys) {
        panel_keys(sandbox);
    }
    files_prompt(sandbox);
}

// ---- One frame

static bool is_out_of_time(const Sandbox *sandbox) {
    return sandbox->options.is_limited &&
           scene_world_has_reached(sandbox_world(sandbox), sandbox->options.seconds);
}

static bool trace_present(Sandbox *sandbox) {
    return sandbox->options.trace == NULL ||
           scene_trace_note(sandbox->options.trace, sandbox_world(sandbox));
}

// With no window nobody is watching, so neither the pace nor a pause holds it up.
static void run_ticks(Sandbox *sandbox, ScreenStack *screens) {
    Session *session = &sandbox->session;
    bool is_unattended = screens->headless && sandbox->options.is_limited;
    if (is_unattended) {
        session->is_paused = false;
        session->pace = 1;
    }
    int due = sandbox_is_asking(sandbox) ? 0 : session_ticks_due(session, screens->seconds);
    bool can_write = trace_present(sandbox);
    for (; due > 0 && can_write && !session->is_paused && !is_out_of_time(sandbox); due--) {
        session_step(session);
        session->is_paused &= !sandbox->options.is_limited || session->is_refused;
        can_write = trace_present(sandbox);
    }
    if (is_unattended && session->is_refused) {
        screens_fail(screens, &session->refusal);
    } else if (is_out_of_time(sandbox) || !can_write) {
        session->is_paused = true;
        screens_close(screens);
    }
}

static Quality quality_of(const ScreenStack *screens) {
    return screens->high_quality ? QUALITY_HIGH : QUALITY_LOW;
}

static void update(void *self, ScreenStack *screens) {
    Sandbox *sandbox = self;
    if (!screens->headless) {
        files_watch(sandbox);
    }
    controls_update(sandbox);
    files_follow_sliders(sandbox);
    run_ticks(sandbox, screens);
    search_playback_update(&sandbox->search, sandbox_world(sandbox), screens->seconds);
    controls_follow(sandbox);
}

static void draw(void *self, ScreenStack *screens) {
    Sandbox *sandbox = self;
    Error error;
    if (!renderer_set_quality(sandbox->renderer, quality_of(screens), &error)) {
        screens_fail(screens, &error);
    }
    PanelLayout layout = panels_arrange(sandbox);
    sandbox->lens = lens_for(screens, layout.view, viewpoint_eye(&sandbox->viewpoint),
                             sandbox->viewpoint.target);
    renderer_clear(PANEL_GROUND);
    picture_draw(sandbox);
    panels_draw(sandbox, layout);
    if (sandbox->wants_picture) {
        sandbox->wants_picture = false;
        files_export_picture(sandbox);
    }
}

static bool may_quit(void *self, ScreenStack *screens) {
    (void)screens;
    Sandbox *sandbox = self;
    return workbench_may_quit(&sandbox->workbench);
}

static void destroy(void *self) {
    Sandbox *sandbox = self;
    workbench_end(&sandbox->workbench);
    if (sandbox->options.on_close != NULL) {
        sandbox->options.on_close(sandbox->options.context, &sandbox->session);
    }
    files_close_scene(sandbox);
    name_list_free(&sandbox->scene_names);
    art_destroy(sandbox->art);
    renderer_destroy(sandbox->renderer);
    free(sandbox);
}

bool sandbox_open(ScreenStack *screens, SceneWorld *world, Art *art, SandboxOptions options,
                  Error *error) {
    Renderer *renderer = renderer_create(data_path("shaders").text, quality_of(screens), error);
    if (renderer == NULL) {
        scene_world_destroy(world);
        art_destroy(art);
        return false;
    }
    Sandbox *sandbox = NEW(Sandbox, 1);
    *sandbox = (Sandbox){.options = options,
                         .screens = screens,
                         .renderer = renderer,
                         .art = art,
                         .workbench = {&SANDBOX_CLASS, sandbox, screens},
                         .tab = TAB_NONE,
                         .order = {.size = 1, .mass = 1},
                         .blends_ticks = true,
                         .shows_lesson = true};
    if (!files_begin_scene(sandbox, world, error)) {
        art_destroy(art);
        renderer_destroy(renderer);
        free(sandbox);
        return false;
    }
    screens_push(screens, (Screen){sandbox, update, draw, may_quit, destroy});
    return true;
}

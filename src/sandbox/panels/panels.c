#include "sandbox/panels/panels.h"

#include "sandbox/files/files.h"

enum { MARGIN = 14, TITLE_HEIGHT = 40, TRANSPORT_HEIGHT = 78, TOOLS_WIDTH = 312, LINE_GAP = 4 };

#define PLOTS_SHARE 0.31F // Of the width.

static const TextStyle CAPTION = {.size = TEXT_BODY - 1};

static TextStyle question_style(void) {
    return (TextStyle){.size = CAPTION.size, .colour = THEME_GOLD};
}

static float prose_height(Canvas *canvas, float width, const char *text) {
    return text[0] != '\0' ? canvas_paragraph_height(canvas, width, CAPTION, text) + LINE_GAP : 0;
}

Arrangement panels_arrange(const Sandbox *sandbox) {
    Canvas *canvas = sandbox->stage->canvas;
    const SceneLesson *lesson = &sandbox_world(sandbox)->scene.lesson;
    Rect rest = canvas_bounds(canvas);
    float height = TITLE_HEIGHT;
    if (sandbox->shows_lesson) {
        height += prose_height(canvas, rest.width - 2 * MARGIN, lesson->caption) +
                  prose_height(canvas, rest.width - 2 * MARGIN, lesson->question) + LINE_GAP;
    }
    Arrangement arrangement;
    arrangement.lesson = rect_cut_top(&rest, roundf(height));
    arrangement.transport = rect_cut_bottom(&rest, TRANSPORT_HEIGHT);
    arrangement.plots = rect_cut_right(
        &rest, sandbox->plots != PLOTS_HIDDEN ? roundf(PLOTS_SHARE * rest.width) : 0);
    arrangement.tools = rect_cut_left(&rest, sandbox->tab != TAB_NONE ? TOOLS_WIDTH : 0);
    arrangement.view = rest;
    return arrangement;
}

static void draw_counts(const Sandbox *sandbox, Rect row) {
    const SceneWorld *world = sandbox_world(sandbox);
    PhysicsCounts counts = physics_counts(world->engine->world);
    canvas_textf(sandbox->stage->canvas, (Vec2){rect_right(row), rect_centre(row).y},
                 (TextStyle){TEXT_SMALL, .align = ALIGN_RIGHT, .colour = THEME_DIM},
                 "%d bodies, %d awake  ·  %s: %ld pair tests  ·  %.3f ms a tick", counts.bodies,
                 counts.awake_bodies,
                 world->state.settings.broadphase == SCENE_HASH ? "hash" : "brute force",
                 (long)counts.pair_tests, 1000 * (double)sandbox->session.tick_cost);
}

static void draw_lesson(const Sandbox *sandbox, Rect area) {
    Canvas *canvas = sandbox->stage->canvas;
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

// It stays until the file is mended.
static void draw_fault(const Sandbox *sandbox, Rect view) {
    Canvas *canvas = sandbox->stage->canvas;
    Error words;
    error_set(&words, "Not reloaded. %s", sandbox->fault.message);
    float height = canvas_paragraph_height(canvas, view.width - 2 * MARGIN, CAPTION, words.message);
    Rect banner = rect_cut_bottom(&view, height + 2 * MARGIN);
    canvas_rect(canvas, banner, colour_from_hex(0x8c1f28));
    canvas_paragraph(canvas, rect_inset(banner, MARGIN), CAPTION, words.message);
}

void panels_draw(Sandbox *sandbox, Arrangement arrangement) {
    draw_lesson(sandbox, arrangement.lesson);
    if (arrangement.plots.width > 0) {
        panel_plots(sandbox, arrangement.plots);
    }
    arrangement.tools.width = TOOLS_WIDTH;
    panel_tools(sandbox, arrangement.tools);
    panel_transport(sandbox, arrangement.transport);
    if (sandbox->fault.message[0] != '\0') {
        draw_fault(sandbox, arrangement.view);
    }
    if (sandbox->shows_keys) {
        panel_keys(sandbox);
    }
    files_prompt(sandbox);
}

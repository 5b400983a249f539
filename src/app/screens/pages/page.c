#include "app/screens/pages/page.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

enum { SHADE_FADE = 150, HEADING_HEIGHT = 50, SUBTITLE_HEIGHT = 30, FOOT = 58, TOP = 36 };

// On a tall canvas the page keeps its shape, and stands in the middle.
static Rect page_area(const Stage *stage) {
    const float tallest = 800;
    Rect bounds = canvas_bounds(stage->canvas);
    Rect area = rect_around(rect_centre(bounds), bounds.width - 2 * PAGE_MARGIN,
                            min_float(bounds.height, tallest));
    rect_cut_top(&area, TOP);
    rect_cut_bottom(&area, FOOT);
    return area;
}

Rect page_shade(Stage *stage, float width) {
    Rect bounds = canvas_bounds(stage->canvas);
    Colour dark = colour_with_alpha(THEME_INK, 0.88F);
    Colour lighter = colour_with_alpha(THEME_INK, 0.62F);
    canvas_fade_across(stage->canvas, rect_cut_left(&bounds, width), dark, lighter);
    canvas_fade_across(stage->canvas, rect_cut_left(&bounds, SHADE_FADE), lighter,
                       colour_with_alpha(dark, 0));
    Rect area = page_area(stage);
    return rect_cut_left(&area, width);
}

Rect page_begin(Stage *stage, const char *title, const char *subtitle, float width) {
    Rect column = page_shade(stage, width);
    canvas_text_in(stage->canvas, rect_cut_top(&column, HEADING_HEIGHT),
                   (TextStyle){40, FONT_DISPLAY, .spacing = 1}, title);
    canvas_slab_fade(stage->canvas, rect_cut_top(&column, 4), THEME_HOT,
                     colour_with_alpha(THEME_ACCENT, 0.1F));
    rect_cut_top(&column, 6);
    if (subtitle != NULL) {
        canvas_text_in(stage->canvas, rect_cut_top(&column, SUBTITLE_HEIGHT),
                       (TextStyle){TEXT_BODY, .colour = THEME_DIM}, subtitle);
    }
    rect_cut_top(&column, 12);
    return column;
}

void page_key_hints(Stage *stage, const char *escape_does) {
    const KeyHelp hints[] = {{"↑ ↓ ← →", "Move"}, {"Enter", "Choose"}, {"Esc", escape_does}};
    Rect area = page_area(stage);
    Vec2 at = {area.x, rect_bottom(area) + FOOT / 2.0F};
    for (int i = 0; i < COUNT_OF(hints) && hints[i].action != NULL; i++) {
        at.x += canvas_key_hint(stage->canvas, at, hints[i]);
    }
}

void page_explain(Stage *stage, Rect column, const char *text) {
    if (ui_last_has_focus(stage->ui)) {
        TextStyle style = {TEXT_BODY - 1, .colour = THEME_ACCENT, .shadow = true};
        Rect menu_clip = canvas_clip(stage->canvas, canvas_bounds(stage->canvas));
        canvas_paragraph(stage->canvas, rect_cut_bottom(&column, PAGE_EXPLANATION - 8), style,
                         text);
        canvas_clip(stage->canvas, menu_clip);
    }
}

bool page_wants_back(const Stage *stage) {
    return input_menu_key(&stage->input) == KEY_ESCAPE;
}

Rect page_side(const Stage *stage, float width) {
    Rect area = page_area(stage);
    return rect_cut_right(&area, width);
}

void page_table_row(Canvas *canvas, Rect *area, float cell_width, TableRow row) {
    Rect line = rect_cut_top(area, row.is_heading ? PAGE_TABLE_ROW - 8 : PAGE_TABLE_ROW);
    rect_cut_bottom(&line, 3);
    TextStyle style = {TEXT_BODY - 1, FONT_DISPLAY, ALIGN_RIGHT,
                       row.is_own ? THEME_INK : THEME_TEXT};
    if (row.is_heading) {
        style = (TextStyle){TEXT_SMALL - 1, FONT_DISPLAY, ALIGN_RIGHT, THEME_DIM};
    } else {
        canvas_slab(canvas, line, row.is_own ? THEME_GOLD : THEME_ROW);
    }
    Rect lead = rect_cut_left(&line, 36);
    if (row.place > 0) {
        canvas_textf(canvas, (Vec2){rect_right(lead) - 10, rect_centre(lead).y}, style, "%d",
                     row.place);
    }
    canvas_slab(canvas, rect_cut_left(&line, 6), row.mark);
    rect_cut_left(&line, 12);
    rect_cut_right(&line, 14);
    for (int i = MOST_TABLE_COLUMNS - 1; i > 0; i--) {
        if (row.cells[i] != NULL) {
            canvas_text_in(canvas, rect_cut_right(&line, cell_width), style, row.cells[i]);
        }
    }
    style.align = ALIGN_LEFT;
    canvas_text_in(canvas, line, style, row.cells[0]);
}

Caption caption_format(const char *format, ...) {
    Caption caption;
    va_list values;
    va_start(values, format);
    vsnprintf(caption.text, sizeof caption.text, format, values);
    va_end(values);
    return caption;
}

Caption caption_of_name(const char *name) {
    Caption caption = caption_format("%s", name);
    for (char *at = caption.text; *at != '\0'; at++) {
        if (*at == '-' || *at == '_') {
            *at = ' ';
        } else if (at == caption.text || at[-1] == ' ') {
            *at = (char)toupper((unsigned char)*at);
        }
    }
    return caption;
}

void page_menu_begin(Stage *stage, Rect column, const char *name) {
    rect_cut_bottom(&column, PAGE_EXPLANATION);
    ui_menu_begin(stage->ui, column, name);
}

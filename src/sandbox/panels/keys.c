// Every key, on one sheet.
#include "sandbox/controls/actions.h"
#include "sandbox/panels/panels.h"

enum { COLUMNS = 3, GROUPS_PER_COLUMN = 2, ROW = 29, KEYS_WIDTH = 108, SHEET_WIDTH = 1010 };

void panel_keys(Sandbox *sandbox) {
    Canvas *canvas = sandbox->stage->canvas;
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
            canvas_key_cap(canvas, (Vec2){row.x, rect_centre(row).y}, binding->keys);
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

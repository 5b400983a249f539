// Widgets that only show words.
#include "ui/widgets/state.h"

enum { CAP_HEIGHT = 21, CAP_PADDING = 7, CAP_GAP = 7, BAR_GAP = 20, BAR_ROW = 27 };

static const TextStyle CAP_STYLE = {TEXT_SMALL - 2, FONT_BOLD, ALIGN_CENTRE};
static const TextStyle ACTION_STYLE = {.size = TEXT_SMALL, .shadow = true};

static TextStyle label_style(const Ui *ui, Colour colour) {
    return (TextStyle){.size = ui->panel.is_menu ? TEXT_BODY : TEXT_SMALL,
                       .colour = colour,
                       .shadow = ui->panel.is_menu};
}

static float line_height(const Ui *ui) {
    return label_style(ui, THEME_TEXT).size * 1.35F;
}

void ui_heading(Ui *ui, const char *text) {
    Rect area = ui_space(ui, line_height(ui) + 8);
    TextStyle style = label_style(ui, THEME_ACCENT);
    style.font = FONT_BOLD;
    canvas_rect(ui->canvas, rect_cut_bottom(&area, 1), THEME_WELL);
    rect_cut_top(&area, 4);
    canvas_text_in(ui->canvas, area, style, text);
}

static void paragraph(Ui *ui, Colour colour, const char *text) {
    TextStyle style = label_style(ui, colour);
    if (ui->panel.columns_left > 0) {
        canvas_text_in(ui->canvas, ui_space(ui, ui->panel.look.row_height), style, text);
        return;
    }
    float height = canvas_paragraph_height(ui->canvas, ui->panel.view.width, style, text);
    canvas_paragraph(ui->canvas, ui_space(ui, height), style, text);
}

void ui_label(Ui *ui, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    paragraph(ui, THEME_TEXT, text);
}

void ui_warning(Ui *ui, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    char marked[UI_TEXT_SIZE + sizeof "⚠ "];
    snprintf(marked, sizeof marked, "⚠ %s", text);
    paragraph(ui, THEME_BAD, marked);
}

void ui_readout(Ui *ui, const char *label, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    Rect area = ui_space(ui, line_height(ui));
    TextStyle style = label_style(ui, THEME_DIM);
    style.max_width = area.width;
    float taken = canvas_text(ui->canvas, (Vec2){area.x, rect_centre(area).y}, style, label);
    rect_cut_left(&area, taken + CAP_GAP);
    style.colour = THEME_TEXT;
    style.align = ALIGN_RIGHT;
    canvas_text_in(ui->canvas, area, style, text);
}

float canvas_key_cap_width(Canvas *canvas, const char *keys) {
    return max_float(canvas_text_width(canvas, CAP_STYLE, keys) + 2 * CAP_PADDING, CAP_HEIGHT);
}

float canvas_key_cap(Canvas *canvas, Vec2 at, const char *keys) {
    Rect cap = {at.x, at.y - CAP_HEIGHT / 2.0F, canvas_key_cap_width(canvas, keys), CAP_HEIGHT};
    TextStyle style = CAP_STYLE;
    style.colour = THEME_INK;
    canvas_rect(canvas, rect_cut_bottom(&cap, 2), THEME_DIM);
    canvas_rect(canvas, cap, colour_lerp(THEME_TEXT, THEME_DIM, 0.2F));
    canvas_text(canvas, rect_centre(cap), style, keys);
    return cap.width;
}

void ui_key_help(Ui *ui, const KeyHelp *help, int count) {
    float widest = 0;
    for (int i = 0; i < count; i++) {
        widest = max_float(widest, canvas_key_cap_width(ui->canvas, help[i].keys));
    }
    for (int i = 0; i < count; i++) {
        Rect row = ui_space(ui, max_float(line_height(ui), CAP_HEIGHT));
        canvas_key_cap(ui->canvas, (Vec2){row.x, rect_centre(row).y}, help[i].keys);
        rect_cut_left(&row, widest + CAP_GAP);
        canvas_text_in(ui->canvas, row, label_style(ui, THEME_TEXT), help[i].action);
    }
}

static float entry_width(Canvas *canvas, KeyHelp help) {
    return canvas_key_cap_width(canvas, help.keys) + CAP_GAP +
           canvas_text_width(canvas, ACTION_STYLE, help.action);
}

float canvas_key_hint(Canvas *canvas, Vec2 at, KeyHelp help) {
    float cap = canvas_key_cap(canvas, at, help.keys) + CAP_GAP;
    return cap + canvas_text(canvas, (Vec2){at.x + cap, at.y}, ACTION_STYLE, help.action) + BAR_GAP;
}

// How many entries fit side by side, at least one, and how wide they are.
static int fit_row(Canvas *canvas, const KeyHelp *help, int count, float room, float *width) {
    *width = entry_width(canvas, help[0]);
    int taken = 1;
    while (taken < count && *width + BAR_GAP + entry_width(canvas, help[taken]) <= room) {
        *width += BAR_GAP + entry_width(canvas, help[taken++]);
    }
    return taken;
}

void canvas_key_bar(Canvas *canvas, Rect area, const KeyHelp *help, int count) {
    float width;
    Vec2 at = {0, rect_bottom(area) + BAR_ROW / 2.0F};
    for (int i = 0; i < count; i += fit_row(canvas, help + i, count - i, area.width, &width)) {
        at.y -= BAR_ROW;
    }
    for (int i = 0; i < count; at.y += BAR_ROW) {
        int end = i + fit_row(canvas, help + i, count - i, area.width, &width);
        canvas_slab(canvas,
                    rect_around((Vec2){rect_centre(area).x, at.y}, width + BAR_GAP, BAR_ROW),
                    colour_with_alpha(THEME_INK, 0.55F));
        for (at.x = rect_centre(area).x - width / 2; i < end; i++) {
            at.x += canvas_key_hint(canvas, at, help[i]);
        }
    }
}

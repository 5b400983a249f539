// Widgets that are typed in. Only one is open at a time, and it works on a copy of its value.
#include "ui/widgets/state.h"

enum { NUMBER_SIZE = 32, BOX_INSET = 5 };

static bool is_open(const Ui *ui, const Widget *box) {
    return ui->typing.id == box->id;
}

static void open_field(Ui *ui, const Widget *box, const char *text, int size) {
    ui->focus = box->id;
    ui->typing.id = box->id;
    ui->typing.reason[0] = '\0';
    line_edit_open(&ui->typing.line, text, size);
}

// A field that the mouse opened gives the keyboard back as it closes.
static void close_field(Ui *ui) {
    ui->typing.id = 0;
    if (ui->typing.opened_by_mouse && ui->key != KEY_TAB && !ui->panel.is_menu) {
        ui->focus = 0;
    }
}

// Returns true once the user confirms what is in ui->typing.line.
static bool type_in(Ui *ui, const Widget *box, const char *text, int size) {
    if (!is_open(ui, box)) {
        bool types = box->focused && ui->input.stroke.character > ' ' && !ui->input.ctrl;
        if (ui_is_typing(ui) || !(types || widget_activated(ui, box))) {
            return false;
        }
        open_field(ui, box, text, size);
        ui->typing.opened_by_mouse = box->clicked;
        if (!types) {
            return false;
        }
    }
    line_edit_apply(&ui->typing.line, &ui->input);
    bool leaves = ui->key == KEY_TAB || ui->key == KEY_UP || ui->key == KEY_DOWN;
    bool confirms =
        leaves || ui->key == KEY_ENTER || (ui->input.mouse.pressed[MOUSE_LEFT] && !box->hovered);
    if (confirms || ui->key == KEY_ESCAPE) {
        close_field(ui);
    }
    if (!leaves) {
        ui->key = KEY_NONE;
    }
    ui->typing.confirmed = confirms ? box->id : 0;
    return confirms;
}

void ui_refuse(Ui *ui, const char *reason) {
    if (ui->typing.confirmed == 0) {
        return;
    }
    ui->focus = ui->typing.id = ui->typing.confirmed;
    ui->typing.line.selected = true;
    ui->key = KEY_NONE;
    ui->grabbed = 0;
    snprintf(ui->typing.reason, sizeof ui->typing.reason, "%s", reason);
}

static void draw_box(Ui *ui, const Widget *box, const char *text) {
    TextStyle style = {.size = ui->panel.look.text_size};
    Rect area = box->rect;
    rect_cut_left(&area, BOX_INSET);
    rect_cut_right(&area, BOX_INSET);
    Colour edge = colour_with_alpha(THEME_DIM, box->hovered ? 0.9F : 0.4F);
    if (ui->focus == box->id) {
        edge = is_open(ui, box) && ui->typing.reason[0] != '\0' ? THEME_BAD : THEME_ACCENT;
    }
    canvas_rect(ui->canvas, box->rect, THEME_INK);
    canvas_outline(ui->canvas, box->rect, ui->focus == box->id ? 2 : 1, edge);
    if (is_open(ui, box)) {
        line_edit_draw(&ui->typing.line, ui->canvas, area, style);
    } else {
        canvas_text_in(ui->canvas, area, style, text);
    }
}

// Under a row, says why one of its last `boxes` boxes was refused.
static void show_reason(Ui *ui, int boxes) {
    for (int i = ui->stops.count - boxes; i < ui->stops.count; i++) {
        if (ui->stops.items[i].id == ui->typing.id && ui->typing.reason[0] != '\0' &&
            ui->panel.columns_left <= 0) {
            ui_warning(ui, "%s", ui->typing.reason);
        }
    }
}

static void draw_caption(Ui *ui, Rect area, const char *label, const char *unit) {
    TextStyle style = {.size = ui->panel.look.text_size, .max_width = area.width};
    float width = canvas_text(ui->canvas, (Vec2){area.x, rect_centre(area).y}, style, label);
    rect_cut_left(&area, width + BOX_INSET);
    if (unit != NULL && area.width > style.size) {
        style.colour = THEME_DIM;
        canvas_text_in(ui->canvas, area, style, unit);
    }
}

// A decimal comma counts as a point.
static bool read_number(const char *typed, NumberRange range, float *value, Error *error) {
    char text[LINE_EDIT_SIZE];
    snprintf(text, sizeof text, "%s", typed);
    char *comma = strchr(text, ',');
    if (comma != NULL) {
        *comma = '.';
    }
    char *end;
    float number = strtof(text, &end);
    if (end == text || end[strspn(end, " ")] != '\0' || !isfinite(number)) {
        return error_set(error, "\"%s\" is not a number", typed);
    }
    if (number < range.low || number > range.high) {
        return error_set(error, "Must be from %g to %g %s", (double)range.low, (double)range.high,
                         range.unit != NULL ? range.unit : "");
    }
    *value = number;
    return true;
}

static bool number_box(Ui *ui, Widget box, float *value, NumberRange range) {
    float before = *value;
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%g", (double)*value);
    Error error;
    if (type_in(ui, &box, text, NUMBER_SIZE) && ui->typing.line.edited &&
        !read_number(ui->typing.line.text, range, value, &error)) {
        ui_refuse(ui, error.message);
    }
    int nudge = widget_nudge(ui, &box);
    if (nudge != 0) {
        float step = number_range_step(range, *value);
        *value = clamp_float((roundf(*value / step) + (float)nudge) * step, range.low, range.high);
    }
    float shown = fabsf(*value) < 1e-6F && range.low <= 0 ? 0 : *value;
    snprintf(text, sizeof text, fabsf(shown) < 1 ? "%.3g" : "%.5g", (double)shown);
    draw_box(ui, &box, text);
    return *value != before;
}

bool ui_number(Ui *ui, const char *label, float *value, NumberRange range) {
    Rect row = ui_space(ui, ui->panel.look.row_height);
    Widget box = widget_at(ui, rect_cut_right(&row, row.width * 0.36F), label);
    draw_caption(ui, row, label, range.unit);
    bool changed = number_box(ui, box, value, range);
    show_reason(ui, 1);
    return changed;
}

bool ui_vector(Ui *ui, const char *label, Vec3 *value, NumberRange range) {
    float *const parts[] = {&value->x, &value->y, &value->z};
    draw_caption(ui, ui_space(ui, ui->panel.look.text_size + BOX_INSET), label, range.unit);
    ui_columns(ui, COUNT_OF(parts));
    bool changed = false;
    for (int i = 0; i < COUNT_OF(parts); i++) {
        changed |= number_box(ui, widget_next(ui, label), parts[i], range);
    }
    show_reason(ui, COUNT_OF(parts));
    return changed;
}

bool ui_text_field(Ui *ui, const char *label, char *text, int size) {
    Rect row = ui_space(ui, ui->panel.look.row_height);
    Widget box = widget_at(ui, rect_cut_right(&row, row.width * 0.68F), label);
    draw_caption(ui, row, label, NULL);
    bool changed = type_in(ui, &box, text, size) && ui->typing.line.edited;
    if (changed) {
        snprintf(text, (size_t)size, "%s", ui->typing.line.text);
    }
    draw_box(ui, &box, text);
    show_reason(ui, 1);
    return changed;
}

// Widgets that are pressed, stepped or dragged.
#include "ui/plot.h"
#include "ui/widgets/state.h"

enum { LABEL_GAP = 8, STEPS_ACROSS = 100, TROUGH_HEIGHT = 4 };

// Draws the label on the left of the widget's ground, and returns the room that is left.
static Rect draw_label(Ui *ui, const Widget *widget, TextStyle style, const char *label) {
    Rect area = widget_text_area(ui, widget);
    style.max_width = area.width;
    float width = canvas_text(ui->canvas, (Vec2){area.x, rect_centre(area).y}, style, label);
    rect_cut_left(&area, width > 0 ? width + LABEL_GAP : 0);
    return area;
}

// Values stand out from their labels, except on a bright ground.
static TextStyle value_style(const Ui *ui, const Widget *widget, TextStyle style, Align align) {
    style.align = align;
    bool is_on_bright_ground = ui->panel.is_menu && widget->focused;
    if (!is_on_bright_ground) {
        style.colour = THEME_ACCENT;
    }
    return style;
}

bool ui_button(Ui *ui, const char *label) {
    Widget widget = widget_next(ui, label);
    TextStyle style = widget_draw_ground(ui, &widget);
    style.align = ui->panel.is_menu ? ALIGN_LEFT : ALIGN_CENTRE;
    Rect area = ui->panel.is_menu ? widget_text_area(ui, &widget) : rect_inset(widget.rect, 2);
    canvas_text_in(ui->canvas, area, style, label);
    return widget_activated(ui, &widget);
}

static void draw_with_value(Ui *ui, const Widget *widget, const char *label, const char *value) {
    TextStyle style = widget_draw_ground(ui, widget);
    Rect room = draw_label(ui, widget, style, label);
    canvas_text_in(ui->canvas, room, value_style(ui, widget, style, ALIGN_RIGHT), value);
}

bool ui_button_with_value(Ui *ui, const char *label, const char *value) {
    Widget widget = widget_next(ui, label);
    draw_with_value(ui, &widget, label, value);
    return widget_activated(ui, &widget);
}

bool ui_toggle(Ui *ui, const char *label, bool *value) {
    if (ui->panel.is_menu) {
        int chosen = *value ? 1 : 0;
        bool changed = ui_choice(ui, label, &chosen, (const char *const[]){"Off", "On"}, 2);
        *value = chosen == 1;
        return changed;
    }
    Widget widget = widget_next(ui, label);
    bool changed = widget_activated(ui, &widget);
    if (changed) {
        *value = !*value;
    }
    TextStyle style = widget_draw_ground(ui, &widget);
    Rect area = widget_text_area(ui, &widget);
    Rect box = rect_around(rect_centre(rect_cut_left(&area, style.size)), style.size, style.size);
    canvas_outline(ui->canvas, box, 1, THEME_DIM);
    if (*value) {
        canvas_rect(ui->canvas, rect_inset(box, 3), THEME_ACCENT);
    }
    rect_cut_left(&area, LABEL_GAP);
    canvas_text_in(ui->canvas, area, style, label);
    return changed;
}

// Room for the widest option between two arrows, so that the arrows stand still.
static Rect choice_area(Ui *ui, Rect room, TextStyle style, const char *const *options, int count) {
    float width = room.height * (ui->panel.is_menu ? 3 : 2);
    for (int i = 0; i < count; i++) {
        width = max_float(width, canvas_text_width(ui->canvas, style, options[i]));
    }
    return rect_cut_right(&room, min_float(width + 2.2F * style.size, room.width));
}

bool ui_choice(Ui *ui, const char *label, int *chosen, const char *const *options, int count) {
    Widget widget = widget_next(ui, label);
    TextStyle style = widget_draw_ground(ui, &widget);
    Rect area = choice_area(ui, draw_label(ui, &widget, style, label), style, options, count);
    if (count <= 0) {
        return false;
    }
    Rect back = rect_cut_left(&area, style.size * 0.8F);
    Rect on = rect_cut_right(&area, style.size * 0.8F);
    int step = widget_nudge(ui, &widget);
    if (widget_activated(ui, &widget)) {
        bool on_back_arrow = rect_contains(rect_inset(back, -LABEL_GAP), ui->input.mouse.position);
        step = widget.clicked && on_back_arrow ? -1 : 1;
    }
    if (step != 0) {
        *chosen = wrap_int(*chosen + step, count);
    }

    style = value_style(ui, &widget, style, ALIGN_CENTRE);
    canvas_pointer(ui->canvas, rect_centre(back), (Vec2){-0.3F * style.size, 0}, style.colour);
    canvas_pointer(ui->canvas, rect_centre(on), (Vec2){0.3F * style.size, 0}, style.colour);
    canvas_text_in(ui->canvas, area, style, options[clamp_int(*chosen, 0, count - 1)]);
    return step != 0;
}

bool ui_list(Ui *ui, int *chosen, const char *const *items, int count) {
    bool picked = false;
    for (int i = 0; i < count; i++) {
        Widget widget = widget_next(ui, items[i]);
        if (widget_activated(ui, &widget)) {
            *chosen = i;
            picked = true;
        }
        draw_with_value(ui, &widget, items[i], i == *chosen ? "●" : "");
    }
    return picked;
}

// A wide range is stepped by about a tenth of the value, and a narrow one in about 100 steps.
float number_range_step(NumberRange range, float value) {
    if (range.step > 0) {
        return range.step;
    }
    return plot_tick_step(min_float(range.high - range.low, 10 * max_float(fabsf(value), 1)),
                          STEPS_ACROSS);
}

static bool slide(Ui *ui, const Widget *widget, Rect trough, float *value, NumberRange range) {
    float step = number_range_step(range, INFINITY);
    float wanted = *value;
    int nudge = widget_nudge(ui, widget);
    if (widget->dragged) {
        float share = ramp(ui->input.mouse.position.x, trough.x, rect_right(trough));
        wanted = lerp(range.low, range.high, share);
    } else if (nudge == 0) {
        return false;
    }
    wanted = clamp_float((roundf(wanted / step) + (float)nudge) * step, range.low, range.high);
    bool changed = wanted != *value;
    *value = wanted;
    return changed;
}

static void draw_trough(Canvas *canvas, Rect area, float share, Colour colour) {
    Rect trough = rect_around(rect_centre(area), area.width, TROUGH_HEIGHT);
    canvas_rect(canvas, trough, colour_with_alpha(colour, 0.25F));
    trough.width *= share;
    canvas_rect(canvas, trough, colour);
    canvas_disc(canvas, (Vec2){rect_right(trough), rect_centre(area).y}, 6, colour);
}

bool ui_slider(Ui *ui, const char *label, float *value, NumberRange range) {
    Widget widget = widget_next(ui, label);
    TextStyle style = widget_draw_ground(ui, &widget);
    Rect area = widget_text_area(ui, &widget);
    float width = area.width;
    Rect reading = rect_cut_right(&area, min_float(width * 0.3F, 5 * style.size));
    rect_cut_right(&area, LABEL_GAP);
    Rect trough = rect_cut_right(&area, width * 0.28F);
    rect_cut_right(&area, LABEL_GAP);
    canvas_text_in(ui->canvas, area, style, label);

    bool changed = range.high > range.low && slide(ui, &widget, trough, value, range);
    style = value_style(ui, &widget, style, ALIGN_RIGHT);
    draw_trough(ui->canvas, trough, ramp(*value, range.low, range.high), style.colour);
    char text[UI_TEXT_SIZE];
    snprintf(text, sizeof text, "%.4g%s%s", (double)*value, range.unit != NULL ? " " : "",
             range.unit != NULL ? range.unit : "");
    canvas_text_in(ui->canvas, reading, style, text);
    return changed;
}

bool ui_scrubber(Ui *ui, Rect area, const char *name, float *value, NumberRange range) {
    Widget widget = widget_at(ui, area, name);
    ARRAY_PUSH(&ui->covered, area);
    bool has_length = range.high > range.low;
    bool changed = has_length && slide(ui, &widget, area, value, range);
    draw_trough(ui->canvas, area, has_length ? ramp(*value, range.low, range.high) : 0,
                widget.hovered || widget.dragged ? THEME_TEXT : THEME_ACCENT);
    if (widget.focused) {
        canvas_outline(ui->canvas, area, 1, THEME_ACCENT);
    }
    return changed || (has_length && widget.dragged);
}

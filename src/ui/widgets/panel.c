// Panels and menus: they place widgets, and scroll.
#include "ui/widgets/state.h"

enum { TITLE_HEIGHT = 32, SCROLL_PER_NOTCH = 48, SCROLL_BAR_WIDTH = 3, MENU_OVERHANG = 12 };

static const PanelLook TOOLS = {
    .row_height = 25, .gap = 3, .padding = 10, .inset = 7, .text_size = TEXT_SMALL};
static const PanelLook MENU = {
    .row_height = 40, .gap = 5, .inset = 20, .text_size = 19, .font = FONT_DISPLAY};

static PanelMemory *recall(Ui *ui, const char *name) {
    WidgetId id = widget_id(0, name);
    for (int i = 0; i < REMEMBERED_PANELS; i++) {
        if (ui->memories[i].id == id) {
            return &ui->memories[i];
        }
    }
    PanelMemory *oldest = &ui->memories[ui->next_memory];
    ui->next_memory = (ui->next_memory + 1) % REMEMBERED_PANELS;
    *oldest = (PanelMemory){.id = id};
    return oldest;
}

static void open_panel(Ui *ui, Rect area, const char *name, PanelLook look) {
    ui->panel = (Panel){.memory = recall(ui, name),
                        .look = look,
                        .area = area,
                        .view = rect_inset(area, look.padding),
                        .first_stop = ui->stops.count};
}

static void clip_to_view(Ui *ui) {
    Rect view = ui->panel.view;
    Rect wider = {view.x - MENU_OVERHANG, view.y, view.width + 2 * MENU_OVERHANG, view.height};
    ui->panel.outer_clip = canvas_clip(ui->canvas, wider);
}

static void open_tools(Ui *ui, Rect area, const char *name) {
    open_panel(ui, area, name, TOOLS);
    ui->panel.background = canvas_reserve_rect(ui->canvas);
    canvas_fade_across(ui->canvas, (Rect){area.x, area.y, area.width, 2}, THEME_ACCENT,
                       colour_with_alpha(THEME_HOT, 0.6F));
}

void ui_toolbar_begin(Ui *ui, Rect area, const char *name) {
    open_tools(ui, area, name);
    clip_to_view(ui);
}

void ui_panel_begin(Ui *ui, Rect area, const char *title) {
    title = title != NULL ? title : "";
    open_tools(ui, area, title);
    if (title[0] != '\0') {
        Rect line = rect_cut_top(&ui->panel.view, TITLE_HEIGHT - TOOLS.padding / 2);
        line.y -= TOOLS.gap;
        canvas_text_in(ui->canvas, line, (TextStyle){TEXT_BODY - 1, FONT_DISPLAY}, title);
    }
    clip_to_view(ui);
}

void ui_menu_begin(Ui *ui, Rect area, const char *name) {
    open_panel(ui, area, name, MENU);
    ui->panel.is_menu = true;
    ui->focus_in_menu = true;
    if (ui->panel.memory->focus == 0 && !ui->disabled) {
        ui_focus_next(ui);
    }
    clip_to_view(ui);
}

void ui_columns(Ui *ui, int count) {
    ui->panel.columns_left = count;
    ui->panel.row = (Rect){0};
}

Rect ui_space(Ui *ui, float height) {
    Panel *panel = &ui->panel;
    float gap = panel->look.gap;
    if (panel->columns_left <= 0 || panel->row.width <= 0) {
        panel->row = (Rect){panel->view.x, panel->view.y + panel->used - panel->memory->scroll,
                            panel->view.width, height};
        panel->used += height + gap;
    } else if (height > panel->row.height) {
        panel->used += height - panel->row.height;
        panel->row.height = height;
    }
    float columns = (float)max_int(panel->columns_left, 1);
    panel->columns_left--;
    Rect place = rect_cut_left(&panel->row, (panel->row.width + gap) / columns);
    return (Rect){place.x, place.y, place.width - gap, height};
}

// The stop in this panel that should have the keyboard, or -1.
static int find_focus(const Ui *ui) {
    const Panel *panel = &ui->panel;
    int remembered = -1;
    for (int i = panel->first_stop; i < ui->stops.count; i++) {
        if (ui->stops.items[i].id == ui->focus) {
            return i;
        }
        if (ui->stops.items[i].id == panel->memory->focus) {
            remembered = i;
        }
    }
    bool had_focus = ui->focus != 0 && ui->focus == panel->memory->focus;
    if (ui->stops.count == panel->first_stop || !(panel->is_menu || had_focus)) {
        return -1;
    }
    int same_place = min_int(panel->first_stop + panel->memory->focus_index, ui->stops.count - 1);
    return remembered >= 0 ? remembered : same_place;
}

static void follow_focus(Ui *ui) {
    Panel *panel = &ui->panel;
    int found = find_focus(ui);
    if (found < 0) {
        return;
    }
    Stop stop = ui->stops.items[found];
    ui->focus = stop.id;
    panel->memory->focus = stop.id;
    panel->memory->focus_index = found - panel->first_stop;
    if (ui->focus_moved) {
        Rect room = rect_inset(stop.rect, -panel->look.row_height);
        panel->memory->scroll += max_float(0, rect_bottom(room) - rect_bottom(panel->view));
        panel->memory->scroll -= max_float(0, panel->view.y - room.y);
    }
}

static void scroll(Ui *ui, Rect covered, float content_height) {
    Panel *panel = &ui->panel;
    float *offset = &panel->memory->scroll;
    if (!ui->disabled && rect_contains(covered, ui->input.mouse.position)) {
        *offset -= ui->input.mouse.wheel * SCROLL_PER_NOTCH;
    }
    float hidden = max_float(content_height - panel->view.height, 0);
    *offset = clamp_float(*offset, 0, hidden);
    if (hidden > 0) {
        float shown = panel->view.height / content_height;
        Rect bar = {rect_right(panel->view) + (panel->is_menu ? MENU_OVERHANG : SCROLL_BAR_WIDTH),
                    panel->view.y + *offset * shown, SCROLL_BAR_WIDTH, panel->view.height * shown};
        canvas_rect(ui->canvas, bar, THEME_DIM);
    }
}

Rect ui_panel_end(Ui *ui) {
    Panel *panel = &ui->panel;
    float content_height = max_float(panel->used - panel->look.gap, 0);
    Rect covered = panel->area;
    covered.height -= max_float(panel->view.height - content_height, 0);
    canvas_clip(ui->canvas, panel->outer_clip);
    if (!panel->is_menu) {
        canvas_fill_reserved(ui->canvas, panel->background, covered, THEME_PANEL);
    }
    follow_focus(ui);
    scroll(ui, covered, content_height);
    ARRAY_PUSH(&ui->covered, covered);
    ui->focus_next = false;
    *panel = (Panel){0};
    return covered;
}

Rect widget_text_area(const Ui *ui, const Widget *widget) {
    Rect area = widget->rect;
    rect_cut_left(&area, ui->panel.look.inset);
    rect_cut_right(&area, ui->panel.look.inset);
    return area;
}

TextStyle widget_draw_ground(Ui *ui, const Widget *widget) {
    const PanelLook *look = &ui->panel.look;
    TextStyle style = {.size = look->text_size, .font = look->font, .colour = THEME_TEXT};
    if (ui->panel.is_menu && widget->focused) {
        canvas_slab_fade(ui->canvas, widget->rect, THEME_TEXT, THEME_ACCENT);
        canvas_slab(ui->canvas, (Rect){widget->rect.x, widget->rect.y, 7, widget->rect.height},
                    THEME_HOT);
        style.colour = THEME_INK;
    } else if (ui->panel.is_menu) {
        canvas_slab(ui->canvas, widget->rect, THEME_ROW);
    } else {
        Colour well = colour_with_alpha(THEME_WELL, THEME_WELL.a * (widget->hovered ? 2 : 1));
        canvas_rect(ui->canvas, widget->rect, well);
        if (widget->focused) {
            canvas_outline(ui->canvas, widget->rect, 2, THEME_ACCENT);
        }
    }
    return style;
}

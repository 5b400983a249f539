// What stands above the panels: a dialog, and passing messages.
#include "ui/widgets/state.h"

enum { DIALOG_WIDTH = 560, PADDING = 26, ROW = 38, GAP = 12 };
enum { TOAST_WIDTH = 680, TOAST_TOP = 84, TOAST_PADDING = 10 };

#define TOAST_SECONDS 2.5F
#define TOAST_SECONDS_PER_LETTER 0.04F
#define TOAST_FADE_SECONDS 0.3F

static int count_buttons(const Dialog *dialog) {
    int count = 0;
    while (count < COUNT_OF(dialog->buttons) && dialog->buttons[count] != NULL) {
        count++;
    }
    return count;
}

// The key or click that opened a dialog is still this frame's, and must not also answer it.
static void open_dialog(Ui *ui, const Dialog *dialog, WidgetId id) {
    ui->dialog = (DialogState){.id = id};
    ui->key = KEY_NONE;
    ui->input.stroke = (Keystroke){0};
    ui->input.mouse.pressed[MOUSE_LEFT] = false;
    if (dialog->text != NULL) {
        line_edit_open(&ui->dialog.line, dialog->text, dialog->text_size);
    }
}

// Returns the room inside the box, under the words.
static Rect draw_dialog_box(Canvas *canvas, const Dialog *dialog) {
    const char *message = dialog->message != NULL ? dialog->message : "";
    TextStyle body = {.size = TEXT_BODY};
    float words = canvas_paragraph_height(canvas, DIALOG_WIDTH - 2 * PADDING, body, message);
    int controls = (dialog->text != NULL ? 1 : 0) + (count_buttons(dialog) > 0 ? 1 : 0);
    float height = 2 * PADDING + ROW + words + GAP + (float)controls * (ROW + GAP);
    Rect box = rect_around(rect_centre(canvas_bounds(canvas)), DIALOG_WIDTH, height);
    canvas_rect(canvas, canvas_bounds(canvas), colour_with_alpha(THEME_INK, 0.6F));
    canvas_rect(canvas, box, colour_with_alpha(THEME_ROW, 1));
    canvas_fade_across(canvas, (Rect){box.x, box.y, box.width, 3}, THEME_ACCENT, THEME_HOT);
    box = rect_inset(box, PADDING);
    canvas_text_in(canvas, rect_cut_top(&box, ROW), (TextStyle){TEXT_LARGE, FONT_DISPLAY},
                   dialog->title != NULL ? dialog->title : "");
    canvas_paragraph(canvas, rect_cut_top(&box, words + GAP), body, message);
    return box;
}

static void edit_dialog_text(Ui *ui, const Dialog *dialog, Rect box) {
    LineEdit *line = &ui->dialog.line;
    line_edit_apply(line, &ui->input);
    snprintf(dialog->text, (size_t)dialog->text_size, "%s", line->text);
    canvas_rect(ui->canvas, box, THEME_INK);
    canvas_outline(ui->canvas, box, 1, THEME_ACCENT);
    line_edit_draw(line, ui->canvas, rect_inset(box, GAP / 2.0F), (TextStyle){.size = TEXT_BODY});
}

static int answer_by_key(Ui *ui, const Dialog *dialog, int count) {
    Key key = ui->key;
    bool sideways = dialog->text == NULL; // Otherwise those arrows move the caret.
    if (key == KEY_UP || (key == KEY_LEFT && sideways) || (key == KEY_TAB && ui->input.shift)) {
        ui->dialog.chosen = wrap_int(ui->dialog.chosen - 1, count);
    } else if (key == KEY_DOWN || (key == KEY_RIGHT && sideways) || key == KEY_TAB) {
        ui->dialog.chosen = wrap_int(ui->dialog.chosen + 1, count);
    }
    if (key == KEY_ESCAPE) {
        return count - 1;
    }
    return key == KEY_ENTER ? ui->dialog.chosen : DIALOG_OPEN;
}

static bool dialog_button(Ui *ui, Rect area, const char *label, int index) {
    ui->disabled = false;
    Widget button = widget_at(ui, area, label);
    ui->disabled = true;
    if (button.hovered && vec2_length(ui->input.mouse.motion) > 0) {
        ui->dialog.chosen = index;
    }
    bool chosen = ui->dialog.chosen == index;
    canvas_slab(ui->canvas, area, chosen ? THEME_ACCENT : THEME_WELL);
    TextStyle style = {TEXT_BODY - 1, FONT_DISPLAY, ALIGN_CENTRE, chosen ? THEME_INK : THEME_TEXT};
    canvas_text_in(ui->canvas, area, style, label);
    return button.clicked;
}

int ui_dialog(Ui *ui, Dialog dialog) {
    WidgetId id = widget_id(0, dialog.title != NULL ? dialog.title : "");
    if (!ui->dialog.was_open || ui->dialog.id != id) {
        open_dialog(ui, &dialog, id);
    }
    ui->dialog.is_open = true;
    Rect room = draw_dialog_box(ui->canvas, &dialog);
    if (dialog.text != NULL) {
        edit_dialog_text(ui, &dialog, rect_cut_top(&room, ROW));
    }
    int count = count_buttons(&dialog);
    int answer = count > 0 ? answer_by_key(ui, &dialog, count) : DIALOG_OPEN;
    Rect row = rect_cut_bottom(&room, ROW);
    for (int i = 0; i < count; i++) {
        Rect place = rect_cut_left(&row, (row.width + GAP) / (float)(count - i));
        place.width -= GAP;
        if (dialog_button(ui, place, dialog.buttons[i], i)) {
            answer = i;
        }
    }
    ui->dialog.is_open = answer == DIALOG_OPEN;
    return answer;
}

void ui_toast(Ui *ui, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    if (strcmp(text, ui->toasts[0].text) != 0) {
        COPY_ITEMS(&ui->toasts[1], &ui->toasts[0], MOST_TOASTS - 1);
        memcpy(ui->toasts[0].text, text, sizeof text);
    }
    ui->toasts[0].seconds_left = TOAST_SECONDS + TOAST_SECONDS_PER_LETTER * (float)strlen(text);
}

// Returns its height.
static float draw_toast(Canvas *canvas, const Toast *toast, float top) {
    float alpha = ramp(toast->seconds_left, 0, TOAST_FADE_SECONDS);
    TextStyle style = {TEXT_BODY - 1, FONT_PLAIN, ALIGN_CENTRE,
                       colour_with_alpha(THEME_TEXT, alpha)};
    float width = min_float(canvas_text_width(canvas, style, toast->text) + 1, TOAST_WIDTH);
    Rect words = {(canvas_bounds(canvas).width - width) / 2, top + TOAST_PADDING, width,
                  canvas_paragraph_height(canvas, width, style, toast->text)};
    Rect box = rect_inset(words, -TOAST_PADDING);
    canvas_rect(canvas, box, colour_with_alpha(THEME_ROW, 0.95F * alpha));
    canvas_outline(canvas, box, 1, colour_with_alpha(THEME_GOLD, alpha));
    canvas_paragraph(canvas, words, style, toast->text);
    return box.height;
}

void toasts_draw(Ui *ui) {
    const float longest_frame = 0.25F; // s: a message outlasts the loading that follows it.
    float top = TOAST_TOP;
    for (Toast *toast = ui->toasts; toast < ui->toasts + MOST_TOASTS; toast++) {
        if (toast->seconds_left > 0) {
            top += draw_toast(ui->canvas, toast, top) + GAP / 2.0F;
            toast->seconds_left -= min_float(ui->seconds, longest_frame);
        }
    }
}

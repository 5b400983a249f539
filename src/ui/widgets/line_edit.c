#include "ui/widgets/line_edit.h"

#include "base/memory.h"

#include <stdio.h>
#include <utf8proc.h>

void line_edit_open(LineEdit *line, const char *text, int size) {
    line->size = min_int(size, LINE_EDIT_SIZE);
    snprintf(line->text, (size_t)line->size, "%s", text);
    line->caret = (int)strlen(line->text);
    line->selected = true;
    line->edited = false;
}

// The byte at which the character before (-1) or after (1) the caret ends the step.
static int step_from_caret(const LineEdit *line, int direction) {
    int length = (int)strlen(line->text);
    int at = clamp_int(line->caret + direction, 0, length);
    while (at > 0 && utf8proc_utf8class[(uint8_t)line->text[at]] == 0) {
        at += direction;
    }
    return at;
}

// Puts `count` bytes in place of those from `start` to `end`, or of the selection, if they fit.
static void replace(LineEdit *line, int start, int end, const char *bytes, int count) {
    int length = (int)strlen(line->text);
    if (line->selected) {
        start = 0;
        end = length;
    }
    if (length - (end - start) + count < line->size) {
        COPY_ITEMS(&line->text[start + count], &line->text[end], length - end + 1);
        COPY_ITEMS(&line->text[start], bytes, count);
        line->caret = start + count;
        line->edited = true;
    }
}

void line_edit_apply(LineEdit *line, const Input *input) {
    Keystroke stroke = input->stroke;
    if (input_pressed_with_ctrl(input, 'a')) {
        line->selected = true;
        return;
    }
    if (stroke.key == KEY_BACKSPACE) {
        replace(line, step_from_caret(line, -1), line->caret, NULL, 0);
    } else if (stroke.key == KEY_DELETE) {
        replace(line, line->caret, step_from_caret(line, 1), NULL, 0);
    } else if (stroke.key == KEY_LEFT || stroke.key == KEY_RIGHT) {
        line->caret = step_from_caret(line, stroke.key == KEY_LEFT ? -1 : 1);
    } else if (stroke.key == KEY_HOME || stroke.key == KEY_END) {
        line->caret = stroke.key == KEY_HOME ? 0 : (int)strlen(line->text);
    } else if (stroke.character >= ' ' && !input->ctrl) {
        char bytes[sizeof(int32_t)];
        int size = (int)utf8proc_encode_char(stroke.character, (uint8_t *)bytes);
        replace(line, line->caret, line->caret, bytes, size);
    } else {
        return;
    }
    line->selected = false;
}

void line_edit_draw(const LineEdit *line, Canvas *canvas, Rect area, TextStyle style) {
    const float caret_width = 1.5F;
    char before[LINE_EDIT_SIZE];
    snprintf(before, sizeof before, "%.*s", line->caret, line->text);
    float reach = canvas_text_width(canvas, style, before);
    Vec2 start = {area.x + min_float(0, area.width - caret_width - reach), rect_centre(area).y};
    Rect mark = {start.x, start.y - 0.6F * style.size, 0, 1.2F * style.size};

    Rect outer_clip = canvas_clip(canvas, area);
    canvas_clip(canvas, rect_intersection(outer_clip, area));
    if (line->selected) {
        mark.width = canvas_text_width(canvas, style, line->text);
        canvas_rect(canvas, mark, colour_with_alpha(THEME_ACCENT, 0.35F));
    }
    canvas_text(canvas, start, style, line->text);
    canvas_rect(canvas, (Rect){start.x + reach, mark.y, caret_width, mark.height}, THEME_ACCENT);
    canvas_clip(canvas, outer_clip);
}

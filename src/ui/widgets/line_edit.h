// One line of text that is being typed.
#pragma once

#include "ui/canvas.h"
#include "ui/input.h"

enum { LINE_EDIT_SIZE = 1024 };

typedef struct LineEdit {
    char text[LINE_EDIT_SIZE];
    int size;      // Bytes that the text may take, with its terminator.
    int caret;     // Bytes before it.
    bool selected; // The whole text: what is typed next replaces it.
    bool edited;
} LineEdit;

// Starts with the text selected.
void line_edit_open(LineEdit *line, const char *text, int size);

void line_edit_apply(LineEdit *line, const Input *input);

// Scrolls sideways to keep the caret in `area`.
void line_edit_draw(const LineEdit *line, Canvas *canvas, Rect area, TextStyle style);

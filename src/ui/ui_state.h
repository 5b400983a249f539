// What the widgets share: who has the keyboard and the mouse, and where the next one goes.
#pragma once

#include "base/memory.h"
#include "platform/input.h"
#include "ui/ui.h"

#include <stdio.h>

// ---- One line of text that is being typed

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

// ---- The state of the GUI

enum { UI_TEXT_SIZE = 1024, MAX_TOASTS = 4, MAX_PANEL_STATES = 48 };

// A hash of the panel's title and the widget's label. 0 names none.
typedef uint32_t WidgetId;

// The measures of one of the two kinds of panel, in canvas units.
typedef struct PanelStyle {
    float row_height, gap;
    float padding; // Round the panel's contents.
    float inset;   // From a widget's sides to its text.
    float text_size;
    Font font;
} PanelStyle;

// What a panel keeps from one frame to the next.
typedef struct PanelState {
    WidgetId id;
    float scroll;
    WidgetId focus;  // The last of its widgets to have had the keyboard,
    int focus_index; // and which it was in order, in case its label changes.
} PanelState;

// The panel that is being filled.
typedef struct Panel {
    PanelState *state;
    PanelStyle look;
    bool is_menu;
    Rect area;       // The most that it may cover.
    Rect view;       // The part of that which scrolls.
    Rect outer_clip; // To go back to.
    int background;  // A rectangle reserved on the canvas.
    float used;      // The height of its contents so far.
    Rect row;        // What is left of a row of columns.
    int columns_left;
    int first_stop;
} Panel;

// A widget that the keyboard can reach.
typedef struct TabStop {
    WidgetId id;
    Rect rect;
} TabStop;

typedef struct Widget {
    WidgetId id;
    Rect rect;
    bool hovered, focused;
    bool dragged; // The mouse went down on it, and is still down or has just come up.
    bool clicked;
} Widget;

// The field that is being typed in.
typedef struct ActiveField {
    WidgetId id;
    WidgetId confirmed; // The field that closed with a new value this frame.
    LineEdit line;
    bool opened_by_mouse;
    char reason[UI_TEXT_SIZE]; // Why its text was refused, or empty.
} ActiveField;

typedef struct DialogState {
    WidgetId id;
    bool was_open; // Last frame: it has disabled the other widgets.
    bool is_open;
    int chosen;
    LineEdit line;
} DialogState;

typedef struct Toast {
    char text[UI_TEXT_SIZE];
    float seconds_left;
} Toast;

struct Ui {
    Canvas *canvas;
    Input input;
    float seconds;
    Key key;        // This frame's, until a widget takes it.
    Key repeatable; // The key whose repeats count.
    bool disabled;  // By a dialog.

    WidgetId focus;        // Has the keyboard.
    WidgetId grabbed;      // Has the mouse.
    WidgetId focus_before; // As the frame began.
    UiCue cue;
    bool focus_next;
    bool focus_moved;     // It must be scrolled into view.
    bool focus_in_menu;   // A menu is showing, and keeps the keyboard.
    bool had_keys;        // As the frame began.
    bool had_mouse;       // Likewise.
    ARRAY(TabStop) stops; // In this frame's order.
    ARRAY(Rect) covered;  // By this frame's panels.

    Panel panel;
    PanelState panel_states[MAX_PANEL_STATES];
    int next_panel_state;
    ActiveField typing;
    DialogState dialog;
    Toast toasts[MAX_TOASTS]; // The newest first.
};

WidgetId widget_id(WidgetId parent, const char *label);

// Enters a widget in this frame's order, and works out what the mouse is doing to it.
Widget widget_at(Ui *ui, Rect rect, const char *label);

// The same, in the panel's next place.
Widget widget_next(Ui *ui, const char *label);

// Clicked, or Enter was pressed on it. So does Space, but not in a menu: it may be the trigger.
bool widget_activated(Ui *ui, const Widget *widget);

// -1 or 1 for the left or right arrow, or else 0.
int widget_arrow_step(Ui *ui, const Widget *widget);

// Draws the widget's background, and returns the style for text that stands on it.
TextStyle widget_draw_background(Ui *ui, const Widget *widget);

// The part of the widget in which text may stand.
Rect widget_text_area(const Ui *ui, const Widget *widget);

// How far one press of an arrow moves a number.
float number_range_step(NumberRange range, float value);

void toasts_draw(Ui *ui);

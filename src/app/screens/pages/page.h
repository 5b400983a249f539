// The frame that every page of a menu shares: a heading, a column on the left, and key hints.
// A page is a function that is called each frame, and says when the player has left it.
#pragma once

#include "base/model.h"
#include "ui/stage.h"

enum { PAGE_MARGIN = 56, PAGE_COLUMN = 430, PAGE_WIDE_COLUMN = 600, PAGE_TABLE_ROW = 32 };

enum { PAGE_GROUP_GAP = 6 };
enum { PAGE_EXPLANATION = 54 }; // The height to leave for page_explain.

// Darkens the scene behind a column of this width, and returns the column.
Rect page_shade(Stage *stage, float width);

// The same under a heading. The subtitle may be NULL.
Rect page_begin(Stage *stage, const char *title, const char *subtitle, float width);

// Along the foot: the keys that work every menu.
void page_key_hints(Stage *stage, const char *escape_does);

// A sentence at the foot of a column, about the row that has the keyboard.
void page_explain(Stage *stage, Rect column, const char *text);

// Escape, or the joystick's second button.
bool page_wants_back(const Stage *stage);

// The room to the right of the column, for cards.
Rect page_side(const Stage *stage, float width);

enum { MOST_TABLE_COLUMNS = 5 };

// The first column is aligned to the left and takes what room the others leave.
typedef struct TableRow {
    int place; // 0 for none.
    Colour mark;
    bool is_own, is_heading;
    const char *cells[MOST_TABLE_COLUMNS];
} TableRow;

// Takes the row's height off the top of `area`.
void page_table_row(Canvas *canvas, Rect *area, float cell_width, TableRow row);

typedef struct Caption {
    char text[2 * NAME_SIZE];
} Caption;

Caption caption_format(const char *format, ...) PRINTF_LIKE(1, 2);

// A name from a table or a file, such as "ion-drift", as "Ion Drift".
Caption caption_of_name(const char *name);

// Begins a menu in the column, above the room for page_explain.
void page_menu_begin(Stage *stage, Rect column, const char *name);

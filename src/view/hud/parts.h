// The pieces that every mode's HUD is made from, so that all look alike.
#pragma once

#include "view/hud/hud.h"

#define KMH_PER_METRE_PER_SECOND 3.6F
#define HUD_GROUND colour_with_alpha(THEME_INK, 0.68F) // What the HUD's words stand on.

typedef struct TimeText {
    char text[24];
} TimeText;

// "1:07.25", to this many decimals; dashes for a time of 0 or less, which is not known.
TimeText hud_time_text(double seconds, int decimals);

// "st" for 1 and 21, "th" for 11.
const char *hud_ordinal_ending(int place);

// Fills in the craft's ids, first place first.
void hud_order_by_place(const GameFrame *frame, int order[MOST_CRAFT]);

// A bar of cells with its name on the left. Below a quarter it is also marked with "!".
void hud_draw_gauge(Canvas *canvas, Rect row, const char *name, float share, Colour colour);

// A dark slab with a small name on the left and its value on the right.
void hud_draw_reading(Canvas *canvas, Rect row, const char *name, const char *value, Colour colour);

// The `index`th row for a reading, down the top right corner.
Rect hud_reading_row(const HudPane *pane, int index);

// The top left corner: the craft's place, large, and a line such as "LAP 2/3" beside it.
void hud_draw_place(const HudPane *pane, const char *caption);

// Under that, the craft nearest in the order, each with a few letters such as its gap or kills.
typedef TimeText (*HudFigure)(const GameFrame *frame, int craft, int viewer);
void hud_draw_table(const HudPane *pane, HudFigure figure);

// The square in the bottom left corner that is kept for a map.
Rect hud_map_area(const HudPane *pane);

// Marks a craft on a map: the pane's own as an arrow along `heading`, and others as dots.
void hud_draw_map_marker(const HudPane *pane, int craft, Vec2 at, Vec2 heading);

// A bright band across the middle, such as "WRONG WAY", with a key and what it does if not NULL.
void hud_draw_alert(const HudPane *pane, const char *text, const KeyHelp *remedy);

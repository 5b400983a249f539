// The table that ends a match.
#pragma once

#include "app/screens/pages/page.h"
#include "game/match_kit.h"

// Draws the heading and the table, and returns what is left of their column.
Rect results_draw(Stage *stage, const MatchKit *kit, const GameFrame *frame, int player_count);

// Such as "Spa · 3 laps · normal".
Caption match_caption(const MatchKit *kit);

// Shows the keys, and lets the player change them.
#pragma once

#include "app/profile/bindings.h"
#include "ui/stage.h"

// Zeroed, it has just been opened.
typedef struct KeysPage {
    int seat;
    bool listening; // For the key to give to this action's slot:
    Action action;
    int slot;
} KeysPage;

// Returns true as the player leaves.
bool keys_page_update(KeysPage *page, Bindings seats[SEAT_COUNT], Stage *stage);

// Every action with its keys, on a card. Returns the card's height.
float keys_card_draw(Canvas *canvas, Rect area, const char *title, const Bindings *bindings);

// The few keys that get a newcomer round, along the foot of `area`.
void keys_bar_draw(Canvas *canvas, Rect area, const Bindings *bindings, KeyHelp way_out);

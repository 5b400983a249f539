// What a craft holds, and what happens when it fires.
#pragma once

#include "game/engine.h"

// Replaces what the craft holds with a fresh item from the table; ITEM_NONE empties its hands.
void item_give(const GameEngine *engine, Craft *craft, ItemKind kind);

// Whether the craft would take a new item: it holds none, or only a gun.
bool item_has_room(const Craft *craft);

// Draws a kind by the table's weights, blended by `standing` from the leader's to the last's.
ItemKind item_draw(const Tuning *tuning, float standing, Random *random);

// Uses the item if the craft holds one and has reloaded.
void item_use(GameEngine *engine, Craft *craft);

// The names and colours of the arena's things, the same in the world and on the HUD.
#pragma once

#include "base/colour.h"
#include "game/arena/arena_kinds.h"

#define REPAIR_COLOUR colour_from_hex(0x5dffa8)
#define CALM_ENEMY_COLOUR colour_from_hex(0xffa030)
#define ALERT_ENEMY_COLOUR colour_from_hex(0xff2a38)

typedef struct AilmentLook {
    const char *gauge;   // A short name for its gauge.
    const char *cure;    // What its supply is called.
    const char *warning; // When it gets worse.
    const char *bonus;
    unsigned colour; // 0xRRGGBB
} AilmentLook;

extern const AilmentLook AILMENT_LOOKS[AILMENTS];

// For any number, so that a frame from a damaged replay cannot read out of bounds.
const AilmentLook *ailment_look(int ailment);
Colour ailment_colour(int ailment);

// Each room has a colour and a letter, on its walls, its tower and the map.
Colour room_colour(int room);

typedef struct RoomName {
    char text[2];
} RoomName;

RoomName room_name(int room);

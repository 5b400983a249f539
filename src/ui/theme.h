// The interface's palette and text sizes.
#pragma once

#include "base/colour.h"

#define THEME_TEXT colour_from_hex(0xeef4ff)
#define THEME_DIM colour_from_hex(0x93a4c4)
#define THEME_INK colour_from_hex(0x070b1a) // Text on a bright ground.
#define THEME_ACCENT colour_from_hex(0x35e0ff)
#define THEME_HOT colour_from_hex(0xff3d8b)
#define THEME_GOLD colour_from_hex(0xffc94a)
#define THEME_GOOD colour_from_hex(0x5dffa8)
#define THEME_BAD colour_from_hex(0xff6b5e)
#define THEME_PANEL colour_with_alpha(colour_from_hex(0x090e22), 0.86F)
#define THEME_ROW colour_with_alpha(colour_from_hex(0x141d40), 0.8F)   // Of a menu or a table.
#define THEME_WELL colour_with_alpha(colour_from_hex(0x8fb0ff), 0.14F) // Troughs and idle buttons.

enum { TEXT_SMALL = 14, TEXT_BODY = 17, TEXT_LARGE = 22, TEXT_HEADING = 34 };

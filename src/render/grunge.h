// The one mask from which all wear is drawn. A pixel is worn where its value is below the
// instance's wear, so damage spreads from the same spots as that one number rises.
#pragma once

#include "base/array.h"

enum { GRUNGE_SIDE = 128 }; // pixels

// A square that tiles. Every byte value is equally common, so a wear of w marks the share w of it.
ByteArray grunge_mask(void);

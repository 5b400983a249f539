// Surveyed circuits: a table of x_m, y_m, w_tr_right_m, w_tr_left_m and perhaps z_m and bank_deg.
#pragma once

#include "io/text/text.h"
#include "level/track/description.h"

enum { CIRCUIT_ROW_LIMIT = 1000000 };

#define CIRCUIT_COORDINATE_LIMIT 1e9 // Holds the whole Earth in centimetres.

// Fills in the shape, the origin and the main route. The caller frees them, even on failure.
bool circuit_format_read(const Text *text, double scale, TrackDescription *description,
                         Error *error);

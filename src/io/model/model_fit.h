// Models come in any units and with any axis up; this turns one into a body of a given size.
#pragma once

#include "base/model.h"

typedef enum UpAxis { UP_AXIS_Y, UP_AXIS_Z, UP_AXIS_X } UpAxis;

extern const char *const UP_AXIS_NAMES[]; // Ends with NULL.

Quat rotation_to_y_up(UpAxis up);

typedef struct ModelFit {
    Quat to_upright;
    float turn; // rad, about the up axis, to bring the nose to -z.
    Vec3 size;  // m: the box to fit in.
} ModelFit;

// Turns the model, centres it on the origin, and scales it evenly until it just fits.
void model_fit(Model *model, ModelFit fit);

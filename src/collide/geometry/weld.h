// Finds the points that are meant to be one.
#pragma once

#include "base/maths.h"

// For each point, the index of the first that lies within `tolerance` of it on every axis, which
// may be its own. Release the result with free().
int *weld_points(const Vec3 *points, int count, float tolerance);

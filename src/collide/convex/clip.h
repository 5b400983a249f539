// From an axis to the points of contact.
#pragma once

#include "collide/convex/axes.h"

// Begins `patch` with the points that are no more than `margin` apart. For a face, they are the
// corners of the other's nearest face, cut down to what lies over it. Other axes give one point.
void clip_on_axis(const ConvexPair *pair, const Axis *axis, float margin, Patch *patch);

// The same on the steadiest of the axes, or on the widest where that face would miss the deepest
// point. Returns the one that it used.
Axis clip_on_best_axis(const ConvexPair *pair, const Axes *axes, float margin, Patch *patch);

// The axis of B's face that most nearly opposes `normal`; its separation is not worked out.
Axis facing_axis_of_b(const ConvexPair *pair, Vec3 normal);

// The contacts of a cylinder. It is truly round, so no list of axes is complete for it, and it has
// no faces to clip until the direction of a contact is known.
#pragma once

#include "collide/sat.h"

static inline bool pair_has_cylinder(const ConvexPair *pair) {
    return pair->a.disc_radius > 0 || pair->b.disc_radius > 0;
}

// These stand in for nearest_axis and clip_on_axis where a pair has one.
Axis cylinder_nearest_axis(const ConvexPair *pair);
void cylinder_clip(const ConvexPair *pair, const Axis *axis, float margin, ContactSet *set);

// A contact set's spoke, for a cylinder that has these axes.
Vec3 cylinder_level_spoke(const Basis *axes, Vec3 normal);

enum { CAP_CORNERS = 24 };

typedef struct FeatureStorage {
    Vec3 corners[CAP_CORNERS];
    uint8_t loop[CAP_CORNERS];
    Plane plane;
} FeatureStorage;

// The core of a convex collider; but of a cylinder, the cap or the line that it shows in a
// direction. The result points into `storage`.
Polytope convex_feature(const Collider *collider, Vec3 direction, FeatureStorage *storage);

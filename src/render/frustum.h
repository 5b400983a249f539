// The part of the world that a projection shows, for leaving out what it does not.
#pragma once

#include "base/matrix.h"

enum { FRUSTUM_PLANES = 6 };

typedef struct Frustum {
    vec4s planes[FRUSTUM_PLANES]; // (n, d), with n . p + d the distance of p inside the plane.
} Frustum;

static inline Frustum frustum_from_matrix(mat4s world_to_clip) {
    Frustum frustum;
    glms_frustum_planes(world_to_clip, frustum.planes);
    return frustum;
}

// False only if the ball lies wholly outside one of the planes.
static inline bool frustum_touches(const Frustum *frustum, Vec3 centre, float radius) {
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        vec4s plane = frustum->planes[i];
        if (vec3_dot((Vec3){plane.x, plane.y, plane.z}, centre) + plane.w < -radius) {
            return false;
        }
    }
    return true;
}

// Where a picture is taken from, and the frustum that culls what it cannot see.
#pragma once

#include "base/maths.h"
#include "base/matrix.h"

#include <cglm/types-struct.h>

// In pixels from the bottom left of the window, as GL counts them.
typedef struct Viewport {
    int x, y, width, height;
} Viewport;

typedef struct Camera {
    Transform pose;      // It looks along its own -z.
    float field_of_view; // rad, from the bottom of the picture to the top
    float near, far;     // m
    Viewport viewport;
} Camera;

typedef struct CameraRay {
    Vec3 origin;    // m
    Vec3 direction; // Of unit length.
} CameraRay;

// Upright, with a default lens that sees from 0.2 m to 6 km.
Camera camera_looking_at(Vec3 eye, Vec3 target, Viewport viewport);

// Takes world coordinates to GL's clip coordinates.
mat4s camera_matrix(const Camera *camera);

// Here a pixel is counted from the TOP left of the viewport, as the mouse and the HUD count.
CameraRay camera_ray_through(const Camera *camera, Vec2 pixel);

// The pixel at which a point appears, perhaps outside the viewport. False if it is behind.
bool camera_project(const Camera *camera, Vec3 point, Vec2 *pixel);

// How many pixels long something 1 m long looks, from this many metres away.
float camera_pixels_per_metre(const Camera *camera, float distance);

// ---- View frustum culling

enum { FRUSTUM_PLANES = 6 };

typedef struct Frustum {
    vec4s planes[FRUSTUM_PLANES]; // (n, d), with n . p + d the distance of p inside the plane.
} Frustum;

// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes from the World-View-Projection
// Matrix", 2001.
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

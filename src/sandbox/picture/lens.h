// Joins the world to the canvas: where a point appears, and marks drawn there.
#pragma once

#include "render/camera.h"
#include "ui/stage.h"

typedef struct Lens {
    Camera camera;
    Canvas *canvas;
    Rect view;          // The part of the canvas that the camera fills.
    float scale;        // Pixels in a canvas unit.
    float focal_length; // Canvas units.
} Lens;

Lens lens_for(const Stage *stage, Rect view, Vec3 eye, Vec3 target);

CameraRay lens_ray(const Lens *lens, Vec2 on_canvas);

// False if the point is behind the camera, far out of view or not a number.
bool lens_project(const Lens *lens, Vec3 point, Vec2 *on_canvas);

// A vector as the camera sees it, flat and without perspective.
Vec2 lens_flatten(const Lens *lens, Vec3 vector);

// Bold enough for a projector. `label` may be NULL.
void lens_arrow(const Lens *lens, Vec2 from, Vec2 reach, Colour colour, const char *label);

// Centred on a point of the world, and then raised by `lift` canvas units.
void lens_label(const Lens *lens, Vec3 point, float lift, Colour colour, const char *text);

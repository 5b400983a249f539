// The meshes of a scene's bodies, and the projection that joins the world to the canvas.
#pragma once

#include "game/frame.h"
#include "game/scene/scene_world.h"
#include "render/camera.h"
#include "render/renderer.h"
#include "ui/canvas.h"
#include "ui/screen_stack.h"

// ---- Lens
// Joins the world to the canvas: where a point appears, and marks drawn there.

typedef struct Lens {
    Camera camera;
    Canvas *canvas;
    Rect view;          // The part of the canvas that the camera fills.
    float scale;        // Pixels in a canvas unit.
    float focal_length; // Canvas units.
} Lens;

Lens lens_for(const ScreenStack *screens, Rect view, Vec3 eye, Vec3 target);

CameraRay lens_ray(const Lens *lens, Vec2 on_canvas);

// False if the point is behind the camera, far out of view or not a number.
bool lens_project(const Lens *lens, Vec3 point, Vec2 *on_canvas);

// A vector as the camera sees it, flat and without perspective.
Vec2 lens_flatten(const Lens *lens, Vec3 vector);

// Bold enough for a projector. `label` may be NULL.
void lens_arrow(const Lens *lens, Vec2 from, Vec2 vector, Colour colour, const char *label);

// Centred on a point of the world, and then raised by `lift` canvas units.
void lens_label(const Lens *lens, Vec3 point, float lift, Colour colour, const char *text);

// ---- Meshes
// The meshes of a scene's bodies, each made when it is first drawn.

typedef ARRAY(Mesh *) MeshArray;

// Zeroed, it is empty and ready. All of these need a current GL context.
typedef struct BodyMeshes {
    Mesh *box, *block, *ball, *pawn;
    MeshArray by_body; // Bodies that share a collider share the mesh of its original.
    MeshArray by_resizing;

    // Working room.
    GameFrame frame;
    DebugLines lines;
    Vec2Array points;
    ARRAY(Rect) tags; // The names that this frame has placed.
} BodyMeshes;

void body_meshes_free(BodyMeshes *meshes);

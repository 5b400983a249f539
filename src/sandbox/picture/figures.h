// The meshes of a scene's bodies, each made when it is first drawn.
#pragma once

#include "game/frame.h"
#include "game/scene/world.h"
#include "render/renderer.h"
#include "ui/rect.h"

// Zeroed, it is empty and ready. All of these need a current GL context.
typedef struct Figures {
    Mesh *box, *block, *ball, *pawn;
    ARRAY(Mesh *) by_body; // Bodies that share a collider share the mesh of its original.

    // Working room.
    GameFrame frame;
    DebugLines lines;
    Vec2Array points;
    ARRAY(Rect) tags; // The names that this frame has placed.
} Figures;

// Makes the meshes that many things share, unless they are made already.
void figures_prepare(Figures *figures);

// Also sets the scale at which to draw it.
const Mesh *figures_mesh(Figures *figures, const SceneWorld *world, int body, Vec3 *scale);

void figures_free(Figures *figures);

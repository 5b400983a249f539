// The meshes of a scene: queued in any order, then culled, sorted and drawn in batches.
#pragma once

#include "render/frustum.h"
#include "render/passes/programs.h"
#include "render/renderer.h"

typedef struct Solid {
    const Mesh *mesh; // At the level of detail that suits its distance.
    Instance instance;
    Vec3 centre;  // m, of a ball that holds it
    float radius; // m
} Solid;

// Zeroed, it is empty and ready.
typedef struct Solids {
    ARRAY(Solid) queued;
    ARRAY(const Solid *) chosen;
    ARRAY(Instance) instances; // Of the chosen, in their order.
    GLuint instance_buffer;
} Solids;

typedef enum SolidPass { PASS_SHADOW, PASS_OPAQUE, PASS_SEE_THROUGH } SolidPass;

// Passes over what would be too small for the camera to show.
void solids_add(Solids *solids, const Camera *camera, const Mesh *mesh, const Instance *instance);

// Draws those that belong to the pass and touch the frustum, and adds them to the counts.
void solids_draw(Solids *solids, SolidPass pass, const Frustum *frustum, const Programs *programs,
                 RenderCounts *counts);

void solids_free(Solids *solids);

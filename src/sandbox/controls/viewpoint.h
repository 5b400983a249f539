// The sandbox's camera: it orbits a target, or flies, and may follow a body.
#pragma once

#include "game/scene/world.h"

typedef struct Viewpoint {
    Vec3 target;    // m
    float yaw;      // rad about y; at 0 it looks along -z.
    float pitch;    // rad by which it looks down
    float distance; // m
    bool flies;     // It then turns about its own eye.
    bool follows;
    int followed;   // The body whose place was last noted, or NO_BODY,
    Vec3 last_seen; // and that place.
} Viewpoint;

// The lesson's own view, or else one that takes in all that moves.
Viewpoint viewpoint_for(const SceneWorld *world);

Vec3 viewpoint_eye(const Viewpoint *viewpoint);
Quat viewpoint_rotation(const Viewpoint *viewpoint);

void viewpoint_turn(Viewpoint *viewpoint, float yaw, float pitch);

// Along its own axes, in multiples of its distance.
void viewpoint_slide(Viewpoint *viewpoint, Vec3 shift);

void viewpoint_zoom(Viewpoint *viewpoint, float factor);

// Moves as the body has since it was last seen.
void viewpoint_keep_up(Viewpoint *viewpoint, int body, Vec3 position);

// Eases round behind a craft.
void viewpoint_chase(Viewpoint *viewpoint, Transform craft, float seconds);

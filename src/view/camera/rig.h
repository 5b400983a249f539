// The cameras that follow a craft.
#pragma once

#include "view/scenery.h"

typedef enum CameraMode {
    CAMERA_CHASE,
    CAMERA_COCKPIT,
    CAMERA_LOOK_BACK,
    CAMERA_TRACKSIDE, // Fixed cameras that hand the craft on, one to the next.
    CAMERA_ORBIT,     // Circles the craft: for a title, or behind the results.
    CAMERA_MODES,
} CameraMode;

// What a rig remembers from one picture to the next, in order to move smoothly.
typedef struct RigMotion {
    bool started;
    int craft;
    float time;    // s
    Vec3 position; // m, of the craft
    Quat attitude; // Trails behind the craft's.
    float rush;    // 0 at rest, 1 at top speed and more under boost.
} RigMotion;

// Keep one for each player, and change its first three fields at any time. Zeroed, it chases
// craft 0 with no shake.
typedef struct CameraRig {
    int craft;
    CameraMode mode;
    bool shake;
    RigMotion motion;
} CameraRig;

// The camera for this frame. It moves by the frame's own time, so it rests in a pause and cuts
// after a seek or a rescue. `jolt` is from 0 to 1: how hard the craft was lately struck.
Camera camera_rig_aim(CameraRig *rig, Scenery *scenery, const GameFrame *frame, Viewport viewport,
                      float jolt);

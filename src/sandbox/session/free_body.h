// The forces that acted on one body in the last tick, by their cause.
#pragma once

#include "game/scene/world.h"

typedef enum Cause {
    CAUSE_WEIGHT,
    CAUSE_NORMAL,
    CAUSE_FRICTION,
    CAUSE_JOINTS,
    CAUSE_PUSH,
    CAUSE_DRAG,
    CAUSE_HAND,
    CAUSE_HOVER, // A craft's springs, or a particle's field.
    CAUSE_COUNT,
} Cause;

typedef struct FreeBody {
    Vec3 centre;              // m
    float mass;               // kg; 0 unless forces move it
    Vec3 forces[CAUSE_COUNT]; // N
    Vec3 net;                 // N: m dv/dt, as it was measured
} FreeBody;

FreeBody free_body_of(const SceneWorld *world, int body);

const char *cause_name(Cause cause, SceneRole role);
